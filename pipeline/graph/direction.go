package graph

import "iter"

// Way says which arcs join a node to one of its neighbours.
type Way uint8

// Out is an arc from the node to the neighbour, and In one from the neighbour.
const (
	Out  Way = 1
	In   Way = 2
	Both     = Out | In
)

// Reversed returns the way as the neighbour sees it.
func (w Way) Reversed() Way { return (w&Out)<<1 | (w&In)>>1 }

// Directed reports whether the graph records which way its edges run.
func (g *Graph) Directed() bool { return g.Direction != nil }

// WayAt returns the way of the edge at position i of Adj. An undirected edge runs both ways.
func (g *Graph) WayAt(i uint32) Way {
	if g.Direction == nil {
		return Both
	}
	return g.Direction[i]
}

// Arcs yields each arc, from U to V, ordered by U and then V. The two arcs of a
// mutual pair share its weight.
func (g *Graph) Arcs() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for u := range int32(g.N()) {
			for i := g.Start[u]; i < g.Start[u+1]; i++ {
				if g.WayAt(i)&Out != 0 && !yield(Edge{u, g.Adj[i], g.WeightAt(i)}) {
					return
				}
			}
		}
	}
}

// Undirected returns g without its direction. The two share their rows.
func (g *Graph) Undirected() *Graph { return &Graph{Start: g.Start, Adj: g.Adj, Weight: g.Weight} }
