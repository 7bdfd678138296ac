package flows

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

var (
	overlapAxis = plots.Axis{Label: "Overlap of the cores", Percent: true, Include: []float64{0, 1}}
	shareAxis   = plots.Axis{Label: "Least share of the nodes in the core", Percent: true, Include: []float64{0, 1}}
)

// overlapCurve plans the chart of overlap at every core size.
func (p *planner) overlapCurve() {
	c := p.chart("overlap-curve", "Overlap at every core size", fmt.Sprintf(
		"Both cores are cut where they first hold the given share of the nodes. Chance is the overlap of two random sets of their sizes. "+
			"Hollow points are scales that are not stable. At %s, over %s.",
		p.seeds[0].timeText(), exhibit.Count(len(p.seeds), "seed")))
	p.add(c, curveChart{c, files(p.seeds, cores.OverlapTable), p.seeds[0].cut.File(cores.ScalesTable)})
}

type curveChart struct {
	chart
	// Tables has one for each seed.
	Tables []task.Input
	Scales task.Input
}

type curveRow struct {
	Share    float64 `csv:"share"`
	Overlap  float64 `csv:"overlap"`
	Low      float64 `csv:"low"`
	High     float64 `csv:"high"`
	Chance   float64 `csv:"overlap_chance"`
	Rewired  float64 `csv:"overlap_rewired"`
	Unstable bool    `csv:"unstable"`
}

func (c curveChart) Run(_ context.Context, job *task.Job) error {
	seeds, err := task.ReadTables[baseline.OverlapRow](job, c.Tables)
	if err != nil {
		return err
	}
	scales, err := task.ReadRows[dynamics.ScaleRow](job, c.Scales)
	if err != nil {
		return err
	}
	var rows []curveRow
	for i, point := range seeds[0] {
		overlap := exhibit.Over(seeds, func(curve []baseline.OverlapRow) float64 { return curve[i].Overlap })
		chance := exhibit.Over(seeds, func(curve []baseline.OverlapRow) float64 { return curve[i].OverlapChance })
		unstable := slices.ContainsFunc(scales, func(s dynamics.ScaleRow) bool { return s.Share == point.Share && !s.Stable() })
		rows = append(rows, curveRow{point.Share, overlap.Mean, overlap.Low, overlap.High, chance.Mean, point.OverlapRewired, unstable})
	}
	layers := []plots.Layer{
		plots.Lines{X: "share", Y: "overlap_chance", Label: "chance", Style: chanceStyle},
	}
	if slices.ContainsFunc(rows, func(r curveRow) bool { return !math.IsNaN(r.Rewired) }) {
		layers = append(layers, plots.Lines{X: "share", Y: "overlap_rewired", Label: rewiredLabel, Style: rewiredStyle})
	}
	layers = append(layers, plots.Lines{
		X: "share", Y: "overlap", Label: "overlap", Style: plots.Style{Colour: "black"}, Unstable: "unstable", UnstableLabel: unstableLabel,
	})
	if len(seeds) > 1 {
		layers = slices.Insert(layers, 0, plots.Layer(plots.Band{X: "share", Low: "low", High: "high", Label: "range of " + exhibit.Count(len(seeds), "seed")}))
	}
	figure := &plots.Figure{Table: table.From(rows), Panels: []plots.Panel{{X: shareAxis, Y: overlapAxis, Layers: layers}}}
	return plotstage.SaveFigure(job, c.section(), c.Item, figure)
}

// sensitivity plans the charts of how the time and the direction change the overlap.
func (p *planner) sensitivity() {
	if p.times != nil {
		runs := append([]run{p.seeds[0]}, p.times...)
		c := p.chart("overlap-by-time", "The effect of time on the cores", fmt.Sprintf(
			"The paper does not state its time step. (A) The overlap at each scale, less that of two random sets of the cores' sizes. "+
				"(B) The distinct nodes in whiskers, over all scales. Seed %d.", p.Seeds[0]))
		p.add(c, timeChart{c, files(runs, cores.ScalesTable), files(runs, cores.ModelsTable)})
	}
	if p.directions != nil {
		runs := append([]run{p.seeds[0]}, p.directions...)
		c := p.chart("overlap-by-direction", "The effect of direction on the cores",
			"In the non-conservative model an edge has a similarity in each direction. "+
				"Its ends merge when either passes the threshold, or when both do."+p.scope())
		work := directionChart{chart: c, Scales: files(runs, cores.ScalesTable)}
		for _, r := range runs {
			work.Directions = append(work.Directions, r.Direction)
		}
		p.add(c, work)
	}
}

