package nullmodel

import (
	"context"
	"math/bits"
	"runtime"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
)

// A sweep tries one swap for each edge. The chain warms up until it has made
// warmSwaps swaps an edge, or for maxWarmSweeps where few swaps are possible.
const (
	warmSwaps     = 4
	maxWarmSweeps = 100
)

// Rewire returns a random simple graph in which every node has the degree that
// it has in g. Weights are dropped.
//
// It turns edges a–b and c–d into a–d and c–b (Maslov & Sneppen 2002,
// doi:10.1126/science.1065103). After warming up it runs as many sweeps again,
// now counting refused swaps too: to stop on a number of successes would favour
// graphs that allow many, whereas this tends to the uniform distribution.
func Rewire(ctx context.Context, g *graph.Graph, seed uint64) (*graph.Graph, error) {
	c := chain{edges: make([]link, 0, g.M()), present: make(linkSet, 4*g.M()), seed: seed}
	for e := range g.Edges() {
		c.edges = append(c.edges, linkOf(e.U, e.V))
		c.present.add(linkOf(e.U, e.V))
	}
	sweeps := 0
	for ; sweeps < maxWarmSweeps && c.swaps < warmSwaps*g.M(); sweeps++ {
		c.sweep(ctx)
	}
	for range sweeps {
		c.sweep(ctx)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return fromLinks(g.Start, c.edges), nil
}

// chain is a graph that changes by swaps.
type chain struct {
	edges       []link
	present     linkSet
	seed, tried uint64
	swaps       int
}

// swapBatch is the number of swaps whose memory is fetched together.
const swapBatch = 64

// sweep tries to swap each edge with a random one, unless ctx is cancelled.
func (c *chain) sweep(ctx context.Context) {
	var choices [swapBatch]uint64
	for lo := 0; lo < len(c.edges) && ctx.Err() == nil; lo += len(choices) {
		batch := choices[:min(len(choices), len(c.edges)-lo)]
		for i := range batch {
			batch[i] = seeded.Mix(c.seed, c.tried)
			c.tried++
		}
		if len(c.edges) > cachedEdges {
			c.prefetch(lo, batch)
		}
		for i, choice := range batch {
			j, ad, cb, loop := c.propose(lo+i, choice)
			if loop || c.present.has(ad) || c.present.has(cb) {
				continue
			}
			c.present.remove(c.edges[lo+i])
			c.present.remove(c.edges[j])
			c.present.add(ad)
			c.present.add(cb)
			c.edges[lo+i], c.edges[j] = ad, cb
			c.swaps++
		}
	}
}

// propose turns random bits into a partner j for edge i, and the two edges that would replace them.
func (c *chain) propose(i int, choice uint64) (j int, ad, cb link, loop bool) {
	j = scale(choice, len(c.edges))
	u, v := c.edges[i].ends()
	x, y := link(bits.RotateLeft64(uint64(c.edges[j]), 32*int(choice&1))).ends()
	return j, linkOf(u, y), linkOf(x, v), u == y || x == v
}

// cachedEdges is about the most edges whose chain fits in a second-level cache.
const cachedEdges = 1 << 15

// prefetch reads the memory that a batch of swaps will need. These reads do not
// depend on each other, so their cache misses overlap.
func (c *chain) prefetch(lo int, batch []uint64) {
	var sum link
	for _, choice := range batch {
		sum += c.edges[scale(choice, len(c.edges))]
	}
	s, homes := c.present, make([]int, 0, 4*swapBatch)
	for i, choice := range batch {
		j, ad, cb, _ := c.propose(lo+i, choice)
		homes = append(homes, s.home(c.edges[lo+i]), s.home(c.edges[j]), s.home(ad), s.home(cb))
	}
	for _, home := range homes {
		sum += s[home]
	}
	runtime.KeepAlive(sum)
}

// scale maps 64 random bits to a number below n.
func scale(random uint64, n int) int {
	high, _ := bits.Mul64(random, uint64(n))
	return int(high)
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

func (s linkSet) home(e link) int {
	high, low := bits.Mul64(uint64(e), 0x9e3779b97f4a7c15)
	return scale((high^low)*0xbf58476d1ce4e5b9, len(s))
}

func (s linkSet) after(i int) int {
	if i+1 == len(s) {
		return 0
	}
	return i + 1
}

// slot returns where e is, or the free slot where it would go.
func (s linkSet) slot(e link) int {
	i := s.home(e)
	for s[i] != e && s[i] != 0 {
		i = s.after(i)
	}
	return i
}

func (s linkSet) has(e link) bool { return s[s.slot(e)] != 0 }

func (s linkSet) add(e link) { s[s.slot(e)] = e }

// remove frees e's slot, and adds again the links that may have probed past it.
func (s linkSet) remove(e link) {
	i := s.slot(e)
	s[i] = 0
	for i = s.after(i); s[i] != 0; i = s.after(i) {
		moved := s[i]
		s[i] = 0
		s.add(moved)
	}
}

// RewireOn is Rewire on several cores, which do not change the result.
func RewireOn(ctx context.Context, g *graph.Graph, seed uint64, _ int) (*graph.Graph, error) {
	return Rewire(ctx, g, seed)
}
