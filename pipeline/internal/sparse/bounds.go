package sparse

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Bound returns a number that no eigenvalue exceeds, for a diagonal D ≥ 0. For any
// positive x (Collatz 1942),
//
//	λ_max(D − W) ≤ λ_max(D + W) ≤ max ((D + W)x)ᵢ / xᵢ
//
// and a few power steps on x make that tight where hubs set λ_max.
func (o Operator) Bound() float64 {
	const steps, least = 4, 1e-30
	x := slices.Repeat([]float64{1}, o.N())
	next := make([]float64, o.N())
	bound := math.Inf(1)
	for range steps {
		var ratio float64
		for i := range x {
			next[i] = o.Diagonal[i]*x[i] + o.rowTimes(int32(i), x)
			ratio = max(ratio, next[i]/x[i])
		}
		bound = min(bound, ratio)
		for i := range x {
			x[i] = max(next[i]/ratio, least)
		}
	}
	return bound
}

// Largest returns the operator's largest eigenvalue, which must be positive, to a
// relative 1e-9. Where the largest ones crowd together, as on a long path, it
// returns what 1,000 steps give, which is right to some 1e-6.
func (o Operator) Largest(ctx context.Context, jobs int) (float64, error) {
	top, err := newLanczos(o, 1, randomVector(o.N())).converge(ctx, jobs, 1e-9, 1000)
	return top.value, err
}

// Range returns an interval that holds every eigenvalue but that of the given
// eigenvector of length 1. It is what Lanczos iteration finds in 32 steps from a
// random start, with 5% more at each end. An eigenvalue beyond that would have
// grown 500,000 times more than the others, and so been found.
func (o Operator) Range(ctx context.Context, jobs int, except []float64) (low, high float64, err error) {
	const steps, margin = 32, 0.05
	start := randomVector(o.N())
	floats.AddScaled(start, -dot(start, except), except)
	l := newLanczos(o, 1, start)
	l.except = except
	exhausted := 1e-9 * slices.Max(o.Diagonal)
	for k := range steps {
		if err := l.step(ctx, jobs); err != nil {
			return 0, 0, err
		}
		if l.off[k] <= exhausted {
			break
		}
	}
	high, _ = l.top()
	floats.Scale(-1, l.diagonal)
	negated, _ := l.top()
	low = -negated
	return low - margin*(high-low), high + margin*(high-low), nil
}

func randomVector(n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = Uniform(0, i)
	}
	return x
}
