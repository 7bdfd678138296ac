package scluster

import (
	"github.com/coterie/coterie/pipeline/detect/internal/consensus"
	"github.com/coterie/coterie/pipeline/graph"
)

// sampler draws partitions and records their clusters by seed.
//
// A page records up to 64 clusters of one seed. It has a word for each of the
// seed's neighbours, whose bit k says that the neighbour was in the k-th cluster.
// One AND of two words then compares two nodes in 64 clusters. A hub has long
// pages but is seldom a seed, so it has few.
type sampler struct {
	g     *graph.Graph
	quads consensus.Quads
	order []int32
	free  []int8 // −1 or 0, so that it widens to a mask

	open   [][4]uint64 // beside quads.Adj: the pages being written
	filled []uint8     // by seed: the clusters on its open page
	pages  [][]uint64  // by seed: its closed pages, end to end
}

func newSampler(g *graph.Graph, quads consensus.Quads) *sampler {
	n := g.N()
	return &sampler{
		g: g, quads: quads, order: make([]int32, n), free: make([]int8, n),
		open: make([][4]uint64, len(quads.Adj)), filled: make([]uint8, n), pages: make([][]uint64, n),
	}
}

// draw records the partition that the random seed selects.
func (s *sampler) draw(random uint64) {
	consensus.Shuffle(s.order, random)
	s.free[0] = -1
	for done := 1; done < len(s.free); done *= 2 {
		copy(s.free[done:], s.free[:done])
	}
	for batch := range consensus.Batches(s.order, s.free) {
		s.visit(batch)
	}
}

// visit gives each of the nodes, if it is still free, all its free neighbours.
func (s *sampler) visit(nodes []int32) {
	free := s.free
	for _, u := range nodes {
		if free[u] == 0 {
			continue
		}
		free[u] = 0
		filled := s.filled[u]
		bit := uint64(1) << (filled % 64)
		for i, end := s.quads.Start[u], s.quads.Start[u+1]; i < end; i++ {
			v, page := &s.quads.Adj[i], &s.open[i]
			v0, v1, v2, v3 := &free[v[0]], &free[v[1]], &free[v[2]], &free[v[3]]
			page[0] |= bit & uint64(*v0)
			page[1] |= bit & uint64(*v1)
			page[2] |= bit & uint64(*v2)
			page[3] |= bit & uint64(*v3)
			*v0, *v1, *v2, *v3 = 0, 0, 0, 0
		}
		s.filled[u] = filled + 1
		if filled == 63 {
			s.closePage(u)
		}
	}
}

// closePage moves u's open page, if it has any clusters, to its closed ones.
func (s *sampler) closePage(u int32) {
	if s.filled[u] == 0 {
		return
	}
	open, degree := s.open[s.quads.Start[u]:s.quads.Start[u+1]], s.g.Degree(u)
	for i := range open {
		s.pages[u] = append(s.pages[u], open[i][:min(4, degree-4*i)]...)
	}
	clear(open)
	s.filled[u] = 0
}
