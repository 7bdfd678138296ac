package plots

import (
	"cmp"

	"gonum.org/v1/plot/vg"
)

// point returns the place of a pair of values on the sheet.
func (a *area) point(x, y float64) vg.Point { return a.origin.Add(pt(a.xRuler.at(x), a.yRuler.at(y))) }

// local returns the place on the sheet that lies so far from the plot area's top left.
func (a *area) local(x, y vg.Length) vg.Point { return a.origin.Add(pt(x, y)) }

// draw paints the panel, whose row has the given space for titles.
func (a *area) draw(top vg.Length) {
	a.drawTitles(top)
	if !a.hasData {
		a.sheet.Box(paleInk, a.origin, a.origin.Add(a.size))
		message := tickFont.Fit(cmp.Or(a.Empty, "data not available"), a.size.X-8, 4)
		a.sheet.Text(muted(text(tickFont, 0.5, 0.5)), a.origin.Add(a.size.Scale(0.5)), message)
		return
	}
	if !a.bare {
		a.drawBackground()
	}
	for _, paint := range a.painters {
		paint(a)
	}
	if !a.bare {
		a.drawAxis(a.xRuler, a.xTicks, a.xLabel, a.depth.Y)
		a.drawAxis(a.yRuler, a.yTicks, a.yLabel, a.depth.X)
	}
}

func (a *area) drawTitles(top vg.Length) {
	align, x := vg.Length(0.5), a.size.X/2
	if a.letter != "" {
		a.sheet.Text(text(letterFont, 0, 0), a.local(-a.inset, -top-2.3), a.letter)
		align, x = 0, max(0, letterFont.Width(a.letter)+labelGap+1-a.inset)
	}
	a.sheet.Text(text(titleFont, align, 0), a.local(x, -top), a.title)
	a.sheet.Text(muted(text(tickFont, align, 0)), a.local(x, titleFont.Height(a.title)-top), a.subtitle)
	a.sheet.Text(turned(text(titleFont, 0.5, 1), -90), a.local(a.size.X+labelGap, a.size.Y/2), a.side)
}

// edge returns the point that lies so far along a ruler's axis, and so far
// outside the plot area.
func (a *area) edge(r *ruler, along, out vg.Length) vg.Point {
	if r.vertical {
		return a.local(-out, along)
	}
	return a.local(along, a.size.Y+out)
}

// opposite returns the point across the plot area from a ruler's axis.
func (a *area) opposite(r *ruler, along vg.Length) vg.Point {
	if r.vertical {
		return a.local(a.size.X, along)
	}
	return a.local(along, 0)
}

// rule returns the line across the plot area at a value of a ruler.
func (a *area) rule(r *ruler, v float64) []vg.Point {
	return []vg.Point{a.edge(r, r.at(v), 0), a.opposite(r, r.at(v))}
}

// drawBackground draws the level grid lines, and shades the floor row of a log axis.
func (a *area) drawBackground() {
	if a.tiled {
		return
	}
	var lines [][]vg.Point
	for _, t := range a.yRuler.ticks {
		lines = append(lines, a.rule(a.yRuler, t.value))
	}
	a.sheet.Stroke(gridPen, lines...)
	for _, r := range []*ruler{a.xRuler, a.yRuler} {
		if r.hasZero {
			a.sheet.Box(gridInk, a.edge(r, r.at(0)-floorRoom/2, 0), a.opposite(r, r.at(0)+floorRoom/2))
		}
	}
}

func (a *area) drawAxis(r *ruler, labelled bool, label string, depth vg.Length) {
	if !a.tiled {
		a.drawAxisLine(r)
	}
	style, labelStyle := text(tickFont, 0.5, 0), text(labelFont, 0.5, 0)
	out := tickGap
	switch {
	case r.vertical:
		style, labelStyle = text(tickFont, 1, 0.5), turned(text(labelFont, 0.5, 1), 90)
	case r.angle != 0:
		style = turned(text(tickFont, 1, 0.5), r.angle)
	default:
		out--
	}
	for _, t := range r.ticks {
		if labelled {
			a.sheet.Text(style, a.edge(r, r.at(t.value), out), t.label)
		}
	}
	a.sheet.Text(labelStyle, a.edge(r, r.length/2, depth+labelGap-1), label)
}

func (a *area) drawAxisLine(r *ruler) {
	lines := [][]vg.Point{{a.edge(r, 0, 0), a.edge(r, r.length, 0)}}
	if r.hasZero { // two slashes break the axis between the floor row and the rest
		at, toward := r.at(0), (r.length/2-r.at(0))/(r.length/2-floorRoom/2)
		near, far := at+toward*(floorRoom/2-0.2), at+toward*(floorRoom/2+1.6)
		lines = [][]vg.Point{
			{a.edge(r, at-toward*floorRoom/2, 0), a.edge(r, near, 0)}, {a.edge(r, far, 0), a.edge(r, at+toward*(r.length-floorRoom/2), 0)},
			{a.edge(r, near+0.8, 1.8), a.edge(r, near-0.8, -1.8)}, {a.edge(r, far+0.8, 1.8), a.edge(r, far-0.8, -1.8)},
		}
	}
	for _, t := range r.ticks {
		lines = append(lines, []vg.Point{a.edge(r, r.at(t.value), 0), a.edge(r, r.at(t.value), tickLength)})
	}
	for _, v := range r.minor {
		lines = append(lines, []vg.Point{a.edge(r, r.at(v), 0), a.edge(r, r.at(v), tickLength/2)})
	}
	a.sheet.Stroke(axisPen, lines...)
}
