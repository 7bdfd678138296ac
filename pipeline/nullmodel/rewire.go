package nullmodel

import (
	"context"
	"math/bits"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/seeded"
)

// sweeps is the number of swaps tried for each edge. A swap takes two edges.
const sweeps = 10

// Rewire returns a random simple graph in which every node has the degree that
// it has in g. Weights are dropped.
//
// It turns edges a–b and c–d into a–d and c–b (Maslov & Sneppen 2002,
// doi:10.1126/science.1065103). A swap that would make a loop or repeat an edge
// still counts as tried, so that the chain tends to the uniform distribution.
func Rewire(ctx context.Context, g *graph.Graph, seed uint64) (*graph.Graph, error) {
	edges := make([]link, 0, g.M())
	present := newLinkSet(g.M())
	for e := range g.Edges() {
		edges = append(edges, linkOf(e.U, e.V))
		present.add(linkOf(e.U, e.V))
	}
	for sweep := range sweeps {
		stream := seeded.Mix(seed, uint64(sweep))
		for i, first := range edges {
			if i%(1<<16) == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			r := seeded.Mix(stream, uint64(i))
			j, _ := bits.Mul64(r, uint64(len(edges)))
			second := edges[j]
			a, b := first.ends()
			c, d := link(bits.RotateLeft64(uint64(second), 32*int(r&1))).ends()
			ad, cb := linkOf(a, d), linkOf(c, b)
			if a == d || c == b || present.has(ad) || present.has(cb) {
				continue
			}
			present.remove(first)
			present.remove(second)
			present.add(ad)
			present.add(cb)
			edges[i], edges[j] = ad, cb
		}
	}
	return fromLinks(g.Start, edges), nil
}

// fromLinks returns the graph of the given edges, whose row offsets are known.
func fromLinks(start []uint32, edges []link) *graph.Graph {
	unsorted := &graph.Graph{Start: start, Adj: make([]int32, 2*len(edges))}
	next := append([]uint32(nil), start...)
	put := func(g *graph.Graph, u, v int32) {
		g.Adj[next[u]] = v
		next[u]++
	}
	for _, e := range edges {
		u, v := e.ends()
		put(unsorted, u, v)
		put(unsorted, v, u)
	}
	// Transposing a symmetric matrix changes nothing but sorts its rows.
	g := &graph.Graph{Start: start, Adj: make([]int32, len(unsorted.Adj))}
	copy(next, start)
	for v := range int32(g.N()) {
		for _, u := range unsorted.Neighbors(v) {
			put(g, u, v)
		}
	}
	return g
}

// link is an edge with its lower end in the high half. It is never 0.
type link uint64

func linkOf(u, v int32) link { return link(min(u, v))<<32 | link(max(u, v)) }

func (e link) ends() (u, v int32) { return int32(e >> 32), int32(e) }

// linkSet is a hash set with linear probing, in which 0 marks a free slot.
type linkSet []link

func newLinkSet(size int) linkSet { return make(linkSet, 4<<bits.Len(uint(size))) }

func (s linkSet) home(e link) int { return int(seeded.Mix(uint64(e), 0)) & (len(s) - 1) }

// slot returns where e is, or the free slot where it would go.
func (s linkSet) slot(e link) int {
	i := s.home(e)
	for s[i] != e && s[i] != 0 {
		i = (i + 1) & (len(s) - 1)
	}
	return i
}

func (s linkSet) has(e link) bool { return s[s.slot(e)] != 0 }

func (s linkSet) add(e link) { s[s.slot(e)] = e }

// remove frees e's slot and moves back the links that had to probe past it.
func (s linkSet) remove(e link) {
	mask, free := len(s)-1, s.slot(e)
	for i := (free + 1) & mask; s[i] != 0; i = (i + 1) & mask {
		if (i-s.home(s[i]))&mask >= (i-free)&mask {
			s[free], free = s[i], i
		}
	}
	s[free] = 0
}
