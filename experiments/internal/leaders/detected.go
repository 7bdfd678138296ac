package leaders

import (
	"context"
	"fmt"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

const detectedSection = "Detected communities"

// scatter plans a figure of ρ by size for each null model.
func (p *planner) scatter(detected []grouping) {
	for _, n := range p.nulls {
		item := p.item("rho-by-size", n.name(), "ρ by community size ("+n.label()+" null)", fmt.Sprintf(
			"Each point is a community of at least %s, found at seed %d. Those above the line are leader communities.",
			exhibit.Count(p.Leaders.MinSize, "node"), p.Seeds[0]))
		p.add(item, scatter{item, p.series(detected, []null{n}, p.Seeds[:1]), p.Leaders.MinSize})
	}
}

type scatter struct {
	Item    report.Item
	Series  []series
	MinSize int
}

type pointRow struct {
	Network   string        `csv:"network"`
	Method    string        `csv:"method"`
	Community string        `csv:"community"`
	Size      int           `csv:"size"`
	Rho       float64       `csv:"rho"`
	Type      classify.Type `csv:"type"`
}

func (s scatter) Run(_ context.Context, job *task.Job) error {
	outcomes, err := load(job, s.Series)
	if err != nil {
		return err
	}
	var rows []pointRow
	for _, o := range outcomes {
		for _, r := range bySize(o.first(), s.MinSize) {
			if r.Type != classify.Undefined {
				rows = append(rows, pointRow{o.Network, o.Set, r.Community, r.Size, r.Rho, r.Type})
			}
		}
	}
	panel := plots.Panel{
		Facet: plots.Facet{Column: "method", Values: labels(s.Series, setOf)},
		X:     plots.Axis{Label: "Community size", Scale: plots.Log}, Y: plots.Axis{Label: "ρ", Scale: plots.Log},
		Layers: []plots.Layer{plots.Points{X: "size", Y: "rho", By: "type"}, plots.HLine{Y: 1, Label: "ρ = 1"}},
	}
	if len(outcomes) == len(s.Series) {
		panel.Empty = "no community of " + exhibit.Count(s.MinSize, "node")
	}
	figure := &plots.Figure{Table: table.From(rows), ShareX: plots.AcrossAll, ShareY: plots.AcrossAll}
	if networks := labels(s.Series, networkOf); len(networks) > 1 {
		panel.Facet, panel.FacetRows, figure.ShareX = plots.Facet{Column: "network", Values: networks}, panel.Facet, plots.AcrossColumn
	}
	figure.Panels = []plots.Panel{panel}
	return plotstage.SaveFigure(job, report.Section{Title: detectedSection}, s.Item, figure)
}

// shares plans a chart of the share of leader communities for each null model.
func (p *planner) shares(detected []grouping) {
	caption := fmt.Sprintf("The share with ρ > 1 among the communities of at least %s.", exhibit.Count(p.Leaders.MinSize, "node"))
	if len(p.Seeds) > 1 {
		caption += fmt.Sprintf(" It is the mean over %s.", exhibit.Count(len(p.Seeds), "seed"))
	}
	if p.Leaders.Rewire > 0 {
		caption += fmt.Sprintf(" The baseline is the mean share that the method finds in %s of the network, in which every node keeps its degree. "+
			"A method may find very few communities there; the CSV has the counts.",
			exhibit.Count(p.Leaders.Rewire, "randomly rewired copy"))
	}
	for _, n := range p.nulls {
		list := p.series(detected, []null{n}, p.Seeds)
		for i, g := range detected {
			for copyNumber := 1; copyNumber <= p.Leaders.Rewire && g.variant != nil; copyNumber++ {
				tested := g.Network.Rewired(p.Seeds[0], copyNumber).Detect(*g.variant, p.Seeds[0]).Test(p.Leaders.DropIsolated)
				list[i].Rewired = append(list[i].Rewired, tested.Classify(n.model, n.samples, p.Seeds[0]).IfPresent())
			}
		}
		item := p.item("leader-shares", n.name(), "Share of leader communities ("+n.label()+" null)", caption)
		p.add(item, shareChart{item, list, p.Leaders.MinSize})
	}
}

type shareChart struct {
	Item    report.Item
	Series  []series
	MinSize int
}

type shareRow struct {
	Network            string  `csv:"network"`
	Method             string  `csv:"method"`
	Seeds              int     `csv:"seeds"`
	Communities        float64 `csv:"communities"`
	Share              float64 `csv:"share"`
	Low                float64 `csv:"share_low"`
	High               float64 `csv:"share_high"`
	Rewired            float64 `csv:"share_rewired"`
	CommunitiesRewired float64 `csv:"communities_rewired"`
}

func (s shareChart) Run(_ context.Context, job *task.Job) error {
	outcomes, err := load(job, s.Series)
	if err != nil {
		return err
	}
	bars := plots.Bars{X: "network", Y: "share", By: "method"}
	counted := func(rows []classify.Row) float64 { return float64(classify.CountRows(rows, s.MinSize).Communities) }
	var rows []shareRow
	for _, o := range outcomes {
		share := o.share(s.MinSize)
		rows = append(rows, shareRow{
			o.Network, o.Set, len(o.runs), exhibit.Over(o.runs, counted).Mean, share.Mean, share.Low, share.High,
			leaderShare(o.rewired, s.MinSize).Mean, exhibit.Over(o.rewired, counted).Mean,
		})
		if len(o.runs) > 1 {
			bars.Low, bars.High, bars.IntervalLabel = "share_low", "share_high", "range of "+exhibit.Count(len(o.Tables), "seed")
		}
		if o.rewired != nil {
			bars.Baseline, bars.BaselineLabel = "share_rewired", "rewired"
		}
	}
	section := report.Section{Title: detectedSection, Findings: s.findings(rows)}
	if len(s.Series) == 1 && s.Series[0].Rewired == nil { // one bar is no chart
		return plotstage.SaveTable(job, section, s.Item, table.From(rows), "Network", "Method", "Seeds", "Communities", "Share", "Least", "Greatest", "Share rewired", "Communities rewired")
	}
	figure := &plots.Figure{Table: table.From(rows), Panels: []plots.Panel{{
		X:      plots.Axis{Categories: labels(s.Series, networkOf)},
		Y:      plots.Axis{Label: "Leader communities", Percent: true, Include: []float64{1}},
		Layers: []plots.Layer{bars}, Empty: "no community of " + exhibit.Count(s.MinSize, "node"),
	}}}
	absent := where(labels(s.Series, networkOf), func(network string) bool {
		return !slices.ContainsFunc(rows, func(r shareRow) bool { return r.Network == network })
	})
	if len(absent) > 0 {
		figure.Note = "Data not available: " + exhibit.List(absent) + "."
	}
	return plotstage.SaveFigure(job, section, s.Item, figure)
}

// findings gives each network's range of shares over the methods.
func (s shareChart) findings(rows []shareRow) []string {
	var parts []string
	for _, network := range labels(rows, func(r shareRow) string { return r.Network }) {
		own := where(rows, func(r shareRow) bool { return r.Network == network && r.Communities > 0 })
		if len(own) == 0 || len(parts) == maxFindings {
			continue
		}
		text := exhibit.Over(own, func(r shareRow) float64 { return r.Share }).Range(exhibit.Percent) + " in " + network
		if rewired := exhibit.Over(own, func(r shareRow) float64 { return r.Rewired }); rewired.Mean >= 0 {
			text += " (" + rewired.Range(exhibit.Percent) + " once rewired)"
		}
		parts = append(parts, text)
	}
	if parts == nil {
		return []string{fmt.Sprintf("No detected community has %s. Lower min_size to count smaller ones.", exhibit.Count(s.MinSize, "node"))}
	}
	return []string{fmt.Sprintf("Under the %s null, the share of leaders among detected communities of at least %s is %s.",
		s.Series[0].Null, exhibit.Count(s.MinSize, "node"), exhibit.List(parts))}
}
