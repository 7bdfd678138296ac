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
// possible edges.
func approximate(s Shape) (upper, lower float64) {
	// Σ degree² moves in steps of 2, so each tail starts half a step away.
	upper, _ = split(s.Size, s.Edges, float64(s.SumSquares-1))
	_, lower = split(s.Size, s.Edges, float64(s.SumSquares+1))
	return min(1, max(upper, MinApproximate)), min(1, max(lower, MinApproximate))
}

// split returns the chances that Σ degree² lies above and below x in G(n, m).
func split(n, m int, x float64) (above, below float64) {
	if c := squaresCumulants(n, m); x < c.mean-math.Sqrt(c.variance)/2 {
		below = evenTail(n, m, x)
		return 1 - below, below
	}
	above = unevenTail(n, m, x)
	return above, 1 - above
}

// cumulants holds the first three cumulants of a distribution.
type cumulants struct{ mean, variance, third float64 }

// squaresCumulants returns the exact cumulants of Σ degree² in G(n, m).
//
// Less its mean, Σ degree² is the sum of H(e, f) over ordered pairs of distinct
// edges. H is 1 − a if they meet and −a if not, and a = 4/(n + 1) makes its rows
// sum to 0. Sorting the terms of each power by which edges coincide gives
//
//	κ₂ = 2b₂ ΣH²,   κ₃ = 4(b₂ − 4b₃) ΣH³ + 8b₃ trace(HHH),
//
// where bⱼ is the chance that j given pairs are edges and j others are not.
func squaresCumulants(n, m int) cumulants {
	size, edges, all := float64(n), float64(m), float64(pairs(n))
	a, absent := 4/(size+1), all-edges
	b2 := edges * (edges - 1) * absent * (absent - 1) / (all * (all - 1) * (all - 2) * (all - 3))
	b3 := b2 * (edges - 2) * (absent - 2) / ((all - 4) * (all - 5))
	squares := all * (all - 1) * a * (1 - a)
	// H has the eigenvalues of the complete graph's line graph, moved up by a.
	high, low := size-4+a, a-2
	trace := (size-1)*high*high*high + (all-size)*low*low*low
	return cumulants{
		mean:     2*edges + a*edges*(edges-1),
		variance: 2 * b2 * squares,
		third:    4*(b2-4*b3)*squares*(1-2*a) + 8*b3*trace,
	}
}

// cumulantsGiven returns the exact cumulants of Σ degree² in G(n, m) given that
// one node has degree k. The rest is G(n − 1, m − k), and the node adds k² + k
// and twice the sum of k of the rest's degrees, drawn without replacement.
func cumulantsGiven(n, m, k int) cumulants {
	rest := squaresCumulants(n-1, m-k)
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
func unevenTail(n, m int, x float64) float64 {
	size, plain, mixed := float64(n), squaresCumulants(n, m).above(x), 0.0
	ignored := 1e-5 * max(plain, MinApproximate) / size
	for k, chance := range degreeChances(n, m) {
		if chance > ignored {
			mixed += chance * cumulantsGiven(n, m, k).above(x)
		}
	}
	if mixed < plain {
		return plain * math.Pow(mixed/plain, size)
	}
	return plain + size*(mixed-plain)
}
