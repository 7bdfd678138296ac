package plots

import (
	"cmp"
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/plot/vg"
)

// drawing is a network with its nodes in the order of their names.
type drawing struct {
	nodes  []node
	edges  [][2]int
	groups []string
}

type node struct {
	name, kind, text string
	highlighted      bool
	group, degree    int
	// at is the node's place within its group, centred on zero.
	at complex128
}

func (l Network) bind(p *panel) {
	p.bare = true
	d := l.read(p.data, p.data.filter(p.rows, l.Where))
	if len(d.nodes) > MaxNodes {
		p.Empty = fmt.Sprintf("too large to draw: %s nodes", FormatNumber(float64(len(d.nodes))))
	}
	if len(d.nodes) == 0 || len(d.nodes) > MaxNodes {
		return
	}
	p.hasData, p.aspect, p.wants = true, 0.9/math.Pow(float64(len(d.groups)), 0.6), 110*vg.Length(len(d.groups))

	kinds := map[string]series{}
	for i := range d.nodes {
		n := &d.nodes[i]
		style := Style{Marker: Circle}
		if n.kind == "" {
			style.Colour = "grey"
			if n.highlighted {
				n.kind, style.Colour = l.HighlightLabel, "leader"
			}
		}
		key := n.kind + "\x00" + style.Colour
		if _, ok := kinds[key]; !ok {
			kinds[key] = p.grid.newSeries(group{name: n.kind}, style)
			p.grid.legend.add(kinds[key], markerSwatch, false)
		}
		n.kind = key
	}
	p.paint(func(a *area) {
		d.arrange()
		d.paint(a, kinds)
	})
}

func (l Network) read(c *columns, rows []int) *drawing {
	if l.Source == "" || l.Target == "" {
		c.failf("a network needs the columns Source and Target")
	}
	source, target := c.text(l.Source), c.text(l.Target)
	kind, highlight, group, label := c.text(l.By), c.text(l.Highlight), c.text(l.Group), c.text(l.Text)
	var names, groups ordering
	for _, row := range rows {
		for _, name := range []string{source(row), target(row)} {
			if name != "" {
				names.place(name)
			}
		}
	}
	d := &drawing{}
	for i, name := range slices.Sorted(slices.Values(names.list)) {
		d.nodes, names.index[name] = append(d.nodes, node{name: name}), i
	}
	for _, row := range rows {
		u, v := names.index[source(row)], names.index[target(row)]
		switch {
		case source(row) == "":
		case target(row) == "":
			n := &d.nodes[u]
			n.kind, n.text, n.highlighted = kind(row), label(row), highlight(row) == "true"
			n.group = groups.place(group(row))
			if n.highlighted && l.Text == "" {
				n.text = n.name
			}
		case u != v:
			d.edges = append(d.edges, [2]int{min(u, v), max(u, v)})
		}
	}
	slices.SortFunc(d.edges, func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) })
	d.edges = slices.Compact(d.edges)
	for _, e := range d.edges {
		d.nodes[e[0]].degree++
		d.nodes[e[1]].degree++
	}
	d.groups = groups.list
	if len(d.groups) == 0 {
		d.groups = []string{""}
	}
	return d
}

// arrange lays each group out by its own edges. It then turns the group so that
// its edges to other groups face them, or else so that it lies level.
func (d *drawing) arrange() {
	members, local := make([][]int, len(d.groups)), make([]int, len(d.nodes))
	for i, n := range d.nodes {
		local[i], members[n.group] = len(members[n.group]), append(members[n.group], i)
	}
	for g, list := range members {
		neighbours, outward := make([][]int, len(list)), make([]float64, len(list))
		for _, e := range d.edges {
			for side, u := range e {
				switch v := e[1-side]; {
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
			toward, moment = toward+z*complex(outward[i], 0), moment+z*z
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

// place fits each group into an equal share of the plot area's width, above its caption.
func (d *drawing) place(a *area, margin vg.Length) []vg.Point {
	cell := pt(a.size.X/vg.Length(len(d.groups)), a.size.Y)
	captions := make([]string, len(d.groups))
	for g, name := range d.groups {
		captions[g] = tickFont.Fit(name, cell.X-4, 5)
		cell.Y = min(cell.Y, a.size.Y-withGap(tickFont.Height(captions[g])))
	}
	places := make([]vg.Point, len(d.nodes))
	for g, caption := range captions {
		centre := a.local((vg.Length(g)+0.5)*cell.X, cell.Y/2)
		a.sheet.Text(text(tickFont, 0.5, 0), centre.Add(pt(0, cell.Y/2+labelGap)), caption)
		var box vg.Rectangle
		for i, n := range d.nodes {
			if n.group == g {
				places[i] = pt(vg.Length(real(n.at)), vg.Length(imag(n.at)))
				box.Min = pt(min(box.Min.X, places[i].X), min(box.Min.Y, places[i].Y))
				box.Max = pt(max(box.Max.X, places[i].X), max(box.Max.Y, places[i].Y))
			}
		}
		zoom := max(0, min((cell.X-2*margin)/max(box.Size().X, 1), (cell.Y-2*margin)/max(box.Size().Y, 1)))
		for i, n := range d.nodes {
			if n.group == g {
				places[i] = centre.Add(places[i].Sub(box.Min.Add(box.Max).Scale(0.5)).Scale(zoom))
			}
		}
	}
	return places
}

func (d *drawing) paint(a *area, kinds map[string]series) {
	radius := vg.Length(max(0.9, min(3.2, 0.14*math.Sqrt(float64(a.size.X*a.size.Y)/float64(len(d.nodes))))))
	large := max(1.45*radius, 2.4)
	places := d.place(a, large+3*vg.Length(min(len(d.groups), 2)))

	// Edges are stroked in batches, so that where many cross the ink builds up.
	const batches = 16
	crowding := math.Sqrt(max(1, float64(len(d.edges))/120))
	pen := Solid.pen(faded(mutedInk, max(0.06, 0.62/crowding)), vg.Length(max(0.28, 0.55/math.Sqrt(crowding))))
	for first := range batches {
		var lines [][]vg.Point
		for i := first; i < len(d.edges); i += batches {
			lines = append(lines, []vg.Point{places[d.edges[i][0]], places[d.edges[i][1]]})
		}
		a.sheet.Stroke(pen, lines...)
	}

	order := make([]int, len(d.nodes))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return d.nodes[j].degree - d.nodes[i].degree })
	for _, r := range []vg.Length{radius, large} {
		rim, disc := Circle.shape(r+min(0.5, r/5), false), Circle.shape(r, false)
		for _, i := range slices.Backward(order) {
			if n := d.nodes[i]; n.highlighted == (r == large) {
				a.sheet.Stamp(white, rim, places[i])
				a.sheet.Stamp(kinds[n.kind].colour(), disc, places[i])
				if n.highlighted {
					a.written = append(a.written, around(places[i], r))
				}
			}
		}
	}
	// Names would bury a crowded drawing, so the nodes of highest degree get them first.
	names := int(a.size.X * a.size.Y / 1200)
	for _, i := range order {
		if n := d.nodes[i]; n.text != "" && (names > 0 || len(d.nodes) <= 50) {
			a.name(n.text, places[i], large, places)
			names--
		}
	}
}
