package classify

import (
	"cmp"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/nullmodel"
)

// Level is the significance level of verdicts and of leaders.
const Level = 0.05

// significant allows for round-off, since an exact chance can be just 1/20.
func significant(p float64) bool { return p <= Level*(1+1e-12) }

// Verdict says whether a community's degrees differ from chance, and how.
type Verdict string

// The verdicts. Significant means a q-value of at most Level.
const (
	HubLed   Verdict = "hub-led"   // significantly uneven, with a leader
	Uneven   Verdict = "uneven"    // significantly uneven, without one
	Chance   Verdict = "chance"    // like a random graph
	Uniform  Verdict = "uniform"   // significantly even, or a clique
	TooSmall Verdict = "too-small" // no graph of this N and m could be significant
)

func verdict(null nullmodel.Row, qUpper, qLower float64, leaders int) Verdict {
	switch {
	case significant(qUpper) && leaders > 0:
		return HubLed
	case significant(qUpper):
		return Uneven
	case significant(qLower), null.Defined() && null.Clique():
		return Uniform
	case !significant(null.PLeast):
		return TooSmall
	default:
		return Chance
	}
}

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
