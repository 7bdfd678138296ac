package browse

import (
	"math"
	"slices"
	"strconv"

	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/graph"
)

// The sizes of pieces, each of some hundreds of kilobytes.
const (
	namesPerPiece   = 50_000
	nodesPerPiece   = 2_000
	groupsPerPiece  = 2_000
	membersPerPiece = 20_000
)

// records lays a network out as stores. Groups are numbered through all divisions.
type records struct {
	Network
	groups []*Group
	// labels are what the page calls the nodes, and attributes are the others.
	labels     []string
	attributes []graph.Attribute
}

func newRecords(n Network) *records {
	r := &records{Network: n, labels: n.Nodes.DisplayNames()}
	for _, d := range n.Divisions {
		for i := range d.Groups {
			r.groups = append(r.groups, &d.Groups[i])
		}
	}
	for _, a := range n.Nodes.Attributes {
		if !slices.Equal(a.Values, r.labels) {
			r.attributes = append(r.attributes, a)
		}
	}
	return r
}

// verdicts lists those that occur.
func (r *records) verdicts() (verdicts []string) {
	for _, g := range r.groups {
		if g.Verdict != "" {
			verdicts = lists.AppendNew(verdicts, g.Verdict)
		}
	}
	slices.Sort(verdicts)
	return verdicts
}

func (r *records) nameColumns() []column {
	columns := []column{columnOf("name", func(u int) string { return r.Nodes.Names[u] })}
	if slices.Equal(r.labels, r.Nodes.Names) {
		return columns
	}
	return append(columns, columnOf("label", func(u int) string { return r.labels[u] }))
}

// names is all that a search has to load.
func (r *records) names() store {
	return store{"names", cut(r.Graph.N(), namesPerPiece, alike), r.nameColumns()}
}

func (r *records) nodes() store {
	var cover graph.Cover
	for _, g := range r.groups {
		cover = append(cover, g.Members)
	}
	groups := cover.Memberships(r.Graph.N())
	columns := append(r.nameColumns(),
		columnOf("degree", func(u int) int { return r.Graph.Degree(int32(u)) }),
		columnOf("groups", func(u int) []int32 { return groups.Of(int32(u)) }))
	if r.Graph.Directed() {
		columns = append(columns,
			columnOf("in", func(u int) int32 { return r.InDegrees[u] }),
			columnOf("out", func(u int) int32 { return r.OutDegrees[u] }))
	}
	for i, a := range r.attributes {
		columns = append(columns, columnOf("attribute"+strconv.Itoa(i), func(u int) string { return a.Values[u] }))
	}
	for i, m := range r.Models {
		columns = append(columns, columnOf("depth"+strconv.Itoa(i), func(u int) Number { return Number(m.Depths[u]) }))
	}
	for i, d := range r.Divisions {
		if d.Seeds > 1 {
			columns = append(columns, columnOf("led"+strconv.Itoa(i), func(u int) int32 { return d.Led[u] }))
		}
	}
	return store{"nodes", cut(r.Graph.N(), nodesPerPiece, alike), columns}
}

// groupRows fill the tables of communities, and of cores and whiskers.
func (r *records) groupRows() store {
	var columns []column
	for k, name := range r.Measures {
		columns = append(columns, columnOf(name, func(i int) Number {
			if r.groups[i].Measures == nil {
				return Number(math.NaN())
			}
			return r.groups[i].Measures[k]
		}))
	}
	return store{"groups", cut(len(r.groups), groupsPerPiece, alike), append(columns,
		columnOf("name", func(i int) string { return r.groups[i].Name }),
		columnOf("size", func(i int) int { return len(r.groups[i].Members) }),
		columnOf("type", func(i int) string { return r.groups[i].Type }),
		columnOf("verdict", func(i int) string { return r.groups[i].Verdict }),
		columnOf("test", func(i int) string { return r.groups[i].Test }),
		columnOf("p", func(i int) Number { return Number(r.groups[i].P) }),
		columnOf("q", func(i int) Number { return Number(r.groups[i].Q) }),
		columnOf("atMost", func(i int) bool { return r.groups[i].AtMost }),
		columnOf("leaders", func(i int) int { return r.groups[i].Leaders }),
		columnOf("named", func(i int) []namedNode { return r.named(r.groups[i]) }),
	)}
}

type namedNode struct {
	ID    int32  `json:"id"`
	Name  string `json:"name"`
	Label string `json:"label"`
}

// named returns all of a community's leaders, or the first members of another group.
func (r *records) named(g *Group) []namedNode {
	count := g.Leaders
	if g.Verdict == "" {
		count = min(len(g.Members), namedMembers)
	}
	named := make([]namedNode, count)
	for i := range named {
		u := g.Members[i]
		named[i] = namedNode{u, r.Nodes.Names[u], r.labels[u]}
	}
	return named
}

// members run beside groupRows, and are loaded when a group is opened.
func (r *records) members() store {
	starts := cut(len(r.groups), membersPerPiece, func(i int) int { return 1 + len(r.groups[i].Members) })
	return store{"members", starts, []column{
		columnOf("nodes", func(i int) []int32 { return r.groups[i].Members }),
		columnOf("degrees", func(i int) []int32 { return r.groups[i].Degrees }),
		columnOf("strengths", func(i int) []Number { return r.groups[i].Strengths }),
		columnOf("expected", func(i int) []Number { return r.groups[i].Expected }),
		columnOf("leaderPs", func(i int) []Number { return r.groups[i].LeaderPs }),
		columnOf("drawing", func(i int) drawing { return draw(r.Graph, r.groups[i].Members) }),
	}}
}
