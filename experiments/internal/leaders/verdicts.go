package leaders

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// verdicts plans the figure of the verdicts' shares, and returns its name. No
// verdict depends on the null model.
func (p *planner) verdicts() string {
	var counts []string
	if p.only(isKnown) != nil {
		counts = append(counts, "all known communities")
	}
	if p.only(isDetected) != nil {
		counts = append(counts, fmt.Sprintf("the detected communities of at least %s, at seed %d", exhibit.Count(p.Leaders.MinSize, "member"), p.Seeds[0]))
	}
	caption := "Left: how many have each verdict, among " + exhibit.List(counts) + ". " +
		"Right: the share that is hub-led, with its counts and its 95% interval"
	if p.Leaders.Rewire != 0 {
		caption += ", beside that in rewired copies"
	}
	if p.Leaders.Rewire != 0 && p.only(isDetected) != nil {
		caption += ". The copies' communities take no support test, so both shares are from before it"
	}
	item := p.item("verdict-shares", "", "Shares of the verdicts", caption+".")
	p.add(item, verdictChart{item, p.censusesWithLeaders()})
	return item.Name
}

type verdictChart struct {
	Item     report.Item
	Censuses []censusInput
}

type verdictRow struct {
	Network string           `csv:"network"`
	Method  string           `csv:"method"`
	Verdict classify.Verdict `csv:"verdict"`
	Part    int              `csv:"count"`
	Whole   int              `csv:"of"`
	Share   float64          `csv:"share"`
	// The rest are from before the support test.
	PartBefore   int     `csv:"before_support_count"`
	ShareBefore  float64 `csv:"before_support_share"`
	Low          float64 `csv:"before_support_interval_low"`
	High         float64 `csv:"before_support_interval_high"`
	Label        string  `csv:"before_support_label"`
	ShareRewired float64 `csv:"share_rewired"`
	baselineColumns
}

// verdictRows has a row for hub-led, and for each other verdict that occurs.
func verdictRows(c counted) (rows []verdictRow) {
	for _, verdict := range classify.Verdicts() {
		final, before := c.Seeds[0].With(verdict), c.Of(verdict)
		if verdict != classify.HubLed && final.Part+before.Found.Part+before.Rewired.Part == 0 {
			continue
		}
		row := verdictRow{
			Network: c.Network, Method: c.method(), Verdict: verdict, Part: final.Part, Whole: final.Whole, Share: final.Fraction(),
			PartBefore: before.Found.Part, ShareBefore: before.Found.Share, Low: before.Found.Low, High: before.Found.High,
			Label: barLabel(before.Found.Count), ShareRewired: before.Rewired.Share, baselineColumns: newBaselineColumns(c, before),
		}
		if verdict == classify.Unsupported { // there is none before the test, so nothing to compare
			row.Comparison = ""
			row.P = math.NaN()
		}
		rows = append(rows, row)
	}
	return rows
}

func (v verdictChart) Run(_ context.Context, job *task.Job) error {
	inputs := chosen(v.Item, v.Censuses)
	all, err := loadCensuses(job, inputs)
	if err != nil || all == nil {
		return err
	}
	var rows []verdictRow
	for _, c := range all {
		rows = append(rows, verdictRows(c)...)
	}
	occurring := labels(where(rows, func(r verdictRow) bool { return r.Part > 0 }), func(r verdictRow) string { return string(r.Verdict) })
	stack := plots.Bars{Y: "share", By: "verdict", Stacked: true, Text: "count", Where: plots.Where("verdict", occurring...)}
	hubs := besideRewired(plots.Bars{
		Y: "before_support_share", Low: "before_support_interval_low", High: "before_support_interval_high", IntervalLabel: "95% interval",
		Text: "before_support_label", Label: string(classify.HubLed), Where: plots.Where("verdict", string(classify.HubLed)),
	}, all)
	panels, note := barPanels(all)
	if slices.ContainsFunc(all, func(c counted) bool { return c.Pool.Short }) {
		note = sentences(note, "More rewired copies might support some that are unsupported here.")
	}
	figure := &plots.Figure{Table: table.From(rows), Columns: 2, Note: noteOn(note, inputs, all)}
	empty := "no community " + all[len(all)-1].sizeCut()
	hubAxis := shareAxis("Hub-led")
	if slices.ContainsFunc(all, func(c counted) bool { return c.Seeds[0].Tested > 0 }) {
		hubAxis.Label = "Hub-led, supported or not"
	}
	for _, panel := range panels {
		stack.X = panel.x
		hubs.X = panel.x
		left := plots.Panel{Title: panel.title, Where: panel.where, X: panel.axis, Y: shareAxis("Communities"), Empty: empty}
		left.Layers = []plots.Layer{stack}
		right := left
		right.Y = hubAxis
		right.Layers = []plots.Layer{hubs}
		figure.Panels = append(figure.Panels, left, right)
	}
	section := report.Section{Title: "Verdicts", Network: onlyNetwork(v.Censuses), Findings: verdictFindings(all)}
	return plotstage.SaveFigure(job, section, v.Item, figure)
}

// verdictFindings gives the detail that the answers leave out: each method's support, and
// each grouping's hubs beside its copies'.
func verdictFindings(all []counted) (findings []string) {
	networks := byNetwork(all)
	for _, own := range networks {
		found, given := byOrigin(own)
		if own[0].complete || own[0].edgeless {
			continue
		}
		if len(networks) > maxSentences {
			findings = append(findings, undecidedIn(found))
			continue
		}
		if len(found) > 0 {
			findings = append(findings, sentences(supportByMethod(found), undecidedIn(found)), hubComparisons(found))
		}
		for _, c := range given {
			findings = append(findings, sentences(hubComparisons([]counted{c}), c.leadersOfLargest()))
		}
	}
	return where(findings, func(s string) bool { return s != "" })
}
