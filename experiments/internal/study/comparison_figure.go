package study

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

const (
	// maxColours is the most series that can be told apart.
	maxColours = 6
	// maxNamed is the most networks that an axis names. More are set out by their place in the config.
	maxNamed = 24
)

type comparisonFigure struct {
	comparison
	Item report.Item
}

// pointRow is one grouping in one network, or one point of a network's overlap curve.
type pointRow struct {
	Network    string  `csv:"network"`
	Place      int     `csv:"place"`
	Grouping   string  `csv:"method"`
	Share      float64 `csv:"hub_led_share"`
	Prominence float64 `csv:"prominence"`
	CoreShare  float64 `csv:"core_share"`
	Overlap    float64 `csv:"overlap"`
	Rewired    float64 `csv:"overlap_rewired"`
}

func (c comparisonFigure) Run(_ context.Context, job *task.Job) error {
	rows, err := c.communityRows(job)
	if err != nil {
		return err
	}
	figure := &plots.Figure{Columns: 1, Width: plots.DoubleColumn, Aspect: 0.2}
	if rows != nil {
		figure.Panels = c.communityPanels(rows)
		c.Item.Caption = fmt.Sprintf("The hub-led share and the median prominence of each %s's communities %s. ", c.Noun, c.counted())
	}
	curves := 0
	for i, in := range c.Inputs {
		tables, err := task.ReadTables[baseline.OverlapRow](job, []task.Input{in.Curve})
		if err != nil {
			return err
		}
		curves += len(tables)
		for _, point := range slices.Concat(tables...) {
			rows = append(rows, pointRow{c.Networks[i].Label, i + 1, "", math.NaN(), math.NaN(), point.Share, point.Overlap, point.OverlapRewired})
		}
	}
	if curves > 0 {
		figure.Panels = append(figure.Panels, overlapPanel(curves))
		c.Item.Caption += "The overlap is that of the two models' cores, stable or not, when each first holds the given share of the nodes. "
	}
	if len(figure.Panels) == 1 {
		figure.Width, figure.Aspect = 0, 0
	}
	if rows == nil {
		return nil
	}
	figure.Table, figure.Letters = table.From(rows), len(figure.Panels) > 1
	c.Item.Caption += "Seed " + strconv.Itoa(c.Seeds[0]) + "."
	return plotstage.SaveFigure(job, c.Section, c.Item, figure)
}

// communityRows is nil where the networks are one file at several values of min_weight, which the sweep shows.
func (c comparisonFigure) communityRows(job *task.Job) (rows []pointRow, err error) {
	results, err := c.load(job)
	if err != nil {
		return nil, err
	}
	for _, g := range leading(c.Groupings, maxColours) {
		for _, r := range results[g] {
			t, gap := tallyOf(r.first().Counted), math.NaN()
			rows = append(rows, pointRow{r.Label, r.place + 1, c.Groupings[g].Label, t.Share, t.Prominence, gap, gap, gap})
		}
	}
	slices.SortStableFunc(rows, func(a, b pointRow) int { return a.Place - b.Place })
	if rows == nil || rows[0].Place == rows[len(rows)-1].Place {
		return nil, nil
	}
	return rows, nil
}

func (c comparisonFigure) communityPanels(rows []pointRow) (panels []plots.Panel) {
	groupings := lists.Keys(rows, func(r pointRow) string { return r.Grouping })
	for i, y := range []string{hubLedShare, "prominence"} {
		panel := plots.Panel{Where: plots.Where("method", groupings...), Y: []plots.Axis{hubLedAxis, prominenceAxis}[i], Empty: "no community is large enough"}
		switch {
		case c.Noun == "window":
			panel.X.Label = "Window"
			panel.Layers = []plots.Layer{plots.Lines{X: "place", Y: y, By: "method", Markers: true}}
		case len(c.Networks) > maxNamed:
			panel.X.Label = "Network, in the order of the config"
			panel.Layers = []plots.Layer{plots.Points{X: "place", Y: y, By: "method"}}
		default:
			panel.X.Scale = plots.Category
			panel.Layers = []plots.Layer{plots.Points{X: "network", Y: y, By: "method", Dodge: true}}
		}
		panels = append(panels, panel)
	}
	return panels
}

// overlapPanel draws each network's curve, and dashed that of its copies. Many networks give a cloud of points.
func overlapPanel(curves int) plots.Panel {
	share := func(label string) plots.Axis {
		return plots.Axis{Label: label, Percent: true, Include: []float64{0, 1}}
	}
	panel := plots.Panel{Where: plots.Where("method", ""), X: share("Least share of the nodes in the core"), Y: share("Overlap of the cores")}
	panel.Layers = []plots.Layer{
		plots.Lines{X: "core_share", Y: "overlap", By: "network"},
		plots.Lines{X: "core_share", Y: "overlap_rewired", By: "network", Label: "in rewired copies", Style: plots.Style{Dash: plots.Dashed, Size: 0.7}},
	}
	if curves > maxColours {
		panel.Layers = []plots.Layer{
			plots.Points{X: "core_share", Y: "overlap_rewired", Label: "in rewired copies", Style: plots.Style{Colour: "grey", Size: 0.8}},
			plots.Points{X: "core_share", Y: "overlap", Label: "overlap", Style: plots.Style{Colour: "conservative", Size: 0.8}},
		}
	}
	return panel
}
