package classification

import (
	"context"
	"io"

	"github.com/coterie/coterie/experiments/stage/stored"
	"github.com/coterie/coterie/pipeline"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/table"
)

// MembersTable holds a row of classify.Member for each membership.
const MembersTable = "members.csv"

// Named is measured communities with the names of their nodes.
type Named struct{ Degrees, Names pipeline.Input }

// Load reads both.
func (n Named) Load(job *pipeline.Job) (m Measured, nodeNames []string, err error) {
	if err := job.Load(n.Degrees, &m); err != nil {
		return m, nil, err
	}
	nodes, err := stored.Nodes(job, n.Names)
	return m, nodes.Names, err
}

// Classify gives each community its ρ, type, verdict and leaders.
type Classify struct {
	Named
	Null pipeline.Input
}

// Run writes stored.CommunitiesTable, with rows of classify.Row.
func (c Classify) Run(_ context.Context, job *pipeline.Job) error {
	m, nodes, err := c.Load(job)
	if err != nil {
		return err
	}
	null, err := pipeline.ReadRows[nullmodel.Row](job, c.Null)
	if err != nil {
		return err
	}
	rows, err := classify.Table(m.Communities, null, m.Names, nodes)
	if err != nil {
		return err
	}
	return pipeline.WriteRows(job, stored.CommunitiesTable, rows)
}

// Members ranks the members of each community.
type Members struct{ Named }

// Run writes MembersTable.
func (r Members) Run(_ context.Context, job *pipeline.Job) error {
	m, nodes, err := r.Load(job)
	if err != nil {
		return err
	}
	return job.Write(MembersTable, func(w io.Writer) error {
		return table.Write(w, classify.Members(m.Communities, m.Names, nodes))
	})
}
