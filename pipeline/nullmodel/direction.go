package nullmodel

import (
	"fmt"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// Degree says what is counted of a member's links. In an undirected network InDegree
// and OutDegree mean AllDegree.
type Degree int

// The degrees, the default first.
const (
	InDegree  Degree = iota // arcs received
	OutDegree               // arcs sent
	AllDegree               // neighbours, whichever way the arcs run
	Strength                // the weights of the edges to them
)

var degreeNames = []string{"in", "out", "all", "strength"}

// DegreeNames lists the degrees as configs and commands name them.
func DegreeNames() []string { return slices.Clone(degreeNames) }

// ParseDegree returns the degree of the given name.
func ParseDegree(name string) (Degree, error) { return named[Degree]("degree", name, degreeNames) }

// String returns the degree's name.
func (d Degree) String() string { return nameOf(d, degreeNames) }

// view returns g as the degree sees it, and the degree that then applies.
func (d Degree) view(g *graph.Graph) (*graph.Graph, Degree, error) {
	switch {
	case d < InDegree || d > Strength:
		return nil, d, fmt.Errorf("there is no degree number %d", int(d))
	case d == Strength:
		return g.Undirected(), Strength, nil
	case d == AllDegree || !g.Directed():
		return g.Undirected(), AllDegree, nil
	}
	return g, d, nil
}

// count returns 1 if a link that runs the given way adds to the in-degree or
// out-degree d, and 0 if not.
func (d Degree) count(way graph.Way) uint8 {
	if d == InDegree {
		way = way.Reversed()
	}
	return uint8(way & graph.Out)
}
