// Package nullmodel is the null-model stage of a leaders experiment.
package nullmodel

import (
	"context"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// The outputs that test communities against random graphs of their own size.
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

// Counting says how members' degrees are counted.
type Counting struct {
	// Degree names a nullmodel.Degree.
	Degree       string
	DropIsolated bool
	// Weighted says that support and strength may see the weights.
	Weighted bool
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
	Counting
}

// Run writes DegreesFile, ReachFile and TestsTable.
func (t Test) Run(ctx context.Context, job *task.Job) error {
	g, err := stored.GraphAs(job, t.Edges, t.Weighted)
	if err != nil {
		return err
	}
	given, err := stored.Communities(job, t.Communities)
	if err != nil {
		return err
	}
	degree, err := nullmodel.ParseDegree(t.Degree)
	if err != nil {
		return err
	}
	communities, err := degree.Measure(ctx, g, given.Cover, t.DropIsolated, job.Cores)
	if err != nil {
		return err
	}
	measured := Measured{given.Names, communities}
	if err := task.Save(job, DegreesFile, &measured); err != nil {
		return err
	}
	if err := task.WriteJSON(job, ReachFile, reach(g, communities)); err != nil {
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
	return task.WriteRows(job, TestsTable, rows)
}

type nullRow struct {
	Community string `csv:"community"`
	ModelName string `csv:"null_model"`
	nullmodel.Row
}

// ReadNull reads a NullTable.
func ReadNull(job *task.Job, in task.Input) ([]nullmodel.Row, error) {
	named, err := task.ReadRows[nullRow](job, in)
	if err != nil {
		return nil, err
	}
	rows := make([]nullmodel.Row, len(named))
	for i, row := range named {
		rows[i] = row.Row
		if rows[i].Model, err = nullmodel.Parse(row.ModelName); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// Baseline adds each community's VAR_rand under one null model to its test.
type Baseline struct {
	Tests task.Input
	// Model names a nullmodel.Model.
	Model string
	// Samples and Seed are zero unless the model is a simulation.
	Samples int
	Seed    uint64
}

// Run writes NullTable.
func (b Baseline) Run(ctx context.Context, job *task.Job) error {
	model, err := nullmodel.Parse(b.Model)
	if err != nil {
		return err
	}
	tests, err := task.ReadRows[testRow](job, b.Tests)
	if err != nil {
		return err
	}
	shapes := make([]nullmodel.Shape, len(tests))
	for i, t := range tests {
		shapes[i] = t.Shape
	}
	baselines, err := nullmodel.Baselines(ctx, shapes, model, b.Samples, b.Seed, job.Cores)
	if err != nil {
		return err
	}
	rows := make([]nullRow, len(tests))
	for i, t := range tests {
		rows[i] = nullRow{t.Community, b.Model, nullmodel.Row{Baseline: baselines[i], Significance: t.Significance}}
	}
	return task.WriteRows(job, NullTable, rows)
}
