package leaders

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
	nullstage "github.com/coterie/coterie/pipeline/stages/nullmodel"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

const (
	// maxDrawnSize is the size of the largest community in which single nodes can be made out.
	maxDrawnSize     = 120
	maxDrawnNetworks = 12
	// maxNamedLeaders is the most that a drawing names. A large community can have hundreds.
	maxNamedLeaders = 20
)

// drawable is what it takes to draw the communities of one grouping.
type drawable struct {
	Title, Network               string
	Edges, Nodes, Degrees, Table task.Input
}

func (p *planner) drawable(g grouping) drawable {
	return drawable{
		Title: g.title(), Network: g.Network.Label, Edges: g.Network.Edges().IfPresent(), Nodes: g.Network.Nodes().IfPresent(),
		Degrees: g.Named().Degrees.IfPresent(), Table: p.nulls[0].table(g.Tested, p.Seeds[0]),
	}
}

// rows reads the communities' table. It has no rows if any of the data is missing.
func (d drawable) rows(job *task.Job) ([]classify.Row, error) {
	if !job.Has(d.Table) || !job.Has(d.Nodes) {
		return nil, nil
	}
	return task.ReadRows[classify.Row](job, d.Table)
}

// scene is a drawable, loaded.
type scene struct {
	nullstage.Measured
	graph *graph.Graph
	// ids are the nodes' names, and labels what figures call them.
	ids, labels []string
}

func (d drawable) load(job *task.Job) (s scene, err error) {
	s.graph, err = stored.Graph(job, d.Edges)
	if err != nil {
		return s, err
	}
	nodes, err := stored.Nodes(job, d.Nodes)
	if err != nil {
		return s, err
	}
	s.ids = nodes.Names
	s.labels = nodes.DisplayNames()
	err = task.Load(job, d.Degrees, &s.Measured)
	return s, err
}

// pictured returns the grouping by which an item pictures a network: that of
// the first method that the item shows, or else the first known one.
func (p *planner) pictured(n *network.Network, item report.Item) (grouping, bool) {
	own := lists.Where(p.groupings, func(g grouping) bool { return g.Network == n && (g.known || !item.Methods.Hides(g.Label)) })
	if own == nil || item.Networks.Hides(n.Label) {
		return grouping{}, false
	}
	return own[max(slices.IndexFunc(own, isDetected), 0)], true
}

// drawings plans a picture of each network's two extremes.
func (p *planner) drawings() {
	caption := "For each network, the communities of highest and lowest prominence, among those of the sizes that each panel states. " +
		"Unsupported communities are left out, and so are too-small ones if two others remain. Leaders are named, or marked in order of falling degree with a key below" +
		fmt.Sprintf("; where there are more than %d, only the first %[1]d are. In a directed network, arrows show the arcs.", maxNamedLeaders)
	work := extremes{MinSize: p.Leaders.MinSize, Item: p.item("extremes", "", "The communities of highest and lowest prominence", caption)}
	for _, n := range p.networks {
		g, ok := p.pictured(n, work.Item)
		if ok && len(work.Sets) == maxDrawnNetworks {
			work.Item.Caption += fmt.Sprintf(" Only the first %d networks are drawn; the config's figures key can choose others.", maxDrawnNetworks)
			break
		}
		if ok {
			work.Sets = append(work.Sets, p.drawable(g))
		}
	}
	work.Item.Caption += fmt.Sprintf(" ρ is under the %s null.", p.nulls[0].label())
	p.add(work.Item, work)
}

type extremes struct {
	Item    report.Item
	Sets    []drawable
	MinSize int
}

func (e extremes) Run(_ context.Context, job *task.Job) error {
	return drawChosen(job, e.Item, e.Sets, func(rows []classify.Row) []choice { return chooseExtremes(rows, e.MinSize) })
}

// choice is a community to draw, with what its panel says of it.
type choice struct {
	classify.Row
	subtitle string
}

// chooseExtremes returns the communities of highest and lowest prominence,
// which unlike ρ compares across sizes. It keeps to those large enough to test,
// of minSize or more, and small enough to draw whole, wherever that leaves two.
func chooseExtremes(rows []classify.Row, minSize int) []choice {
	fit := lists.Where(rows, func(r classify.Row) bool { return !math.IsNaN(r.Prominence) && r.Verdict != classify.Unsupported })
	for _, prefer := range []func(classify.Row) bool{
		func(r classify.Row) bool { return r.Verdict != classify.TooSmall },
		func(r classify.Row) bool { return r.Size >= minSize },
		func(r classify.Row) bool { return r.Size <= maxDrawnSize },
	} {
		if preferred := lists.Where(fit, prefer); len(preferred) > 1 {
			fit = preferred
		}
	}
	if len(fit) == 0 {
		return nil
	}
	describe := func(r classify.Row, rank string) choice {
		verdict := string(r.Verdict)
		if r.LeaderCount > 0 {
			verdict = exhibit.Count(r.LeaderCount, "leader")
		}
		return choice{r, fmt.Sprintf("N = %s, ρ = %s, %s\nprominence %.1f,\n%s", exhibit.Number(float64(r.Size)), exhibit.Number(r.Rho), verdict, r.Prominence, rank)}
	}
	if len(fit) == 1 {
		return []choice{describe(fit[0], "the only one to rank")}
	}
	sizes := bySize(fit, 0)
	among := fmt.Sprintf("of %d with N = %d–%d", len(fit), sizes[0].Size, sizes[len(sizes)-1].Size)
	slices.SortStableFunc(fit, func(a, b classify.Row) int { return cmp.Compare(b.Prominence, a.Prominence) })
	return []choice{describe(fit[0], "highest "+among), describe(fit[len(fit)-1], "lowest "+among)}
}

