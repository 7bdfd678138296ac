package variance

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	curvestage "github.com/coterie/coterie/pipeline/stages/nullmodel/curve"
)

// judge tests the claims on Fig. 2.
type judge struct{ Seeds []curves }

func (j judge) Run(_ context.Context, job *task.Job) error {
	runs, err := load(job, j.Seeds)
	if err != nil {
		return err
	}
	return exhibit.SaveClaims(job, claims, runs, nil)
}

// claims read the points of each seed.
var claims = []exhibit.Claim[[][]curvestage.Point]{
	{
		Says:      "The simulated VAR_rand is at most ⟨k⟩.",
		Criterion: "No point of any seed exceeds ⟨k⟩ by over three standard errors.",
		Measure: func(runs [][]curvestage.Point, checks *exhibit.Checks) string {
			all := slices.Concat(runs...)
			excess := func(p curvestage.Point) float64 { return (p.Simulated - p.MeanDegree) / p.StdErr }
			above := 0
			for _, p := range all {
				checks.Add(excess(p) <= 3 || p.Simulated <= p.MeanDegree)
				if p.Simulated > p.MeanDegree {
					above++
				}
			}
			return fmt.Sprintf("%d of %s from %s lie above ⟨k⟩. The highest is at %+.1f standard errors.",
				above, exhibit.Count(len(all), "point"), exhibit.Count(len(runs), "seed"), exhibit.Over(all, excess).High)
		},
	},
	{
		Says:      "It comes closer to ⟨k⟩ as the graph gets sparser and larger.",
		Criterion: "For every seed, the shortfall 1 − VAR_rand/⟨k⟩ rises with ⟨k⟩ at each N, and its mean falls with N.",
		Measure: func(runs [][]curvestage.Point, checks *exhibit.Checks) string {
			var texts []string
			before := slices.Repeat([]float64{math.Inf(1)}, len(runs))
			for _, n := range sizes(runs[0]) {
				means := make([]float64, len(runs))
				for seed, points := range runs {
					degrees, gaps := shortfalls(points, n)
					means[seed] = stat.Mean(gaps, nil)
					checks.Add(stat.Covariance(degrees, gaps, nil) > 0 && means[seed] < before[seed])
				}
				before = means
				texts = append(texts, fmt.Sprintf("%s%% at N = %s", exhibit.Over(means, func(x float64) float64 { return 100 * x }).Text(exhibit.Number), exhibit.Whole(float64(n))))
			}
			return fmt.Sprintf("The mean shortfall is %s. Both trends hold on %d of %d curves.", strings.Join(texts, ", "), checks.Held, checks.Tested)
		},
	},
}

// shortfalls returns ⟨k⟩ and 1 − VAR/⟨k⟩ for the points of one size.
func shortfalls(points []curvestage.Point, nodes int) (degrees, gaps []float64) {
	for _, p := range points {
		if p.Nodes == nodes && p.MeanDegree > 0 {
			degrees, gaps = append(degrees, p.MeanDegree), append(gaps, 1-p.Simulated/p.MeanDegree)
		}
	}
	return degrees, gaps
}
