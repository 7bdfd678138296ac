package plots

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// mapFrame is the size at which a Map is laid out, before it is scaled to its panel.
var mapFrame = pt(500, 330)

func (l Map) bind(p *panel) {
	d := Network{Source: l.Source, Target: l.Target, By: l.By, Text: l.Text, Rank: l.Size, Where: l.Where}.read(p, l.Weight)
	if d == nil {
		return
	}
	p.aspect = float64(mapFrame.Y / mapFrame.X)
	p.wants = min(DoubleColumn, 170+10*vg.Length(len(d.nodes)))
	p.needs = 130
	laidOut := sync.OnceValue(d.layOutMap)
	fit := func(size vg.Point) []mark {
		zoom := min(size.X/mapFrame.X, size.Y/mapFrame.Y)
		discs := slices.Clone(laidOut())
		for i, m := range discs {
			discs[i].at = size.Scale(0.5).Add(m.at.Sub(mapFrame.Scale(0.5)).Scale(zoom))
			discs[i].radius = max(0.5, m.radius*zoom)
		}
		return discs
	}
	p.key = func(size vg.Point) string { return d.name(size, fit(size)).key }
	p.paint(func(a *area) {
		a.add(plotterFunc(func(c draw.Canvas, _ *plot.Plot) {
			discs := fit(a.size)
			d.drawLinks(c, discs)
			for _, i := range d.ranked {
				drawDisc(c, discs[i])
			}
			d.name(a.size, discs).draw(c)
		}))
	})
}

// layOutMap returns discs within mapFrame that lie near those they are most
// strongly joined to, and do not overlap.
func (d *drawing) layOutMap() []mark {
	const (
		covered = 0.27 // of the frame, by all discs
		largest = 0.22 // radius, as a share of the frame's height
	)
	d.arrange(d.heaviestEdges(2))
	total := 0.0
	for _, n := range d.nodes {
		total += max(n.rank, 1)
	}
	greatest := max(d.nodes[d.ranked[0]].rank, 1)
	unit := min(math.Sqrt(covered*float64(mapFrame.X*mapFrame.Y)/(math.Pi*total)), largest*float64(mapFrame.Y)/math.Sqrt(greatest))
	// Room for a name beside the discs at the rim.
	margin := vg.Length(max(unit*math.Sqrt(total/float64(len(d.nodes))), 12))
	box := d.bounds(0)
	inner := mapFrame.Sub(pt(2*margin, 2*margin))

	discs := make([]mark, len(d.nodes))
	all := make([]*mark, len(d.nodes))
	for i, n := range d.nodes {
		off := pointOf(n.at).Sub(box.Min.Add(box.Max).Scale(0.5))
		at := mapFrame.Scale(0.5).Add(pt(off.X*inner.X/max(box.Size().X, 1), off.Y*inner.Y/max(box.Size().Y, box.Size().X/2, 1)))
		discs[i] = n.disc(at, vg.Length(unit*math.Sqrt(max(n.rank, 1))))
		all[i] = &discs[i]
	}
	spread(all, vg.Length(min(24, 70/math.Sqrt(float64(len(d.nodes))))), mapFrame)
	return discs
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
	heaviest := 1.0
	for _, e := range d.edges {
		heaviest = max(heaviest, e.weight)
	}
	crowding := math.Sqrt(max(1, float64(len(d.edges))/40))
	widest := float64(c.Size().X) / 70 / math.Sqrt(crowding)
	colour := faded(mutedInk, max(0.13, 0.4/math.Sqrt(crowding)))
	for _, e := range d.edges {
		// Rounded widths let a vector file join the lines into few paths.
		width := max(0.25, math.Round(4*widest*math.Sqrt(max(e.weight, 0)/heaviest))/4)
		c.StrokeLines(Solid.pen(colour, vg.Length(width)), []vg.Point{c.Min.Add(discs[e.ends[0]].at), c.Min.Add(discs[e.ends[1]].at)})
	}
}
