package nullmodel

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/coterie/coterie/pipeline/parallel"
	"github.com/coterie/coterie/pipeline/seeded"
)

// MaxSamples is the most graphs that Simulate draws for one estimate.
const MaxSamples = 10_000_000

// Estimate is a mean over samples.
type Estimate struct {
	Mean float64
	// StdErr is the standard error of Mean. It is NaN for a single sample.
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
	seed = seeded.Mix(seeded.Mix(seed, uint64(n)), math.Float64bits(p))
	// A graph and its complement have the same variance: draw the sparser.
	p = min(p, 1-p)
	gaps := newGeometric(p)
	variances := make([]float64, samples)
	// A batch of graphs shares one stream, and is long enough to pay for starting it.
	batch := 1 + (1<<18)/(n+int(p*float64(pairs(n))))
	err := parallel.Chunks(ctx, jobs, samples, batch, func(_, lo, hi int) {
		s := newSampler(gaps, seeded.Mix(seed, uint64(lo)))
		degrees := make([]int32, n)
		for i := lo; i < hi; i++ {
			variances[i] = s.draw(degrees).Variance()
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
	gaps        *geometric
	seed, drawn uint64
	// edges[next:] are the places of the coming edges, and origin that of the coming graph.
	edges  [block]int
	next   int
	origin int
}

const block = 512

func newSampler(gaps *geometric, seed uint64) *sampler {
	s := &sampler{gaps: gaps, seed: seed}
	s.refill(-1)
	return s
}

// refill draws the block of edges that follows the given place.
func (s *sampler) refill(place int) {
	s.drawn++
	s.gaps.walk(&s.edges, place, seeded.Mix(s.seed, s.drawn))
}

// draw fills in the degrees of the next graph on len(degrees) nodes.
func (s *sampler) draw(degrees []int32) Shape {
	next, origin := s.next, s.origin
	for v := range degrees {
		// The next v pairs join v to the nodes before it.
		earlier, k := degrees[:v], -next
		for {
			next = count(earlier, &s.edges, next, origin)
			if next < block {
				break
			}
			s.refill(s.edges[block-1])
			next, k = 0, k+block
		}
		degrees[v] = int32(k + next)
		origin += v
	}
	s.next, s.origin = next, origin
	ends, squares := 0, 0
	for _, k := range degrees {
		ends += int(k)
		squares += int(k) * int(k)
	}
	return Shape{len(degrees), ends / 2, squares}
}

// count adds edges[next:] to the degrees of the nodes that they reach, and
// returns the index of the first edge that lies beyond them.
func count(degrees []int32, edges *[block]int, next, origin int) int {
	for ; uint(next) < block; next++ {
		u := edges[next] - origin
		if uint(u) >= uint(len(degrees)) {
			break
		}
		degrees[u]++
	}
	return next
}
