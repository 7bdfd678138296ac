// Package stored defines the outputs that one stage writes and others read. A
// .bin file is for speed, and the .csv of the same name is for people.
package stored

import (
	"io"
	"iter"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/table"
)

// The outputs that hold a network and its communities.
const (
	EdgesFile       = "edges.bin"
	NamesFile       = "names.bin"
	NodesFile       = "nodes.bin"
	CommunitiesFile = "communities.bin"
	// CommunitiesTable has a row for each membership under detect, and for each
	// community under classify.
	CommunitiesTable = "communities.csv"
)

// BytesPerEdge is about what an unweighted edge takes in EdgesFile. Estimates use
// it to tell a graph's size from its file's.
const BytesPerEdge = 8

// maxListedEdges is the most edges that are also written as CSV. That takes twice as
// long as finding their communities, which a study of many networks would feel.
const maxListedEdges = 25_000

// Graph reads an EdgesFile.
func Graph(job *task.Job, in task.Input) (*graph.Graph, error) {
	g := new(graph.Graph)
	return g, task.Load(job, in, g)
}

// GraphAs reads an EdgesFile, and drops any weights unless it is to be weighted.
func GraphAs(job *task.Job, in task.Input, weighted bool) (*graph.Graph, error) {
	g, err := Graph(job, in)
	if err != nil || weighted {
		return g, err
	}
	return g.Unweighted(), nil
}

// Nodes reads a NodesFile, or a NamesFile, which lacks the attributes so that
// editing one of those reruns less.
func Nodes(job *task.Job, in task.Input) (graph.Nodes, error) {
	var nodes graph.Nodes
	err := task.Load(job, in, &nodes)
	return nodes, err
}

// Communities reads a CommunitiesFile.
func Communities(job *task.Job, in task.Input) (graph.Communities, error) {
	var c graph.Communities
	err := task.Load(job, in, &c)
	return c, err
}

// SaveGraph writes EdgesFile and NamesFile, and edges.csv for a small graph.
func SaveGraph(job *task.Job, g *graph.Graph, names []string) error {
	if err := task.Save(job, EdgesFile, g); err != nil {
		return err
	}
	if err := task.Save(job, NamesFile, &graph.Nodes{Names: names}); err != nil || g.M() > maxListedEdges {
		return err
	}
	return job.Write("edges.csv", func(w io.Writer) error { return WriteEdges(w, g, names) })
}

// SaveNodes writes NodesFile and nodes.csv.
func SaveNodes(job *task.Job, nodes graph.Nodes) error {
	if err := task.Save(job, NodesFile, &nodes); err != nil {
		return err
	}
	columns := []table.Column{{Name: "node"}}
	for _, a := range nodes.Attributes {
		columns = append(columns, table.Column{Name: a.Name})
	}
	return job.Write("nodes.csv", func(w io.Writer) error {
		return table.WriteCells(w, columns, func(yield func([]string) bool) {
			var row []string
			for u, name := range nodes.Names {
				row = append(row[:0], name)
				for _, a := range nodes.Attributes {
					row = append(row, a.Values[u])
				}
				if !yield(row) {
					return
				}
			}
		})
	})
}

// SaveCommunities writes CommunitiesFile and CommunitiesTable.
func SaveCommunities(job *task.Job, c graph.Communities, names []string) error {
	if err := task.Save(job, CommunitiesFile, &c); err != nil {
		return err
	}
	return job.Write(CommunitiesTable, func(w io.Writer) error { return WriteMemberships(w, c, names) })
}

type edgeRow struct {
	Source string  `csv:"source"`
	Target string  `csv:"target"`
	Weight float64 `csv:"weight"`
}

// WriteEdges writes a CSV row for each edge, or for each arc of a directed network.
func WriteEdges(w io.Writer, g *graph.Graph, names []string) error {
	links := g.Edges()
	if g.Directed() {
		links = g.Arcs()
	}
	return table.Write(w, func(yield func(edgeRow) bool) {
		for e := range links {
			if !yield(edgeRow{names[e.U], names[e.V], e.W}) {
				return
			}
		}
	})
}

// WriteMemberships writes a CSV row for each member of each community.
func WriteMemberships(w io.Writer, c graph.Communities, names []string) error {
	return table.WriteCells(w, []table.Column{{Name: "node"}, {Name: "community"}}, memberships(c, names))
}

func memberships(c graph.Communities, names []string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		row := make([]string, 2)
		for i, members := range c.Cover {
			for _, u := range members {
				row[0], row[1] = names[u], c.Names[i]
				if !yield(row) {
					return
				}
			}
		}
	}
}

// Votes lists, for each node, the distinct stories that it voted for, in rising order.
type Votes [][]int32

// VotesFile is the output that holds Votes.
const VotesFile = "votes.bin"
