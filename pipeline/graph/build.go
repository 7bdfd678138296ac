package graph

import (
	"cmp"
	"slices"
)

// FromEdges returns the simple graph on n nodes with the given edges. It drops
// self-loops and keeps the heaviest of repeated edges.
func FromEdges(n int, edges []Edge) *Graph {
	arcs := make([]Edge, 0, 2*len(edges))
	for _, e := range edges {
		if e.U != e.V {
			arcs = append(arcs, e, Edge{e.V, e.U, e.W})
		}
	}
	slices.SortFunc(arcs, func(a, b Edge) int {
		return cmp.Or(cmp.Compare(a.U, b.U), cmp.Compare(a.V, b.V), cmp.Compare(b.W, a.W))
	})
	arcs = slices.CompactFunc(arcs, func(a, b Edge) bool { return a.U == b.U && a.V == b.V })
	g := &Graph{Start: make([]uint32, n+1), Adj: make([]int32, len(arcs))}
	if slices.ContainsFunc(arcs, func(e Edge) bool { return e.W != 1 }) {
		g.Weight = make([]float64, len(arcs))
	}
	for i, a := range arcs {
		g.Start[a.U+1]++
		g.Adj[i] = a.V
		if g.Weight != nil {
			g.Weight[i] = a.W
		}
	}
	for u := range n {
		g.Start[u+1] += g.Start[u]
	}
	return g
}
