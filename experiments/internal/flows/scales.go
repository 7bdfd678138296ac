package flows

import (
	"context"
	"fmt"
	"strconv"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

var scaleAxis = plots.Axis{Label: "Scale, finest first", Scale: plots.Category}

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
}

// byModel returns a row for each scale and model, and a note on any asterisks.
func byModel(scales []dynamics.ScaleRow) (rows []modelRow, note string) {
	for _, s := range scales {
		scale := strconv.Itoa(s.Scale)
		if s.RepeatedConservative || s.RepeatedNonConservative {
			scale, note = scale+"*", "* A model has the same communities as at the scale before."
		}
		rows = append(rows,
			modelRow{scale, dynamics.Conservative.String(), s.MuConservative, s.CoreConservative, s.MedianDegreeConservative, s.Overlap, s.OverlapChance, s.WhiskersConservative, s.WhiskerNodesConservative},
			modelRow{scale, dynamics.NonConservative.String(), s.MuNonConservative, s.CoreNonConservative, s.MedianDegreeNonConservative, s.Overlap, s.OverlapChance, s.WhiskersNonConservative, s.WhiskerNodesNonConservative})
	}
	return rows, note
}

// firstRun is the tables of the first setting at the first seed.
type firstRun struct {
	shown
	Scales, Models task.Input
}

func (p *planner) firstRun(s shown) firstRun {
	return firstRun{s, p.seeds[0].cut.File(cores.ScalesTable), p.seeds[0].cut.File(cores.ModelsTable)}
}

func (f firstRun) load(job *task.Job) ([]dynamics.ScaleRow, []cores.ModelRow, error) {
	scales, err := task.ReadRows[dynamics.ScaleRow](job, f.Scales)
	if err != nil {
		return nil, nil, err
	}
	models, err := task.ReadRows[cores.ModelRow](job, f.Models)
	return scales, models, err
}

// scope says which run a figure shows.
func (p *planner) scope() string {
	return fmt.Sprintf(" At %s, seed %d.", p.seeds[0].timeText(), p.Seeds[0])
}

// cores plans the core-overlap chart, and the table of all that is known of each scale.
func (p *planner) cores() {
	s := p.show("core-overlap", "Core overlap",
		"(A) The size of each model's core. (B) The share of the smaller core that lies in the other, beside that of two random sets of those sizes. "+
			"(C) The median degree in each core, since a core may be the network's periphery."+p.scope())
	p.add(s, coreChart{p.firstRun(s)})
	p.set.Tables = append(p.set.Tables, exhibit.Table{Name: "scales-" + p.network.Name + ".csv", From: p.seeds[0].cut.File(cores.ScalesTable)})
}

type coreChart struct{ firstRun }

func (c coreChart) Run(_ context.Context, job *task.Job) error {
	scales, models, err := c.load(job)
	if err != nil {
		return err
	}
	rows, note := byModel(scales)
	once := plots.Where("model", dynamics.Conservative.String())
	figure := &plots.Figure{Table: table.From(rows), Letters: true, Columns: 3, Note: note, Panels: []plots.Panel{
		{Title: "Cores", X: scaleAxis, Y: plots.Axis{Label: "Nodes in the core"}, Layers: []plots.Layer{plots.Bars{X: "scale", Y: "core", By: "model"}}},
		{Title: "Overlap", X: scaleAxis, Y: overlapAxis, Where: once, Layers: []plots.Layer{
			plots.Lines{X: "scale", Y: "overlap_chance", Label: "chance", Style: plots.Style{Dash: plots.Dashed}},
			plots.Lines{X: "scale", Y: "overlap", Label: "overlap", Markers: true, Style: plots.Style{Colour: "black"}},
		}},
		{Title: "Who is in the core", X: scaleAxis, Y: plots.Axis{Label: "Median degree", Include: []float64{0}}, Layers: []plots.Layer{
			plots.Lines{X: "scale", Y: "median_degree", By: "model", Markers: true},
		}},
	}}
	finest, coarsest := scales[0], scales[len(scales)-1]
	return plotstage.SaveFigure(job, c.section(
		fmt.Sprintf("In %s the two models' cores overlap by %s at the coarsest scale and by %s at the finest. That is below chance at %d of %s.",
			c.Network, exhibit.Percent(coarsest.Overlap), exhibit.Percent(finest.Overlap), belowChance(scales), exhibit.Count(len(scales), "scale")),
		fmt.Sprintf("Its finest core has a median degree of %s in the conservative model, and %s in the non-conservative one. %s",
			exhibit.Number(finest.MedianDegreeConservative), exhibit.Number(finest.MedianDegreeNonConservative), barelyMoved(models)),
	), c.Item, figure)
}

// barelyMoved says how far the opinions got.
func barelyMoved(models []cores.ModelRow) string {
	text := fmt.Sprintf("By T = %s, %s of the nodes have barely moved", exhibit.Number(models[0].Time), exhibit.Percent(models[0].Frozen))
	if models[1].Time != models[0].Time {
		text += fmt.Sprintf(" in the first, and by T = %s, %s in the second", exhibit.Number(models[1].Time), exhibit.Percent(models[1].Frozen))
	}
	return text + "."
}

func belowChance(scales []dynamics.ScaleRow) (n int) {
	for _, s := range scales {
		if s.Overlap < s.OverlapChance {
			n++
		}
	}
	return n
}

// whiskers plans the chart of whisker counts.
func (p *planner) whiskers() {
	s := p.show("whiskers", "Whiskers", "A whisker is a community of three or more nodes other than the core. (A) Their number, and (B) the nodes in them."+p.scope())
	p.add(s, whiskerChart{p.firstRun(s)})
}

type whiskerChart struct{ firstRun }

func (w whiskerChart) Run(_ context.Context, job *task.Job) error {
	scales, models, err := w.load(job)
	if err != nil {
		return err
	}
	rows, note := byModel(scales)
	panel := func(label, column string) plots.Panel {
		return plots.Panel{X: scaleAxis, Y: plots.Axis{Label: label, Include: []float64{4}}, Layers: []plots.Layer{plots.Bars{X: "scale", Y: column, By: "model", Text: column}}}
	}
	return plotstage.SaveFigure(job, w.section(fmt.Sprintf(
		"Over all scales, whiskers hold %s of its %s in the conservative model, and %s in the non-conservative one.",
		exhibit.Whole(float64(models[0].WhiskerNodes)), exhibit.Count(models[0].Nodes, "node"), exhibit.Whole(float64(models[1].WhiskerNodes)))),
		w.Item, &plots.Figure{Table: table.From(rows), Letters: true, Note: note, Panels: []plots.Panel{panel("Whiskers", "whiskers"), panel("Nodes in whiskers", "whisker_nodes")}})
}
