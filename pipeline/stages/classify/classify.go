// Package classify is the classify stage of a leaders experiment.
package classify

import (
	"context"
	"io"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/classify"
	nullstage "github.com/coterie/coterie/pipeline/stages/nullmodel"
	"github.com/coterie/coterie/pipeline/table"
)

// MembersTable holds a row of classify.Member for each membership.
const MembersTable = "members.csv"

// Named is measured communities with the names of their nodes.
type Named struct{ Degrees, Names task.Input }

// Load reads both.
func (n Named) Load(job *task.Job) (m nullstage.Measured, nodeNames []string, err error) {
	if err := task.Load(job, n.Degrees, &m); err != nil {
		return m, nil, err
	}
	nodes, err := stored.Nodes(job, n.Names)
	return m, nodes.Names, err
}

// Classify gives each community its ρ, type, verdict and leaders.
type Classify struct {
	Named
	Null task.Input
}

// Run writes stored.CommunitiesTable, with rows of classify.Row.
func (c Classify) Run(_ context.Context, job *task.Job) error {
	m, nodes, err := c.Load(job)
	if err != nil {
		return err
	}
	null, err := nullstage.ReadNull(job, c.Null)
	if err != nil {
		return err
	}
	rows, err := classify.Table(m.Communities, null, m.Names, nodes)
	if err != nil {
		return err
	}
	return task.WriteRows(job, stored.CommunitiesTable, rows)
}

// Members ranks the members of each community.
type Members struct{ Named }

// Run writes MembersTable.
func (r Members) Run(_ context.Context, job *task.Job) error {
	m, nodes, err := r.Load(job)
	if err != nil {
		return err
	}
	return job.Write(MembersTable, func(w io.Writer) error {
		return table.Write(w, classify.Members(m.Communities, m.Names, nodes))
	})
}
