package nullmodel

import (
	"context"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// Rewire makes a random graph with the degrees of a given one.
type Rewire struct {
	Edges, Names task.Input
	Seed         uint64
}

// Run writes the new graph as the parse stage would.
func (r Rewire) Run(ctx context.Context, job *task.Job) error {
	g, err := stored.Graph(job, r.Edges)
	if err != nil {
		return err
	}
	nodes, err := stored.Nodes(job, r.Names)
	if err != nil {
		return err
	}
	copied, err := nullmodel.RewireOn(ctx, g, r.Seed, job.Cores)
	if err != nil {
		return err
	}
	return stored.SaveGraph(job, copied, nodes.Names)
}
