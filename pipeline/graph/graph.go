// Package graph holds the compact undirected graph that every analysis reads,
// the names and attributes of its nodes, and communities that may overlap.
package graph

import (
	"iter"
	"math"
)

// maxEdges is the most edges that a Graph's 32-bit offsets can index.
const maxEdges = math.MaxInt32

// Graph is a simple undirected graph on the nodes 0..N()-1, in compressed
// sparse row form. Every edge appears in the rows of both its ends. The fields
// are exported for inner loops; a Graph is never changed once built.
type Graph struct {
	// Start has N()+1 entries: node u's row is Adj[Start[u]:Start[u+1]].
	Start []uint32
	// Adj lists each node's neighbours in rising order.
	Adj []int32
	// Weight runs beside Adj and is positive. It is nil if every edge weighs 1.
	Weight []float64
	// Direction runs beside Adj in a directed network, and is nil in any other.
	// Only code that asks for it sees it: to the rest, each pair is one edge.
	Direction []Way
}

// Edge is an undirected edge of weight W.
type Edge struct {
	U, V int32
	W    float64
}

// N returns the number of nodes.
func (g *Graph) N() int { return len(g.Start) - 1 }

// M returns the number of edges.
func (g *Graph) M() int { return len(g.Adj) / 2 }

// Degree returns the number of u's neighbours.
func (g *Graph) Degree(u int32) int { return int(g.Start[u+1] - g.Start[u]) }

// Neighbors returns u's neighbours in rising order.
func (g *Graph) Neighbors(u int32) []int32 { return g.Adj[g.Start[u]:g.Start[u+1]] }

// WeightAt returns the weight of the edge at position i of Adj.
func (g *Graph) WeightAt(i uint32) float64 {
	if g.Weight == nil {
		return 1
	}
	return g.Weight[i]
}

// Strength returns the total weight of u's edges.
func (g *Graph) Strength(u int32) float64 {
	if g.Weight == nil {
		return float64(g.Degree(u))
	}
	var sum float64
	for _, w := range g.Weight[g.Start[u]:g.Start[u+1]] {
		sum += w
	}
	return sum
}

// TotalWeight returns the sum of the weights, each edge counted once.
func (g *Graph) TotalWeight() float64 {
	if g.Weight == nil {
		return float64(g.M())
	}
	var sum float64
	for e := range g.Edges() {
		sum += e.W
	}
	return sum
}

// Edges yields each edge once, with U < V, ordered by U and then V.
func (g *Graph) Edges() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for u := range int32(g.N()) {
			for i := g.Start[u]; i < g.Start[u+1]; i++ {
				if v := g.Adj[i]; u < v && !yield(Edge{u, v, g.WeightAt(i)}) {
					return
				}
			}
		}
	}
}

// Unweighted returns g with every weight 1. The two share their rows.
func (g *Graph) Unweighted() *Graph {
	return &Graph{Start: g.Start, Adj: g.Adj, Direction: g.Direction}
}
