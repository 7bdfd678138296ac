package leaders

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

const (
	maxRankPanels = 6
	// Beyond the place 1/rankStep, members this share apart in rank stand for those between them.
	rankStep = 0.01
	// namedInPanel is the most leaders that a panel names.
	namedInPanel = 4
	// headroom leaves space for a name above the highest point.
	headroom = 1.12
)

// ranks plans, for each network, the figure that shows why a community has leaders or has none.
func (p *planner) ranks() {
	for _, n := range p.networks[:min(len(p.networks), maxMaps)] {
		item := p.item("leader-degrees", n.Name, "Who stands clear in "+n.Label, "")
		if g, ok := p.pictured(n, item); ok {
			item.Caption = fmt.Sprintf("The members of up to %d communities from %s, the best linked first. The line is the fitted spread, "+
				"and a leader stands clear above its highest point. The largest hub-led communities come first, and then the largest of the others.",
				maxRankPanels, quoted(g.Label))
			p.add(item, rankChart{item, p.drawable(g), p.Leaders.MinSize})
		}
	}
}

type rankChart struct {
	Item    report.Item
	Set     drawable
	MinSize int
}

type rankRow struct {
	Community string  `csv:"community"`
	Place     int     `csv:"place"`
	Node      string  `csv:"node"`
	Inside    float64 `csv:"inside"`
	Expected  float64 `csv:"expected"`
	Role      string  `csv:"role"`
	Text      string  `csv:"text"`
}

// chooseRanked returns the places of the communities to draw: those whose degrees could show a leader.
func chooseRanked(communities []classify.Row, minSize int) []int {
	chosen := lists.Where(largestFirst(communities), func(i int) bool {
		c := communities[i]
		return c.Size >= minSize && !math.IsNaN(c.Prominence) && c.Verdict != classify.Unsupported && c.Verdict != classify.Complete
	})
	slices.SortStableFunc(chosen, func(i, j int) int {
		return cmp.Compare(min(communities[j].LeaderCount, 1), min(communities[i].LeaderCount, 1))
	})
	return chosen[:min(len(chosen), maxRankPanels)]
}

func (r rankChart) Run(_ context.Context, job *task.Job) error {
	communities, err := r.Set.rows(job)
	chosen := chooseRanked(communities, r.MinSize)
	if err != nil || len(chosen) == 0 {
		return err
	}
	s, err := r.Set.load(job)
	if err != nil {
		return err
	}
	var rows []rankRow
	figure := &plots.Figure{Columns: min(len(chosen), 3)}
	for _, i := range chosen {
		c := communities[i]
		own := s.rankRows(i)
		rows = append(rows, own...)
		figure.Panels = append(figure.Panels, plots.Panel{
			Title: "Community " + c.Community, Where: plots.Where("community", c.Community),
			Subtitle: fmt.Sprintf("%s, %s, prominence %.1f", exhibit.Count(c.Size, "member"), c.Verdict, c.Prominence),
			X:        plots.Axis{Label: "Rank", Scale: plots.Log},
			Y:        plots.Axis{Label: "Inner " + measureName(c.Degree), Include: []float64{0, headroom * own[0].Inside}},
			Layers: []plots.Layer{
				plots.Points{X: "place", Y: "inside", Where: plots.Where("role", "member"), Label: "member", Style: plots.Style{Colour: "grey", Size: 1.6}},
				plots.Lines{X: "place", Y: "expected", Label: "fitted spread", Style: plots.Style{Colour: "black"}},
				plots.Points{X: "place", Y: "inside", Where: plots.Where("role", "leader"), Label: "leader", Text: "text"},
			},
		})
	}
	figure.Table = table.From(rows)
	return plotstage.SaveFigure(job, report.Section{Title: "The leaders", Network: r.Set.Network, Opening: true}, r.Item, figure)
}

// rankRows returns the members of community i in rank order.
func (s scene) rankRows(i int) (rows []rankRow) {
	c := &s.Communities[i]
	leaders, expected := len(classify.Leaders(*c)), c.Expected()
	ranked := c.Ranked()
	for place := 0; place < len(ranked); place += max(1, int(rankStep*float64(place))) {
		u := c.Members[ranked[place]]
		row := rankRow{Community: s.Names[i], Place: place + 1, Node: s.ids[u], Inside: c.Standing(ranked[place]), Expected: expected[place], Role: "member"}
		if place < leaders {
			row.Role = "leader"
		}
		if place < min(leaders, namedInPanel) {
			row.Text = s.nodeName(u)
		}
		rows = append(rows, row)
	}
	return rows
}
