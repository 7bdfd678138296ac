package graph

import (
	"context"
	"fmt"
	"math"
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
	if n < 0 {
		return nil, fmt.Errorf("a graph cannot have %d nodes", n)
	}
	arcs := Arcs{Ends: make([]int32, 0, 2*len(edges))}
	for _, e := range edges {
		if min(e.U, e.V) < 0 || int(max(e.U, e.V)) >= n {
			return nil, fmt.Errorf("the edge from %d to %d has an end outside the nodes 0 to %d", e.U, e.V, n-1)
		}
		if !(e.W > 0) || math.IsInf(e.W, 1) {
			return nil, fmt.Errorf("the edge from %d to %d weighs %g, but a weight must be positive and finite; use 1 for none", e.U, e.V, e.W)
		}
		arcs.Add(e.U, e.V, e.W)
	}
	g, _, err := Build(context.Background(), 1, n, []Arcs{arcs}, rules)
	return g, err
}
