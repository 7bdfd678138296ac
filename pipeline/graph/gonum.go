package graph

import (
	"slices"

	gonum "gonum.org/v1/gonum/graph"
)

// FromGonum returns a gonum graph as a Graph, and the ID of each of its nodes, in
// rising order. It keeps the weights of a [gonum.Weighted] and the arcs of a
// [gonum.Directed]. As in FromEdges, self-loops are dropped, and a weight that is
// not positive and finite is an error.
func FromGonum(g gonum.Graph) (*Graph, []int64, error) {
	var ids []int64
	for nodes := g.Nodes(); nodes.Next(); {
		ids = append(ids, nodes.Node().ID())
	}
	slices.Sort(ids)
	weighted, hasWeights := g.(gonum.Weighted)
	_, directed := g.(gonum.Directed)
	var edges []Edge
	for u, from := range ids {
		for neighbours := g.From(from); neighbours.Next(); {
			to := neighbours.Node().ID()
			if to == from || to < from && !directed {
				continue
			}
			v, _ := slices.BinarySearch(ids, to)
			edge := Edge{int32(u), int32(v), 1}
			if hasWeights {
				edge.W, _ = weighted.Weight(from, to)
			}
			if !isWeight(edge.W) {
				return nil, nil, badWeight(from, to, edge.W)
			}
			edges = append(edges, edge)
		}
	}
	converted, err := fromList(len(ids), edges, Rules{Directed: directed})
	return converted, ids, err
}
