package flows

import (
	"context"
	"fmt"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

// leaderDepth plans the chart that joins the two papers. The leaders are those
// of the first method's communities, or else of the first set that was given.
func (p *planner) leaderDepth() {
	var cover network.Cover
	if variants := p.Variants(); len(variants) > 0 {
		cover = p.network.Detect(variants[0], p.Seeds[0])
	} else {
		cover = slices.Concat(p.network.Known, p.network.Partitioned)[0]
	}
	work := cores.Depth{Giant: p.giant, Placed: p.seeds[0].cut.File(cores.PlacedFile), Degrees: cover.Measure(p.Config).Named().Degrees}
	t := p.network.Task(task.Classify, "leader-depth-"+cover.Name+"-"+p.seeds[0].name, work)
	c := p.chart("leader-depth", "Where the leaders sit in the cores", fmt.Sprintf(
		"A node's depth is the share of nodes that join the core after it. "+
			"Leaders of the “%s” communities are set beside other members of like degree in the network. "+
			"Points are medians, and bands run between the quartiles.%s", cover.Label, p.scope()))
	p.add(c, depthChart{c, t.File(cores.DepthTable), t.File(cores.DepthContrastsTable)})
}

type depthChart struct {
	chart
	Table, Contrasts task.Input
}

func (d depthChart) Run(_ context.Context, job *task.Job) error {
	rows, err := task.ReadRows[baseline.DepthRow](job, d.Table)
	if err != nil {
		return err
	}
	contrasts, err := task.ReadRows[baseline.DepthContrast](job, d.Contrasts)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(contrasts, func(c baseline.DepthContrast) bool { return c.AllLeaders > 0 }) {
		return nil
	}
	section := d.section()
	for _, c := range contrasts {
		if c.Difference.Found() {
			section.Findings = append(section.Findings, fmt.Sprintf(
				"In the %s core, the mean depth of leaders is %.2f, against %.2f for other members of like degree. That rests on %s.",
				modelNamed(c.Model).Prose(), c.Value, c.Baseline, exhibit.OutOf(c.Leaders, c.AllLeaders, "leader")))
		}
	}
	return plotstage.SaveFigure(job, section, d.Item, &plots.Figure{Table: table.From(rows), Letters: true, Panels: []plots.Panel{{
		Facet: plots.Facet{Column: "model"},
		X:     plots.Axis{Label: "Degree", Scale: plots.Log}, Y: plots.Axis{Label: "Depth in the core", Include: []float64{0, 1}},
		Layers: []plots.Layer{
			plots.Band{X: "mean_degree", Low: "lower_quartile", High: "upper_quartile", By: "role"},
			plots.Lines{X: "mean_degree", Y: "median_depth", By: "role", Markers: true},
		},
	}}})
}
