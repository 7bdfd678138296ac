package plots

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// mapFrame is the size at which a Map is laid out, before it is scaled to its panel.
var mapFrame = pt(500, 330)

const nameRoom vg.Length = 24

func (l Map) bind(p *panel) {
	d := Network{Source: l.Source, Target: l.Target, By: l.By, Text: l.Text, Rank: l.Size}.read(p, l.Weight)
	if d == nil {
		return
	}
	const covered = 0.22 // of the frame, by all discs
	frame := newFrame(d.layOutMap(covered, 0.2))
	p.aspect = frame.aspect()
	p.wants = min(DoubleColumn, 170+10*vg.Length(len(d.nodes)))
	p.needs = 130
	fit := func(size vg.Point) []mark {
		discs := frame.fit(size)
		for i, n := range d.nodes {
			discs[i] = n.disc(discs[i].at, discs[i].radius)
		}
		return discs
	}
	p.key = func(size vg.Point) string { return d.name(size, fit(size), 0).key }
	p.paint(func(a *area) {
		a.add(plotterFunc(func(c draw.Canvas, _ *plot.Plot) {
			discs := fit(a.size)
			d.drawLinks(c, discs)
			for _, i := range d.ranked {
				drawDisc(c, discs[i])
			}
			d.name(a.size, discs, 0).draw(c)
		}))
	})
}

// frame is some discs within mapFrame, less the height that they do not take, but for room to name them.
type frame struct {
	discs     []mark
	low, high vg.Length
}

func newFrame(discs []mark) frame {
	f := frame{discs, mapFrame.Y, 0}
	for _, m := range discs {
		f.low = min(f.low, max(0, m.box().Min.Y-nameRoom))
		f.high = max(f.high, m.box().Max.Y, min(mapFrame.Y, m.box().Max.Y+nameRoom))
	}
	return f
}

func (f frame) aspect() float64 { return float64((f.high - f.low) / mapFrame.X) }

// fit returns the discs in a plot area of the given size.
func (f frame) fit(size vg.Point) []mark {
	zoom := min(size.X/mapFrame.X, size.Y/(f.high-f.low))
	discs := slices.Clone(f.discs)
	for i, m := range discs {
		discs[i].at = size.Scale(0.5).Add(m.at.Sub(pt(mapFrame.X/2, (f.low+f.high)/2)).Scale(zoom))
		discs[i].radius = max(0.5, m.radius*zoom)
	}
	return discs
}

// layOutMap returns discs within mapFrame that do not overlap. They cover some share of it,
// and no radius is above the share largest of its height. Those without a link stand in rows at the foot.
func (d *drawing) layOutMap(covered, largest float64) []mark {
	total := 0.0
	for _, n := range d.nodes {
		total += max(n.rank, 1)
	}
	greatest := max(d.nodes[d.ranked[0]].rank, 1)
	unit := min(math.Sqrt(covered*float64(mapFrame.X*mapFrame.Y)/(math.Pi*total)), largest*float64(mapFrame.Y)/math.Sqrt(greatest))
	discs := make([]mark, len(d.nodes))
	var linked, lone []*mark
	for _, i := range d.ranked {
		n := &d.nodes[i]
		discs[i].radius = vg.Length(unit * math.Sqrt(max(n.rank, 1)))
		if n.degree > 0 {
			linked = append(linked, &discs[i])
		} else {
			n.group = -1 // which arrange leaves alone
			lone = append(lone, &discs[i])
		}
	}
	foot := standInRows(lone)
	if linked != nil {
		d.placeLinked(discs, linked, pt(mapFrame.X, max(mapFrame.Y-foot, mapFrame.Y/3)))
	}
	return discs
}

// standInRows sets discs of falling size in centred rows that end at the foot of
// mapFrame, and returns the height that they take.
func standInRows(discs []*mark) (height vg.Length) {
	const gap = 2
	for rest := discs; len(rest) > 0; {
		count := 0
		var width vg.Length
		for count < len(rest) && width+2*rest[count].radius <= mapFrame.X {
			rest[count].at = pt(width+rest[count].radius, -height-gap-rest[0].radius)
			width += 2*rest[count].radius + gap
			count++
		}
		for _, m := range rest[:count] {
			m.at.X += (mapFrame.X - width + gap) / 2
		}
		height += 2*rest[0].radius + gap
		rest = rest[count:]
	}
	for _, m := range discs {
		m.at.Y += height
	}
	return height
}

// placeLinked sets the linked discs near those that they are most strongly joined
// to, in a space of the given size at the top of mapFrame.
func (d *drawing) placeLinked(discs []mark, linked []*mark, size vg.Point) {
	const few = 7
	d.arrange(d.heaviestEdges(2))
	if len(linked) > 2 && len(linked) <= few {
		d.formRing()
	}
	margin := max(linked[len(linked)/2].radius, 12)
	inner := size.Sub(pt(2*margin, 2*margin))
	box := d.bounds(0)
	for i, n := range d.nodes {
		if off := pointOf(n.at).Sub(box.Min.Add(box.Max).Scale(0.5)); n.degree > 0 {
			discs[i].at = size.Scale(0.5).Add(pt(off.X*inner.X/max(box.Size().X, 1), off.Y*inner.Y/max(box.Size().Y, box.Size().X/2, 1)))
		}
	}
	spread(linked, vg.Length(min(30, 100/math.Sqrt(float64(len(linked))))), size)
	for _, m := range linked {
		m.at.Y += mapFrame.Y - size.Y
	}
}

// formRing spaces the linked nodes evenly on a circle, where no line runs behind a disc.
func (d *drawing) formRing() {
	ring := slices.DeleteFunc(slices.Clone(d.ranked), func(i int) bool { return d.nodes[i].degree == 0 })
	slices.SortStableFunc(ring, func(i, j int) int { return cmp.Compare(cmplx.Phase(d.nodes[i].at), cmplx.Phase(d.nodes[j].at)) })
	for place, i := range ring {
		d.nodes[i].at = cmplx.Rect(1, math.Pi/2+2*math.Pi*(float64(place)+0.5)/float64(len(ring)))
	}
}

// heaviestEdges returns the edges that are among the k heaviest at either end.
func (d *drawing) heaviestEdges(k int) (kept []edge) {
	seen := make([]int, len(d.nodes))
	for _, e := range slices.SortedStableFunc(slices.Values(d.edges), func(a, b edge) int { return cmp.Compare(b.weight, a.weight) }) {
		if min(seen[e.ends[0]], seen[e.ends[1]]) < k {
			kept = append(kept, e)
		}
		seen[e.ends[0]]++
		seen[e.ends[1]]++
	}
	return kept
}

// drawLinks draws each edge as wide as the root of its weight.
func (d *drawing) drawLinks(c draw.Canvas, discs []mark) {
	heaviest := 25.0 // at least, so that a single edge is always thin
	for _, e := range d.edges {
		heaviest = max(heaviest, e.weight)
	}
	crowding := math.Sqrt(max(1, float64(len(d.edges))/40))
	widest := float64(c.Size().X) / 70 / math.Sqrt(crowding)
	colour := faded(mutedInk, max(0.26, 0.4/math.Sqrt(crowding)))
	for _, e := range d.edges {
		// Rounded widths let a vector file join the lines into few paths.
		width := max(0.25, math.Round(4*widest*math.Sqrt(max(e.weight, 0)/heaviest))/4)
		c.StrokeLines(Solid.pen(colour, vg.Length(width)), []vg.Point{c.Min.Add(discs[e.ends[0]].at), c.Min.Add(discs[e.ends[1]].at)})
	}
}
