package nullmodel

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Shortfall says how far the degree variances of some random graphs fall short
// of their mean degrees. It returns the mean of
//
//	1 − VAR_rand/⟨k⟩
//
// and its least-squares slope against ⟨k⟩, over the graphs with ⟨k⟩ > 0. By
// ExactVariance the slope in G(N, p) is (N − 2)/(N(N − 1)). The mean needs one
// graph and the slope two mean degrees, or else they are NaN.
func Shortfall(meanDegrees, variances []float64) (mean, slope float64) {
	var degrees, gaps []float64
	for i, k := range meanDegrees {
		if k > 0 {
			degrees = append(degrees, k)
			gaps = append(gaps, 1-variances[i]/k)
		}
	}
	if gaps == nil {
		return math.NaN(), math.NaN()
	}
	_, slope = stat.LinearRegression(degrees, gaps, nil, false)
	return stat.Mean(gaps, nil), slope
}
