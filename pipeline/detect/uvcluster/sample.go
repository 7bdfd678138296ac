package uvcluster

import (
	"math"
	"math/bits"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/detect/internal/consensus"
)

// sampler draws partitions and counts the edges inside their cliques.
//
// Trying a seed's neighbours in the order of their ranks is the same as
// admitting, again and again, the lowest-ranked free node that is adjacent to the
// whole clique. That needs no sorting.
type sampler struct {
	*layout
	*sieve
	order []int32
	// state is a free node's rank, which is a random negative number, and a taken
	// node's seed. The least state of a set is thus its first free node, if any.
	state      []int32
	candidates []int32
	choices    [consensus.MaxBatch]choice
	together   []uint32 // by edge
}

func newSampler(l *layout) *sampler {
	n := l.g.N()
	return &sampler{
		layout: l, sieve: newSieve(n),
		order: make([]int32, n), state: make([]int32, n+n%2), together: make([]uint32, len(l.edges)),
	}
}

// draw counts the partition that the random seed selects.
func (s *sampler) draw(random uint64) {
	consensus.Shuffle(s.order, seeded.Mix(random, 0))
	drawRanks(s.state, seeded.Mix(random, 1))
	for batch := range consensus.Batches(s.order, s.state) {
		s.visit(batch)
	}
	countInner(s.together, s.edges, s.state)
}

// drawRanks fills an even number of states with 31 random bits each. The rare
// ties go to the lesser node.
func drawRanks(state []int32, random uint64) {
	for i := 1; i < len(state); i += 2 {
		ranks := seeded.Mix(random, uint64(i)) | 1<<63 | 1<<31
		state[i-1], state[i] = int32(ranks), int32(ranks>>32)
	}
}

func countInner(together []uint32, edges []edge, seedOf []int32) {
	together = together[:len(edges)]
	for i, e := range edges {
		together[i] += uint32((seedOf[e.u]^seedOf[e.v])-1) >> 31 // 1 if they are equal
	}
}

// ranked packs a node's state and its place in a list, so that a minimum finds both.
func ranked(state int32, place uint32) int64 { return int64(state)<<32 | int64(place) }

// firstIn returns the ranked place of the first free neighbour in a row. It is not
// negative if none is free.
//
// The compiler turns a minimum into a branch where its result is an index, and
// that branch is a coin toss. Out of line, it cannot see the use.
//
//go:noinline
func firstIn(row [][4]int32, state []int32) int64 {
	first := int64(math.MaxInt64)
	for i := range row {
		v, j := &row[i], uint32(4*i)
		first = min(first,
			min(ranked(state[v[0]], j), ranked(state[v[1]], j+1)),
			min(ranked(state[v[2]], j+2), ranked(state[v[3]], j+3)))
	}
	return first
}

// choice is the neighbour that a seed admits first.
type choice struct {
	// node is the seed itself if no neighbour is free.
	node int32
	// lo and hi bound the seed's row.
	lo, hi uint32
	// first is the result of firstIn, and open marks the seed's neighbours that are
	// adjacent to node.
	first int64
	open  uint64
}

// resolve fills in node and open, without a branch.
func (l *layout) resolve(u int32, c *choice) {
	place := 4*c.lo + uint32(c.first)
	found := c.first >> 63 // all ones if a neighbour is free, and otherwise zero
	c.node = l.Adj[place/4][place%4]&int32(found) | u&^int32(found)
	c.open = l.triangles[place] & uint64(found)
}

// visit makes each of the nodes, if it is still free, the seed of a clique.
//
// The first choices are all made beforehand, a step at a time, so that their loads
// need not wait for each other. A choice stands unless its node has been taken since.
func (s *sampler) visit(nodes []int32) {
	state, adj, choices := s.state, s.Adj, s.choices[:len(nodes)]
	for i, u := range nodes {
		choices[i].lo, choices[i].hi = s.Start[u], s.Start[u+1]
	}
	for i := range choices {
		c := &choices[i]
		c.first = firstIn(adj[c.lo:c.hi], state)
	}
	for i, u := range nodes {
		s.resolve(u, &choices[i])
	}
	for i, u := range nodes {
		c := &choices[i]
		if state[u]&state[c.node] >= 0 { // one of the two is taken
			if state[u] >= 0 {
				continue
			}
			c.first = firstIn(adj[c.lo:c.hi], state)
			s.resolve(u, c)
		}
		state[u] = u
		if c.hi-c.lo > maskWidth/4 {
			s.growFromHub(u)
			continue
		}
		state[c.node] = u
		if c.open != 0 {
			grow(u, c.open, adj[c.lo:c.hi], s.triangles[4*int(c.lo):], state)
		}
	}
}

// grow completes u's clique, given the mask of u's neighbours that are adjacent
// to all of it.
func grow(u int32, open uint64, row [][4]int32, triangles []uint64, state []int32) {
	for open != 0 {
		first := firstOf(open, row, state)
		if first == 0 {
			return
		}
		j := uint32(first)
		state[row[j/4][j%4]] = u
		open &= triangles[j]
	}
}

// firstOf returns the ranked place of the first free neighbour in a mask, or 0.
//
//go:noinline
func firstOf(mask uint64, row [][4]int32, state []int32) (first int64) {
	for ; mask != 0; mask &= mask - 1 {
		j := uint32(bits.TrailingZeros64(mask))
		first = min(first, ranked(state[row[j/4][j%4]], j))
	}
	return first
}

// growFromHub builds the clique of a seed that has too many neighbours for a mask.
func (s *sampler) growFromHub(u int32) {
	open := consensus.KeepFree(append(s.candidates[:0], s.g.Neighbors(u)...), s.state)
	s.candidates = open
	for len(open) > 0 {
		var first int64
		for _, v := range open {
			first = min(first, ranked(s.state[v], uint32(v)))
		}
		v := int32(first)
		s.state[v] = u
		open = open[:copy(open, s.adjacent(open, s.g.Neighbors(v)))]
	}
}
