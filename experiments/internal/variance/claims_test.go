package variance

import (
	"math"
	"testing"

	"github.com/coterie/coterie/experiments/internal/exhibit/claimtest"
	"github.com/coterie/coterie/pipeline/stages/classify/curves"
	"github.com/coterie/coterie/plots/report"
)

func TestBelowMeanDegree(t *testing.T) {
	curve := func(nodes, above int, excess float64) curves.Summary {
		return curves.Summary{Nodes: nodes, Points: 10, Above: above, Excess: excess}
	}
	claimtest.Run(t, belowMeanDegree, []claimtest.Row[tables]{
		{
			Name: "all below", Tables: tables{{curve(10, 0, 0), curve(100, 0, 0)}},
			Want: report.Reproduced, Shows: "20 of 20 points",
		},
		{
			Name: "above, within the noise", Tables: tables{{curve(10, 1, 3)}},
			Want: report.Reproduced, Shows: "3.0 standard errors",
		},
		{
			Name: "one seed is too high", Tables: tables{{curve(10, 0, 0)}, {curve(10, 2, 3.1)}},
			Want: report.Partly, Fails: []string{"N = 10"}, Shows: "18 of 20 points",
		},
		{
			Name: "too high", Tables: tables{{curve(10, 10, 9)}},
			Want: report.NotReproduced, Fails: []string{"N = 10"},
		},
	})
}

func TestCloserWhenSparse(t *testing.T) {
	curve := func(nodes int, shortfall, slope float64) curves.Summary {
		return curves.Summary{Nodes: nodes, Shortfall: shortfall, Slope: slope}
	}
	claimtest.Run(t, closerWhenSparse, []claimtest.Row[tables]{
		{
			Name: "both trends", Tables: tables{{curve(10, 0.4, 0.1), curve(100, 0.13, 0.01)}},
			Want: report.Reproduced, Shows: "N = 100 | 13%",
		},
		{
			Name: "a flat curve", Tables: tables{{curve(10, 0.4, 0), curve(100, 0.13, 0.01)}},
			Want: report.Partly, Fails: []string{"sparser at N = 10"},
		},
		{
			Name: "no closer when larger", Tables: tables{{curve(10, 0.4, 0.1), curve(100, 0.4, 0.01)}},
			Want: report.Partly, Fails: []string{"larger at N = 100"},
		},
		{
			Name: "both reversed", Tables: tables{{curve(10, 0.1, -0.1), curve(100, 0.4, -0.01)}},
			Want: report.NotReproduced, Fails: []string{"sparser at N = 10", "sparser at N = 100", "larger at N = 100"},
		},
		{Name: "a single point", Tables: tables{{curve(10, 0.4, math.NaN())}}, Want: report.NothingToCompare},
	})
}
