// Package curves is the classify stage of a variance experiment: it sets each
// simulated curve against ⟨k⟩ and against the exact form.
package curves

import (
	"context"
	"math"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/stages/nullmodel/curve"
)

// SummaryTable holds one Summary.
const SummaryTable = "summary.csv"

// Summary describes the points of one size of graph.
type Summary struct {
	Nodes  int `csv:"nodes"`
	Points int `csv:"points"`
	// Above counts the points that exceed ⟨k⟩, and Excess is the most standard
	// errors by which one does.
	Above  int     `csv:"above"`
	Excess float64 `csv:"excess"`
	// Deviation is the most standard errors by which a point misses the exact form.
	Deviation float64 `csv:"deviation"`
	// Shortfall and Slope are as nullmodel.Shortfall returns them.
	Shortfall float64 `csv:"shortfall"`
	Slope     float64 `csv:"slope"`
}

// Summarise reads a table of curve.Point.
type Summarise struct{ Curve task.Input }

// Run writes SummaryTable.
func (s Summarise) Run(_ context.Context, job *task.Job) error {
	points, err := task.ReadRows[curve.Point](job, s.Curve)
	if err != nil {
		return err
	}
	summary := Summary{Nodes: points[0].Nodes, Points: len(points)}
	var degrees, variances []float64
	for _, p := range points {
		degrees = append(degrees, p.MeanDegree)
		variances = append(variances, p.Simulated)
		if p.Simulated > p.MeanDegree {
			summary.Above++
			summary.Excess = max(summary.Excess, (p.Simulated-p.MeanDegree)/p.StdErr)
		}
		if p.StdErr > 0 {
			summary.Deviation = max(summary.Deviation, math.Abs(p.Simulated-p.Exact)/p.StdErr)
		}
	}
	summary.Shortfall, summary.Slope = nullmodel.Shortfall(degrees, variances)
	return task.WriteRows(job, SummaryTable, []Summary{summary})
}
