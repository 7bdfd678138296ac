package leaders

import (
	"context"
	"fmt"
	"math"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify/shares"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// shares plans a chart of the share of high-ρ communities for each null model.
func (p *planner) shares(detected []grouping) {
	caption := fmt.Sprintf("The share with ρ > 1 among the detected communities of at least %s, supported or not, "+
		"with its counts and its 95%% interval.",
		exhibit.Count(p.Leaders.MinSize, "member"))
	if len(p.Seeds) > 1 {
		caption += fmt.Sprintf(" Shares and counts are means over %s, and an interval also covers their range.", exhibit.Count(len(p.Seeds), "seed"))
	}
	if p.Leaders.Rewire != 0 {
		caption += " Each pale bar is what the same method finds in rewired copies."
	}
	for _, n := range p.nulls {
		item := p.item("leader-shares", n.name(), "Share of "+report.HighRho+" communities ("+n.label()+" null)", caption)
		p.add(item, shareChart{detectedSection, item, n.label(), p.censuses(detected, n, p.Leaders.MinSize)})
	}
}

// knownShares plans the same chart for known communities, under the first null model.
func (p *planner) knownShares(known []grouping) {
	if p.Leaders.Rewire == 0 {
		return
	}
	n := p.nulls[0]
	item := p.item("known-shares", "", "Share of "+report.HighRho+" known communities ("+n.label()+" null)",
		"The share with ρ > 1 among the known communities, with its counts and its 95% interval. "+
			"Each pale bar is for the same groups of nodes in rewired copies.")
	p.add(item, shareChart{knownSection, item, n.label(), p.censuses(known, n, 0)})
}

type shareChart struct {
	Section  string
	Item     report.Item
	Null     string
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
	// ShareRewired pools the copies, and CommunitiesRewired is their mean.
	ShareRewired       float64 `csv:"share_rewired"`
	CommunitiesRewired float64 `csv:"communities_rewired"`
	Part               int     `csv:"count"`
	Whole              int     `csv:"of"`
	Low                float64 `csv:"interval_low"`
	High               float64 `csv:"interval_high"`
	Label              string  `csv:"label"`
	baselineColumns
}

func newShareRow(c counted) shareRow {
	share := exhibit.Over(c.Seeds, func(census shares.Census) float64 { return census.HighRhoShare().Fraction() })
	found := c.HighRho.Found
	row := shareRow{
		Network: c.Network, Method: c.method(), Seeds: len(c.Seeds),
		Communities: exhibit.Over(c.Seeds, func(census shares.Census) float64 { return float64(census.Communities) }).Mean,
		Share:       share.Mean, Least: share.Low, Greatest: share.High,
		ShareRewired: c.HighRho.Rewired.Share, CommunitiesRewired: math.NaN(),
		Part: found.Part, Whole: found.Whole, Low: min(found.Low, share.Low), High: max(found.High, share.High), Label: barLabel(found.Count),
		baselineColumns: newBaselineColumns(c, c.HighRho),
	}
	if c.hasCopies() {
		row.CommunitiesRewired = float64(c.Rewired.Communities) / float64(c.Pool.Copies)
	}
	return row
}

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
	bars := besideRewired(plots.Bars{
		Y: "share", Low: "interval_low", High: "interval_high", IntervalLabel: "95% interval", Text: "label",
		Label: "the network", Style: plots.Style{Colour: "leader"},
	}, all)
	panels, note := barPanels(all)
	figure := &plots.Figure{Table: table.From(rows), Columns: min(len(panels), 2), Note: noteOn(note, inputs, all)}
	for _, panel := range panels {
		bars.X = panel.x
		figure.Panels = append(figure.Panels, plots.Panel{
			Title: panel.title, Where: panel.where, X: panel.axis, Y: shareAxis("Communities with ρ > 1"),
			Layers: []plots.Layer{bars}, Empty: "no community " + all[0].sizeCut(),
		})
	}
	section := report.Section{Title: s.Section, Network: onlyNetwork(s.Censuses), Findings: highRhoFindings(all, s.Null)}
	return plotstage.SaveFigure(job, section, s.Item, figure)
}

// onlyNetwork returns the label of the one network that some censuses are of, or else "".
func onlyNetwork(inputs []censusInput) string {
	return onlyLabel(labels(inputs, func(in censusInput) string { return in.Network }))
}

func onlyLabel(networks []string) string {
	if len(networks) != 1 {
		return ""
	}
	return networks[0]
}
