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
				rows = append(rows, WhiskerRow{model.String(), k + 1, len(members), giant.Induced(members).Complete()})
			}
		}
	}
	return task.WriteRows(job, WhiskersTable, rows)
}