type timeChart struct {
	chart
	// For each time, Scales has a cores.ScalesTable and Sums a cores.ModelsTable.
	Scales, Sums []task.Input
}

// timeRow has either a scale or a model.
type timeRow struct {
	Time     float64 `csv:"time"`
	Series   string  `csv:"series"`
	Measure  string  `csv:"measure"`
	Value    float64 `csv:"value"`
	Unstable bool    `csv:"unstable"`
}

func (t timeChart) Run(_ context.Context, job *task.Job) error {
	scales, err := task.ReadTables[dynamics.ScaleRow](job, t.Scales)
	if err != nil {
		return err
	}
	models, err := task.ReadTables[cores.ModelRow](job, t.Sums)
	if err != nil {
		return err
	}
	var rows []timeRow
	for _, s := range slices.Concat(scales...) {
		rows = append(rows, timeRow{s.TimeConservative, fmt.Sprint("scale ", s.Scale), "overlap less chance", s.Overlap - s.OverlapChance, !s.Stable()})
	}
	for _, m := range slices.Concat(models...) {
		rows = append(rows, timeRow{m.Time, m.Model, "distinct whisker nodes", float64(m.WhiskerNodes), false})
	}
	x := plots.Axis{Label: "Time T", Scale: plots.Log}
	lines := plots.Lines{X: "time", Y: "value", By: "series", Markers: true, Unstable: "unstable", UnstableLabel: unstableLabel}
	return plotstage.SaveFigure(job, t.section(), t.Item, &plots.Figure{Table: table.From(rows), Letters: true, Panels: []plots.Panel{
		{Where: plots.Where("measure", "overlap less chance"), X: x, Y: plots.Axis{Label: "Overlap less chance"}, Layers: []plots.Layer{plots.HLine{Label: "chance"}, lines}},
		{Where: plots.Where("measure", "distinct whisker nodes"), X: x, Y: plots.Axis{Label: "Nodes in whiskers", Include: []float64{0}}, Layers: []plots.Layer{lines}},
	}})
}

type directionChart struct {
	chart
	Directions []dynamics.Direction
	Scales     []task.Input
}

type directionRow struct {
	Direction    dynamics.Direction `csv:"direction"`
	Scale        int                `csv:"scale"`
	Overlap      float64            `csv:"overlap"`
	Chance       float64            `csv:"overlap_chance"`
	MedianDegree float64            `csv:"median_degree_nonconservative"`
	Unstable     bool               `csv:"unstable"`
}

func (d directionChart) Run(_ context.Context, job *task.Job) error {
	tables, err := task.ReadTables[dynamics.ScaleRow](job, d.Scales)
	if err != nil {
		return err
	}
	var rows []directionRow
	for i, scales := range tables {
		for _, s := range scales {
			rows = append(rows, directionRow{d.Directions[i], s.Scale, s.Overlap, s.OverlapChance, s.MedianDegreeNonConservative, !s.Stable()})
		}
	}
	return plotstage.SaveFigure(job, d.section(), d.Item, &plots.Figure{Table: table.From(rows), Letters: true, Panels: []plots.Panel{
		{X: scaleAxis, Y: overlapAxis, Layers: []plots.Layer{
			plots.Lines{X: "scale", Y: "overlap_chance", Where: plots.Where("direction", string(d.Directions[0])), Label: "chance", Style: chanceStyle},
			plots.Lines{X: "scale", Y: "overlap", By: "direction", Markers: true, Unstable: "unstable", UnstableLabel: unstableLabel},
		}},
		{X: scaleAxis, Y: plots.Axis{Label: "Median degree, non-conservative core", Include: []float64{0}}, Layers: []plots.Layer{
			plots.Lines{X: "scale", Y: "median_degree_nonconservative", By: "direction", Markers: true, Unstable: "unstable", UnstableLabel: unstableLabel},
		}},
	}})
}
