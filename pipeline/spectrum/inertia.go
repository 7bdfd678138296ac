package spectrum

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coterie/coterie/pipeline/internal/sparse"
)

const (
	// countSteps is the length of the Lanczos run behind one count.
	countSteps = 48
	// Its probes need few entries, since uneven weights confine each eigenvector.
	countEntries = 15_000
	// An interval is halved while it holds over countShare of the eigenvalues, and
	// its ends are more than the share countWidth apart.
	countShare = 0.025
	countWidth = 0.01
)

// countByInertia returns the curve from a known knot up to the largest eigenvalue,
// for weights that span so many orders that no polynomial in B resolves it. It
// counts the eigenvalues below one value after another, by bisection.
func (p problem) countByInertia(ctx context.Context, from knot, largest float64) (curve, error) {
	// Values are halved and joined on a scale that is logarithmic beyond ±grain.
	grain := max(from.value, p.lightest()/float64(p.N()*p.N())) // the least positive value is above that
	if !p.laplacian {
		grain = max(0.001*p.lightest(), 1e-14*largest)
	}
	place := func(value float64) float64 { return math.Asinh(value / grain) }
	value := func(place float64) float64 { return grain * math.Sinh(place) }

	n := float64(p.N())
	places := curve{{place(from.value), from.rank}, {place(largest), n - 0.5}}
	for i := 0; i+1 < len(places) && places[i].rank < float64(p.Count); {
		a, b := places[i], places[i+1]
		if b.rank-a.rank <= min(countShare*n, float64(p.Count)/4+1) || b.value-a.value <= countWidth {
			i++
			continue
		}
		// Just off the middle, which is often the repeated eigenvalue 0 of W.
		middle := a.value + 0.49*(b.value-a.value)
		rank, err := p.countBelow(ctx, value(middle))
		if err != nil {
			return nil, err
		}
		places = slices.Insert(places, i+1, knot{middle, min(max(rank, a.rank), b.rank)})
	}
	c := make(curve, p.N())
	for k := range c {
		rank := float64(k) + 0.5
		c[k] = knot{value(places.at(rank)), rank}
		if !p.laplacian && math.Abs(c[k].value) < grain {
			c[k].value = 0
		}
	}
	return c, nil
}

// countBelow estimates how many eigenvalues of B lie below x. By Sylvester's law of
// inertia that is the number of negative ones in
//
//	M = S (B − xI) Sᵀ
//
// for any invertible S. With an S that evens out the scales, a short Lanczos run
// tells M's negative values from its positive ones.
func (p problem) countBelow(ctx context.Context, x float64) (float64, error) {
	var left, right func(sparse.Panel)
	multiply := p.multiply
	if p.laplacian {
		f, err := sparse.NewFactor(ctx, &p.Graph, slices.Repeat([]float64{x}, p.N()), p.Seed)
		if err != nil {
			return 0, err
		}
		left, right, multiply = f.Forward, f.Backward, p.multiplyByDifferences
	} else {
		scale := p.balance(math.Abs(x))
		left = func(x sparse.Panel) { sparse.ScaleRows(x, scale) }
		right = left
	}
	in, out := p.newPanel(), p.newPanel()
	times := func(ctx context.Context, scale float64, now, next sparse.Panel) error {
		copy(in, now)
		right(in)
		if err := multiply(ctx, in, out); err != nil {
			return err
		}
		floats.AddScaled(out, -x, in)
		left(out)
		floats.Scale(-1, next)
		floats.AddScaled(next, scale, out)
		return nil
	}
	l := p.probe(times, len(in), countEntries)
	if err := l.Extend(ctx, countSteps); err != nil {
		return 0, err
	}
	rules := staggeredRules(l, l.Steps())
	var negative float64
	for _, node := range slices.Concat(rules...) {
		if node.Value < 0 {
			negative += node.Weight
		}
	}
	return float64(p.N()) * negative / float64(len(rules)), nil
}

// balance returns the s for which every row of diag(s)·(W + xI)·diag(s) sums to
// about 1 (Knight, Ruiz & Uçar 2014, doi:10.1137/110825753).
func (p problem) balance(x float64) []float64 {
	const sweeps = 60
	s := slices.Repeat([]float64{1}, p.N())
	for sweep := range sweeps {
		for i := range s {
			sum := x * s[i]
			for at := p.Start[i]; at < p.Start[i+1]; at++ {
				sum += p.Weight[at] * s[p.Adj[at]]
			}
			// The first sweeps go half way, so that no node takes all of an edge's scale.
			if sweep < sweeps/4 || x*s[i] > sum/4 {
				s[i] = math.Sqrt(s[i] / sum)
			} else {
				s[i] = 1 / sum
			}
		}
	}
	return s
}
