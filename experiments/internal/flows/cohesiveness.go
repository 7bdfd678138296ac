package flows

import (
	"context"
	"fmt"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// cohesiveness plans the charts of what the members of whiskers share.
func (p *planner) cohesiveness() {
	var tables []task.Input
	for _, r := range p.seeds {
		tables = append(tables, p.cohesion(r))
	}
	scope := " Dashed lines give the same with the labels shuffled among the nodes. A scale without whiskers has no value. " +
		"In the largest component, at " + p.seeds[0].timeText() + "."
	if len(tables) > 1 {
		scope += fmt.Sprintf(" Points are means over %s, and bars their range. The findings and the marks of stability are of the first.",
			exhibit.Count(len(tables), "seed"))
	}
	if len(p.network.Cohesiveness) > 0 {
		c := p.chart("cohesiveness", "Cohesiveness of the whiskers",
			"The share of a whisker's members that have its commonest known value, as a mean over the whiskers."+scope)
		p.add(c, cohesionChart{c, tables, p.network.Cohesiveness, task.Input{}})
	}
	if votes := p.network.VotesCast(); votes.Task != nil {
		c := p.chart("co-votes", "Co-votes in the whiskers",
			"The number of stories that both ends of an edge voted for, as a mean over a whisker's edges and then over the whiskers."+scope)
		p.add(c, cohesionChart{c, tables, []string{cores.CoVotes}, votes})
	}
}

type cohesionChart struct {
	chart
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
	// Shuffled is a mean over the seeds. The rest are of the first seed.
	Shuffled   float64             `csv:"shuffled"`
	Spread     float64             `csv:"spread"`
	Difference baseline.Difference `csv:"difference"`
	Unstable   bool                `csv:"unstable"`
}

// overSeeds gathers the seeds' tables into one.
func overSeeds(seeds [][]baseline.Contrast) (rows []cohesionRow) {
	if len(seeds) == 0 {
		return nil
	}
	for i, first := range seeds[0] {
		value := exhibit.Over(seeds, func(seed []baseline.Contrast) float64 { return seed[i].Value })
		shuffled := exhibit.Over(seeds, func(seed []baseline.Contrast) float64 { return seed[i].Baseline })
		rows = append(rows, cohesionRow{
			first.Measure, first.Scale, first.Model, value.Mean, value.Low, value.High,
			shuffled.Mean, first.Spread, first.Difference, first.Difference == baseline.Unstable,
		})
	}
	return rows
}

func (c cohesionChart) Run(_ context.Context, job *task.Job) error {
	seeds, err := task.ReadTables[baseline.Contrast](job, c.Tables)
	if err != nil {
		return err
	}
	rows := slices.DeleteFunc(overSeeds(seeds), func(r cohesionRow) bool { return !slices.Contains(c.Measures, r.Measure) })
	panel := plots.Panel{
		Facet: plots.Facet{Column: "measure"}, Empty: "no whiskers",
		X: scaleAxis, Y: plots.Axis{Label: "Cohesiveness", Include: []float64{0, 1}},
	}
	if len(seeds) > 1 {
		panel.Layers = append(panel.Layers, plots.ErrorBars{X: "scale", Low: "low", High: "high", By: "model"})
	}
	panel.Layers = append(panel.Layers,
		plots.Lines{X: "scale", Y: "shuffled", By: "model", Label: "shuffled", Style: plots.Style{Dash: plots.Dashed}},
		plots.Lines{X: "scale", Y: "cohesiveness", By: "model", Markers: true, Unstable: "unstable", UnstableLabel: unstableLabel})
	if c.Votes.Task != nil {
		panel.Facet = plots.Facet{}
		panel.Y = plots.Axis{Label: "Co-votes for an edge", Include: []float64{0}}
	}
	figure := &plots.Figure{Table: table.From(rows), Letters: len(c.Measures) > 1, Panels: []plots.Panel{panel}}
	section := c.section()
	item := report.Item{
		Name: c.Item.Name + "-findings", Title: "Where the whiskers differ from chance",
		Caption: "The stable scales at which a measure lies beyond the spread of its baseline, which has the labels shuffled.",
	}
	shown := slices.DeleteFunc(seeds[0], func(r baseline.Contrast) bool { return !slices.Contains(c.Measures, r.Measure) })
	if err := addDifferences(job, &section, item, shown); err != nil {
		return err
	}
	return plotstage.SaveFigure(job, section, c.Item, figure)
}
