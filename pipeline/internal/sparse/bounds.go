package sparse

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coterie/coterie/internal/seeded"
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
			next[i] = o.speedOf(i) * (o.Diagonal[i]*x[i] + rowTimes(o.Matrix, int32(i), x))
			ratio = max(ratio, next[i]/x[i])
		}
		bound = min(bound, ratio)
		for i := range x {
			x[i] = max(next[i]/ratio, least)
		}
	}
	return bound * (1 + 1e-9) // for its own round-off
}

// Largest returns the operator's largest eigenvalue, which must be positive, to a
// relative 1e-9. Where the largest ones crowd together, as on a long path, it
// returns what 1,000 steps give, which is right to some 1e-6.
func (o Operator) Largest(ctx context.Context, jobs int) (float64, error) {
	largest, _, err := NewLanczos(o.Product(jobs), randomVector(o.N())).converge(ctx, 1e-9, 1000)
	return largest, err
}

// Range returns an interval that holds every eigenvalue but that of the given
// eigenvector of length 1. It is what Lanczos iteration finds in 24 steps from a
// random start, with 5% more at each end. An eigenvalue beyond that would have
// grown 20,000 times more than the others, and so been found.
func (o Operator) Range(ctx context.Context, jobs int, except []float64) (low, high float64, err error) {
	const steps, margin = 24, 0.05
	start := randomVector(o.N())
	floats.AddScaled(start, -dot(start, except), except)
	l := NewLanczos(o.Product(jobs), start)
	l.except = except
	if err := l.Extend(ctx, steps); err != nil {
		return 0, 0, err
	}
	rule := l.GaussRule()
	low, high = rule[0].Value, rule[len(rule)-1].Value
	return low - margin*(high-low), high + margin*(high-low), nil
}

func randomVector(n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = Uniform(0, i)
	}
	return x
}

// Uniform returns the i-th number of a random sequence in [−1, 1).
func Uniform(seed uint64, i int) float64 {
	return float64(int64(seeded.Mix(seed, uint64(i)))>>11) * 0x1p-52
}
