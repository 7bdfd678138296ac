// Package network plans the tasks that experiments have in common for one
// network: reading it, finding its communities and classifying them. Asking
// twice for the same task is free, since a plan merges tasks of equal recipe.
package network

import (
	"context"
	"slices"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/parse"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
)

// Network is a config's network with the tasks that read it.
type Network struct {
	config.Network
	// Weighted says whether the config lets analyses use edge weights.
	Weighted bool
	// Known are the communities that came with the network, and Partitioned those
	// that another tool found.
	Known, Partitioned []Cover
	// Series is nil unless the network is one of a series, and Window is then its place, from 1.
	Series *Series
	Window int

	find Finder
	// parsed reads the network's file. The others write its edges, its attributes
	// and its votes, and may be parsed itself; votes is nil if it has none.
	parsed, graph, nodes, votes *task.Task
	// pooled makes the pool of pooledGraph, which in a derived network may not be its own.
	pooled, pooledGraph *task.Task
	// summaries are those of the files that go with the network's.
	summaries []task.Input
	// prefix starts the names of a derived network's tasks, and earliest is their first stage.
	prefix   string
	earliest task.Stage
}

// Finder returns what finds a file. check, if not nil, tests a download that has no checksum.
// It is handed in so that the downloader's code is in no figure's key.
type Finder func(f config.File, optional bool, check func(context.Context, string) error) task.Source

// All returns the networks of a config. A series gives one for each window.
func All(c *config.Config, find Finder) (networks []*Network) {
	for _, spec := range c.Networks {
		n := &Network{Network: spec, Weighted: c.Weighted, find: find}
		if n.WindowCount() > 0 {
			networks = append(networks, n.windows()...)
			continue
		}
		n.planReading(n.reading())
		networks = append(networks, n)
	}
	return networks
}

// Edges returns the graph, as stored.Graph reads it.
func (n *Network) Edges() task.Input { return n.graph.File(stored.EdgesFile) }

// Names returns the nodes without their attributes, as stored.Nodes reads them.
func (n *Network) Names() task.Input { return n.parsed.File(stored.NamesFile) }

// Nodes returns the nodes with all their attributes.
func (n *Network) Nodes() task.Input { return n.nodes.File(stored.NodesFile) }

// Summary returns the network's parsestage.Summary.
func (n *Network) Summary() task.Input { return n.parsed.File(parsestage.SummaryFile) }

// VotesCast returns the stored.Votes, or the zero Input if there are none.
func (n *Network) VotesCast() task.Input {
	if n.votes == nil {
		return task.Input{}
	}
	return n.votes.File(stored.VotesFile)
}

// Task returns a task that belongs to the network.
func (n *Network) Task(stage task.Stage, name string, work task.Work) *task.Task {
	return &task.Task{Network: n.Name, Stage: max(stage, n.earliest), Name: n.prefix + name, Work: work}
}

// reading returns the work of reading the network's own file.
func (n *Network) reading() parsestage.Network {
	work := parsestage.Network{Reading: parsestage.Read(task.Input{}, "", n.Options), Expect: parsestage.Counts(n.Expect)}
	work.Reading = n.read("network", n.File, n.Options, work.Check)
	return work
}

// planReading plans the task that writes the network, and those that read the files that go with it.
func (n *Network) planReading(work task.Work) {
	n.parsed = n.Task(task.Parse, "network", work)
	n.parsed.Estimate = task.Linear(4, 30, 1)
	n.graph, n.nodes = n.parsed, n.parsed
	parsed := parsestage.Parsed{Nodes: n.Nodes(), Whole: n.parsed.File(parsestage.WholeFile).IfPresent()}

	var tables []parsestage.Reading
	for _, t := range n.Attributes {
		tables = append(tables, n.read("attributes-"+config.Stem(t.Source[0].Name), t.File, t.Options, nil))
	}
	if tables != nil {
		n.nodes = n.sideTask(task.Parse, "attributes", parsestage.Attributes{Parsed: parsed, Tables: tables})
	}
	if v := n.Votes; v.Source != nil {
		votes := parsestage.Votes{Parsed: parsed, Reading: parsestage.Read(task.Input{}, "", v.Options), Rows: v.Rows}
		votes.Reading = n.read("votes", v.File, v.Options, votes.Check)
		n.votes = n.sideTask(task.Parse, "votes", votes)
	}
	nodesWith := n.columns()
	cover := func(kind string, g config.Grouping) Cover {
		c := Cover{Network: n, Name: kind + "-" + config.Slug(g.Name), Label: g.Name}
		if g.Source == nil {
			c.Task = n.Task(task.Detect, c.Name, parsestage.Groups{Nodes: nodesWith(g.Attribute), Attribute: g.Attribute})
		} else {
			c.Task = n.sideTask(task.Detect, c.Name, parsestage.Communities{Parsed: parsed, Reading: n.read(c.Name, g.File, g.Options, nil)})
		}
		return c
	}
	for _, g := range n.Communities {
		n.Known = append(n.Known, cover("known", g))
	}
	for _, g := range n.Partitions {
		n.Partitioned = append(n.Partitioned, cover("partition", g))
	}
}

// columns returns a function that gives the nodes with at least one of the attributes that
// the config takes as communities. For a few, it is quickest to read the whole table each time.
func (n *Network) columns() func(attribute string) task.Input {
	const few = 8
	work := parsestage.Columns{Nodes: n.Nodes()}
	places := map[string]int{}
	for _, g := range slices.Concat(n.Communities, n.Partitions) {
		if g.Source == nil {
			places[g.Attribute] = len(work.Attributes)
			work.Attributes = append(work.Attributes, g.Attribute)
		}
	}
	if len(work.Attributes) <= few {
		return func(string) task.Input { return n.Nodes() }
	}
	split := n.Task(task.Parse, "columns", work)
	return func(attribute string) task.Input { return split.File(parsestage.ColumnFile(places[attribute])) }
}

// sideTask returns a task that reads a file other than the network's own.
func (n *Network) sideTask(stage task.Stage, name string, work task.Work) *task.Task {
	t := n.Task(stage, name, work)
	n.summaries = append(n.summaries, t.File(parsestage.SummaryFile).IfPresent())
	return t
}

// read plans the finding of one file. check, if not nil, tests a download that has no checksum.
func (n *Network) read(name string, f config.File, o parse.Options, check func(context.Context, string) error) parsestage.Reading {
	t := &task.Task{Network: n.Name, Stage: task.Download, Name: name, Title: n.Label}
	t.Source = n.find(f, n.Optional, check)
	return parsestage.Read(t.File(""), f.Source[0].Name, o)
}
