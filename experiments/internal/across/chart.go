package across

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

// chart draws the figure.
type chart struct{ comparison }

func (c chart) Run(_ context.Context, job *task.Job) error {
	results, missing, err := c.load(job)
	if err != nil || len(results) < 2 {
		return err
	}
	var rows []chartRow
	for _, r := range results {
		rows = append(rows, r.rows()...)
	}
	nameOutliers(rows)
	if len(results) > maxColours {
		rows = append(rows, middleCurves(results)...)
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
	switch {
	case len(results) > maxBars && results[0].window > 0: // time needs the width
		figure.Columns = 1
		figure.Width = plots.DoubleColumn
		figure.Aspect = 0.16
	case len(panels) == 4:
		figure.Columns = 2
		figure.Aspect = 0.62
	case len(panels) == 3 && len(results) <= maxBars: // the counts stand above the bars
		figure.Aspect = 1.1
	}
	if missing != nil {
		figure.Note = "No results: " + listOrCount(missing, c.Noun) + "."
	}
	c.Item.Caption = fmt.Sprintf("%s at seed %d. %s", exhibit.Count(len(results), c.Noun), c.Seed, strings.Join(captions, " "))
	return plotstage.SaveFigure(job, c.Section, c.Item, figure)
}
