// Package graphtest builds graphs of known structure for tests and benchmarks.
package graphtest

import (
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
)

// Where returns the graph on n nodes that has the edge u–v, for u < v, when
// linked(u, v) holds.
func Where(n int, linked func(u, v int) bool) *graph.Graph {
	var edges []graph.Edge
	for u := range n {
		for v := u + 1; v < n; v++ {
			if linked(u, v) {
				edges = append(edges, graph.Edge{U: int32(u), V: int32(v), W: 1})
			}
		}
	}
	return graph.MustFromEdges(n, edges)
}

// Clique returns the complete graph on n nodes.
func Clique(n int) *graph.Graph { return Where(n, func(_, _ int) bool { return true }) }

// Star returns n nodes of which node 0 is linked to all others.
func Star(n int) *graph.Graph { return Where(n, func(u, _ int) bool { return u == 0 }) }

// Path returns a chain of n nodes.
func Path(n int) *graph.Graph { return Where(n, func(u, v int) bool { return v == u+1 }) }

// Bipartite returns the complete bipartite graph on a and b nodes.
func Bipartite(a, b int) *graph.Graph {
	return Where(a+b, func(u, v int) bool { return u < a && v >= a })
}

// Bow returns the triangles {0,1,2} and {3,4,5} joined by the edge 2–3.
func Bow() *graph.Graph {
	return Where(6, func(u, v int) bool { return u/3 == v/3 || u == 2 && v == 3 })
}

// CliqueRing returns count cliques of the given size, each with one edge to the
// next. Node u is in clique u/size.
func CliqueRing(count, size int) *graph.Graph {
	n := count * size
	return Where(n, func(u, v int) bool { return u/size == v/size || v == u+1 || u == 0 && v == n-1 })
}

// Random returns a G(n, p) graph.
func Random(n int, p float64, seed uint64) *graph.Graph {
	rng := seeded.Stream(seed)
	return Where(n, func(_, _ int) bool { return rng.Float64() < p })
}

// Planted returns count groups of the given size, in time linear in the edges.
// Each node draws inside partners from its group and outside from the whole
// graph. Node u is in group u/size.
func Planted(count, size, inside, outside int, seed uint64) *graph.Graph {
	rng, n := seeded.Stream(seed), count*size
	edges := make([]graph.Edge, 0, n*(inside+outside))
	for u := range n {
		for range inside {
			edges = append(edges, graph.Edge{U: int32(u), V: int32(u/size*size + rng.IntN(size)), W: 1})
		}
		for range outside {
			edges = append(edges, graph.Edge{U: int32(u), V: int32(rng.IntN(n)), W: 1})
		}
	}
	return graph.MustFromEdges(n, edges)
}

// Weighted returns g with weights drawn uniformly from [low, high).
func Weighted(g *graph.Graph, low, high float64, seed uint64) *graph.Graph {
	rng := seeded.Stream(seed)
	var edges []graph.Edge
	for e := range g.Edges() {
		e.W = low + (high-low)*rng.Float64()
		edges = append(edges, e)
	}
	return graph.MustFromEdges(g.N(), edges)
}
