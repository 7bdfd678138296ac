package leaders

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
	classifystage "github.com/coterie/coterie/pipeline/stages/classify"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

const (
	// maxDrawnSize is the size of the largest community in which single nodes can be made out.
	maxDrawnSize     = 120
	maxDrawnNetworks = 12
)

// drawable is what it takes to draw any community of one grouping.
type drawable struct {
	Title        string
	Edges, Table task.Input
	classifystage.Named
}

func (p *planner) drawable(g grouping) drawable {
	named := g.Named()
	return drawable{
		Title: g.title(), Edges: g.Network.Edges().IfPresent(), Table: g.Classify(p.nulls[0].model, p.nulls[0].samples, p.Seeds[0]).IfPresent(),
		Named: classifystage.Named{Degrees: named.Degrees.IfPresent(), Names: named.Names.IfPresent()},
	}
}

// drawings plans a picture of each network's two extremes, among the communities
// of its first method, or else its known ones.
func (p *planner) drawings() {
	work := extremes{MinSize: p.Leaders.MinSize, Item: p.item("extremes", "", "The most and the least leader-like communities", fmt.Sprintf(
		"The communities of highest and lowest ρ (%s null), among those of at most %d members if there are two. Leaders are named.", p.nulls[0].label(), maxDrawnSize))}
	for _, n := range p.networks[:min(len(p.networks), maxDrawnNetworks)] {
		own := p.only(func(g grouping) bool { return g.Network == n })
		work.Sets = append(work.Sets, p.drawable(own[max(slices.IndexFunc(own, isDetected), 0)]))
	}
	p.add(work.Item, work)
}

type extremes struct {
	Item    report.Item
	Sets    []drawable
	MinSize int
}

func (e extremes) Run(_ context.Context, job *task.Job) error {
	return drawChosen(job, e.Item, e.Sets, func(rows []classify.Row) []classify.Row {
		fit := where(rows, func(r classify.Row) bool { return r.Type != classify.Undefined })
		for _, prefer := range []func(classify.Row) bool{
			func(r classify.Row) bool { return r.Size >= e.MinSize }, func(r classify.Row) bool { return r.Size <= maxDrawnSize },
		} {
			if preferred := where(fit, prefer); len(preferred) > 1 {
				fit = preferred
			}
		}
		slices.SortStableFunc(fit, func(a, b classify.Row) int { return cmp.Compare(b.Rho, a.Rho) })
		if len(fit) > 2 {
			return []classify.Row{fit[0], fit[len(fit)-1]}
		}
		return fit
	})
}

// disputed plans the paper's Fig. S1.
func (p *planner) disputed() {
	work := disputed{Item: p.item("disputed", "", "Where the two rules disagree",
		"The School7 communities that are leaders by ρ, but self-organizing by the older rule because their degree variance is below 1. The School labels are model-labelled.")}
	for _, g := range p.only(func(g grouping) bool { return g.known && g.Network.Name == "school7" }) {
		work.Sets = append(work.Sets, p.drawable(g))
	}
	p.add(work.Item, work)
}

type disputed struct {
	Item report.Item
	Sets []drawable
}

func (d disputed) Run(_ context.Context, job *task.Job) error {
	return drawChosen(job, d.Item, d.Sets, func(rows []classify.Row) []classify.Row {
		return where(rows, func(r classify.Row) bool { return r.Type != r.OlderType })
	})
}

// linkRow is an edge of a drawing or, without a target, a node.
type linkRow struct {
	Panel  string `csv:"panel"`
	Group  string `csv:"group"`
	Source string `csv:"source"`
	Target string `csv:"target"`
	Leader bool   `csv:"leader"`
}

// links returns the rows that draw one community of g.
func links(panel, group string, g *graph.Graph, c nullmodel.Community, names []string) (rows []linkRow) {
	leaders, members := classify.Leaders(c), nearTheHub(g, c)
	for _, u := range members {
		rows = append(rows, linkRow{Panel: panel, Group: group, Source: names[u], Leader: slices.Contains(leaders, u)})
	}
	for e := range g.Induced(members).Edges() {
		rows = append(rows, linkRow{Panel: panel, Source: names[members[e.U]], Target: names[members[e.V]]})
	}
	return rows
}

// nearTheHub returns the members of a community that is small enough to draw, and
// otherwise those that a breadth-first search from its greatest hub meets first.
func nearTheHub(g *graph.Graph, c nullmodel.Community) []int32 {
	if c.Size <= maxDrawnSize {
		return c.Members
	}
	met := []int32{c.Members[slices.Index(c.Degrees, slices.Max(c.Degrees))]}
	for i := 0; i < len(met); i++ {
		for _, v := range g.Neighbors(met[i]) {
			if _, member := slices.BinarySearch(c.Members, v); member && len(met) < maxDrawnSize && !slices.Contains(met, v) {
				met = append(met, v)
			}
		}
	}
	slices.Sort(met)
	return met
}

// drawChosen gives a panel to each community that choose picks from a set.
func drawChosen(job *task.Job, item report.Item, sets []drawable, choose func([]classify.Row) []classify.Row) error {
	figure := new(plots.Figure)
	var drawn []linkRow
	for _, set := range sets {
		if !job.Has(set.Table) {
			continue
		}
		rows, err := task.ReadRows[classify.Row](job, set.Table)
		if err != nil {
			return err
		}
		chosen := choose(rows)
		if len(chosen) == 0 {
			continue
		}
		g, err := stored.Graph(job, set.Edges)
		if err != nil {
			return err
		}
		measured, names, err := set.Load(job)
		if err != nil {
			return err
		}
		for _, r := range chosen {
			title := set.Title + ": " + r.Community
			if r.Size > maxDrawnSize {
				figure.Note = fmt.Sprintf("Of a community above %d members, only those nearest its greatest hub are drawn.", maxDrawnSize)
			}
			drawn = append(drawn, links(title, "", g, measured.Communities[slices.Index(measured.Names, r.Community)], names)...)
			figure.Panels = append(figure.Panels, plots.Panel{
				Title: title, Where: plots.Where("panel", title),
				Subtitle: fmt.Sprintf("N = %d, VAR = %s, ρ = %s", r.Size, exhibit.Number(r.VarReal), exhibit.Number(r.Rho)),
				Layers:   []plots.Layer{plots.Network{Source: "source", Target: "target", Highlight: "leader", HighlightLabel: "leader"}},
			})
		}
	}
	if drawn == nil {
		return nil
	}
	figure.Table, figure.Columns = table.From(drawn), min(len(figure.Panels), 4)
	if len(figure.Panels) == 2 {
		figure.Width = plots.ColumnAndHalf
	}
	return plotstage.SaveFigure(job, report.Section{Title: "Drawings"}, item, figure)
}
