package variance

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/stages/classify/curves"
)

// judge tests the claims on Fig. 2.
type judge struct {
	Figures []exhibit.FigureName
	Seeds   [][]task.Input
}

// tables holds the curves of each seed, by rising number of nodes.
type tables [][]curves.Summary

func loadSummaries(job *task.Job, seeds [][]task.Input) (loaded tables, err error) {
	for _, inputs := range seeds {
		summaries, err := task.ReadTables[curves.Summary](job, inputs)
		if err != nil {
			return nil, err
		}
		run := slices.Concat(summaries...)
		slices.SortStableFunc(run, func(a, b curves.Summary) int { return a.Nodes - b.Nodes })
		loaded = append(loaded, run)
	}
	return loaded, nil
}

func (j judge) Run(_ context.Context, job *task.Job) error {
	seeds, err := loadSummaries(job, j.Seeds)
	if err != nil {
		return err
	}
	return inquiry.Save(job, seeds, nil, j.Figures)
}

var inquiry = exhibit.Inquiry[tables]{
	Question: "Can the mean degree ⟨k⟩ stand in for the degree variance of a random graph?",
	Answer: func(seeds tables) string {
		smallest, largest := seeds[0][0], seeds[0][len(seeds[0])-1]
		return fmt.Sprintf("On average, the simulated variance falls short of ⟨k⟩ by %s%% in graphs of %s, and by %s%% in graphs of %s. "+
			"The greater that shortfall, the more a ρ that is computed from ⟨k⟩ is too low.",
			exhibit.Number(100*largest.Shortfall), exhibit.Count(largest.Nodes, "node"), exhibit.Number(100*smallest.Shortfall), exhibit.Count(smallest.Nodes, "node"))
	},
	Claims: []exhibit.Claim[tables]{belowMeanDegree, closerWhenSparse},
}

// tolerance is how many standard errors a simulated point may lie above a bound.
const tolerance = 3

var belowMeanDegree = exhibit.Claim[tables]{
	Says:      "The expected degree variance of a random graph, VAR_rand, is at most ⟨k⟩.",
	Criterion: "On each curve of each seed, no point exceeds ⟨k⟩ by over three standard errors.",
	Figure:    "variance",
	Test: func(seeds tables) (r exhibit.Result) {
		var points, above int
		highest := 0.0
		for _, curve := range slices.Concat(seeds...) {
			r.Case(curveName(curve), curve.Excess <= tolerance)
			points += curve.Points
			above += curve.Above
			highest = max(highest, curve.Excess)
		}
		r.Measured = "The simulation is at most ⟨k⟩ at " + exhibit.OutOf(points-above, points, "point") + "."
		if above > 0 {
			r.Measured += fmt.Sprintf(" The highest is %.1f standard errors above it.", highest)
		}
		return r
	},
}

var closerWhenSparse = exhibit.Claim[tables]{
	Says: "It comes closer to ⟨k⟩ as the graph gets sparser and larger.",
	Criterion: "For every seed, the shortfall 1 − VAR_rand/⟨k⟩ rises with ⟨k⟩ along each curve, " +
		"and its mean falls from each N to the next.",
	Figure: "variance",
	Test: func(seeds tables) (r exhibit.Result) {
		for _, run := range seeds {
			for i, curve := range run {
				if !math.IsNaN(curve.Slope) {
					r.Case("sparser at "+curveName(curve), curve.Slope > 0)
				}
				if i > 0 && run[i-1].Nodes < curve.Nodes {
					r.Case("larger at "+curveName(curve), curve.Shortfall < run[i-1].Shortfall)
				}
			}
		}
		r.Measured = "The two trends hold in " + r.Score() + "."
		r.Headings("Curve", "Mean shortfall")
		for i, curve := range seeds[0] {
			shortfall := exhibit.Over(seeds, func(run []curves.Summary) float64 { return run[i].Shortfall })
			r.Row(curveName(curve), shortfall.Text(func(x float64) string { return exhibit.Number(100*x) + "%" }))
		}
		return r
	},
}

func curveName(curve curves.Summary) string { return "N = " + exhibit.Whole(float64(curve.Nodes)) }
