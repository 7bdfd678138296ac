// Package quantile holds the one definition of a median, and of the other quantiles.
package quantile

import (
	"math"
	"slices"
)

// Of returns the p-quantile of n values: the one at place p·(n − 1) in rising
// order, counted from 0, and between two places the point on the line that joins
// them. This is definition 7 of Hyndman & Fan (1996), as in R and NumPy; gonum's
// stat.Quantile lacks it. It is NaN if there are no values.
func Of(p float64, values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	if !slices.IsSorted(values) {
		values = slices.Clone(values)
		slices.Sort(values)
	}
	place, fraction := math.Modf(p * float64(len(values)-1))
	below := values[int(place)]
	if fraction == 0 {
		return below
	}
	return (1-fraction)*below + fraction*values[int(place)+1]
}

// Median returns the middle value, or the mean of the middle two.
func Median(values []float64) float64 { return Of(0.5, values) }
