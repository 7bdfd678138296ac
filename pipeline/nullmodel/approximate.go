package nullmodel

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// MinApproximate is the least p-value that the approximation reports. Smaller
// ones are raised to it, since it has not been validated further out.
const MinApproximate = 1e-12

// approximate returns both p-values of a shape that has at most half of the
// possible edges. Sampling would be noisier, and could not reach the very small p-values that stay
// significant among thousands of communities. Below 0.0001 the result is at least half the true
// value, and at times far too large in tiny or nearly empty graphs.
func approximate(s Shape) (upper, lower float64) {
	// Σ degree² moves in steps of 2, so each tail starts half a step away.
	upper, _ = split(s, float64(s.SumSquares-1))
	_, lower = split(s, float64(s.SumSquares+1))
	return min(1, max(upper, MinApproximate)), min(1, max(lower, MinApproximate))
}

// split returns the chances that Σ degree² lies above and below x in G(N, m).
func split(s Shape, x float64) (above, below float64) {
	if c := s.cumulants(); x < c.mean-math.Sqrt(c.variance)/2 {
		below = evenTail(s, x)
		return 1 - below, below
	}
	above = unevenTail(s, x)
	return above, 1 - above
}

// cumulants holds the first three cumulants of a distribution.
type cumulants struct{ mean, variance, third float64 }

// cumulants returns the exact cumulants of Σ degree² in G(N, m).
func (s Shape) cumulants() cumulants {
	if s.Directed {
		return arcCumulants(s.Size, s.Size-1, s.Edges)
	}
	return edgeCumulants(s.Size, s.Edges)
}

// edgeCumulants returns the cumulants of Σ degree² in the undirected G(n, m).
// The pairs of n nodes meet as in the complete graph's line graph.
func edgeCumulants(n, m int) cumulants {
	size := float64(n)
	c := meetings{nodes: size, places: float64(pairs(n)), chance: 4 / (size + 1), high: size - 4, low: -2}.cumulants(m)
	c.mean += float64(2 * m)
	return c
}

// meetings describes the places where an edge can be, and which of them meet at a node.
type meetings struct {
	nodes, places float64
	// chance is that of two distinct places meeting.
	chance float64
	// The 0–1 matrix of meetings has constant row sums. Its other eigenvalues are
	// high, nodes − 1 times, and low, places − nodes times.
	high, low float64
}

// cumulants returns the exact cumulants of the number of ordered pairs that meet,
// among m places drawn at random. That number is Σ degree² − Σ degree.
//
// Less its mean, it is the sum of H(e, f) over ordered pairs of distinct edges. H
// is 1 − a if they meet and −a if not, where a is the chance of meeting, so its
// rows sum to 0. Sorting the terms of each power by which edges coincide gives
//
//	κ₂ = 2b₂ ΣH²,   κ₃ = 4(b₂ − 4b₃) ΣH³ + 8b₃ trace(HHH),
//
// where bⱼ is the chance that j given places are edges and j others are not.
func (t meetings) cumulants(m int) cumulants {
	a, all, edges := t.chance, t.places, float64(m)
	absent := all - edges
	b2 := edges * (edges - 1) * absent * (absent - 1) / (all * (all - 1) * (all - 2) * (all - 3))
	b3 := b2 * (edges - 2) * (absent - 2) / ((all - 4) * (all - 5))
	squares := all * (all - 1) * a * (1 - a)
	high, low := t.high+a, t.low+a // the eigenvalues of H
	trace := (t.nodes-1)*high*high*high + (all-t.nodes)*low*low*low
	return cumulants{
		mean:     a * edges * (edges - 1),
		variance: 2 * b2 * squares,
		third:    4*(b2-4*b3)*squares*(1-2*a) + 8*b3*trace,
	}
}

// cumulantsGiven returns the exact cumulants of Σ degree² in G(N, m) given that
// one node has degree k.
func (s Shape) cumulantsGiven(k int) cumulants {
	if !s.Directed {
		return edgeCumulantsGiven(s.Size, s.Edges, k)
	}
	rest := arcCumulants(s.Size-1, s.Size-1, s.Edges-k)
	rest.mean += float64(k * k)
	return rest
}

// edgeCumulantsGiven is cumulantsGiven without direction. The rest of the graph is
// G(n − 1, m − k), and the node adds k² + k and twice the sum of k of the rest's
// degrees, drawn without replacement.
func edgeCumulantsGiven(n, m, k int) cumulants {
	rest := edgeCumulants(n-1, m-k)
	size, edges, all, drawn := float64(n-1), float64(m-k), float64(pairs(n-1)), float64(k)
	degree, p, share := 2*edges/size, edges/all, 2/size
	// These are the expected Σ (degree − mean)² and Σ (degree − mean)³ of the rest.
	second := size * edges * share * (1 - share) * (1 - p) * all / (all - 1)
	third := second * (1 - 2*share) * (1 - 2*p) * all / (all - 2)
	finite := drawn * (size - drawn) / (size * (size - 1))
	return cumulants{
		mean:     rest.mean + drawn*(drawn+1+2*degree),
		variance: rest.variance + 4*finite*second,
		third:    rest.third + 12*finite*rest.variance + 8*finite*(size-2*drawn)/(size-2)*third,
	}
}

// above returns the chance of exceeding x under the shifted gamma distribution
// with these cumulants, or the normal one if they have no skew to the right.
func (c cumulants) above(x float64) float64 {
	if c.third <= 0 {
		return distuv.Normal{Mu: c.mean, Sigma: math.Sqrt(max(c.variance, 0))}.Survival(x)
	}
	scale := c.third / (2 * c.variance)
	shape := c.variance / (scale * scale)
	return mathext.GammaIncRegComp(shape, max(0, shape+(x-c.mean)/scale))
}

// unevenTail approximates P(Σ degree² > x) in G(n, m), from about the mean upwards.
//
// A gamma curve G with the exact cumulants fits the bulk, but far out in a
// sparse graph the tail comes from one hub, which G misses by orders of
// magnitude. So one node gets its exact law, and only the rest a gamma curve:
//
//	M = Σₖ P(degree = k) · G(x | k).
//
// M − G is one node's correction, and all n together give G + n(M − G). Where
// the correction is negative, G·(M/G)ⁿ is the same to first order and stays positive.
func unevenTail(s Shape, x float64) float64 {
	size := float64(s.Size)
	plain := s.cumulants().above(x)
	mixed := 0.0
	ignored := 1e-5 * max(plain, MinApproximate) / size
	for k, chance := range s.degreeChances() {
		if chance > ignored {
			mixed += chance * s.cumulantsGiven(k).above(x)
		}
	}
	if mixed < plain {
		return plain * math.Pow(mixed/plain, size)
	}
	return plain + size*(mixed-plain)
}
