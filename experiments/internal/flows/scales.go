package flows

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

const rewiredLabel = "rewired"

var (
	scaleAxis     = plots.Axis{Label: "Scale, finest first", Scale: plots.Category}
	unstableLabel = fmt.Sprint("stability below ", dynamics.StableFrom)
	chanceStyle   = plots.Style{Dash: plots.Dotted}
	rewiredStyle  = plots.Style{Dash: plots.Dashed}
)

// modelRow is one model at one scale.
type modelRow struct {
	// Scale is the scale's number, with an asterisk if it repeats the one before.
	Scale        string  `csv:"scale"`
	Model        string  `csv:"model"`
	Mu           float64 `csv:"mu"`
	Core         int     `csv:"core"`
	MedianDegree float64 `csv:"median_degree"`
	Overlap      float64 `csv:"overlap"`
	Chance       float64 `csv:"overlap_chance"`
	Whiskers     int     `csv:"whiskers"`
	WhiskerNodes int     `csv:"whisker_nodes"`

	Stability float64 `csv:"stability"`
	Unstable  bool    `csv:"unstable"`
	// OverlapUnstable holds if either model is unstable.
	OverlapUnstable bool `csv:"overlap_unstable"`

	OverlapRewired float64 `csv:"overlap_rewired"`
	// RewiredLow and RewiredHigh bound the spread about it.
	RewiredLow          float64 `csv:"overlap_rewired_low"`
	RewiredHigh         float64 `csv:"overlap_rewired_high"`
	WhiskersRewired     float64 `csv:"whiskers_rewired"`
	WhiskerNodesRewired float64 `csv:"whisker_nodes_rewired"`
}

// byModel returns a row for each scale and model, and a note on any asterisks.
func (r result) byModel() (rows []modelRow, note string) {
	overlaps := lists.Where(r.contrasts, func(c baseline.Contrast) bool { return c.Measure == baseline.Overlap && c.Model == "" })
	for k, s := range r.scales {
		scale := strconv.Itoa(s.Scale)
		if s.RepeatedConservative || s.RepeatedNonConservative {
			scale += "*"
			note = "* A model has the same communities as at the scale before."
		}
		for _, model := range dynamics.Models {
			m := s.Of(model)
			row := modelRow{
				Scale: scale, Model: model.String(), Mu: m.Mu, Core: m.Core, MedianDegree: m.MedianDegree,
				Overlap: s.Overlap, Chance: s.OverlapChance, Whiskers: m.Whiskers, WhiskerNodes: m.WhiskerNodes,
				Stability: m.Stability, Unstable: !m.Stable(), OverlapUnstable: !s.Stable(),
				OverlapRewired: s.OverlapRewired,
				RewiredLow:     max(s.OverlapRewired-overlaps[k].Spread, 0),
				RewiredHigh:    min(s.OverlapRewired+overlaps[k].Spread, 1),
			}
			row.WhiskersRewired, row.WhiskerNodesRewired = s.Rewired(model)
			rows = append(rows, row)
		}
	}
	return rows, note
}

// firstRun is a chart of the first setting at the first seed.
type firstRun struct {
	chart
	Models, Scales, Contrasts task.Input
}

func (p *planner) firstRun(c chart) firstRun {
	cut := p.seeds[0].cut
	return firstRun{c, cut.File(cores.ModelsTable), cut.File(cores.ScalesTable), cut.File(cores.ContrastsTable)}
}

func (f firstRun) load(job *task.Job) (r result, err error) {
	models, err := task.ReadRows[cores.ModelRow](job, f.Models)
	if err != nil {
		return r, err
	}
	r.subject = subject(f.Network, models[0].Nodes, models[0].NetworkNodes)
	if r.scales, err = task.ReadRows[baseline.ScaleRow](job, f.Scales); err != nil {
		return r, err
	}
	r.contrasts, err = task.ReadRows[baseline.Contrast](job, f.Contrasts)
	return r, err
}

// scope says which run a figure shows.
func (p *planner) scope() string {
	return fmt.Sprintf(" In the largest component, at %s, seed %d.", p.seeds[0].timeText(), p.Seeds[0])
}

