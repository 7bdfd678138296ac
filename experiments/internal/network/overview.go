package network

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

// Overview adds the table of a config's networks as they were read.
func Overview(c *config.Config, networks []*Network, set *exhibit.Set) {
	work := overview{Item: exhibit.Item(c, "networks", "", "The networks as read",
		"An edge joins two different nodes, in one direction or both. The notes say what was merged, dropped or assumed in reading.")}
	for _, n := range networks {
		work.Networks = append(work.Networks, described{n.Label, n.Summary().IfPresent(), n.summaries})
	}
	if work.Networks != nil {
		set.Add(c, work.Item, work).Title = "" // it lists what there is, so nothing is lost
	}
}

type overview struct {
	Item     report.Item
	Networks []described
}

type described struct {
	Label   string
	Summary task.Input
	Others  []task.Input
}

type overviewRow struct {
	Network    string  `csv:"network"`
	Nodes      int     `csv:"nodes"`
	Edges      int     `csv:"edges"`
	MeanDegree float64 `csv:"mean_degree"`
	Components int     `csv:"components"`
	GiantNodes int     `csv:"giant_nodes"`
	Notes      string  `csv:"notes"`
}

func (o overview) Run(_ context.Context, job *task.Job) error {
	var rows []overviewRow
	for _, n := range o.Networks {
		if !job.Has(n.Summary) {
			continue
		}
		s, err := task.ReadJSON[parsestage.Summary](job.Path(n.Summary))
		if err != nil {
			return err
		}
		notes := s.Remarks.Notes
		if s.Directed {
			notes = slices.Insert(notes, 0, "The network is directed, with "+exhibit.Count(s.Arcs, "arc")+".")
		}
		for _, other := range n.Others {
			if !job.Has(other) {
				continue
			}
			remarks, err := task.ReadJSON[parsestage.Remarks](job.Path(other))
			if err != nil {
				return err
			}
			notes = append(notes, remarks.Notes...)
		}
		rows = append(rows, overviewRow{n.Label, s.Nodes, s.Edges, s.MeanDegree, s.Components, s.GiantNodes, setting.ReplaceAllString(strings.Join(notes, " "), "“$1”")})
	}
	return plotstage.SaveTable(job, report.Section{Title: "The data"}, o.Item, table.From(rows), "Network", "Nodes", "Edges", "⟨k⟩", "Components", "Largest", "Notes")
}

// setting is how a message marks a setting, which a table puts in quotes.
var setting = regexp.MustCompile("\\B`([a-z_]+(?:: [^`]*)?)`")
