package cores

import (
	"context"
	"errors"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/dynamics"
)

// WhiskersTable has a WhiskerRow for each whisker of each model and scale.
const WhiskersTable = "whiskers.csv"

// WhiskerRow describes one whisker.
type WhiskerRow struct {
	Model  string `csv:"model"`
	Scale  int    `csv:"scale"`
	Size   int    `csv:"size"`
	Clique bool   `csv:"clique"`
	// MeanDegree counts the members' edges to any node.
	MeanDegree float64 `csv:"mean_degree"`
}

// Whiskers lists the whiskers of a cut.
type Whiskers struct {
	stored.Giant
	// Placed is a PlacedFile.
	Placed task.Input
}

// Run writes WhiskersTable.
func (w Whiskers) Run(_ context.Context, job *task.Job) error {
	var placed Placed
	giant, err := w.Load(job)
	if err = errors.Join(err, task.Load(job, w.Placed, &placed)); err != nil {
		return err
	}
	var rows []WhiskerRow
	for _, model := range dynamics.Models {
		for k, cut := range placed.Cuts[model] {
			for _, members := range cut.Whiskers {
				row := WhiskerRow{Model: model.String(), Scale: k + 1, Size: len(members), Clique: giant.Induced(members).Complete()}
				for _, u := range members {
					row.MeanDegree += float64(giant.Degree(u)) / float64(row.Size)
				}
				rows = append(rows, row)
			}
		}
	}
	return task.WriteRows(job, WhiskersTable, rows)
}
