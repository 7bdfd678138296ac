package nullmodel

import (
	"cmp"
	"math"
	"slices"

	"github.com/coterie/coterie/internal/lists"
)

// LeaderTest says whether any member stands clear of the rest. A member must beat both
// chance and the community's own spread, which is fitted to the other members.
type LeaderTest struct {
	// P is the least of the members' p-values, and Q its Benjamini–Hochberg value. Both are
	// NaN for a community that is not Defined, and Q also for one that could never pass.
	P, Q float64
	// UsualTop is the expected maximum of N draws from the fitted spread, and Prominence
	// is the top degree, or strength, over that.
	UsualTop, Prominence float64
	// Candidates are the members whose p-value is below 1, the best linked first.
	Candidates []Candidate
	// Fit has the two parameters of the fitted spread.
	Fit [2]float64
}

// Candidate is a member that may be a leader.
type Candidate struct {
	// At is its position among the community's Members.
	At int32
	P  float64
}

// setAside returns R, the number of top members that the fit does not see, since they
// may be the leaders:
//
//	R = max(1, min(⌊N/5⌋, ⌈√N⌉)).
func setAside(size int) int {
	return max(1, min(size/5, int(math.Ceil(math.Sqrt(float64(size))))))
}

// untested is the LeaderTest of a community that is not Defined.
func untested() LeaderTest {
	return LeaderTest{P: math.NaN(), Q: math.NaN(), UsualTop: math.NaN(), Prominence: math.NaN()}
}

// testDegrees returns the leader test of a Defined community. With c the highest
// degree that is not set aside, a member of degree k > c has the p-value
//
//	N · max(P(degree ≥ k) in G(N, m), P(K ≥ k) under the fit).
//
// Its Q is left as 1, or as NaN if no graph of this N and m could pass.
func testDegrees(c *Community) LeaderTest {
	top := slices.Max(c.Degrees)
	sample := censor(c.Degrees, top)
	fit := sample.fit()
	spread, chance := fit.tails(), c.DegreeTails()
	test := LeaderTest{P: 1, Q: 1, UsualTop: max(1, expectedMaximum(spread, c.Size)), Fit: [2]float64{fit.mean, fit.dispersion}}
	test.Prominence = float64(top) / test.UsualTop
	pValue := func(k int32) float64 { return float64(c.Size) * max(chance[k], spread[k]) }
	least := top + 1
	for int(least) > len(sample.counts) && pValue(least-1) < 1 {
		least--
	}
	if least <= top {
		for _, at := range byDegree(c.Degrees, least) {
			test.Candidates = append(test.Candidates, Candidate{at, pValue(c.Degrees[at])})
		}
		test.P = test.Candidates[0].P
	}
	if !couldPass(c.Size, chance) {
		test.Q = math.NaN()
	}
	return test
}

// couldPass reports whether the highest degree that N and m allow would beat chance.
// Leaving the other communities out of the adjustment is the rule of Tarone (1990,
// doi:10.2307/2531456).
func couldPass(size int, degreeTails []float64) bool {
	return Significant(float64(size) * degreeTails[len(degreeTails)-1])
}

// adjustLeaders sets the Q of each community that could pass.
func adjustLeaders(communities []Community) {
	p := make([]float64, len(communities))
	for i, c := range communities {
		p[i] = c.Leaders.P
		if math.IsNaN(c.Leaders.Q) {
			p[i] = math.NaN()
		}
	}
	for i, q := range QValues(p) {
		communities[i].Leaders.Q = q
	}
}

// Ranked returns the positions of the members by falling degree, or by falling strength
// if that is what counts, and then in node order.
func (c *Community) Ranked() []int32 {
	if c.Degree != Strength {
		return byDegree(c.Degrees, 0)
	}
	order := lists.Places(int32(c.Size))
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(c.Strengths[b], c.Strengths[a]), cmp.Compare(a, b)) })
	return order
}

// byDegree returns the positions of the degrees from least up, the highest first.
func byDegree(degrees []int32, least int32) []int32 {
	var keys []int64 // plain integers sort fastest
	for at, k := range degrees {
		if k >= least {
			keys = append(keys, int64(math.MaxInt32-k)<<32|int64(at))
		}
	}
	slices.Sort(keys)
	order := make([]int32, len(keys))
	for i, key := range keys {
		order[i] = int32(key)
	}
	return order
}

// Standing returns what the leader test compares for the member at a position: its
// degree, or its strength.
func (c *Community) Standing(at int32) float64 {
	if c.Degree == Strength {
		return c.Strengths[at]
	}
	return float64(c.Degrees[at])
}

// Expected returns, for each place in the order of Ranked, the degree or strength that the
// fitted spread usually gives it. It is NaN for a community that is not Defined.
func (c *Community) Expected() []float64 {
	switch fit := c.Leaders.Fit; {
	case !c.Defined():
		return slices.Repeat([]float64{math.NaN()}, c.Size)
	case c.Degree == Strength:
		return gamma{fit[0], fit[1]}.expected(c.Strengths)
	default:
		return betaBinomial{c.Size - 1, fit[0], fit[1]}.expected()
	}
}

// shareAbove returns the median share of a distribution that lies above the given place,
// counted from 0, among n draws in falling order (Benard & Bos-Levenbach 1953).
func shareAbove(place, n int) float64 { return (float64(place) + 0.7) / (float64(n) + 0.4) }
