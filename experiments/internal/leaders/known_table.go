package leaders

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/nullmodel"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/report"
)

// knownLeaders plans the table that counts leader communities under each rule.
func (p *planner) knownLeaders(known []grouping) {
	caption := "How many of the known communities of at least " + exhibit.Count(p.Leaders.MinSize, "member") +
		" pass the older rule, a degree variance above 1, and how many have ρ > 1 under each null model."
	if slices.ContainsFunc(p.nulls, func(n null) bool { return n.model == nullmodel.Simulation }) {
		caption += " M is the number of graphs in a simulation."
	}
	work := knownTable{MinSize: p.Leaders.MinSize, Item: p.item("known-leaders", "", "Known communities under each rule", caption+p.knownBy(known))}
	for _, n := range p.nulls {
		work.Headings = append(work.Headings, n.heading())
	}
	for _, g := range known {
		work.Sets = append(work.Sets, knownSet{g.Network.Summary().IfPresent(), p.series([]grouping{g}, p.nulls)})
	}
	p.add(work.Item, work)
}

// heading is the model's shortest name, for a column of a table.
func (n null) heading() string {
	switch n.model {
	case nullmodel.Simulation:
		return fmt.Sprintf("M=%d", n.samples)
	case nullmodel.MeanDegree:
		return "⟨k⟩"
	}
	return n.label()
}

type knownTable struct {
	Item report.Item
	// Headings has one for each null model.
	Headings []string
	Sets     []knownSet
	MinSize  int
}

type knownSet struct {
	Summary task.Input
	Nulls   []series
}

func (k knownTable) Run(_ context.Context, job *task.Job) error {
	t := &table.Table{Columns: []table.Column{{Name: "network"}}}
	headings := append([]string{"Network", "Nodes", "Edges", "Known", "VAR>1"}, k.Headings...)
	for _, name := range []string{"nodes", "edges", "communities", "leaders_older_rule"} {
		t.Columns = append(t.Columns, table.Column{Name: name, Numeric: true})
	}
	for _, s := range k.Sets[0].Nulls {
		name := "leaders_" + strings.NewReplacer(", M = ", "_", "-", "_").Replace(s.Null)
		t.Columns = append(t.Columns, table.Column{Name: name, Numeric: true})
	}
	var all []series
	for _, set := range k.Sets {
		all = append(all, set.Nulls...)
		outcomes, err := load(job, set.Nulls)
		if err != nil {
			return err
		}
		if len(outcomes) < len(set.Nulls) {
			continue
		}
		summary, err := task.ReadJSON[parsestage.Summary](job.Path(set.Summary))
		if err != nil {
			return err
		}
		counted := bySize(outcomes[0].rows, k.MinSize)
		counts := []int{summary.Nodes, summary.Edges, len(counted), len(lists.Where(counted, isOlderLeader))}
		for _, o := range outcomes {
			counts = append(counts, len(lists.Where(bySize(o.rows, k.MinSize), isHighRho)))
		}
		row := []string{outcomes[0].Title}
		for _, n := range counts {
			row = append(row, strconv.Itoa(n))
		}
		t.Rows = append(t.Rows, row)
	}
	return plotstage.SaveTable(job, report.Section{Title: knownSection, Network: onlyNetwork(all, networkOf)}, k.Item, t, headings...)
}
