package leaders

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	plotstage "github.com/coterie/coterie/pipeline/stages/plot"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// What a picture of a whole network has room for.
const (
	maxMaps     = 50
	maxDiscs    = 1000
	maxMapNames = 25
	// A disc without leaders is named unless the largest has over smallestNamed times its members.
	smallestNamed = 25
	// Beyond maxMapLinks, each community keeps only its linksOfADisc heaviest links.
	maxMapLinks  = 300
	linksOfADisc = 3
)

// maps plans a picture of each whole network.
func (p *planner) maps() {
	planned := 0
	for _, n := range p.networks {
		item := p.item("network-map", n.Name, "The communities of "+n.Label, "")
		g, ok := p.pictured(n, item)
		if !ok || planned == maxMaps {
			continue
		}
		planned++
		item.Caption = "The communities that " + g.Label + " gives."
		if g.known {
			item.Caption = "The communities known as " + quoted(g.Label) + "."
		}
		p.add(item, networkMap{item, p.drawable(g), g.known})
	}
}

type networkMap struct {
	Item report.Item
	Set  drawable
	// Known communities have names of their own.
	Known bool
}

// mapRow is a link between two communities or, without a target, a community.
type mapRow struct {
	Source  string           `csv:"source"`
	Target  string           `csv:"target"`
	Edges   float64          `csv:"edges"`
	Size    float64          `csv:"size"`
	Verdict classify.Verdict `csv:"verdict"`
	Text    string           `csv:"text"`
}

func (m networkMap) Run(_ context.Context, job *task.Job) error {
	communities, err := m.Set.rows(job)
	if err != nil || len(communities) == 0 {
		return err
	}
	s, err := m.Set.load(job)
	if err != nil {
		return err
	}
	allNoise := !slices.ContainsFunc(communities, func(c classify.Row) bool { return c.Verdict != classify.Unsupported })
	if allNoise && s.graph.N() > maxDrawnSize {
		return nil // the picture would show no single node, and groups where none was found
	}
	var figure *plots.Figure
	if s.graph.N() <= plots.MaxNodes {
		m.Item.Caption += " Each point is a node, and the members of a community lie together."
		figure = s.wholeNetwork(communities, m.Known)
	} else {
		m.Item.Caption += " Each is a disc that bears its name, whose area shows its number of members and whose colour its verdict. " +
			"The more edges run between two communities, the wider their line."
		rows, note := s.mapRows(communities)
		layer := plots.Map{Source: "source", Target: "target", Weight: "edges", Size: "size", By: "verdict", Text: "text"}
		figure = &plots.Figure{Table: table.From(rows), Note: note, Panels: []plots.Panel{{Layers: []plots.Layer{layer}}}}
	}
	return plotstage.SaveFigure(job, report.Section{Title: "The network", Network: m.Set.Network, Opening: true}, m.Item, figure)
}

// largestFirst returns the places of the communities by falling size.
func largestFirst(communities []classify.Row) []int {
	order := lists.Places(len(communities))
	slices.SortStableFunc(order, func(i, j int) int { return communities[j].Size - communities[i].Size })
	return order
}

// mapRows returns the discs and links of the communities, which run beside the
// scene's, with a note of their scale and of all that is left out.
func (s scene) mapRows(communities []classify.Row) (rows []mapRow, note string) {
	order := largestFirst(communities)
	drawn := order[:min(len(order), maxDiscs)]
	links := s.linksBetween(drawn)
	scale := "The largest disc has " + exhibit.Count(communities[drawn[0]].Size, "member")
	if links != nil {
		scale += ", and the widest line " + exhibit.Count(links[0].edges, "edge")
	}
	notes := []string{scale + "."}
	if len(order) > len(drawn) {
		notes = append(notes, leftOut(communities, order[len(drawn):]))
	}

	names := 0
	for _, i := range drawn {
		c := communities[i]
		row := mapRow{Source: c.Community, Edges: math.NaN(), Size: float64(c.Size), Verdict: c.Verdict}
		if c.Verdict == classify.HubLed {
			row.Text = c.Community + ", led by " + s.nodeName(classify.Leaders(s.Communities[i])[0])
		} else if c.Size*smallestNamed >= communities[drawn[0]].Size {
			row.Text = c.Community
		}
		if row.Text != "" {
			names++
		}
		if names > maxMapNames {
			row.Text = ""
		}
		rows = append(rows, row)
	}
	if names > maxMapNames {
		notes = append(notes, fmt.Sprintf("Only %d discs are named, the largest first.", maxMapNames))
	}

	kept := heaviestLinks(links, len(drawn))
	if len(kept) < len(links) {
		notes = append(notes, fmt.Sprintf("Each community's %d heaviest links are drawn: %s of %s.",
			linksOfADisc, plots.FormatNumber(float64(len(kept))), plots.FormatNumber(float64(len(links)))))
	}
	for _, l := range kept {
		rows = append(rows, mapRow{Source: rows[l.a].Source, Target: rows[l.b].Source, Edges: float64(l.edges), Size: math.NaN()})
	}
	return rows, strings.Join(notes, " ")
}

// nodeName is what to write beside a node. A bare number would be read as a community's.
func (s scene) nodeName(u int32) string {
	if strings.Trim(s.labels[u], "0123456789") == "" {
		return "node\u00a0" + s.labels[u]
	}
	return s.labels[u]
}

// leftOut describes the communities that are not drawn, which are given by falling size.
func leftOut(communities []classify.Row, omitted []int) string {
	counts := map[classify.Verdict]int{}
	for _, i := range omitted {
		counts[communities[i].Verdict]++
	}
	var parts []string
	for _, verdict := range classify.Verdicts() {
		if counts[verdict] > 0 {
			parts = append(parts, plots.FormatNumber(float64(counts[verdict]))+" "+string(verdict))
		}
	}
	return fmt.Sprintf("The %s largest of %s are drawn. The rest have at most %s each: %s.", plots.FormatNumber(maxDiscs),
		exhibit.Count(len(communities), "community"), exhibit.Count(communities[omitted[0]].Size, "member"), exhibit.List(parts))
}

// discLink counts the edges between two discs.
type discLink struct{ a, b, edges int }

// linksBetween returns the links among the given communities, heaviest first.
func (s scene) linksBetween(drawn []int) (links []discLink) {
	var cover graph.Cover
	for _, i := range drawn {
		cover = append(cover, s.Communities[i].Members)
	}
	discs := cover.Memberships(s.graph.N())
	edgesTo := make([]int, len(drawn))
	for a, members := range cover {
		clear(edgesTo)
		for _, u := range members {
			for _, v := range s.graph.Neighbors(u) {
				for _, b := range discs.Of(v) {
					// An edge within the overlap of two communities is met from both its ends.
					metBefore := v < u && slices.Contains(discs.Of(v), int32(a)) && slices.Contains(discs.Of(u), b)
					if int(b) > a && !metBefore {
						edgesTo[b]++
					}
				}
			}
		}
		for b, edges := range edgesTo {
			if edges > 0 {
				links = append(links, discLink{a, b, edges})
			}
		}
	}
	slices.SortStableFunc(links, func(x, y discLink) int { return cmp.Compare(y.edges, x.edges) })
	return links
}

// heaviestLinks returns the links to draw, of those among so many discs.
func heaviestLinks(links []discLink, discs int) (kept []discLink) {
	if len(links) <= maxMapLinks {
		return links
	}
	seen := make([]int, discs)
	for _, l := range links {
		if min(seen[l.a], seen[l.b]) < linksOfADisc {
			kept = append(kept, l)
		}
		seen[l.a]++
		seen[l.b]++
	}
	return kept
}
