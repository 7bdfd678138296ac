package spectrum

import (
	"math"
	"sort"

	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// knot says that rank eigenvalues lie below value.
type knot struct{ value, rank float64 }

// curve is a spectrum as a line through knots that rise in both value and rank.
type curve []knot

// at returns the value at a rank.
func (c curve) at(rank float64) float64 {
	above := sort.Search(len(c), func(i int) bool { return c[i].rank >= rank })
	if above == 0 || above == len(c) {
		return c[min(above, len(c)-1)].value
	}
	a, b := c[above-1], c[above]
	return a.value + (b.value-a.value)*(rank-a.rank)/(b.rank-a.rank)
}

// through returns the curve of a rule, whose ranks run from 0 to 1. A light point
// stands for values all around it, so the curve slopes through it. One that is far
// heavier than its neighbours is a repeated eigenvalue, and slopes only by their weight.
func through(rule []sparse.Point) curve {
	c := make(curve, 0, 2*len(rule))
	var below float64
	for i, p := range rule {
		around := max(rule[max(i-1, 0)].Weight, rule[min(i+1, len(rule)-1)].Weight)
		slope := min(p.Weight/2, around, mostSlope)
		c = append(c, knot{p.Value, below + slope}, knot{p.Value, below + p.Weight - slope})
		below += p.Weight
	}
	return c
}

// mostSlope is the share of the ranks by which a point is spread to either side, at most.
const mostSlope = 0.015

// stacked returns the curve through sorted points whose weights count eigenvalues.
func stacked(points []sparse.Point) curve {
	c := make(curve, len(points))
	var below float64
	for i, p := range points {
		c[i] = knot{p.Value, below + p.Weight/2}
		below += p.Weight
	}
	return c
}

// lag returns the most weight by which the sorted points b trail the sorted points
// a, within the first share of a. Values that differ by a tiny part of themselves,
// or by less than grain, count as equal.
func lag(a, b []sparse.Point, share, grain float64) float64 {
	var worst, inA, inB float64
	for _, p := range a {
		inA += p.Weight
		for len(b) > 0 && b[0].Value <= p.Value+0.003*math.Abs(p.Value)+grain {
			inB += b[0].Weight
			b = b[1:]
		}
		worst = max(worst, inA-inB)
		if inA > share {
			break
		}
	}
	return worst
}

// flattenAt gives some known eigenvalues, in rising order, their full multiplicity
// around the rank at which the curve crosses them. It needs a knot for each rank.
func (c curve) flattenAt(known []float64) {
	for len(known) > 0 {
		value := known[0]
		repeats := sort.Search(len(known), func(i int) bool { return known[i] > value })
		known = known[repeats:]
		below := sort.Search(len(c), func(i int) bool { return c[i].value >= value })
		upTo := sort.Search(len(c), func(i int) bool { return c[i].value > value })
		first := max((below+upTo-repeats)/2, 0)
		for i := first; i < min(first+repeats, len(c)); i++ {
			c[i].value = value
		}
	}
}
