// Package variance is the experiment behind Fig. 2 of the Leaders paper: how the
// degree variance of a random graph depends on its size and mean degree.
package variance

import (
	"context"
	"fmt"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/stages/classify/curves"
	curvestage "github.com/coterie/coterie/pipeline/stages/nullmodel/curve"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// timePerEdge is about what it takes to sample one edge.
const timePerEdge = 5 * time.Nanosecond

// Plan adds the figure, and the paper's claims if the config reproduces it.
func Plan(c *config.Config, _ []*network.Network, set *exhibit.Set) {
	set.Citations = append(set.Citations, exhibit.LeadersPaper)
	var drawn []task.Input
	summaries := make([][]task.Input, len(c.Seeds))
	for i, seed := range c.Seeds {
		for _, curve := range c.Variance.Curves {
			work := curvestage.Curve{Nodes: curve.Nodes, MeanDegree: curve.MeanDegree, Graphs: c.Variance.Graphs, Seed: uint64(seed)}
			edges := floats.Sum(work.MeanDegree) * float64(work.Nodes) / 2 * float64(work.Graphs)
			t := &task.Task{
				Network: "random-graphs", Stage: task.NullModel, Name: fmt.Sprintf("nodes-%d-seed-%d", curve.Nodes, seed), Work: work,
				Estimate: func(int64) task.Cost {
					return task.Cost{Memory: 64*int64(work.Nodes) + 16<<20, Time: time.Duration(edges) * timePerEdge}
				},
			}
			points := t.File(curvestage.CurveTable)
			if i == 0 {
				drawn = append(drawn, points)
			}
			summary := &task.Task{Network: t.Network, Stage: task.Classify, Name: t.Name, Work: curves.Summarise{Curve: points}}
			summaries[i] = append(summaries[i], summary.File(curves.SummaryTable))
		}
	}
	item := exhibit.Item(c, "variance", "", "Degree variance of random graphs", fmt.Sprintf(
		"Each point is the mean population variance of the degrees in %s of N nodes, with each edge present with probability p = ⟨k⟩/(N − 1). "+
			"The exact expectation is p(1 − p)(N − 1)(N − 2)/N.", exhibit.Count(c.Variance.Graphs, "sampled graph")))
	set.Add(c, item, figure{item, drawn, summaries})
	if c.Reproduces == config.LeadersVariance {
		set.AddClaims(c, judge{exhibit.FigureNames(c, "", "variance"), summaries})
	}
}

type figure struct {
	Item report.Item
	// Curves are those of the first seed, and Summaries those of each.
	Curves    []task.Input
	Summaries [][]task.Input
}

func (f figure) Run(_ context.Context, job *task.Job) error {
	drawn, err := task.ReadTables[curvestage.Point](job, f.Curves)
	if err != nil {
		return err
	}
	seeds, err := loadSummaries(job, f.Summaries)
	if err != nil {
		return err
	}
	points := slices.Concat(drawn...)
	var panels []plots.Panel
	sizes := lists.Keys(points, func(p curvestage.Point) int { return p.Nodes })
	slices.Sort(sizes)
	for _, n := range sizes {
		panels = append(panels, plots.Panel{
			Title: "N = " + exhibit.Whole(float64(n)), Where: plots.Where("nodes", fmt.Sprint(n)),
			X: plots.Axis{Label: "Mean degree ⟨k⟩", Include: []float64{0}}, Y: plots.Axis{Label: "VAR" + plots.Sub("rand"), Include: []float64{0}},
			Layers: []plots.Layer{
				plots.Lines{X: "mean_degree", Y: "mean_degree", Label: "VAR = ⟨k⟩", Style: plots.Style{Colour: "mean-degree", Dash: plots.Dashed}},
				plots.Lines{X: "mean_degree", Y: "var_exact", Label: "exact"},
				plots.Points{X: "mean_degree", Y: "var_simulated", Label: "simulation", Style: plots.Style{Colour: "black", Hollow: true, Size: 2.4}},
			},
		})
	}
	ratio := exhibit.Over(points, func(p curvestage.Point) float64 { return p.Simulated / p.MeanDegree })
	deviation := exhibit.Over(slices.Concat(seeds...), func(s curves.Summary) float64 { return s.Deviation })
	section := report.Section{Title: "Random graphs", Findings: []string{
		fmt.Sprintf("The simulated degree variance is %s of ⟨k⟩.", ratio.Range(exhibit.Percent)),
		fmt.Sprintf("Over %s, it lies within %s standard errors of the exact form.",
			exhibit.Count(len(points)*len(seeds), "point"), exhibit.Number(deviation.High)),
	}}
	return plotstage.SaveFigure(job, section, f.Item, &plots.Figure{Table: table.From(points), Panels: panels, Letters: len(panels) > 1})
}
