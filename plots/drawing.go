package plots

import (
	"cmp"
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/coterie/coterie/pipeline/table"
)

// drawing is the graph of a Network or a Map, with its nodes in the order of their names.
type drawing struct {
	nodes  []node
	edges  []edge
	groups []string
	// ranked lists the nodes from the highest rank down.
	ranked []int
}

type node struct {
	name, text    string
	kind          series
	highlighted   bool
	group, degree int
	rank          float64
	// at is the node's place within its group, centred on zero.
	at complex128
}

type edge struct {
	ends   [2]int
	weight float64
}

// read returns the layer's graph, with edges weighted by a column if one is
// given. It returns nil if the panel has nothing that it can draw.
func (l Network) read(p *panel, weight string) *drawing {
	p.bare = true
	if l.Source == "" || l.Target == "" {
		p.data.failf("a network needs the columns Source and Target")
	}
	source, target := p.data.text(l.Source), p.data.text(l.Target)
	var names ordering
	var nodeRows, edgeRows []int
	for _, row := range p.rows {
		switch {
		case source(row) == "":
			continue
		case target(row) == "":
			nodeRows = append(nodeRows, row)
		case target(row) != source(row):
			names.place(target(row))
			edgeRows = append(edgeRows, row)
		}
		names.place(source(row))
	}
	if len(names.list) > MaxNodes {
		p.Empty = fmt.Sprintf("too large to draw: %s nodes", FormatNumber(float64(len(names.list))))
	}
	if len(names.list) == 0 || len(names.list) > MaxNodes {
		return nil
	}
	p.hasData = true

	d := &drawing{}
	plain := p.grid.newSeries(group{}, Style{Colour: "grey"})
	for i, name := range slices.Sorted(slices.Values(names.list)) {
		d.nodes = append(d.nodes, node{name: name, kind: plain})
		d.ranked = append(d.ranked, i)
		names.index[name] = i
	}
	for i, w := range p.data.optional(weight, edgeRows) {
		u, v := names.index[source(edgeRows[i])], names.index[target(edgeRows[i])]
		if !l.Directed && u > v {
			u, v = v, u
		}
		d.edges = append(d.edges, edge{[2]int{u, v}, w})
	}
	slices.SortFunc(d.edges, func(a, b edge) int { return slices.Compare(a.ends[:], b.ends[:]) })
	d.edges = slices.Compact(d.edges)
	for _, e := range d.edges {
		d.nodes[e.ends[0]].degree++
		d.nodes[e.ends[1]].degree++
	}
	l.describe(p, d, nodeRows, names.index)
	slices.SortStableFunc(d.ranked, func(i, j int) int {
		return cmp.Or(cmp.Compare(d.nodes[j].rank, d.nodes[i].rank), d.nodes[j].degree-d.nodes[i].degree)
	})
	return d
}

// describe gives nodes what their own rows say.
func (l Network) describe(p *panel, d *drawing, rows []int, index map[string]int) {
	source, text := p.data.text(l.Source), p.data.text(l.Text)
	kind, highlight, groupOf := p.data.text(l.By), p.data.text(l.Highlight), p.data.text(l.Group)
	var groups ordering
	for i, rank := range p.data.optional(l.Rank, rows) {
		row := rows[i]
		n := &d.nodes[index[source(row)]]
		n.rank = rank
		n.text = text(row)
		n.group = groups.place(groupOf(row))
		n.highlighted = table.IsTrue(highlight(row))
		if n.highlighted && l.Text == "" {
			n.text = n.name
		}
		if kind(row) != "" {
			n.kind = p.grid.newSeries(group{name: kind(row)}, Style{Marker: Circle})
		} else if n.highlighted {
			n.kind = p.grid.newSeries(group{name: l.HighlightLabel}, Style{Colour: "leader", Marker: Circle})
		}
		p.grid.legend.add(n.kind, markerSwatch, false)
	}
	d.groups = groups.list
	if len(d.groups) == 0 {
		d.groups = []string{""}
	}
}

