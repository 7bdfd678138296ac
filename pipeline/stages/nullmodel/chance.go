// Package nullmodel is the null-model stage of a leaders experiment.
package nullmodel

import (
	"context"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// The outputs of the null-model stage.
const (
	DegreesFile = "degrees.bin"
	TestsTable  = "tests.csv"
	NullTable   = "null.csv"
)

// Measured is the content of DegreesFile: communities with their members' degrees.
type Measured struct {
	Names       []string
	Communities []nullmodel.Community
}

type testRow struct {
	Community string `csv:"community"`
	nullmodel.Shape
	nullmodel.Significance
}

// Test measures each community and tests it against G(N, m), which serves every
// null model.
type Test struct {
	Edges, Communities task.Input
	DropIsolated       bool
}

// Run writes DegreesFile and TestsTable.
func (t Test) Run(ctx context.Context, job *task.Job) error {
	g, err := stored.Graph(job, t.Edges)
	if err != nil {
		return err
	}
	given, err := stored.Communities(job, t.Communities)
	if err != nil {
		return err
	}
	communities, err := nullmodel.Measure(ctx, g, given.Cover, t.DropIsolated, job.Cores)
	if err != nil {
		return err
	}
	tests, err := nullmodel.Test(ctx, nullmodel.Shapes(communities), job.Cores)
	if err != nil {
		return err
	}
	rows := make([]testRow, len(tests))
	for i, test := range tests {
		rows[i] = testRow{given.Names[i], communities[i].Shape, test}
	}
	if err := task.Save(job, DegreesFile, &Measured{given.Names, communities}); err != nil {
		return err
	}
	return task.WriteRows(job, TestsTable, rows)
}

// NullRow is a row of NullTable.
type NullRow struct {
	Community string `csv:"community"`
	nullmodel.Row
}

// Baseline adds each community's VAR_rand under one null model to its test.
type Baseline struct {
	Tests task.Input
	Model nullmodel.Model
	// Samples and Seed are zero unless the model is a simulation.
	Samples int
	Seed    uint64
}

// Run writes NullTable.
func (b Baseline) Run(ctx context.Context, job *task.Job) error {
	tests, err := task.ReadRows[testRow](job, b.Tests)
	if err != nil {
		return err
	}
	shapes := make([]nullmodel.Shape, len(tests))
	for i, t := range tests {
		shapes[i] = t.Shape
	}
	baselines, err := nullmodel.Baselines(ctx, shapes, b.Model, b.Samples, b.Seed, job.Cores)
	if err != nil {
		return err
	}
	rows := make([]NullRow, len(tests))
	for i, t := range tests {
		rows[i] = NullRow{t.Community, nullmodel.Row{Baseline: baselines[i], Significance: t.Significance}}
	}
	return task.WriteRows(job, NullTable, rows)
}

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
	if g, err = nullmodel.Rewire(ctx, g, r.Seed); err != nil {
		return err
	}
	return stored.SaveGraph(job, g, nodes.Names)
}
