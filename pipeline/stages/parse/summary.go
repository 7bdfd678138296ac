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
	Nodes       int         `json:"nodes"`
	Edges       int         `json:"edges"`
	TotalWeight float64     `json:"total_weight"`
	Weighted    bool        `json:"weighted"`
	MeanDegree  float64     `json:"mean_degree"`
	MaxDegree   int         `json:"max_degree"`
	Isolated    int         `json:"isolated_nodes"`
	Components  int         `json:"components"`
	GiantNodes  int         `json:"giant_nodes"`
	GiantEdges  int         `json:"giant_edges"`
	Attributes  []Attribute `json:"attributes"`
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
	for _, a := range read.Attributes {
		s.Attributes = append(s.Attributes, Describe(a))
	}
	return s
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
