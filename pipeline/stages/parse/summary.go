package parse

import (
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parse"
)

// SummaryFile is what each task of this stage writes of the file it read: a
// Summary for a network, and just Remarks for any other.
const SummaryFile = "summary.json"

// Remarks say what reading a file merged, dropped or assumed.
type Remarks struct {
	Notes []string `json:"notes"`
}

// Summary describes a network as it was read.
type Summary struct {
	Nodes       int     `json:"nodes"`
	Edges       int     `json:"edges"`
	TotalWeight float64 `json:"total_weight"`
	Weighted    bool    `json:"weighted"`
	Directed    bool    `json:"directed"`
	// Arcs counts a mutual pair twice, and is 0 in an undirected network.
	Arcs int `json:"arcs,omitempty"`
	// Complete is set if every pair of nodes is joined, so that degrees say nothing.
	Complete   bool        `json:"complete"`
	MeanDegree float64     `json:"mean_degree"`
	MaxDegree  int         `json:"max_degree"`
	Isolated   int         `json:"isolated_nodes"`
	Components int         `json:"components"`
	GiantNodes int         `json:"giant_nodes"`
	GiantEdges int         `json:"giant_edges"`
	Attributes []Attribute `json:"attributes"`
	// Span is empty unless the network is a window of a file of timed edges.
	Span parse.Span `json:"window,omitzero"`
	parse.Report
	Remarks
}

// Attribute says how many nodes have a value of an attribute, and how many values there are.
type Attribute struct {
	Name   string `json:"name"`
	Known  int    `json:"known"`
	Values int    `json:"values"`
}

// Summarise describes a network in O(n+m) time.
func Summarise(read *parse.Result) Summary {
	s := Summary{
		Nodes: read.N(), Edges: read.M(), TotalWeight: read.TotalWeight(), Weighted: read.Weight != nil,
		MeanDegree: 2 * float64(read.M()) / float64(max(read.N(), 1)),
		Attributes: []Attribute{}, Report: read.Report, Remarks: Remarks{append([]string{}, read.Report.Notes()...)},
	}
	for u := range int32(read.N()) {
		s.MaxDegree = max(s.MaxDegree, read.Degree(u))
		if read.Degree(u) == 0 {
			s.Isolated++
		}
	}
	if components := read.Components(); len(components) > 0 {
		s.Components, s.GiantNodes = len(components), len(components[0])
		for _, u := range components[0] {
			s.GiantEdges += read.Degree(u)
		}
		s.GiantEdges /= 2
	}
	s.describeShape(read.Graph)
	for _, a := range read.Attributes {
		s.Attributes = append(s.Attributes, Describe(a))
	}
	return s
}

// describeShape notes what changes the meaning of a degree: direction, every pair
// being joined, or two sides.
func (s *Summary) describeShape(g *graph.Graph) {
	// A tree or a ring has two sides by accident. With this many independent cycles that is unlikely.
	const fewestCycles = 5
	s.Directed = g.Directed()
	s.Complete = g.Complete()
	s.TwoMode = s.TwoMode || s.Edges-s.Nodes+s.Components >= fewestCycles && g.Bipartite()
	if s.Directed {
		for range g.Arcs() {
			s.Arcs++
		}
	}
	if s.Complete && s.Weighted {
		s.Remarks.Notes = append(s.Remarks.Notes, "The network is complete, so degrees say nothing of its nodes; `min_weight` keeps only the heavier edges.")
	} else if s.Complete && s.Nodes > 3 {
		s.Remarks.Notes = append(s.Remarks.Notes, "The network is complete, so degrees say nothing of its nodes.")
	}
	if s.TwoMode {
		s.Remarks.Notes = append(s.Remarks.Notes, "The network is two-mode (bipartite), so the hubs of a community may be just its smaller side.")
	}
}

// Describe counts an attribute's values.
func Describe(a graph.Attribute) Attribute {
	known, values := 0, map[string]bool{}
	for _, value := range a.Values {
		if value != "" {
			known, values[value] = known+1, true
		}
	}
	return Attribute{a.Name, known, len(values)}
}
