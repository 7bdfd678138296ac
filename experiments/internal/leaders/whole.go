package leaders

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

// maxDrawnEdges is about as many as a page can show apart.
const maxDrawnEdges = 8000

// wholeRow is an edge of the network or, without a target, a node.
type wholeRow struct {
	Source    string `csv:"source"`
	Target    string `csv:"target"`
	Community string `csv:"community"`
	// Doubt is set for a node that is in no supported community.
	Doubt  string  `csv:"doubt"`
	Leader bool    `csv:"leader"`
	Text   string  `csv:"text"`
	Size   float64 `csv:"community_size"`
}

// wholeNetwork draws every node within the largest of its communities, or within the one that it leads.
func (s scene) wholeNetwork(communities []classify.Row, known bool) *plots.Figure {
	rows := slices.Repeat([]wholeRow{{Community: "no community", Doubt: "in no community"}}, s.graph.N())
	var leaders [][]int32
	for _, i := range largestFirst(communities) {
		c := communities[i]
		member := wholeRow{Community: c.Community, Size: float64(c.Size)}
		if !known {
			member.Community = "community " + c.Community
		}
		if c.Verdict == classify.Unsupported {
			member.Doubt = string(c.Verdict)
		}
		for _, u := range s.Communities[i].Members {
			if rows[u].Size == 0 {
				rows[u] = member
			}
		}
		own := classify.Leaders(s.Communities[i])
		for _, u := range own {
			if !rows[u].Leader {
				rows[u] = member
				rows[u].Leader = true
			}
		}
		leaders = append(leaders, own)
	}
	for u := range rows {
		rows[u].Source = s.ids[u]
	}
	notes := s.nameLeaders(rows, leaders)
	slices.SortStableFunc(rows, func(a, b wholeRow) int { return cmp.Compare(b.Size, a.Size) }) // the largest get colours of their own

	drawn := sampleEdges(s.graph)
	for _, e := range drawn {
		rows = append(rows, wholeRow{Source: s.ids[e.U], Target: s.ids[e.V], Size: math.NaN()})
	}
	if len(drawn) < s.graph.M() {
		notes = sentences(notes, "A sample of "+exhibit.OutOf(len(drawn), s.graph.M(), "edge")+" is drawn.")
	}
	return &plots.Figure{Table: table.From(rows), Note: notes, Panels: []plots.Panel{{Layers: []plots.Layer{plots.Clusters{
		Source: "source", Target: "target", Group: "community", By: "doubt", Highlight: "leader", HighlightLabel: "leader", Text: "text", Rank: "community_size",
	}}}}}
}

// sampleEdges draws about maxDrawnEdges at random, and more of nodes that would else be left with hardly any.
func sampleEdges(g *graph.Graph) (drawn []graph.Edge) {
	const leastKept = 3.0
	random := rand.New(rand.NewPCG(1, 1))
	for e := range g.Edges() {
		if random.Float64() < max(maxDrawnEdges/float64(g.M()), leastKept/float64(min(g.Degree(e.U), g.Degree(e.V)))) {
			drawn = append(drawn, e)
		}
	}
	return drawn
}

// nameLeaders names each community's first leader, then each one's second, and so on
// as far as there is room. It returns a note if some are left.
func (s scene) nameLeaders(rows []wholeRow, leaders [][]int32) (note string) {
	named := 0
	for place := 0; len(leaders) > 0; place++ {
		leaders = lists.Where(leaders, func(own []int32) bool { return len(own) > place })
		for _, own := range leaders {
			if named == maxMapNames {
				return fmt.Sprintf("Only %d of the leaders are named.", maxMapNames)
			}
			rows[own[place]].Text = s.nodeName(own[place])
			named++
		}
	}
	return ""
}
