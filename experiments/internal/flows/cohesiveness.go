package flows

import (
	"context"
	"fmt"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

// cohesiveness plans the charts of what the members of whiskers share.
func (p *planner) cohesiveness() {
	var tables []task.Input
	for _, r := range p.seeds {
		tables = append(tables, p.cohesion(r))
	}
	scope := " A scale without whiskers has no value. At " + p.seeds[0].timeText() + "."
	if len(tables) > 1 {
		scope += fmt.Sprintf(" Points are means over %s, and bars their range.", exhibit.Count(len(tables), "seed"))
	}
	if len(p.network.Cohesiveness) > 0 {
		s := p.show("cohesiveness", "Cohesiveness of the whiskers",
			"The share of a whisker's members that have its commonest known value, as a mean over the whiskers."+scope)
		p.add(s, cohesionChart{s, tables, p.network.Cohesiveness, task.Input{}})
	}
	if votes := p.network.VotesCast(); votes.Task != nil {
		s := p.show("co-votes", "Co-votes in the whiskers",
			"The number of stories that both ends of an edge voted for, as a mean over a whisker's edges and then over the whiskers."+scope)
		p.add(s, cohesionChart{s, tables, []string{cores.CoVotes}, votes})
	}
}

type cohesionChart struct {
	shown
	// Tables has one for each seed.
	Tables   []task.Input
	Measures []string
	// Votes is set for the chart of co-votes, which is skipped without them.
	Votes task.Input
}

type cohesionRow struct {
	Measure string  `csv:"measure"`
	Scale   int     `csv:"scale"`
	Model   string  `csv:"model"`
	Mean    float64 `csv:"cohesiveness"`
	Low     float64 `csv:"low"`
	High    float64 `csv:"high"`
}

// overSeeds returns a measure's spread at each scale, in each model.
func overSeeds(seeds [][]dynamics.CohesionRow, measure string) (curves [2][]exhibit.Spread) {
	for i, row := range seeds[0] {
		if row.Measure == measure {
			curves[0] = append(curves[0], exhibit.Over(seeds, func(rows []dynamics.CohesionRow) float64 { return rows[i].Conservative }))
			curves[1] = append(curves[1], exhibit.Over(seeds, func(rows []dynamics.CohesionRow) float64 { return rows[i].NonConservative }))
		}
	}
	return curves
}

func (c cohesionChart) Run(_ context.Context, job *task.Job) error {
	seeds, err := task.ReadTables[dynamics.CohesionRow](job, c.Tables)
	if err != nil {
		return err
	}
	var rows []cohesionRow
	for _, measure := range c.Measures {
		for model, curve := range overSeeds(seeds, measure) {
			for i, s := range curve {
				rows = append(rows, cohesionRow{measure, i + 1, dynamics.Model(model).String(), s.Mean, s.Low, s.High})
			}
		}
	}
	panel := plots.Panel{
		Facet: plots.Facet{Column: "measure"}, X: scaleAxis, Y: plots.Axis{Label: "Cohesiveness", Include: []float64{0, 1}}, Empty: "no whiskers",
		Layers: []plots.Layer{plots.ErrorBars{X: "scale", Low: "low", High: "high", By: "model"}, plots.Lines{X: "scale", Y: "cohesiveness", By: "model", Markers: true}},
	}
	if len(seeds) == 1 {
		panel.Layers = slices.Delete(panel.Layers, 0, 1)
	}
	if c.Votes.Task != nil {
		panel.Facet, panel.Y = plots.Facet{}, plots.Axis{Label: "Co-votes for an edge", Include: []float64{0}}
	}
	return plotstage.SaveFigure(job, c.section(), c.Item, &plots.Figure{Table: table.From(rows), Letters: len(c.Measures) > 1, Panels: []plots.Panel{panel}})
}
