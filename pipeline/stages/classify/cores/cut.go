// Package cores is the classify stage of a flows experiment: it cuts each model's
// forest into a core and whiskers, and sets them beside their baselines.
package cores

import (
	"context"
	"errors"
	"io"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	"github.com/coterie/coterie/pipeline/table"
)

// The outputs of Cut, with the types of their rows.
const (
	ScalesTable    = "scales.csv"    // baseline.ScaleRow, which starts with a dynamics.ScaleRow
	OverlapTable   = "overlap.csv"   // baseline.OverlapRow, which starts with a dynamics.OverlapRow
	ContrastsTable = "baselines.csv" // baseline.Contrast
	ModelsTable    = "models.csv"    // ModelRow
)

// ModelRow describes one model's simulation, and sums up its scales.
type ModelRow struct {
	Model string `csv:"model"`
	// Nodes is the size of the largest component, and NetworkNodes that of the whole.
	Nodes        int     `csv:"nodes"`
	NetworkNodes int     `csv:"network_nodes"`
	Time         float64 `csv:"time"`
	Halvings     int     `csv:"halvings"`
	WhiskerNodes int     `csv:"distinct_whisker_nodes"`
}

// Cut compares the two models at each scale.
type Cut struct {
	stored.Giant
	// Simulated holds a dynamics.Results.
	Simulated task.Input
	dynamics.Scales
	// Copies holds a []baseline.Copy at the same scales, or is the zero Input.
	Copies task.Input
}

// Run writes the four tables, PlacedFile, and the members of each core and whisker
// as stored.CommunitiesTable.
func (c Cut) Run(_ context.Context, job *task.Job) error {
	var results dynamics.Results
	var copies []baseline.Copy
	giant, err := c.Load(job)
	err = errors.Join(err, task.Load(job, c.Simulated, &results))
	if job.Has(c.Copies) {
		err = errors.Join(err, task.Load(job, c.Copies, &copies))
	}
	if err != nil {
		return err
	}
	compared, err := dynamics.Compare(giant.Graph, results, c.Scales)
	if err != nil {
		return err
	}
	scales, err := baseline.Scales(compared.Rows, copies)
	if err != nil {
		return err
	}
	contrasts, err := baseline.Contrasts(compared, copies)
	if err != nil {
		return err
	}
	var models []ModelRow
	for _, r := range results {
		models = append(models, ModelRow{r.Model.String(), giant.N(), giant.Whole, r.Time, r.Halvings, compared.DistinctWhiskerNodes(r.Model)})
	}
	return errors.Join(
		task.WriteRows(job, ScalesTable, scales),
		task.WriteRows(job, OverlapTable, baseline.OverlapCurve(results, copies)),
		task.WriteRows(job, ContrastsTable, contrasts),
		task.WriteRows(job, ModelsTable, models),
		task.Save(job, PlacedFile, place(giant.Kept, results, compared)),
		job.Write(stored.CommunitiesTable, func(w io.Writer) error { return table.Write(w, compared.Members(giant.Names)) }),
	)
}
