package nullmodel

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"
)

// Support says how far a community is denser than the degrees of the whole
// network explain, or its weights heavier than its members' other edges. Direction plays no part.
type Support struct {
	// Score is −ln P(m) / ln C(n, N). Above 1, fewer than one set of N nodes would be
	// so dense by chance.
	Score float64
	// Bound is a p-value that holds however the community was chosen.
	Bound float64
	// Whole marks a community with nearly all the edges. It is the network less some
	// crumbs, so only the bound can support it.
	Whole bool
	// Apart marks a community that no edge leaves.
	Apart bool
	// Tested says that Pool.Test has set the p-value P and its adjusted value Q.
	Tested bool
	P, Q   float64
}

// Failed reports whether the community was tested and found no better than those of noise.
func (s Support) Failed() bool { return s.Tested && !Significant(s.Q) }

// minTestedSize is the least size of a community that is tested, or pooled.
const minTestedSize = 3

// wholeShare is the share of the edges from which a community counts as the whole network.
const wholeShare = 0.95

// cut is a set of N nodes, with m inner edges and whole degrees that sum to v, in a
// network of n nodes and M edges.
type cut struct {
	nodes, edges        int // n and M
	size, inner, volume int // N, m and v
}

// support returns the score and the bound,
//
//	−ln P(m) / ln C(n, N),   C(n, N) · P(m or more).
//
// They are 0 and 1 where N = n, or where m is at most its mean, v(v − 1) / (2(2M − 1)).
func (c cut) support() Support {
	if c.inner == 0 || c.size == c.nodes || !c.aboveMean() {
		return Support{Bound: 1}
	}
	logSets := combin.LogGeneralizedBinomial(float64(c.nodes), float64(c.size))
	logChance := c.logChance()
	return Support{
		Score: -logChance / logSets,
		Bound: min(1, math.Exp(logSets+logChance)*c.tailRatio()),
		Whole: float64(c.inner) >= wholeShare*float64(c.edges),
	}
}

func (c cut) aboveMean() bool {
	v := uint64(c.volume)
	return product(uint64(2*c.inner), uint64(2*c.edges-1)).compare(product(v, v-1)) > 0
}

// logChance returns the logarithm of the chance of m inner edges when the 2M ends of
// the edges are paired at random. With x = v − 2m edges leaving the set,
//
//	P(m) = v! (2M − v)! M! 2ˣ / ((2M)! m! x! (M − m − x)!).
func (c cut) logChance() float64 {
	leaving := c.volume - 2*c.inner
	ends := logFactorial(c.volume) + logFactorial(2*c.edges-c.volume) - logFactorial(2*c.edges)
	edges := logFactorial(c.edges) - logFactorial(c.inner) - logFactorial(leaving) - logFactorial(c.edges-c.inner-leaving)
	return ends + edges + float64(leaving)*math.Ln2
}

// tailRatio returns P(m or more) / P(m), for m above its mean. It sums by
//
//	P(m + 1)/P(m) = x(x − 1) / (4(m + 1)(M − m − x + 1)).
func (c cut) tailRatio() float64 {
	sum, term := 1.0, 1.0
	for m := c.inner; 2*m+2 <= c.volume && term > 1e-17*sum; m++ {
		x := c.volume - 2*m
		term *= float64(x) * float64(x-1) / (4 * float64(m+1) * float64(c.edges-m-x+1))
		sum += term
	}
	return sum
}

func logFactorial(n int) float64 {
	value, _ := math.Lgamma(float64(n + 1))
	return value
}