// ifRewired returns a part of a caption that holds only where there are rewired copies.
func (p *planner) ifRewired(text string) string {
	if p.Flows.Rewire == nullmodel.NoCopies {
		return ""
	}
	return text
}

// cores plans the core-overlap chart.
func (p *planner) cores() {
	c := p.chart("core-overlap", "Core overlap",
		"(A) The size of each model's core. (B) The share of the smaller core that lies in the other, beside that of two random sets of those sizes"+
			p.ifRewired(" and that in rewired copies, whose spread is shaded")+
			". (C) The median degree in each core, since a core may be the network's periphery."+p.scope())
	p.add(c, coreChart{p.firstRun(c)})
}

type coreChart struct{ firstRun }

func (c coreChart) Run(_ context.Context, job *task.Job) error {
	r, err := c.load(job)
	if err != nil {
		return err
	}
	overlap := []plots.Layer{plots.Lines{X: "scale", Y: "overlap_chance", Label: "chance", Style: chanceStyle}}
	if r.copies() > 0 {
		overlap = append(overlap,
			plots.Band{X: "scale", Low: "overlap_rewired_low", High: "overlap_rewired_high", Label: rewiredLabel},
			plots.Lines{X: "scale", Y: "overlap_rewired", Label: rewiredLabel, Style: rewiredStyle})
	}
	overlap = append(overlap, plots.Lines{
		X: "scale", Y: "overlap", Label: "overlap", Markers: true, Style: plots.Style{Colour: "black"},
		Unstable: "overlap_unstable", UnstableLabel: unstableLabel,
	})
	rows, note := r.byModel()
	figure := &plots.Figure{Table: table.From(rows), Letters: true, Columns: 3, Note: note, Panels: []plots.Panel{
		{Title: "Cores", X: scaleAxis, Y: plots.Axis{Label: "Nodes in the core"}, Layers: []plots.Layer{
			plots.Bars{X: "scale", Y: "core", By: "model", Unstable: "unstable", UnstableLabel: unstableLabel},
		}},
		{Title: "Overlap", X: scaleAxis, Y: overlapAxis, Where: plots.Where("model", dynamics.Conservative.String()), Layers: overlap},
		{Title: "Who is in the core", X: scaleAxis, Y: plots.Axis{Label: "Median degree", Include: []float64{0}}, Layers: []plots.Layer{
			plots.Lines{X: "scale", Y: "median_degree", By: "model", Markers: true, Unstable: "unstable", UnstableLabel: unstableLabel},
		}},
	}}
	c.Item.Caption += r.effort()
	return plotstage.SaveFigure(job, c.section(), c.Item, figure)
}

// whiskers plans the chart of whisker counts.
func (p *planner) whiskers() {
	c := p.chart("whiskers", "Whiskers", "(A) The number of whiskers, and (B) the nodes in them"+p.ifRewired(", each beside its mean in rewired copies")+"."+p.scope())
	p.add(c, whiskerChart{p.firstRun(c)})
}

type whiskerChart struct{ firstRun }

func (w whiskerChart) Run(_ context.Context, job *task.Job) error {
	r, err := w.load(job)
	if err != nil {
		return err
	}
	panel := func(label, column string) plots.Panel {
		bars := plots.Bars{X: "scale", Y: column, By: "model", Text: column, Unstable: "unstable", UnstableLabel: unstableLabel}
		if r.copies() > 0 {
			bars.Baseline, bars.BaselineLabel = column+"_rewired", rewiredLabel
		}
		return plots.Panel{X: scaleAxis, Y: plots.Axis{Label: label, Include: []float64{4}}, Layers: []plots.Layer{bars}}
	}
	rows, note := r.byModel()
	if !slices.ContainsFunc(rows, func(r modelRow) bool { return r.Whiskers > 0 || r.WhiskersRewired > 0 }) {
		return nil
	}
	return plotstage.SaveFigure(job, w.section(), w.Item, &plots.Figure{
		Table: table.From(rows), Letters: true, Note: note,
		Panels: []plots.Panel{panel("Whiskers", "whiskers"), panel("Nodes in whiskers", "whisker_nodes")},
	})
}
