package plots

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func (l Network) bind(p *panel) {
	d := l.read(p, "")
	if d == nil {
		return
	}
	p.aspect = 0.9 / math.Pow(float64(len(d.groups)), 0.6)
	p.wants = 110 * vg.Length(len(d.groups))
	p.needs = 90 * vg.Length(len(d.groups))
	arrange := sync.OnceFunc(func() { d.arrange(d.edges) })
	p.key = func(size vg.Point) string {
		arrange()
		return d.name(size, d.place(size), smallFont.Size).key
	}
	p.paint(func(a *area) {
		a.add(plotterFunc(func(c draw.Canvas, _ *plot.Plot) {
			discs := d.place(a.size)
			d.drawEdges(c, discs, l.Directed)
			d.drawNodes(c, discs)
			captions, height := d.captions(a.size)
			for g, caption := range captions {
				x := c.X((float64(g) + 0.5) / float64(len(captions)))
				c.FillText(tickFont.Style(ink, draw.XCenter, draw.YTop), pt(x, c.Min.Y+height-labelGap), caption)
			}
			d.name(a.size, discs, smallFont.Size).draw(c)
		}))
	})
}

// drawNodes draws the highlighted nodes over the others, and those of high rank over those of low.
func (d *drawing) drawNodes(c draw.Canvas, discs []mark) {
	for _, highlighted := range []bool{false, true} {
		for _, i := range slices.Backward(d.ranked) {
			if d.nodes[i].highlighted == highlighted {
				drawDisc(c, discs[i])
			}
		}
	}
}

// captions returns what stands below each group, and the height that it takes.
func (d *drawing) captions(size vg.Point) (captions []string, height vg.Length) {
	for _, name := range d.groups {
		caption := tickFont.Fit(name, size.X/vg.Length(len(d.groups))-4, 5)
		captions = append(captions, caption)
		height = max(height, withGap(tickFont.Height(caption)))
	}
	return captions, height
}

// place fits each group into an equal share of the plot area's width, above its caption.
func (d *drawing) place(size vg.Point) []mark {
	radius := vg.Length(max(0.9, min(3.2, 0.14*math.Sqrt(float64(size.X*size.Y)/float64(len(d.nodes))))))
	large := max(1.45*radius, numberRadius)
	margin := large + 3*vg.Length(min(len(d.groups), 2)-1)
	_, captionHeight := d.captions(size)
	cell := pt(size.X/vg.Length(len(d.groups)), size.Y-captionHeight)

	discs := make([]mark, len(d.nodes))
	var named []*mark
	for g := range d.groups {
		box := d.bounds(g)
		centre := pt((vg.Length(g)+0.5)*cell.X, captionHeight+cell.Y/2)
		zoom := max(0, min((cell.X-2*margin)/max(box.Size().X, 1), (cell.Y-2*margin)/max(box.Size().Y, 1)))
		for i, n := range d.nodes {
			if n.group != g {
				continue
			}
			discs[i] = n.disc(centre.Add(pointOf(n.at).Sub(box.Min.Add(box.Max).Scale(0.5)).Scale(zoom)), radius)
			switch {
			case n.text != "":
				discs[i].radius = large
				named = append(named, &discs[i])
			case n.highlighted:
				discs[i].radius = 1.45 * radius
			}
		}
	}
	spread(named, 0.6, size)
	return discs
}

// drawEdges draws the edges ever thinner and paler as they crowd.
func (d *drawing) drawEdges(c draw.Canvas, discs []mark, directed bool) {
	crowding := math.Sqrt(max(1, float64(len(d.edges))/120))
	pen := Solid.pen(faded(mutedInk, max(0.06, 0.62/crowding)), vg.Length(max(0.28, 0.55/math.Sqrt(crowding))))
	headLength := vg.Length(max(2.2, 3.8/math.Sqrt(crowding)))
	var lines, heads [][]vg.Point
	for _, e := range d.edges {
		from, to := discs[e.ends[0]], discs[e.ends[1]]
		lines = append(lines, []vg.Point{c.Min.Add(from.at), c.Min.Add(to.at)})
		if apart := from.at.Sub(to.at); directed && length(apart) > to.radius+headLength {
			back := apart.Scale(1 / length(apart))
			tip := c.Min.Add(to.at).Add(back.Scale(to.radius + 0.4))
			base := tip.Add(back.Scale(headLength))
			side := pt(-back.Y, back.X).Scale(0.3 * headLength)
			heads = append(heads, []vg.Point{tip, base.Add(side), base.Sub(side)})
		}
	}
	c.StrokeLines(pen, lines...)
	for _, head := range heads {
		c.FillPolygon(faded(mutedInk, max(0.4, 1/crowding)), head)
	}
}
