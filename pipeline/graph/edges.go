package graph

import (
	"context"
)

// FromEdges returns the simple graph on the nodes 0..n-1 with the given edges. It
// drops self-loops and keeps the heaviest of repeated edges. An end out of range
// is an error, and so is a weight that is not positive and finite.
func FromEdges(n int, edges []Edge) (*Graph, error) { return fromList(n, edges, Rules{}) }

// FromArcs is FromEdges for a directed network: each arc runs from U to V.
func FromArcs(n int, arcs []Edge) (*Graph, error) { return fromList(n, arcs, Rules{Directed: true}) }

// MustFromEdges is FromEdges for edges that are known to be valid. It panics on others.
func MustFromEdges(n int, edges []Edge) *Graph {
	g, err := FromEdges(n, edges)
	if err != nil {
		panic(err)
	}
	return g
}

func fromList(n int, edges []Edge, rules Rules) (*Graph, error) {
	arcs := Arcs{Ends: make([]int32, 0, 2*len(edges))}
	for _, e := range edges {
		arcs.Add(e.U, e.V, e.W)
	}
	g, _, err := Build(context.Background(), 1, n, []Arcs{arcs}, rules)
	return g, err
}
