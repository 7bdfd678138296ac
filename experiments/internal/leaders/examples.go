package leaders

import (
	"context"
	"fmt"
	"strconv"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

const exampleSize = 14

// example is a community of Fig. 1. The paper gives only their degrees, so the
// graphs are made to fit its caption.
type example struct {
	panel, name string
	// linked says whether nodes u < v are neighbours.
	linked func(u, v int) bool
}

var (
	// twoHubs has the degrees 13, 12, 4, 4, 4, 3 and eight of 2.
	twoHubs = example{"Sparse", "Two hubs", func(u, v int) bool {
		return u == 0 || u == 1 && v < 13 || u == 2 && v == 13 || u >= 2 && u <= 4 && v == u+1
	}}
	regular = example{"Sparse", "4-regular", func(u, v int) bool { return v-u <= 2 || v-u >= 12 }}
	dense   = example{"Dense", "Clique and pendant", func(u, v int) bool { return v < 13 || u == 0 }}
	wheel   = example{"Dense", "Wheel", func(u, v int) bool { return u == 0 || v-u == 1 || v-u == 12 }}
)

func (e example) measure(ctx context.Context) (*graph.Graph, nullmodel.Community, error) {
	var edges []graph.Edge
	for v := range exampleSize {
		for u := range v {
			if e.linked(u, v) {
				edges = append(edges, graph.Edge{U: int32(u), V: int32(v), W: 1})
			}
		}
	}
	g := graph.MustFromEdges(exampleSize, edges)
	measured, err := nullmodel.Measure(ctx, g, g.Components(), false, 1)
	if err != nil {
		return nil, nullmodel.Community{}, err
	}
	return g, measured[0], nil
}

// examples plans the paper's Fig. 1.
func (p *planner) examples() {
	item := p.item("examples", "", "Leader and self-organizing communities",
		"Two networks of two 14-node communities, made to fit the degrees in the paper's caption. VAR is the population variance, as the paper defines it. "+
			"In brackets it is divided by N − 1, which gives the numbers that the paper prints. ρ is under the exact null and, in brackets, under ⟨k⟩.")
	p.add(item, exampleFigure{item})
}

type exampleFigure struct{ Item report.Item }

type exampleRow struct {
	linkRow
	Text string `csv:"text"`
}

func (f exampleFigure) Run(ctx context.Context, job *task.Job) error {
	var rows []exampleRow
	for i, e := range []example{twoHubs, regular, dense, wheel} {
		g, c, err := e.measure(ctx)
		if err != nil {
			return err
		}
		names := make([]string, exampleSize)
		for u := range names {
			names[u] = strconv.Itoa(i%2*exampleSize + u + 1)
		}
		exact, _ := classify.Rho(c.Shape, nullmodel.Exact)
		byDegree, _ := classify.Rho(c.Shape, nullmodel.MeanDegree)
		caption := fmt.Sprintf("%s, ⟨k⟩ = %.1f\nVAR = %.1f (%.1f)\nρ = %.2f (%.2f)",
			e.name, c.MeanDegree(), c.Variance(), c.Variance()*exampleSize/(exampleSize-1), exact, byDegree)
		for _, link := range links(e.panel, caption, g, c, names) {
			rows = append(rows, exampleRow{linkRow: link})
		}
		if i%2 == 1 { // a bridge between the panel's two communities
			rows = append(rows, exampleRow{linkRow: linkRow{Panel: e.panel, Source: strconv.Itoa(exampleSize), Target: names[exampleSize-1]}})
		}
	}
	return plotstage.SaveFigure(job, report.Section{Title: "The two kinds of community"}, f.Item, &plots.Figure{
		Table: table.From(rows), Letters: true,
		Panels: []plots.Panel{{Facet: plots.Facet{Column: "panel"}, Layers: []plots.Layer{
			plots.Network{Source: "source", Target: "target", Group: "group", Highlight: "leader", HighlightLabel: "leader", Text: "text"},
		}}},
	})
}
