package oslom

import (
	"math"
	"math/bits"
)

const (
	// leastScore is the floor of all scores.
	leastScore = 1e-100
	// negligible is the share of a tail sum at which further terms are dropped.
	negligible = 1e-7
)

// logFactorials tabulates ln i!.
type logFactorials []float64

func newLogFactorials(last int) logFactorials {
	table := make(logFactorials, last+last/16+2)
	for i := range table {
		table[i], _ = math.Lgamma(float64(i + 1))
	}
	return table
}

// choose returns ln C(a, b).
func (f logFactorials) choose(a, b int) float64 { return f[a] - f[b] - f[a-b] }

// boundary describes a set of nodes as the null model sees it.
type boundary struct {
	// out counts the edges that leave the set (O), and rest the summed degree
	// of the nodes outside it (M).
	out, rest int
}

// with returns the boundary once a node of degree k with x links into the set
// has joined it.
func (b boundary) with(k, x int) boundary { return boundary{b.out + k - 2*x, b.rest - k} }

// without undoes with.
func (b boundary) without(k, x int) boundary { return boundary{b.out - k + 2*x, b.rest + k} }

// interval is the range of a node's p-value, which a whole number of links
// fixes only so far. Its middle r is the node's score; low is good.
type interval struct{ r, radius float64 }

func (v interval) low() float64  { return v.r - v.radius }
func (v interval) high() float64 { return v.r + v.radius }

// at returns the point that lies the share u of the way through the interval.
// For a uniform u that is the node's random score.
func (v interval) at(u float64) float64 { return v.r + (2*u-1)*v.radius }

// cannotBeat says, without computing the interval, that a node of degree k with one
// link into the set scores no lower than best when its uniform number is u. Its
// random score is at least u times the chance of any link, and that chance is at
// least a/(1 + a) for the mean a = kO/M.
func (b boundary) cannotBeat(best float64, k int, u float64) bool {
	ends := float64(k * b.out)
	return u*ends >= best*(ends+float64(b.rest))
}

// scorer computes intervals, and remembers recent ones: the passes over one set
// keep meeting the same few.
type scorer struct {
	factorials logFactorials
	recent     *[1 << recentBits]remembered
}

const recentBits = 12

type remembered struct {
	node, set uint64
	interval
}

func newScorer(f logFactorials) scorer {
	return scorer{f, new([1 << recentBits]remembered)}
}

// of returns the interval of an outside node of degree k with x links into a set.
func (s *scorer) of(k, x int, b boundary) interval {
	node, set := uint64(k+1)<<32|uint64(x), uint64(b.out)<<32|uint64(b.rest)
	slot := &s.recent[(node*0x9e3779b97f4a7c15+set*0xbf58476d1ce4e5b9)>>(64-recentBits)]
	if slot.node != node || slot.set != set {
		*slot = remembered{node, set, intervalOf(k, x, b, s.chance(k, x, b))}
	}
	return slot.interval
}

// atMost returns the node's interval if its score is at most a ceiling of 0.1 or
// less. Most nodes are ruled out with no sum: they have no more links than the
// mean, or the chance of just their links is too high already.
func (s *scorer) atMost(ceiling float64, k, x int, b boundary) (interval, bool) {
	if x*b.rest <= k*b.out || x == 1 && b.cannotBeat(ceiling, k, 0.5) {
		return interval{}, false
	}
	h := s.chance(k, x, b)
	if h/2 > ceiling {
		return interval{}, false
	}
	v := intervalOf(k, x, b, h)
	return v, v.r <= ceiling
}

// rough is of, with the set's boundary rounded to five binary digits. It serves to
// rank nodes, for which that is ample: an interval spans a factor of two or more
// wherever its score is low. A set that is being peeled then keeps meeting the same few.
func (s *scorer) rough(k, x int, b boundary) interval {
	out := roundUp(b.out)
	return s.of(k, x, boundary{out, out + roundUp(b.rest-b.out)})
}

// roundUp returns the least number of five binary digits, and then zeros, that is at least n.
func roundUp(n int) int {
	dropped := 1<<max(bits.Len(uint(n))-5, 0) - 1
	return (n + dropped) &^ dropped
}

// chance returns the hypergeometric chance of x links,
//
//	h(x) = C(O, x)·C(M−O, k−x) / C(M, k)
func (s *scorer) chance(k, x int, b boundary) float64 {
	O, M, f := b.out, b.rest, s.factorials
	return exp(f.choose(O, x) + f.choose(M-O, k-x) - f.choose(M, k))
}

// intervalOf returns [τ, τ + h(x)], where τ is the chance of more than x links.
// τ comes from h too, unless the node is so large a share of the rest that h
// would let its edges meet one another.
func intervalOf(k, x int, b boundary, h float64) interval {
	O, M := b.out, b.rest
	var tail float64
	switch {
	case x == min(k, O):
	case k*k >= M && 2*k*O < (2*x+3)*M: // x+1 ≥ round(kO/M)
		tail = looplessTail(k, x, O, M)
	case x*M >= k*O-M:
		tail = h * termsAbove(k, x, O, M)
	default:
		// Below the mean it is the lower tail whose terms shrink, and that is
		// the upper tail of the node's other links.
		tail = max(0, 1-h-h*termsAbove(k, k-x, M-O, M))
	}
	switch r := tail + h/2; {
	case r < leastScore:
		return interval{leastScore, h / 2}
	case tail+h > 1:
		return interval{min(r, 1), 1 - min(r, 1)}
	default:
		return interval{r, h / 2}
	}
}

// exp returns e^x, for x below 1, to a relative 1e-10 and several times as fast
// as math.Exp. It multiplies a power of 2^(1/256) by a short Taylor series.
func exp(x float64) float64 {
	if x < -700 {
		return 0
	}
	const step = math.Ln2 / 256
	n := int(x*(1/step) - 0.5)
	d := x - float64(n)*step
	return math.Float64frombits(rootsOfTwo[n&255]+uint64(n>>8)<<52) * (1 + d + d*d*(0.5+d*(1.0/6)))
}

// rootsOfTwo holds the bits of 2^(i/256).
var rootsOfTwo = func() (roots [256]uint64) {
	for i := range roots {
		roots[i] = math.Float64bits(math.Exp2(float64(i) / 256))
	}
	return roots
}()

// termsAbove returns Σ_{y > x} h(y)/h(x).
func termsAbove(k, x, O, M int) float64 {
	sum, term := 0.0, 1.0
	for y := x; y < min(k, O) && term > negligible*(1+sum); y++ {
		term *= float64((k-y)*(O-y)) / float64((y+1)*(M-O-k+y+1))
		sum += term
	}
	return sum
}

// looplessTail returns the chance of more than x links in the configuration
// model without self-loops at the node, where y links have the weight
//
//	g(y) = 2^−y / [ (k−y)!·(O−y)!·y!·(H+y)! ],   H = (M−O)/2 − k
func looplessTail(k, x, O, M int) float64 {
	const overwhelming = 1e200
	H := (M-O)/2 - k
	above, term := 0.0, 1.0
	for y := x; y < min(k, O) && term > negligible*(1+above) && above < overwhelming; y++ {
		term *= float64((k-y)*(O-y)) / float64(2*(y+1)*(H+y+1))
		above += term
	}
	all := above + 1
	term = 1
	for y := x; y > max(0, -H) && term > negligible*(all-above) && all < overwhelming; y-- {
		term *= float64(2*y*(H+y)) / float64((k-y+1)*(O-y+1))
		all += term
	}
	return above / all
}
