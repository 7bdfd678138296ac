// Package who plans the answer to "who is where?" for one network: its table of
// nodes, and the data by which the report opens each node, community, core and whisker.
package who

import (
	"context"
	"strings"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/stages/classify/roster"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
	"github.com/coterie/coterie/plots/report"
	"github.com/coterie/coterie/plots/report/browse"
)

// Found is what the experiments find in a network.
type Found struct {
	Groupings []Grouping
	// Placed is a cores.PlacedFile, and Scales has rows of dynamics.ScaleRow. Without
	// flows both are the zero Input.
	Placed, Scales task.Input
}

// Grouping is one way of dividing a network into communities.
type Grouping struct {
	roster.Source
	Label string
	Known bool
	// Table has rows of classify.Row, at the first seed.
	Table task.Input
}

// Plan adds a network's nodes.csv and its data for the page. It comes after the
// experiments, whose tables of members it links.
func Plan(c *config.Config, n *network.Network, found Found, set *exhibit.Set) {
	found.Placed = found.Placed.IfPresent()
	found.Scales = found.Scales.IfPresent()
	folder := "members/" + n.Name + "/"
	join := n.Task(task.Classify, "nodes", roster.Join{Sources: found.sources(n.Edges(), n.Nodes())})
	join.Estimate = task.Linear(3, 10, 0.5)
	nodes := exhibit.Table{Name: folder + roster.NodesTable, From: join.File(roster.NodesTable)}

	work := pieces{Name: n.Name, Label: n.Label, Summary: n.Summary(), Edges: n.Edges(), Nodes: n.Nodes(), Found: found}
	for _, t := range append([]exhibit.Table{nodes}, set.Tables...) {
		if strings.HasPrefix(t.Name, folder) {
			work.Tables = append(work.Tables, exhibit.Table{Name: t.Name, From: t.From.IfPresent()})
		}
	}
	set.Tables = append(set.Tables, nodes)
	// Without a title, it is not listed among what a missing data set leaves out.
	set.Add(c, report.Item{Name: work.item()}, work).Estimate = task.Linear(2, 10, 1)
}

func (f Found) sources(edges, nodes task.Input) roster.Sources {
	sources := roster.Sources{Edges: edges, Nodes: nodes, Placed: f.Placed}
	for _, g := range f.Groupings {
		sources.Groupings = append(sources.Groupings, g.Source)
	}
	return sources
}

// pieces writes what the page loads of one network.
type pieces struct {
	Name, Label           string
	Summary, Edges, Nodes task.Input
	Found
	Tables []exhibit.Table
}

func (p pieces) item() string { return "browse-" + p.Name }

func (p pieces) Run(ctx context.Context, job *task.Job) error {
	summary, err := task.ReadJSON[parsestage.Summary](job.Path(p.Summary))
	if err != nil {
		return err
	}
	index := &browse.Index{Name: p.Name, Label: p.Label, Nodes: summary.Nodes}
	for _, t := range p.Tables {
		if job.Has(t.From) {
			index.Tables = append(index.Tables, t.Name)
		}
	}
	if index.Nodes <= browse.MaxNodes {
		content, err := p.gather(job)
		if err != nil {
			return err
		}
		if err := index.Write(ctx, job.Dir, content, job.Cores); err != nil {
			return err
		}
	}
	section := report.Section{Network: p.Label, Browse: index}
	return section.Save(job.Dir, p.item())
}
