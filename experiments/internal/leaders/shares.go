package leaders

import (
	"context"
	"fmt"
	"math"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify/shares"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// shares plans a chart of the share of high-ρ communities for each null model.
func (p *planner) shares(detected []grouping) {
	caption := fmt.Sprintf("The share with ρ > 1 among the detected communities of at least %s. The counts stand above each bar.",
		exhibit.Count(p.Leaders.MinSize, "member"))
	if p.Leaders.Rewire != 0 {
		caption += " Unsupported communities count too."
	}
	if len(p.Seeds) > 1 {
		caption += fmt.Sprintf(" Shares and counts are means over %s.", exhibit.Count(len(p.Seeds), "seed"))
	}
	for _, n := range p.nulls {
		item := p.item("leader-shares", n.name(), "Share of communities with ρ > 1 ("+n.label()+" null)", caption)
		p.add(item, shareChart{item, p.censuses(detected, n, p.Leaders.MinSize)})
	}
}

type shareChart struct {
	Item     report.Item
	Censuses []censusInput
}

type shareRow struct {
	Network string `csv:"network"`
	Method  string `csv:"method"`
	Seeds   int    `csv:"seeds"`
	// Communities and Share are means over the seeds, and Least and Greatest the share's range.
	Communities float64 `csv:"communities"`
	Share       float64 `csv:"share"`
	Least       float64 `csv:"share_low"`
	Greatest    float64 `csv:"share_high"`
	// Part and Whole are rounded means, and Low and High bound the 95% interval and the range.
	Part  int     `csv:"count"`
	Whole int     `csv:"of"`
	Low   float64 `csv:"interval_low"`
	High  float64 `csv:"interval_high"`
	Label string  `csv:"label"`
}

func newShareRow(c counted) shareRow {
	share := exhibit.Over(c.Seeds, func(census shares.Census) float64 { return census.HighRhoShare().Fraction() })
	communities := exhibit.Over(c.Seeds, func(census shares.Census) float64 { return float64(census.Communities) }).Mean
	high := exhibit.Over(c.Seeds, func(census shares.Census) float64 { return float64(census.HighRho) }).Mean
	count := shares.Count{Part: int(math.Round(high)), Whole: int(math.Round(communities))}
	lower, upper := count.Interval()
	return shareRow{
		Network: c.Network, Method: c.method(), Seeds: len(c.Seeds), Communities: communities,
		Share: share.Mean, Least: share.Low, Greatest: share.High,
		Part: count.Part, Whole: count.Whole, Low: min(lower, share.Low), High: max(upper, share.High), Label: barLabel(count),
	}
}

// barsInHalf is the most bars whose labels fit, unturned, in half of a figure's width.
const barsInHalf = 5

func (s shareChart) Run(_ context.Context, job *task.Job) error {
	inputs := chosen(s.Item, s.Censuses)
	all, err := loadCensuses(job, inputs)
	if err != nil || all == nil {
		return err
	}
	var rows []shareRow
	for _, c := range all {
		rows = append(rows, newShareRow(c))
	}
	bars := plots.Bars{Y: "share", Text: "label", Style: plots.Style{Colour: "leader"}}
	if len(all[0].Seeds) > 1 {
		bars.Low, bars.High, bars.IntervalLabel = "share_low", "share_high", "range over the seeds"
	}
	panels, note := barPanels(all)
	figure := &plots.Figure{Table: table.From(rows), Columns: min(len(panels), 2), Note: sentences(note, absentNote(inputs, all))}
	if len(panels[0].axis.Categories) > barsInHalf {
		figure.Columns, figure.Width, figure.Aspect = 1, plots.DoubleColumn, 0.16
	}
	for _, panel := range panels {
		bars.X = panel.x
		figure.Panels = append(figure.Panels, plots.Panel{
			Title: panel.title, Where: panel.where, X: panel.axis, Y: shareAxis("Share with ρ > 1"),
			Layers: []plots.Layer{bars}, Empty: "no community " + all[0].sizeCut(),
		})
	}
	return plotstage.SaveFigure(job, report.Section{Title: detectedSection, Network: onlyNetwork(s.Censuses, censusInput.network)}, s.Item, figure)
}

// onlyNetwork returns the label of the one network that all of a list are of, or else "".
func onlyNetwork[T any](list []T, network func(T) string) string {
	if networks := lists.Keys(list, network); len(networks) == 1 {
		return networks[0]
	}
	return ""
}
