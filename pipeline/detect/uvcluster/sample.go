package uvcluster

import (
	"math"
	"math/bits"

	"github.com/coterie/coterie/pipeline/detect/consensus"
	"github.com/coterie/coterie/pipeline/seeded"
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

// visit makes each of the nodes, if it is still free, the seed of a clique.
func (s *sampler) visit(nodes []int32) {
	state, start, adj := s.state, s.Start, s.Adj
	for _, u := range nodes {
		if state[u] >= 0 {
			continue
		}
		state[u] = u
		lo, hi := start[u], start[u+1]
		if hi-lo > maskWidth/4 {
			s.growFromHub(u)
			continue
		}
		row := adj[lo:hi]
		first := int64(math.MaxInt64)
		for i := range row {
			v, j := &row[i], uint32(4*i)
			first = min(first,
				min(ranked(state[v[0]], j), ranked(state[v[1]], j+1)),
				min(ranked(state[v[2]], j+2), ranked(state[v[3]], j+3)))
		}
		// If no neighbour is free, found is 0 and the rest changes nothing.
		j, found := uint32(first), first>>63
		v := row[j/4][j%4]
		state[u^(u^v)&int32(found)] = u
		triangles := s.triangles[4*int(lo):]
		if open := triangles[j] & uint64(found); open != 0 {
			grow(u, open, row, triangles, state)
		}
	}
}

// grow completes u's clique, given the mask of u's neighbours that are adjacent
// to all of it.
func grow(u int32, open uint64, row [][4]int32, triangles []uint64, state []int32) {
	for open != 0 {
		var first int64
		for rest := open; rest != 0; rest &= rest - 1 {
			j := uint32(bits.TrailingZeros64(rest))
			first = min(first, ranked(state[row[j/4][j%4]], j))
		}
		if first == 0 {
			return
		}
		j := uint32(first)
		state[row[j/4][j%4]] = u
		open &= triangles[j]
	}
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
