package flows

import (
	"context"
	"fmt"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics"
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
	work := cores.Depth{Forests: p.seeds[0].work.Forests, Degrees: cover.Test(p.Leaders.DropIsolated).Named().Degrees}
	t := p.network.Task(task.Classify, "leader-depth-"+cover.Name+"-"+p.seeds[0].name, work)
	s := p.show("leader-depth", "Where the leaders sit in the cores", fmt.Sprintf(
		"A node's depth is the share of nodes that join the core after it. Leaders of the “%s” communities are set beside other members of like degree in the network. "+
			"Points are medians, and bands run between the quartiles.%s", cover.Label, p.scope()))
	p.add(s, depthChart{s, t.File(cores.DepthTable)})
}

type depthChart struct {
	shown
	Table task.Input
}

func (d depthChart) Run(_ context.Context, job *task.Job) error {
	rows, err := task.ReadRows[cores.DepthRow](job, d.Table)
	if err != nil {
		return err
	}
	section := d.section()
	if conservative, leaders := cores.Lead(rows, dynamics.Conservative.String()); leaders > 0 {
		other, _ := cores.Lead(rows, dynamics.NonConservative.String())
		section = d.section(fmt.Sprintf("On a scale of depth from 0 to 1, %s of %s sit %s other members of like degree in the conservative core, and %s them in the non-conservative one.",
			exhibit.Count(leaders, "leader"), d.Network, beside(conservative), beside(other)))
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

// beside words a difference in depth.
func beside(lead float64) string {
	switch {
	case lead >= 0.005:
		return fmt.Sprintf("%.2f deeper than", lead)
	case lead <= -0.005:
		return fmt.Sprintf("%.2f less deep than", -lead)
	}
	return "as deep as"
}
