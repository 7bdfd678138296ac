// Package opinions is the detect stage of a flows experiment: it simulates
// opinions on a network's largest component, and spans a forest over their distances.
package opinions

import (
	"context"
	"io"
	"iter"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/table"
)

// ForestsFile holds a dynamics.Results.
const ForestsFile = "forests.bin"

// Simulate runs both models. It ignores the Jobs of its Options.
type Simulate struct {
	stored.Giant
	dynamics.Options
}

// forestRow is a node in linkage.Forest's line. To cut at some μ, start a new
// community after each row whose value is above it.
type forestRow struct {
	Node string  `csv:"node"`
	Mu   float64 `csv:"mu_to_next"`
}

// Run writes ForestsFile, and each model's forest as a table.
func (s Simulate) Run(ctx context.Context, job *task.Job) error {
	c, err := s.Load(job)
	if err != nil {
		return err
	}
	s.Jobs = job.Cores
	if err := task.Fits("flows", s.Memory(c.N(), c.M()), job.Memory); err != nil {
		return err
	}
	results, err := dynamics.SimulateBoth(ctx, c.Graph, s.Options)
	if err != nil {
		return err
	}
	for _, r := range results {
		err := job.Write("forest-"+r.Model.String()+".csv", func(w io.Writer) error { return table.Write(w, forestRows(r, c.Names)) })
		if err != nil {
			return err
		}
	}
	return task.Save(job, ForestsFile, &results)
}

func forestRows(r *dynamics.Result, names []string) iter.Seq[forestRow] {
	return func(yield func(forestRow) bool) {
		for p, u := range r.Forest.Order {
			if !yield(forestRow{names[u], r.Forest.Joins[p]}) {
				return
			}
		}
	}
}
