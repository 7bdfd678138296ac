package classify

import (
	"context"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
	nullstage "github.com/coterie/coterie/pipeline/stages/nullmodel"
)

// Copies classifies the communities of rewired copies, each copy as a network of its own.
type Copies struct {
	// Null has the rows of one copy after another.
	Copies, Null, Names task.Input
}

// Run writes stored.CommunitiesTable, with rows of classify.CopyRow.
func (c Copies) Run(_ context.Context, job *task.Job) error {
	var pool nullmodel.Pool
	if err := task.Load(job, c.Copies, &pool); err != nil {
		return err
	}
	null, err := nullstage.ReadNull(job, c.Null)
	if err != nil {
		return err
	}
	nodes, err := stored.Nodes(job, c.Names)
	if err != nil {
		return err
	}
	var all []classify.CopyRow
	for i, communities := range pool.Copies {
		count := len(communities)
		rows, err := classify.Table(communities, null[:count], make(graph.Cover, count).Numbered().Names, nodes.Names)
		if err != nil {
			return err
		}
		null = null[count:]
		for _, row := range rows {
			all = append(all, classify.CopyRow{Copy: i + 1, Row: row})
		}
	}
	return task.WriteRows(job, stored.CommunitiesTable, all)
}
