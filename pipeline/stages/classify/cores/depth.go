package cores

import (
	"context"
	"errors"
	"slices"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	nullstage "github.com/coterie/coterie/pipeline/stages/nullmodel"
)

// The outputs of Depth, with the types of their rows.
const (
	DepthTable          = "depths.csv"        // baseline.DepthRow
	DepthContrastsTable = "leader-depths.csv" // baseline.DepthContrast
)

// Depth sets the leaders of some communities beside their other members. A node
// that leads any community is a leader.
type Depth struct {
	stored.Giant
	// Placed is a PlacedFile, and Degrees a nullstage.DegreesFile.
	Placed, Degrees task.Input
}

// Run writes both tables.
func (d Depth) Run(_ context.Context, job *task.Job) error {
	var placed Placed
	var measured nullstage.Measured
	giant, err := d.Load(job)
	err = errors.Join(err, task.Load(job, d.Placed, &placed), task.Load(job, d.Degrees, &measured))
	if err != nil {
		return err
	}
	roles := make([]baseline.Role, giant.N())
	assign := func(nodes []int32, role baseline.Role) {
		for _, whole := range nodes {
			u, kept := slices.BinarySearch(giant.Kept, whole)
			if kept && roles[u] != baseline.Leader {
				roles[u] = role
			}
		}
	}
	for _, c := range measured.Communities {
		assign(c.Members, baseline.Member)
		assign(classify.Leaders(c), baseline.Leader)
	}
	var rows []baseline.DepthRow
	var contrasts []baseline.DepthContrast
	for _, model := range dynamics.Models {
		classes, contrast, err := baseline.LeaderDepths(giant.Graph, model, placed.Depths[model], roles, placed.Rows)
		if err != nil {
			return err
		}
		rows = append(rows, classes...)
		contrasts = append(contrasts, contrast)
	}
	return errors.Join(task.WriteRows(job, DepthTable, rows), task.WriteRows(job, DepthContrastsTable, contrasts))
}
