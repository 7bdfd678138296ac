package across

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/coterie/coterie/internal/quantile"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/classify/shares"
)

// The measures in the figure's table.
const (
	finalShare     = "share"
	shareBefore    = "share before support"
	centralization = "median centralization"
	overlap        = "core overlap"
	middleOverlap  = "median core overlap"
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
	// Outlier is the Name, for the few points that are named.
	Outlier string `csv:"outlier"`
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

// nameOutliers names, for hubs and for centralization, the few networks that lie
// furthest from their copies, or highest if there are none.
func nameOutliers(rows []chartRow) {
	const named = 4
	distance := func(row *chartRow) float64 {
		if math.IsNaN(row.Rewired) {
			return row.Value
		}
		return math.Abs(row.Value - row.Rewired)
	}
	var hubs, medians []*chartRow
	for i, row := range rows {
		switch {
		case row.NoFinding || math.IsNaN(row.Value):
		case row.Measure == shareBefore && row.Verdict == classify.HubLed:
			hubs = append(hubs, &rows[i])
		case row.Measure == centralization:
			medians = append(medians, &rows[i])
		}
	}
	for _, points := range [][]*chartRow{hubs, medians} {
		slices.SortStableFunc(points, func(a, b *chartRow) int { return cmp.Compare(distance(b), distance(a)) })
		for _, row := range points[:min(len(points), named)] {
			row.Outlier = row.Name
		}
	}
}

// middleCurves returns the median and the quartiles of the overlap curves, and of their baselines.
func middleCurves(results []result) (rows []chartRow) {
	results = slices.DeleteFunc(slices.Clone(results), func(r result) bool { return !hasCurve(r) })
	if len(results) == 0 {
		return nil
	}
	for at, point := range results[0].curve {
		var found, rewired []float64
		for _, r := range results {
			found = append(found, r.curve[at].Overlap)
			rewired = append(rewired, r.curve[at].OverlapRewired)
		}
		row := result{}.row(middleOverlap, 0, 0)
		row.CoreShare = point.Share
		row.Low, row.Value, row.High = quartiles(found)
		row.RewiredLow, row.Rewired, row.RewiredHigh = quartiles(rewired)
		rows = append(rows, row)
	}
	return rows
}

// quartiles leaves out NaN, and is NaN if nothing is left.
func quartiles(values []float64) (lower, median, upper float64) {
	values = slices.DeleteFunc(values, math.IsNaN)
	return quantile.Of(0.25, values), quantile.Median(values), quantile.Of(0.75, values)
}
