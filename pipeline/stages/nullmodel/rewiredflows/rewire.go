// Package rewiredflows is the null-model stage of a flows experiment: it repeats a
// simulation on rewired copies of the network's largest component.
package rewiredflows

import (
	"context"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// CopiesFile holds a []baseline.Copy.
const CopiesFile = "copies.bin"

// Rewire simulates the copies. It ignores the Jobs of its Options.
type Rewire struct {
	stored.Giant
	// Simulated holds the dynamics.Results that the Options gave on the network.
	Simulated task.Input
	dynamics.Options
	Copies nullmodel.Copies
}

// Run writes CopiesFile.
func (r Rewire) Run(ctx context.Context, job *task.Job) error {
	var results dynamics.Results
	if err := task.Load(job, r.Simulated, &results); err != nil {
		return err
	}
	c, err := r.Load(job)
	if err != nil {
		return err
	}
	r.Jobs = job.Cores
	copies, err := baseline.Rewire(ctx, c.Graph, results, r.Options, r.Copies)
	if err != nil {
		return err
	}
	return task.Save(job, CopiesFile, &copies)
}
