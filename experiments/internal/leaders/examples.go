package leaders

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/stages/classify/examples"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// examples plans the paper's Fig. 1.
func (p *planner) examples() {
	item := p.item("examples", "", "Communities with and without hubs",
		"Two networks of two 14-node communities, made to fit the degrees in the paper's caption. VAR is the population variance, as the paper defines it. "+
			"In brackets it is divided by N − 1, which gives the numbers that the paper prints. ρ is under the exact null and, in brackets, under ⟨k⟩.")
	measured := p.measuredExamples()
	p.add(item, exampleFigure{item, measured.File(examples.CommunitiesTable), measured.File(examples.LinksTable)})
}

func (p *planner) measuredExamples() *task.Task {
	return &task.Task{Network: p.Name, Stage: task.Classify, Name: "examples", Work: examples.Measure{}}
}

var (
	sparseExample = exampleClaim(0, [2]string{"13.7", "0.0"},
		"In Fig. 1A the degree variance tells a leader community (13.7) from a self-organizing one (0), both with ⟨k⟩ = 4.")
	denseExample = exampleClaim(2, [2]string{"8.8", "7.1"},
		"In Fig. 1B it does not: the self-organizing community has the larger variance, 8.8 against 7.1.")
)

// exampleClaim tests the two examples from a place on. The first is printed with the larger variance.
func exampleClaim(place int, printed [2]string, says string) knownClaim {
	test := func(t knownTables) (r exhibit.Result) {
		a, b := t.examples[place], t.examples[place+1]
		byN := [2]string{fmt.Sprintf("%.1f", a.Variance), fmt.Sprintf("%.1f", b.Variance)}
		byLess := [2]string{fmt.Sprintf("%.1f", a.SampleVariance), fmt.Sprintf("%.1f", b.SampleVariance)}
		r.Case("the order", a.Variance > b.Variance)
		r.Case("the printed values", byN == printed || byLess == printed)
		r.Measured = fmt.Sprintf("The variances are %s against %s if divided by N − 1, and %s against %s if divided by N.", byLess[0], byLess[1], byN[0], byN[1])
		r.AddNote("Our graphs were made to fit the caption, so this shows only that such graphs exist.")
		if byN != printed && byLess == printed {
			r.AddNote("They fit it when the variance divides by N − 1, against the paper's own Eq. 2.")
		}
		if a.RhoMeanDegree < 1 && a.RhoExact > 1 {
			r.AddNote(fmt.Sprintf("ρ calls the dense community self-organizing only with ⟨k⟩ for VAR_rand (%.2f), and not with the exact value (%.2f).", a.RhoMeanDegree, a.RhoExact))
		}
		return r
	}
	return knownClaim{
		Says: says, Criterion: "Graphs of the stated size and mean degree have those variances, to one decimal, and keep their order under Eq. 2.",
		Figure: "examples", Test: test,
	}
}

type exampleFigure struct {
	Item               report.Item
	Communities, Links task.Input
}

func (f exampleFigure) Run(_ context.Context, job *task.Job) error {
	communities, err := task.ReadRows[examples.Community](job, f.Communities)
	if err != nil {
		return err
	}
	links, err := task.ReadRows[examples.Link](job, f.Links)
	if err != nil {
		return err
	}
	var rows []linkRow
	for i, c := range communities {
		name := func(node int) string { return strconv.Itoa(i%2*examples.Size + node) }
		caption := fmt.Sprintf("%s, ⟨k⟩ = %.1f\nVAR = %.1f (%.1f)\nρ = %.2f (%.2f)", c.Name, c.MeanDegree, c.Variance, c.SampleVariance, c.RhoExact, c.RhoMeanDegree)
		for _, link := range lists.Where(links, func(l examples.Link) bool { return l.Community == c.Name }) {
			if link.Target == 0 {
				rows = append(rows, linkRow{Panel: c.Network, Group: caption, Source: name(link.Source), Leader: link.Leader, Degree: math.NaN()})
			} else {
				rows = append(rows, linkRow{Panel: c.Network, Source: name(link.Source), Target: name(link.Target), Degree: math.NaN()})
			}
		}
		if i%2 == 1 { // a bridge between the panel's two communities
			rows = append(rows, linkRow{Panel: c.Network, Source: strconv.Itoa(examples.Size), Target: name(examples.Size), Degree: math.NaN()})
		}
	}
	return plotstage.SaveFigure(job, report.Section{Title: "The two kinds of community"}, f.Item, &plots.Figure{
		Table: table.From(rows), Letters: true,
		Panels: []plots.Panel{{Facet: plots.Facet{Column: "panel"}, Layers: []plots.Layer{
			plots.Network{Source: "source", Target: "target", Group: "group", Highlight: "leader", HighlightLabel: "leader", Text: "text"},
		}}},
	})
}
