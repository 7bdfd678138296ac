// Package plot is the plot stage: it writes an exhibit with its section of the
// report. What each exhibit shows is up to its experiment.
package plot

import (
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// SaveFigure writes a task's one figure, and a section that shows it.
func SaveFigure(job *task.Job, section report.Section, item report.Item, f *plots.Figure) error {
	if err := section.AddFigure(job.Dir, item, f); err != nil {
		return err
	}
	return section.Save(job.Dir, item.Name)
}

// SaveTable writes a task's one table, and a section that shows it.
func SaveTable(job *task.Job, section report.Section, item report.Item, t *table.Table, headings ...string) error {
	if err := section.AddTable(job.Dir, item, t, headings...); err != nil {
		return err
	}
	return section.Save(job.Dir, item.Name)
}
