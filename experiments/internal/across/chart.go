package across

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/classify/shares"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

// chart draws the figure.
type chart struct{ comparison }

// The measures in the figure's table.
const (
	finalShare     = "share"
	shareBefore    = "share before support"
	centralization = "median centralization"
	overlap        = "core overlap"
)

// chartRow is one measure of one network, beside its value in rewired copies.
type chartRow struct {
	Network string `csv:"network"`
	// Name is as the figure spells it.
	Name    string           `csv:"name"`
	Nodes   int              `csv:"nodes"`
	Measure string           `csv:"measure"`
	Verdict classify.Verdict `csv:"verdict"`
	// CoreShare is the point on an overlap curve.
	CoreShare    float64 `csv:"core_share"`
	Value        float64 `csv:"value"`
	Count        float64 `csv:"count"`
	Label        string  `csv:"label"`
	Low          float64 `csv:"interval_low"`
	High         float64 `csv:"interval_high"`
	Rewired      float64 `csv:"rewired"`
	RewiredLabel string  `csv:"rewired_label"`
	RewiredLow   float64 `csv:"rewired_interval_low"`
	RewiredHigh  float64 `csv:"rewired_interval_high"`
	NoFinding    bool    `csv:"no_finding"`
}

func (r result) row(measure string, value, rewired float64) chartRow {
	gap := math.NaN()
	return chartRow{
		Network: r.label, Name: r.tick(), Nodes: r.nodes, Measure: measure, Value: value, Rewired: rewired,
		CoreShare: gap, Count: gap, Low: gap, High: gap, RewiredLow: gap, RewiredHigh: gap,
	}
}

// tick is what an axis calls the network.
func (r result) tick() string {
	if r.window > 0 {
		return strconv.Itoa(r.window)
	}
	return r.label
}

func (r result) rows() (rows []chartRow) {
	if hasTally(r) {
		rows = r.tallyRows()
	}
	for _, point := range r.curve {
		row := r.row(overlap, point.Overlap, point.OverlapRewired)
		row.Name = r.name()
		row.CoreShare = point.Share
		rows = append(rows, row)
	}
	return rows
}

func (r result) tallyRows() (rows []chartRow) {
	census := r.tally.Seeds[0]
	for _, verdict := range classify.Verdicts() {
		if final := census.With(verdict); final.Part > 0 {
			row := r.row(finalShare, final.Fraction(), math.NaN())
			row.Verdict = verdict
			row.Count = float64(final.Part)
			rows = append(rows, row)
		}
		if before := r.tally.Of(verdict); verdict == classify.HubLed || before.Found.Part+before.Rewired.Part > 0 {
			rows = append(rows, r.contrastRow(verdict, before))
		}
	}
	row := r.row(centralization, census.Centralization, r.tally.Rewired.Centralization)
	row.NoFinding = r.tally.Meaningless
	return append(rows, row)
}

func (r result) contrastRow(verdict classify.Verdict, c shares.Contrast) chartRow {
	// A spreadsheet would take "6/8" for a date.
	label := func(e shares.Estimate) string { return fmt.Sprintf("%d of %d", e.Part, e.Whole) }
	row := r.row(shareBefore, c.Found.Share, c.Rewired.Share)
	row.Verdict = verdict
	row.NoFinding = r.tally.Meaningless
	row.Count = float64(c.Found.Part)
	row.Label = label(c.Found)
	row.Low, row.High = c.Found.Low, c.Found.High
	if r.tally.HasCopies {
		row.RewiredLabel = label(c.Rewired)
		row.RewiredLow, row.RewiredHigh = c.Rewired.Low, c.Rewired.High
	}
	return row
}

func (c chart) Run(_ context.Context, job *task.Job) error {
	results, missing, err := c.load(job)
	if err != nil || len(results) < 2 {
		return err
	}
	var rows []chartRow
	for _, r := range results {
		rows = append(rows, r.rows()...)
	}
	var panels []captioned
	if slices.ContainsFunc(results, hasTally) {
		panels = c.communityPanels(results)
	}
	if slices.ContainsFunc(results, hasCurve) {
		panels = append(panels, c.overlapPanel(results))
	}
	figure := &plots.Figure{Table: table.From(rows), Letters: len(panels) > 1}
	var captions []string
	for i, p := range panels {
		figure.Panels = append(figure.Panels, p.Panel)
		if figure.Letters {
			p.caption = fmt.Sprintf("(%c) %s", 'A'+i, p.caption)
		}
		captions = append(captions, p.caption)
	}
	if len(panels) == 4 {
		figure.Columns = 2
		figure.Aspect = 0.62
	}
	if missing != nil {
		figure.Note = "No results: " + listOrCount(missing, c.Noun) + "."
	}
	c.Item.Caption = fmt.Sprintf("%s at seed %d. %s", exhibit.Count(len(results), c.Noun), c.Seed, strings.Join(captions, " "))
	return plotstage.SaveFigure(job, c.Section, c.Item, figure)
}
