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

// Line yields the nodes in an order in which every community is a run, each with
// the μ at which it merges with the next. The last of a tree has +Inf.
func (f *Forest) Line() iter.Seq2[int32, float64] {
	return func(yield func(int32, float64) bool) {
		for p, u := range f.Order {
			if !yield(u, f.Joins[p]) {
				return
			}
		}
	}
}

// Span returns the forest of n nodes under edges whose W is their distance.
// Distances below floor count as equal to it. Span overwrites edges.
func Span(n int, edges []graph.Edge, floor float64) *Forest {
	links := spanningEdges(n, edges)
	slices.SortStableFunc(links, func(a, b graph.Edge) int { return cmp.Compare(a.W, b.W) })

	f := &Forest{Floor: floor, Order: make([]int32, 0, n), Joins: make([]float64, 0, n)}
	// Each set is a list that starts at its root.
	sets := newSets(n)
	last, next, join := slices.Clone(sets.parent), make([]int32, n), make([]float64, n)
	largest := int32(1)
	for _, e := range links {
		mu := max(e.W, floor)
		a, b := sets.merge(sets.root(e.U), sets.root(e.V))
		next[last[a]], join[last[a]], last[a] = b, mu, last[b]
		if sets.size[a] > largest {
			largest = sets.size[a]
			f.CoreMu, f.CoreSize = append(f.CoreMu, mu), append(f.CoreSize, largest)
		}
	}
	var roots []int32
	for u := range int32(n) {
		if sets.parent[u] == u {
			roots = append(roots, u)
		}
	}
	slices.SortStableFunc(roots, func(a, b int32) int { return cmp.Compare(sets.size[b], sets.size[a]) })
	for _, u := range roots {
		join[last[u]] = math.Inf(1)
		for range sets.size[u] {
			f.Order, f.Joins, u = append(f.Order, u), append(f.Joins, join[u]), next[u]
		}
	}
	return f
}

// spanningEdges is Borůvka's algorithm: each tree takes its shortest edge, the
// first of equals, until none leaves any tree. No sort of all edges is needed.
func spanningEdges(n int, edges []graph.Edge) []graph.Edge {
	sets := newSets(n)
	links := make([]graph.Edge, 0, n)
	tree := make([]int32, n)
	shortest := make([]graph.Edge, n) // by tree
	for len(edges) > 0 {
		for u := range int32(n) {
			tree[u], shortest[u].W = sets.root(u), math.Inf(1)
		}
		between := edges[:0]
		for _, e := range edges {
			a, b := tree[e.U], tree[e.V]
			if a == b || !(e.W < math.Inf(1)) {
				continue
			}
			between = append(between, e)
			if e.W < shortest[a].W {
				shortest[a] = e
			}
			if e.W < shortest[b].W {
				shortest[b] = e
			}
		}
		edges = between
		for _, e := range shortest {
			if math.IsInf(e.W, 1) {
				continue
			}
			if a, b := sets.root(e.U), sets.root(e.V); a != b {
				sets.merge(a, b)
				links = append(links, e)
			}
		}
	}
	return links
}

// sets is a union–find structure.
type sets struct{ parent, size []int32 }

func newSets(n int) sets {
	s := sets{make([]int32, n), make([]int32, n)}
	for u := range int32(n) {
		s.parent[u], s.size[u] = u, 1
	}
	return s
}

func (s sets) root(u int32) int32 {
	for s.parent[u] != u {
		s.parent[u] = s.parent[s.parent[u]]
		u = s.parent[u]
	}
	return u
}

// merge joins two roots and returns them, the larger set's first. That one stays a root.
func (s sets) merge(a, b int32) (kept, absorbed int32) {
	if s.size[b] > s.size[a] || s.size[b] == s.size[a] && b < a {
		a, b = b, a
	}
	s.parent[b] = a
	s.size[a] += s.size[b]
	return a, b
}
