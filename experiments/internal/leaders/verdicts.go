package leaders

import (
	"context"
	"fmt"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// verdicts plans the figure of the verdicts' shares. No verdict depends on the null model.
func (p *planner) verdicts() {
	item := p.item("verdict-shares", "", "Shares of the verdicts", fmt.Sprintf(
		"How many of the communities of at least %s have each verdict, at seed %d.", exhibit.Count(p.Leaders.MinSize, "member"), p.Seeds[0]))
	p.add(item, verdictChart{item, chosen(item, p.censuses(p.groupings, p.nulls[0], p.Leaders.MinSize))})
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
	Degree  string           `csv:"degree"`
}

func (v verdictChart) Run(_ context.Context, job *task.Job) error {
	all, err := loadCensuses(job, v.Censuses)
	if err != nil || all == nil {
		return err
	}
	var rows []verdictRow
	for _, c := range all {
		for _, verdict := range classify.Verdicts() {
			if count := c.Seeds[0].With(verdict); count.Part > 0 {
				rows = append(rows, verdictRow{c.Network, c.method(), verdict, count.Part, count.Whole, count.Fraction(), c.Degree})
			}
		}
	}
	panels, note := barPanels(all)
	figure := &plots.Figure{Table: table.From(rows), Columns: min(len(panels), 2), Note: sentences(note, absentNote(v.Censuses, all))}
	for _, panel := range panels {
		figure.Panels = append(figure.Panels, plots.Panel{
			Title: panel.title, Where: panel.where, X: panel.axis, Y: shareAxis("Communities"), Empty: "no community " + all[0].sizeCut(),
			Layers: []plots.Layer{plots.Bars{X: panel.x, Y: "share", By: "verdict", Stacked: true, Text: "count"}},
		})
	}
	return plotstage.SaveFigure(job, report.Section{Title: "Verdicts", Network: onlyNetwork(v.Censuses, censusInput.network)}, v.Item, figure)
}