// arrange lays each group out by its own among the given edges. It then turns the group so that
// its edges to other groups face them, or else so that it lies level.
func (d *drawing) arrange(edges []edge) {
	members := make([][]int, len(d.groups))
	local := make([]int, len(d.nodes))
	for i, n := range d.nodes {
		if n.group >= 0 {
			local[i] = len(members[n.group])
			members[n.group] = append(members[n.group], i)
		}
	}
	for g, list := range members {
		neighbours, outward := make([][]int, len(list)), make([]float64, len(list))
		for _, e := range edges {
			for side, u := range e.ends {
				switch v := e.ends[1-side]; {
				case d.nodes[u].group != g:
				case d.nodes[v].group == g:
					neighbours[local[u]] = append(neighbours[local[u]], local[v])
				default:
					outward[local[u]] += float64(cmp.Compare(d.nodes[v].group, g))
				}
			}
		}
		places := stressLayout(neighbours)
		var toward, moment complex128
		for i, z := range places {
			toward += z * complex(outward[i], 0)
			moment += z * z
		}
		angle := cmplx.Phase(moment) / 2 // of the principal axis
		if toward != 0 {
			angle = cmplx.Phase(toward)
		}
		for i, z := range places {
			d.nodes[list[i]].at = z * cmplx.Rect(1, -angle)
		}
	}
}

// bounds returns the box that holds a group's nodes and the origin.
func (d *drawing) bounds(group int) (box vg.Rectangle) {
	for _, n := range d.nodes {
		if at := pointOf(n.at); n.group == group {
			box.Min = pt(min(box.Min.X, at.X), min(box.Min.Y, at.Y))
			box.Max = pt(max(box.Max.X, at.X), max(box.Max.Y, at.Y))
		}
	}
	return box
}

func pointOf(z complex128) vg.Point { return pt(vg.Length(real(z)), vg.Length(imag(z))) }

// name returns the lettering of the nodes that have a text, whose discs are given.
// A name may lie over discs up to the radius hidden.
func (d *drawing) name(size vg.Point, discs []mark, hidden vg.Length) *lettering {
	var named []mark
	for _, i := range d.ranked {
		if d.nodes[i].text != "" {
			named = append(named, discs[i])
		}
	}
	return nameAll(size, named, discs, hidden)
}

// disc returns a node as a mark.
func (n node) disc(at vg.Point, radius vg.Length) mark {
	return mark{at: at, radius: radius, name: n.text, colour: n.kind.colour()}
}

// drawDisc draws a mark with a white rim.
func drawDisc(c draw.Canvas, m mark) {
	at := c.Min.Add(m.at)
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: white, Radius: m.radius + min(0.5, m.radius/5), Shape: draw.CircleGlyph{}}, at)
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: m.colour, Radius: m.radius, Shape: draw.CircleGlyph{}}, at)
}

// spread moves discs apart until they are the given gap from one another, as far
// as a plot area of the given size allows. The smaller of two moves the more.
func spread(discs []*mark, gap vg.Length, size vg.Point) {
	discs = slices.Clone(discs)
	for round, settled := 0, false; round < 200 && !settled; round++ {
		settled = true
		slices.SortStableFunc(discs, func(a, b *mark) int { return cmp.Compare(a.at.X-a.radius, b.at.X-b.radius) })
		for i, a := range discs {
			for _, b := range discs[i+1:] {
				if b.at.X-b.radius > a.at.X+a.radius+gap {
					break
				}
				apart := b.at.Sub(a.at).Add(pt(1e-3, 1e-3)) // so that discs on one spot part too
				wanted := a.radius + b.radius + gap
				if apart.Dot(apart) >= 0.96*wanted*wanted {
					continue
				}
				settled = false
				push := apart.Scale(wanted/length(apart) - 1)
				share := a.radius / (a.radius + b.radius)
				a.at = a.at.Sub(push.Scale(1 - share))
				b.at = b.at.Add(push.Scale(share))
			}
		}
		for _, m := range discs {
			m.at = pt(max(m.radius, min(m.at.X, size.X-m.radius)), max(m.radius, min(m.at.Y, size.Y-m.radius)))
		}
	}
}

func length(p vg.Point) vg.Length { return vg.Length(math.Sqrt(float64(p.Dot(p)))) }
