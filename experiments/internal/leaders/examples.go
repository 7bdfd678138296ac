package leaders

import (
	"context"
	"fmt"
	"math"
	"strconv"

	"github.com/coterie/coterie/internal/engine/task"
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
			"In brackets it is divided by N − 1, which gives the numbers that the paper prints. ρ is under the exact null and, in brackets, under ⟨k⟩. "+
			"The paper calls the dense community of B self-organizing, and computes no ρ for it; ρ agrees only under ⟨k⟩.")
	measured := &task.Task{Network: p.Name, Stage: task.Classify, Name: "examples", Work: examples.Measure{}}
	p.add(item, exampleFigure{item, measured.File(examples.CommunitiesTable), measured.File(examples.LinksTable)})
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
		for _, link := range where(links, func(l examples.Link) bool { return l.Community == c.Name }) {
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
