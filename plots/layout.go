package plots

import (
	"cmp"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/coterie/coterie/plots/internal/sheet"
)

// Distances in a layout.
const (
	pageMargin vg.Length = 3
	panelGap   vg.Length = 8
	labelGap   vg.Length = 3
	// lowestPanel is the height below which a plot area cannot hold three ticks.
	lowestPanel vg.Length = 34
)

// page is a grid of plot areas of one size. plot.Align would not do: it takes
// the page's height as given, and knows nothing of titles at the side or keys.
type page struct {
	*grid
	areas [][]*area
	area  vg.Point
	// left and right are the margins of each column, and top and bottom of each row.
	left, right, top, bottom []vg.Length
	footHeight               vg.Length
}

// arrange fits rows of panels on a page, with plot areas no higher than tallest.
func (g *grid) arrange(rows [][]*panel, footHeight, tallest vg.Length) *page {
	const smallest = 12 // which a page outgrows its limit to keep
	across, down := len(rows[0]), len(rows)
	if !g.matrix {
		across = g.across
	}
	p := &page{grid: g, footHeight: footHeight, areas: make([][]*area, down)}
	depths := make([]vg.Length, across)
	// Margins depend on the ticks, which depend on the size that the margins leave.
	// After a first guess the margins only grow, so this settles.
	for round := 0; ; round++ {
		var before vg.Point
		if round > 0 {
			before = p.margins()
		}
		if round < 2 {
			p.left, p.right = make([]vg.Length, across), make([]vg.Length, across)
			p.top, p.bottom = make([]vg.Length, down), make([]vg.Length, down)
		}
		p.area.X = max(smallest, (g.limit.X-before.X)/vg.Length(across))
		_, liked := g.panelHeights(p.area.X)
		p.area.Y = max(smallest, min(liked, tallest, (g.limit.Y-before.Y)/vg.Length(down)))
		p.measure(rows, depths)
		if after := p.margins(); round > 0 && after.Sub(before).Dot(after.Sub(before)) < 1e-4 {
			return p
		}
	}
}

func (p *page) measure(rows [][]*panel, depths []vg.Length) {
	for r, row := range rows {
		p.areas[r] = nil
		for c, panel := range row {
			around := neighbours{first: r == 0, last: c == len(row)-1}
			if r+1 < len(rows) && c < len(rows[r+1]) {
				around.below = rows[r+1][c]
			}
			if c > 0 {
				around.left = row[c-1]
			}
			a := panel.measure(p.area, around, &depths[c])
			p.left[c] = max(p.left[c], a.left)
			p.right[c] = max(p.right[c], a.right)
			p.top[r] = max(p.top[r], a.top)
			p.bottom[r] = max(p.bottom[r], a.bottom)
			p.areas[r] = append(p.areas[r], a)
		}
	}
}

// margins returns all the width and height that is not plot area.
func (p *page) margins() vg.Point {
	spacing := func(before, after []vg.Length) vg.Length {
		last := len(before) - 1
		return offset(before, after, last, 0) + after[last] + pageMargin
	}
	return pt(spacing(p.left, p.right), spacing(p.top, p.bottom)+p.footHeight)
}

// offset returns where plot area i of a row or column starts.
func offset(before, after []vg.Length, i int, size vg.Length) vg.Length {
	at := pageMargin + before[i]
	for j := range i {
		at += before[j] + size + after[j] + panelGap
	}
	return at
}

// panelHeights returns the least height at which plot areas of the given width
// are legible, and the height that suits them.
func (g *grid) panelHeights(width vg.Length) (legible, liked vg.Length) {
	const low, high = 48, 160
	var aspect float64
	var labels, barText vg.Length
	for _, p := range g.panels {
		if p.hasData {
			aspect = max(aspect, p.aspect)
			labels = max(labels, p.y.room())
			barText = max(barText, p.barText)
		}
	}
	aspect = cmp.Or(max(g.Aspect, 0), aspect)
	shaped := width * vg.Length(aspect)
	roomy := max(low+barText, 1.2*labels)
	switch {
	case g.Options.Height > 0:
		return max(lowestPanel, labels, shaped/2), g.limit.Y
	case aspect > 0:
		return max(low, labels, 0.72*shaped), max(roomy, shaped)
	}
	return max(low, labels), max(roomy, min(0.75*width, high))
}

// draw paints the panels, and the legend below them.
func (p *page) draw() *sheet.Sheet {
	s := &sheet.Sheet{Size: p.margins().Add(pt(p.area.X*vg.Length(len(p.left)), p.area.Y*vg.Length(len(p.top))))}
	if s.Size.X < p.limit.X+0.1 {
		s.Size.X = p.limit.X
	}
	if s.Size.Y < p.limit.Y+0.1 {
		s.Size.Y = min(s.Size.Y, p.limit.Y)
	}
	c := draw.NewCanvas(s, s.Size.X, s.Size.Y)
	for r, row := range p.areas {
		for column, a := range row {
			corner := pt(offset(p.left, p.right, column, p.area.X), s.Size.Y-offset(p.top, p.bottom, r, p.area.Y)-p.area.Y)
			a.draw(draw.Canvas{Canvas: s, Rectangle: vg.Rectangle{Max: p.area}.Add(corner)}, p.left[column], p.top[r])
		}
	}
	c.Max.Y = p.footHeight
	p.drawFoot(c)
	if p.zoom != 1 {
		s.Enlarge(p.zoom)
	}
	return s
}
