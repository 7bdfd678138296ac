// Package opinions is the detect stage of a flows experiment: it simulates
// opinions on a network's largest component, and spans a forest over their distances.
package opinions

import (
	"context"
	"io"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/table"
)

// ForestFile holds a dynamics.Result.
const ForestFile = "forest.bin"

// Simulate runs one model. It ignores the Jobs of its Options.
type Simulate struct {
	stored.Giant
	Model dynamics.Model
	dynamics.Options
}

// forestRow is a node in linkage.Forest's line. To cut at some μ, start a new
// community after each row whose value is above it.
type forestRow struct {
	Node string  `csv:"node"`
	Mu   float64 `csv:"mu_to_next"`
}

// Run writes ForestFile and forest.csv.
func (s Simulate) Run(ctx context.Context, job *task.Job) error {
	c, err := s.Load(job)
	if err != nil {
		return err
	}
	s.Jobs = job.Cores
	if err := task.Fits("flows", s.Memory(c.N(), c.M()), job.Memory); err != nil {
		return err
	}
	result, err := dynamics.Simulate(ctx, c.Graph, s.Model, s.Options)
	if err != nil {
		return err
	}
	if err := task.Save(job, ForestFile, result); err != nil {
		return err
	}
	return job.Write("forest.csv", func(w io.Writer) error {
		return table.Write(w, func(yield func(forestRow) bool) {
			for u, mu := range result.Forest.Line() {
				if !yield(forestRow{c.Names[u], mu}) {
					return
				}
			}
		})
	})
}
