package nullmodel

import (
	"cmp"
	"math"
	"slices"
)

// Level is the significance level of support, verdicts and leaders.
const Level = 0.05

// Significant reports whether p is at most Level. It allows for round-off, since an
// exact chance can be just 1/20.
func Significant(p float64) bool { return p <= Level*(1+1e-12) }

// QValues returns the adjusted p-values of Benjamini & Hochberg (1995). With the
// n p-values in rising order,
//
//	qᵢ = min over j ≥ i of n·pⱼ/j.
//
// A NaN stays NaN and does not count towards n.
func QValues(p []float64) []float64 {
	type test struct {
		p  float64
		at int
	}
	q, tests := slices.Clone(p), make([]test, 0, len(p))
	for i := range p {
		if !math.IsNaN(p[i]) {
			tests = append(tests, test{p[i], i})
		}
	}
	slices.SortFunc(tests, func(a, b test) int { return cmp.Compare(a.p, b.p) })
	least := 1.0
	for j, t := range slices.Backward(tests) {
		least = min(least, t.p*(float64(len(tests))/float64(j+1)))
		q[t.at] = least
	}
	return q
}
