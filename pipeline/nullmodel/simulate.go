package nullmodel

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/internal/seeded"
)

// MaxSamples is the most graphs that Simulate draws for one estimate.
const MaxSamples = 10_000_000

// Estimate is a mean over samples.
type Estimate struct {
	Mean float64
	// StdErr is the standard error of Mean. One sample cannot give it, and may give NaN.
	StdErr float64
}

// Simulate draws G(n, p) graphs and returns the mean population variance of
// their degrees, in O(n + edges) time a graph. The result does not depend on
// jobs, and one seed gives independent graphs for each n and p.
func Simulate(ctx context.Context, n int, p float64, samples int, seed uint64, jobs int) (Estimate, error) {
	switch {
	case n < 1 || n > math.MaxInt32:
		return Estimate{}, fmt.Errorf("a random graph needs from 1 to %d nodes, not %d", math.MaxInt32, n)
	case !(p >= 0 && p <= 1):
		return Estimate{}, fmt.Errorf("an edge probability lies between 0 and 1, and %g does not", p)
	}
	if err := checkSamples(samples); err != nil {
		return Estimate{}, err
	}
	return simulate(ctx, n, p, false, samples, seed, jobs)
}

// simulate is Simulate for checked arguments, and for digraphs too.
func simulate(ctx context.Context, n int, p float64, directed bool, samples int, seed uint64, jobs int) (Estimate, error) {
	seed = seeded.Mix(seeded.Mix(seed, uint64(n)), math.Float64bits(p))
	// A graph and its complement have the same variance: draw the sparser.
	p = min(p, 1-p)
	if p == 0 {
		return Estimate{}, nil
	}
	gaps := newGeometric(p)
	variances := make([]float64, samples)
	// A batch of graphs shares one stream, and is long enough to pay for starting it.
	batch := 1 + (1<<18)/(n+int(p*float64(pairs(n))))
	err := parallel.Chunks(ctx, jobs, samples, batch, func(_, lo, hi int) {
		s := newSampler(gaps, seeded.Mix(seed, uint64(lo)))
		switch {
		case directed:
			for i := lo; i < hi; i++ {
				variances[i] = s.drawArcs(n).Variance()
			}
		case n <= math.MaxUint16:
			drawVariances[uint16](s, n, variances[lo:hi])
		default:
			drawVariances[uint32](s, n, variances[lo:hi])
		}
	})
	if err != nil {
		return Estimate{}, err
	}
	mean, deviation := stat.MeanStdDev(variances, nil)
	return Estimate{mean, stat.StdErr(deviation, float64(samples))}, nil
}

func checkSamples(samples int) error {
	if samples < 1 || samples > MaxSamples {
		return fmt.Errorf("a simulation needs from 1 to %d samples, not %d", MaxSamples, samples)
	}
	return nil
}

// sampler draws G(n, p) graphs by jumping from edge to edge along an endless
// line of node pairs (Batagelj & Brandes 2005, doi:10.1103/PhysRevE.71.036113).
// Each graph takes the next n(n − 1)/2 pairs. Jumps are drawn a block at a
// time, which keeps random numbers out of the loop that counts degrees.
type sampler struct {
	gaps   *geometric
	random lanes
	// ahead is the number of pairs before the coming edge, and steps[next:] lead on from it.
	ahead int
	steps [block]int
	next  int
}

func newSampler(gaps *geometric, seed uint64) *sampler {
	s := &sampler{gaps: gaps, random: newLanes(seed)}
	s.gaps.steps(&s.steps, &s.random)
	s.ahead, s.next = s.steps[0]-1, 1
	return s
}

// counter holds a degree. The narrower type keeps more nodes in the first-level cache.
type counter interface{ uint16 | uint32 }

// drawVariances draws a graph on n nodes for each of the variances.
func drawVariances[C counter](s *sampler, n int, variances []float64) {
	degrees := make([]C, n+n/2)
	for i := range variances {
		variances[i] = draw(s, n, degrees).Variance()
	}
}

// draw returns the shape of the next graph on n nodes, and leaves their degrees
// in degrees[:n]. It needs n/2 further entries as scratch.
//
// With the nodes on a circle, the pairs come in rows of equal distance: u with
// u + 1, then u with u + 2, and so on. The second ends run on past n and are
// folded back afterwards. If n is even, the row of opposite nodes is half as long.
func draw[C counter](s *sampler, n int, degrees []C) Shape {
	clear(degrees)
	u, next := s.ahead, s.next
	for distance, left := 1, pairs(n); left > 0; distance, left = distance+1, left-n {
		length := min(n, left)
		for u < length {
			if next == block {
				s.gaps.steps(&s.steps, &s.random)
				next = 0
			}
			u, next = countRow(degrees[:length], degrees[distance:], &s.steps, u, next)
		}
		u -= length
	}
	s.ahead, s.next = u, next
	for v, k := range degrees[n:] {
		degrees[v] += k
	}
	ends, squares := 0, 0
	for _, k := range degrees[:n] {
		ends += int(k)
		squares += int(k) * int(k)
	}
	return Shape{Size: n, Edges: ends / 2, SumSquares: squares}
}

// countRow counts the edge at u and those after it at both their ends, until the
// row or the steps run out. It returns u and next as they then stand.
// Inlined, it would lose its registers to the caller's variables.
//
//go:noinline
func countRow[C counter](first, second []C, steps *[block]int, u, next int) (int, int) {
	second = second[:len(first)]
	for ; uint(next) < block && uint(u) < uint(len(first)); next++ {
		first[u]++
		second[u]++
		u += steps[next]
	}
	return u, next
}
