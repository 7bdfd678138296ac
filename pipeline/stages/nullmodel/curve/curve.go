// Package curve is the null-model stage of a variance experiment.
package curve

import (
	"context"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// CurveTable holds a Point for each mean degree.
const CurveTable = "curve.csv"

// Point is the degree variance of G(N, p) at one mean degree.
type Point struct {
	Nodes      int     `csv:"nodes"`
	MeanDegree float64 `csv:"mean_degree"`
	Simulated  float64 `csv:"var_simulated"`
	StdErr     float64 `csv:"standard_error"`
	Exact      float64 `csv:"var_exact"`
}

// Curve samples random graphs of one size.
type Curve struct {
	Nodes      int
	MeanDegree []float64
	Graphs     int
	Seed       uint64
}

// Run writes CurveTable.
func (c Curve) Run(ctx context.Context, job *task.Job) error {
	var points []Point
	for _, k := range c.MeanDegree {
		p := k / float64(c.Nodes-1)
		sampled, err := nullmodel.Simulate(ctx, c.Nodes, p, c.Graphs, c.Seed, job.Cores)
		if err != nil {
			return err
		}
		points = append(points, Point{c.Nodes, k, sampled.Mean, sampled.StdErr, nullmodel.ExactVariance(c.Nodes, p)})
	}
	return task.WriteRows(job, CurveTable, points)
}