// disputed plans the paper's Fig. S1.
func (p *planner) disputed() {
	work := disputed{Item: p.item("disputed", "", "Where the two rules disagree",
		"The School7 communities that have ρ > 1, but are self-organizing by the older rule because their degree variance is below 1. The School labels are model-labelled.")}
	for _, g := range lists.Where(p.groupings, func(g grouping) bool { return g.known && g.Network.Name == "school7" }) {
		work.Sets = append(work.Sets, p.drawable(g))
	}
	p.add(work.Item, work)
}

type disputed struct {
	Item report.Item
	Sets []drawable
}

func (d disputed) Run(_ context.Context, job *task.Job) error {
	return drawChosen(job, d.Item, d.Sets, func(rows []classify.Row) (chosen []choice) {
		for _, r := range lists.Where(rows, func(r classify.Row) bool { return r.Type != r.OlderType }) {
			chosen = append(chosen, choice{r, fmt.Sprintf("N = %d, VAR = %s, ρ = %s", r.Size, exhibit.Number(r.VarReal), exhibit.Number(r.Rho))})
		}
		return chosen
	})
}

// linkRow is an edge of a drawing or, without a target, a node.
type linkRow struct {
	Panel  string `csv:"panel"`
	Group  string `csv:"group"`
	Source string `csv:"source"`
	Target string `csv:"target"`
	Leader bool   `csv:"leader"`
	// Text is what a leader is called, and Degree a node's degree, or strength, within its whole community.
	Text    string  `csv:"text"`
	Degree  float64 `csv:"degree"`
	Network string  `csv:"network"`
}

// links returns the rows that draw one community. They are arcs if its degrees count direction.
func (s scene) links(c nullmodel.Community) (rows []linkRow) {
	leaders := classify.Leaders(c)
	named := leaders[:min(len(leaders), maxNamedLeaders)]
	members := nearTheLeaders(s.graph, c, named)
	for _, u := range members {
		i, _ := slices.BinarySearch(c.Members, u)
		row := linkRow{Source: s.ids[u], Leader: slices.Contains(leaders, u), Degree: c.Standing(int32(i))}
		if slices.Contains(named, u) {
			row.Text = s.labels[u]
		}
		rows = append(rows, row)
	}
	drawn := s.graph.Induced(members)
	edges := drawn.Edges()
	if countsArcs(c) {
		edges = drawn.Arcs()
	}
	for e := range edges {
		rows = append(rows, linkRow{Source: s.ids[members[e.U]], Target: s.ids[members[e.V]], Degree: math.NaN()})
	}
	return rows
}

func countsArcs(c nullmodel.Community) bool {
	return c.Degree == nullmodel.InDegree || c.Degree == nullmodel.OutDegree
}

// nearTheLeaders returns the members of a community that is small enough to draw.
// Of a larger one it returns the leaders, or else the member of highest degree,
// with those that a breadth-first search from them meets first.
func nearTheLeaders(g *graph.Graph, c nullmodel.Community, leaders []int32) []int32 {
	if c.Size <= maxDrawnSize {
		return c.Members
	}
	met := slices.Clone(leaders)
	if len(met) == 0 {
		met = append(met, c.Members[slices.Index(c.Degrees, slices.Max(c.Degrees))])
	}
	for i := 0; i < len(met) && len(met) < maxDrawnSize; i++ {
		for _, v := range g.Neighbors(met[i]) {
			_, member := slices.BinarySearch(c.Members, v)
			if member && len(met) < maxDrawnSize && !slices.Contains(met, v) {
				met = append(met, v)
			}
		}
	}
	slices.Sort(met)
	return met
}

// drawChosen gives a panel to each community that choose picks from a set.
func drawChosen(job *task.Job, item report.Item, sets []drawable, choose func([]classify.Row) []choice) error {
	figure := new(plots.Figure)
	var drawn []linkRow
	for _, set := range sets {
		rows, err := set.rows(job)
		if err != nil {
			return err
		}
		chosen := choose(rows)
		if len(chosen) == 0 {
			continue
		}
		s, err := set.load(job)
		if err != nil {
			return err
		}
		for _, r := range chosen {
			title := set.Title + ": " + r.Community
			if r.Size > maxDrawnSize {
				figure.Note = fmt.Sprintf("Of a community above %d members, only so many are drawn: those nearest its greatest hubs.", maxDrawnSize)
			}
			c := s.Communities[slices.Index(s.Names, r.Community)]
			for _, link := range s.links(c) {
				link.Panel = title
				link.Network = set.Network
				drawn = append(drawn, link)
			}
			figure.Panels = append(figure.Panels, plots.Panel{
				Title: title, Subtitle: r.subtitle, Where: plots.Where("panel", title),
				Layers: []plots.Layer{plots.Network{
					Source: "source", Target: "target", Highlight: "leader", HighlightLabel: "leader", Text: "text", Rank: "degree",
					Directed: countsArcs(c),
				}},
			})
		}
	}
	if drawn == nil {
		return nil
	}
	figure.Table = table.From(drawn)
	figure.Columns = 4
	if len(figure.Panels) == 2 {
		figure.Width = plots.ColumnAndHalf
	}
	section := report.Section{Title: "Drawings", Network: onlyNetwork(sets, func(d drawable) string { return d.Network })}
	return plotstage.SaveFigure(job, section, item, figure)
}
