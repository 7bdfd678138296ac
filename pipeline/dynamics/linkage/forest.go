// Package linkage groups a network's nodes by single linkage, which is Algorithm
// 1 of Ghosh & Lerman, "The Impact of Network Flows on Community Formation in
// Models of Opinion Dynamics": at threshold μ, the ends of every edge whose
// distance is at most μ are in one community. The largest community is the core,
// and the others of three or more nodes are whiskers.
package linkage

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// Forest is a minimum spanning forest over the edges' distances, laid out in a
// line so that every community, at every μ, is a run of consecutive places.
type Forest struct {
	// Floor is the distance up to which edges could not be told apart. No μ below
	// it has a meaning. It is 0 if every distance is known.
	Floor float64

	// Order lists the nodes. Of two runs that merge, the larger comes first.
	Order []int32
	// Joins[p] is the μ at which places p and p+1 merge; +Inf between trees.
	Joins []float64
	// The largest community grows to CoreSize[k] nodes at μ = CoreMu[k].
	CoreMu   []float64
	CoreSize []int32
}

// N returns the number of nodes.
func (f *Forest) N() int { return len(f.Order) }

// Spanner builds forests, and keeps its room from one to the next. The zero value is ready.
type Spanner struct {
	dealt []graph.Edge
	free  []uint32 // the next place in each band
}

// Span returns the forest of n nodes under edges whose W is their distance.
// Distances below floor count as equal to it. The edges are read more than once.
//
// It is Kruskal's algorithm. The edges are only dealt into bands of distance, and
// of each band just those that still join two trees are sorted.
func (s *Spanner) Span(n int, edges iter.Seq[graph.Edge], floor float64) *Forest {
	f := &Forest{Floor: floor}
	trees := newTrees(n)
	largest := int32(1)
	for band := range s.inBands(edges) {
		band = slices.DeleteFunc(band, func(e graph.Edge) bool { return trees.root(e.U) == trees.root(e.V) })
		slices.SortFunc(band, shorterFirst)
		for _, e := range band {
			a, b := trees.root(e.U), trees.root(e.V)
			if a == b {
				continue
			}
			mu := max(e.W, floor)
			size := trees.merge(a, b, mu)
			if size > largest {
				largest = size
				f.CoreMu = append(f.CoreMu, mu)
				f.CoreSize = append(f.CoreSize, size)
			}
		}
	}
	f.Order, f.Joins = trees.line()
	return f
}

func shorterFirst(a, b graph.Edge) int {
	switch {
	case a.W < b.W:
		return -1
	case a.W > b.W:
		return 1
	}
	return cmp.Or(cmp.Compare(a.U, b.U), cmp.Compare(a.V, b.V))
}

// inBands yields copies of the edges in bands of rising distance. The bits of a
// positive float64 rise with its logarithm, so their first few pick the band.
func (s *Spanner) inBands(edges iter.Seq[graph.Edge]) iter.Seq[[]graph.Edge] {
	const shift = 47 // which leaves 32 bands to an octave
	bandOf := func(e graph.Edge) uint64 { return uint64(max(int64(math.Float64bits(e.W)), 0)) >> shift }
	const count = 1 << (63 - shift)
	s.free = slices.Grow(s.free[:0], count+1)[:count+1]
	free := s.free
	clear(free)
	for e := range edges {
		free[bandOf(e)+1]++
	}
	for band := range count {
		free[band+1] += free[band]
	}
	s.dealt = slices.Grow(s.dealt[:0], int(free[count]))
	dealt := s.dealt[:free[count]]
	for e := range edges {
		band := bandOf(e)
		dealt[free[band]] = e
		free[band]++
	}
	return func(yield func([]graph.Edge) bool) {
		var start uint32
		for _, end := range free[:count] {
			if start < end && !yield(dealt[start:end]) {
				return
			}
			start = end
		}
	}
}

// trees is a union–find structure, in which each tree is also a list that starts
// at its root.
type trees struct {
	parent []int32
	nodes  []listed
}

type listed struct {
	// size and last are those of the list, if the node is a root.
	size, last int32
	// next follows the node in its list, and merged with it at the μ in join.
	next int32
	join float64
}

func newTrees(n int) trees {
	t := trees{make([]int32, n), make([]listed, n)}
	for u := range int32(n) {
		t.parent[u] = u
		t.nodes[u] = listed{size: 1, last: u, join: math.Inf(1)}
	}
	return t
}

func (t trees) root(u int32) int32 {
	for t.parent[u] != t.parent[t.parent[u]] {
		t.parent[u] = t.parent[t.parent[u]]
		u = t.parent[u]
	}
	return t.parent[u]
}

// merge joins two roots at mu, the larger tree's first, and returns their size.
func (t trees) merge(a, b int32, mu float64) int32 {
	if t.nodes[b].size > t.nodes[a].size || t.nodes[b].size == t.nodes[a].size && b < a {
		a, b = b, a
	}
	t.parent[b] = a
	kept := &t.nodes[a]
	t.nodes[kept.last].next = b
	t.nodes[kept.last].join = mu
	kept.last = t.nodes[b].last
	kept.size += t.nodes[b].size
	return kept.size
}

// line lays the lists end to end, the longest first.
func (t trees) line() (order []int32, joins []float64) {
	var roots []int32
	for u, parent := range t.parent {
		if parent == int32(u) {
			roots = append(roots, parent)
		}
	}
	slices.SortStableFunc(roots, func(a, b int32) int { return cmp.Compare(t.nodes[b].size, t.nodes[a].size) })
	order = make([]int32, 0, len(t.nodes))
	joins = make([]float64, 0, len(t.nodes))
	for _, u := range roots {
		for range t.nodes[u].size {
			order = append(order, u)
			joins = append(joins, t.nodes[u].join)
			u = t.nodes[u].next
		}
	}
	return order, joins
}
