package plots

import (
	"cmp"
	"image/color"
	"maps"
	"math"
	"math/cmplx"
	"slices"
	"sync"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/coterie/coterie/internal/lists"
)

// Clusters draws a whole network, with the nodes of each Group together and in one colour.
// The groups lie as the discs of a Map do, and are named where there is room. The columns are as
// for Network. A node that has a cell in By takes that series' colour in place of its group's.
type Clusters struct {
	Source, Target, Group, By string
	Highlight, HighlightLabel string
	Text, Rank                string
}

// clusterColours leave the reds to the highlighted nodes.
var clusterColours = []color.NRGBA{blue, green, pink, rgb(0x999933), sky, rgb(0x332288), orange, rgb(0x44aa99)}

func (l Clusters) bind(p *panel) {
	d := Network{
		Source: l.Source, Target: l.Target, Group: l.Group, By: l.By,
		Highlight: l.Highlight, HighlightLabel: l.HighlightLabel, Text: l.Text, Rank: l.Rank,
	}.read(p, "")
	if d == nil {
		return
	}
	const covered = 0.42 // of the frame, by the groups
	frame := newFrame(d.ofGroups().layOutMap(covered, 0.3))
	p.aspect = frame.aspect()
	p.wants = min(DoubleColumn, 250+vg.Length(len(d.nodes)))
	p.needs = 130
	arrange := sync.OnceFunc(func() { d.fillDiscs(frame.discs) })
	p.key = func(size vg.Point) string {
		arrange()
		return d.name(size, d.placeIn(frame.fit(size), size), smallFont.Size).key
	}
	p.paint(func(a *area) {
		a.add(plotterFunc(func(c draw.Canvas, _ *plot.Plot) {
			groups, colours := frame.fit(a.size), d.groupColours()
			discs := d.placeIn(groups, a.size)
			d.drawClusterEdges(c, discs, colours)
			d.drawNodes(c, discs)
			names := d.name(a.size, discs, smallFont.Size)
			names.avoid = append(names.avoid, groups...)
			for g, disc := range groups {
				if disc.radius > 2*smallFont.Size && names.placeBeside(disc, d.groups[g], 0) {
					names.written[len(names.written)-1].style.Color = colours[g]
				}
			}
			names.draw(c)
		}))
	})
}

// groupColours returns each group's colour, which is grey if its members belong to a series of their own.
func (d *drawing) groupColours() []color.NRGBA {
	colours := make([]color.NRGBA, len(d.groups))
	for g := range colours {
		colours[g] = clusterColours[g%len(clusterColours)]
	}
	for _, n := range d.nodes {
		if n.kind.name != "" && !n.highlighted {
			colours[n.group] = grey
		}
	}
	return colours
}

// ofGroups returns the graph that has a node for each group, ranked by its size, and
// edges weighted by the number that run between two groups.
func (d *drawing) ofGroups() *drawing {
	groups := &drawing{nodes: make([]node, len(d.groups)), groups: []string{""}}
	for _, n := range d.nodes {
		groups.nodes[n.group].rank++
	}
	between := map[[2]int]float64{}
	for _, e := range d.edges {
		if a, b := d.nodes[e.ends[0]].group, d.nodes[e.ends[1]].group; a != b {
			between[[2]int{min(a, b), max(a, b)}]++
		}
	}
	for _, ends := range slices.SortedFunc(maps.Keys(between), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		groups.edges = append(groups.edges, edge{ends, between[ends]})
		groups.nodes[ends[0]].degree++
		groups.nodes[ends[1]].degree++
	}
	groups.ranked = lists.Places(len(groups.nodes))
	slices.SortStableFunc(groups.ranked, func(a, b int) int { return cmp.Compare(groups.nodes[b].rank, groups.nodes[a].rank) })
	return groups
}

// fillDiscs lays each group out within the unit circle, turned so that its edges to other groups face their discs.
func (d *drawing) fillDiscs(discs []mark) {
	d.arrange(d.edges)
	facing := make([]complex128, len(d.groups))
	for _, e := range d.edges {
		for side, u := range e.ends {
			if from, to := d.nodes[u].group, d.nodes[e.ends[1-side]].group; from != to {
				toward := discs[to].at.Sub(discs[from].at)
				facing[from] += cmplx.Rect(1, math.Atan2(float64(toward.Y), float64(toward.X))) * cmplx.Conj(d.nodes[u].at)
			}
		}
	}
	members := make([][]*node, len(d.groups))
	for i := range d.nodes {
		members[d.nodes[i].group] = append(members[d.nodes[i].group], &d.nodes[i])
	}
	for g, list := range members {
		// Nodes keep their order from the centre, and fill the circle evenly, so that no dense core is a blot.
		slices.SortStableFunc(list, func(a, b *node) int { return cmp.Compare(norm(a.at), norm(b.at)) })
		for i, n := range list {
			n.at = cmplx.Rect(math.Sqrt(float64(i)/float64(len(list))), cmplx.Phase(n.at)+cmplx.Phase(facing[g]))
		}
	}
}

// placeIn returns the nodes as marks within their groups' discs.
func (d *drawing) placeIn(groups []mark, size vg.Point) []mark {
	radius := vg.Length(max(0.8, min(3.2, 0.11*math.Sqrt(float64(size.X*size.Y)/float64(len(d.nodes))))))
	discs := make([]mark, len(d.nodes))
	colours := d.groupColours()
	var named []*mark
	for i, n := range d.nodes {
		group := groups[n.group]
		discs[i] = n.disc(group.at.Add(pointOf(n.at).Scale(max(0, group.radius-radius))), radius)
		if n.kind.name == "" {
			discs[i].colour = colours[n.group]
		}
		if n.highlighted {
			discs[i].radius = 2 * radius
		}
		if n.text != "" {
			discs[i].radius = max(1.45*radius, numberRadius)
			named = append(named, &discs[i])
		}
	}
	spread(named, 0.6, size)
	return discs
}

// drawClusterEdges draws the edges between groups in pale grey, and over them those within a group in its colour.
func (d *drawing) drawClusterEdges(c draw.Canvas, discs []mark, colours []color.NRGBA) {
	crowding := math.Sqrt(max(1, float64(len(d.edges))/200))
	width := vg.Length(max(0.25, 0.55/math.Sqrt(crowding)))
	var between [][]vg.Point
	within := make([][][]vg.Point, len(d.groups))
	for _, e := range d.edges {
		line := []vg.Point{c.Min.Add(discs[e.ends[0]].at), c.Min.Add(discs[e.ends[1]].at)}
		if g := d.nodes[e.ends[0]].group; g == d.nodes[e.ends[1]].group {
			within[g] = append(within[g], line)
		} else {
			between = append(between, line)
		}
	}
	c.StrokeLines(Solid.pen(faded(mutedInk, max(0.07, 0.35/crowding)), width), between...)
	for g, lines := range within {
		c.StrokeLines(Solid.pen(faded(colours[g], max(0.2, 0.7/crowding)), width), lines...)
	}
}
