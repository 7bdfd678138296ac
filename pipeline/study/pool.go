// Package study draws conclusions from several networks at once: whether one way
// of grouping nodes has more leaders than another, and what the leaders have in common.
//
// The communities of one network are not independent, so the network is the unit of
// inference. A finding must pass two tests: that it is more than chance within the
// networks, and that it holds from one network to the next. Its p-value is the greater
// of the two, and its interval spans both of theirs.
package study

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/coterie/coterie/pipeline/classify"
)

// confidence is the upper quantile of a two-sided interval at classify.Level.
const confidence = 1 - classify.Level/2

// Estimate is a value with its 95% interval, and the p-value of "no effect".
type Estimate struct{ Value, Low, High, P float64 }

// Pool returns Σ sums / Σ weights over k networks, and tests it against 0. With θᵢ the
// same ratio without network i, its variance is the jackknife's,
//
//	(k − 1)/k · Σ (θᵢ − mean θ)²,
//
// referred to Student's t with k − 1 degrees of freedom. Unlike the sandwich estimate,
// this is large where one network outweighs the rest. Weights must be positive. With
// fewer than two networks, the interval and the p-value are NaN.
func Pool(sums, weights []float64) Estimate {
	sum, weight := floats.Sum(sums), floats.Sum(weights)
	k := float64(len(sums))
	if k < 2 {
		return Estimate{sum / weight, math.NaN(), math.NaN(), math.NaN()}
	}
	without := make([]float64, len(sums))
	for i := range sums {
		without[i] = (sum - sums[i]) / (weight - weights[i])
	}
	variance := (k - 1) * stat.PopVariance(without, nil)
	return tested(sum/weight, variance, distuv.StudentsT{Sigma: 1, Nu: k - 1})
}

// reference is the distribution of an estimate over its standard error.
type reference interface {
	Quantile(p float64) float64
	Survival(x float64) float64
}

// tested returns the interval of a value, and its two-sided test against 0.
func tested(value, variance float64, r reference) Estimate {
	deviation := math.Sqrt(max(variance, 0))
	reach := r.Quantile(confidence) * deviation
	e := Estimate{value, value - reach, value + reach, 1}
	if value != 0 {
		e.P = 2 * r.Survival(math.Abs(value)/deviation)
	}
	return e
}

// and returns e with the greater p-value of the two, and an interval that spans both.
func (e Estimate) and(other Estimate) Estimate {
	return Estimate{e.Value, min(e.Low, other.Low), max(e.High, other.High), max(e.P, other.P)}
}
