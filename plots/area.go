package plots

import (
	"cmp"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// area is a panel with its size, axes and lettering settled.
type area struct {
	*panel
	size           vg.Point
	plot           *plot.Plot
	xRuler, yRuler *ruler
	// axes is the canvas that leaves the plot a data area from the origin to size.
	axes vg.Rectangle
	// The texts are wrapped to fit, and empty where they are not shown.
	title, subtitle, side, xLabel, yLabel, keyText string
	// yDepth is how far to the left the label of Y begins.
	yDepth vg.Length
	// The space that all this takes around the plot area.
	left, right, top, bottom vg.Length
}

// neighbours is a panel's place on a page.
type neighbours struct {
	below, left *panel
	// first is set in the top row, and last at the end of a row.
	first, last bool
}

func (p *panel) hasAxes() bool { return p != nil && p.hasData && !p.bare }

// measure settles the axes and lettering for a plot area of the given size. The
// label of Y stands at its column's depth, which it deepens if need be.
func (p *panel) measure(size vg.Point, around neighbours, depth *vg.Length) *area {
	a := &area{panel: p, size: size, plot: plot.New()}
	a.plot.BackgroundColor = nil
	if around.first || !p.grid.matrix {
		width := size.X - withGap(letterFont.Width(p.letter))
		a.title = titleFont.Fit(p.Title, width, 3)
		a.subtitle = tickFont.Fit(p.Subtitle, width, 4)
	}
	a.top = withGap(max(titleFont.Height(a.title)+tickFont.Height(a.subtitle), letterFont.Height(p.letter)-2))
	if p.hasAxes() {
		a.measureAxes(around, depth)
	}
	if p.key != nil {
		a.keyText = p.key(size)
		a.bottom += withGap(smallFont.Height(a.keyText))
	}
	if around.last {
		a.side = titleFont.Fit(p.rowTitle, size.Y, 2)
		a.right = max(a.right, withGap(titleFont.Height(a.side)))
	}
	return a
}

// measureAxes leaves out the labels that the panel below or to the left repeats.
func (a *area) measureAxes(around neighbours, depth *vg.Length) {
	below, left := around.below, around.left
	xTicks := !below.hasAxes() || below.x != a.x
	yTicks := !left.hasAxes() || left.y != a.y
	a.xRuler = a.x.ruler(a.size.X, false)
	_, lettering := a.barLettering()
	a.y.headroom = max(a.y.headroom, min(lettering, a.size.Y/2))
	a.yRuler = a.y.ruler(a.size.Y, true)
	a.xRuler.setUp(&a.plot.X, xTicks, a.tiled)
	a.yRuler.setUp(&a.plot.Y, yTicks, a.tiled)
	a.axes = enclose(a.plot, a.size)

	alone := a.letter != "" // a lettered panel is read by itself
	ownNames := xTicks && a.x.Scale == Category
	if !below.hasAxes() || below.X.Label != a.X.Label || alone && xTicks || ownNames {
		a.xLabel = labelFont.Fit(a.X.Label, a.size.X+panelGap/2, 3)
	}
	a.yDepth = -a.axes.Min.X
	if !left.hasAxes() || left.Y.Label != a.Y.Label || alone && yTicks {
		a.yLabel = labelFont.Fit(a.Y.Label, a.size.Y+panelGap/2, 3)
		*depth = max(*depth, a.yDepth)
		a.yDepth = *depth
	}
	a.left = a.yDepth + withGap(labelFont.Height(a.yLabel))
	a.bottom = -a.axes.Min.Y + withGap(labelFont.Height(a.xLabel))
	a.right = a.axes.Max.X - a.size.X
	for _, t := range a.xRuler.ticks {
		a.left = max(a.left, -a.xRuler.at(t.Value)-a.plot.X.Tick.Label.Rectangle(t.Label).Min.X)
	}
}

// setUp makes an axis follow the ruler. It gives it no label: gonum/plot makes
// room for one at the mean of the ends, which on a log axis is far off centre.
func (r *ruler) setUp(axis *plot.Axis, labelled, tiled bool) {
	axis.Min, axis.Max = r.from, r.to
	axis.Scale = r
	axis.Tick.Marker = r
	axis.LineStyle = axisPen
	axis.Tick.LineStyle = axisPen
	axis.Tick.Length = 2.5
	axis.Padding = 0
	if tiled {
		axis.Width = 0
		axis.Tick.Length = 0
		axis.Padding = 1.5
	}
	font := tickFont
	if !labelled {
		font.Size = 0
	}
	switch {
	case r.vertical:
		axis.Tick.Label = font.Style(ink, draw.XRight, draw.YCenter)
	case r.angle == 0:
		axis.Tick.Label = font.Style(ink, draw.XCenter, draw.YTop)
	default: // a little beyond the label's end, to clear the tick
		axis.Tick.Label = turned(font.Style(ink, -1.04, draw.YAlignment(r.angle/180-1)), r.angle)
	}
	axis.Label.TextStyle = axis.Tick.Label // whose space gonum/plot measures
}

// enclose returns the canvas on which a plot's data area runs from the origin to size.
func enclose(p *plot.Plot, size vg.Point) vg.Rectangle {
	c := draw.Canvas{Rectangle: vg.Rectangle{Min: pt(-2*longestLabel, -2*longestLabel), Max: size}}
	for range 6 {
		data := p.DataCanvas(c)
		c.Min = c.Min.Sub(data.Min)
		c.Max = c.Max.Add(size.Sub(data.Max))
		if miss := data.Size().Sub(size); miss.Dot(miss) < 1e-4 {
			break
		}
	}
	return c.Rectangle
}

func withGap(length vg.Length) vg.Length {
	if length == 0 {
		return 0
	}
	return length + labelGap
}

// add adds plotters, but hides their ranges and glyph boxes, for which the rulers have allowed.
func (a *area) add(plotters ...plot.Plotter) {
	for _, p := range plotters {
		a.plot.Add(plotterFunc(p.Plot))
	}
}

// plotterFunc is a function that serves as a plot.Plotter.
type plotterFunc func(draw.Canvas, *plot.Plot)

func (f plotterFunc) Plot(c draw.Canvas, p *plot.Plot) { f(c, p) }

// place returns how far a pair of values lies from the plot area's bottom left.
func (a *area) place(xy plotter.XY) vg.Point { return pt(a.xRuler.at(xy.X), a.yRuler.at(xy.Y)) }

// draw paints the panel with c as its plot area, in a column and row that have the given margins.
func (a *area) draw(c draw.Canvas, left, top vg.Length) {
	a.drawTitles(c, left, top)
	switch {
	case !a.hasData:
		fillBox(c, paleInk, c.Rectangle)
		message := tickFont.Fit(cmp.Or(a.Empty, "data not available"), a.size.X-8, 4)
		c.FillText(tickFont.Style(mutedInk, draw.XCenter, draw.YCenter), c.Center(), message)
		return
	case a.bare:
		a.axes.Max = a.size
		a.plot.HideAxes()
		a.plot.X.Padding = 0
		a.plot.Y.Padding = 0
	case !a.tiled:
		a.add(&plotter.Grid{Horizontal: gridPen}, plotterFunc(a.drawZeroRows))
	}
	for _, paint := range a.painters {
		paint(a)
	}
	a.plot.Draw(draw.Canvas{Canvas: c.Canvas, Rectangle: a.axes.Add(c.Min)})
	c.FillText(labelFont.Style(ink, draw.XCenter, draw.YTop), pt(c.Center().X, c.Min.Y+a.axes.Min.Y-labelGap+1), a.xLabel)
	c.FillText(turned(labelFont.Style(ink, draw.XCenter, draw.YBottom), 90), pt(c.Min.X-a.yDepth-labelGap+1, c.Center().Y), a.yLabel)
	c.FillText(smallFont.Style(ink, draw.XLeft, draw.YTop), pt(c.Center().X-smallFont.Width(a.keyText)/2, c.Min.Y-labelGap), a.keyText)
}

func (a *area) drawTitles(c draw.Canvas, left, top vg.Length) {
	align := draw.XCenter
	at := pt(c.Center().X, c.Max.Y+top)
	if a.letter != "" {
		c.FillText(letterFont.Style(ink, draw.XLeft, draw.YTop), pt(c.Min.X-left, at.Y+2.3), a.letter)
		align = draw.XLeft
		at.X = c.Min.X + max(0, letterFont.Width(a.letter)+labelGap+1-left)
	}
	c.FillText(titleFont.Style(ink, align, draw.YTop), at, a.title)
	c.FillText(tickFont.Style(mutedInk, align, draw.YTop), at.Sub(pt(0, titleFont.Height(a.title))), a.subtitle)
	c.FillText(turned(titleFont.Style(ink, draw.XCenter, draw.YBottom), -90), pt(c.Max.X+labelGap, c.Center().Y), a.side)
}

// drawZeroRows shades the row of zeros on a log axis, and breaks the axis beside it.
func (a *area) drawZeroRows(c draw.Canvas, _ *plot.Plot) {
	for _, r := range []*ruler{a.xRuler, a.yRuler} {
		if !r.hasZero {
			continue
		}
		across := a.size.Y
		at := func(along, inward vg.Length) vg.Point { return c.Min.Add(pt(along, inward)) }
		if r.vertical {
			across = a.size.X
			at = func(along, inward vg.Length) vg.Point { return c.Min.Add(pt(inward, along)) }
		}
		zero := r.at(0)
		fillBox(c, gridInk, vg.Rectangle{Min: at(zero-floorRoom/2, 0), Max: at(zero+floorRoom/2, across)})
		gap := zero + floorRoom/2 + 0.9
		if r.Reverse {
			gap = zero - floorRoom/2 - 0.9
		}
		fillBox(c, white, vg.Rectangle{Min: at(gap-0.9, -1), Max: at(gap+0.9, 0)})
		c.StrokeLines(axisPen, []vg.Point{at(gap-1.7, -2), at(gap-0.1, 1.6)}, []vg.Point{at(gap+0.1, -2), at(gap+1.7, 1.6)})
	}
}
