package plots

import (
	"cmp"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/coterie/coterie/plots/internal/sheet"
)

// Distances in a layout.
const (
	pageMargin vg.Length = 3
	panelGap   vg.Length = 8
	tickLength vg.Length = 2.5
	tickGap    vg.Length = 4.5 // from an axis to its labels
	labelGap   vg.Length = 3
	// tallest is what a page leaves for the rows of panels.
	tallest vg.Length = 226 * vg.Millimeter
)

// area is a panel with its size, rulers and lettering settled.
type area struct {
	*panel
	sheet *sheet.Sheet
	// origin is the top left of the plot area.
	origin, size   vg.Point
	xRuler, yRuler *ruler
	// xTicks and yTicks are false where a neighbour's tick labels serve.
	xTicks, yTicks bool
	// The texts are wrapped to fit, and empty where they are not shown.
	title, subtitle, side, xLabel, yLabel string
	// The space that all this takes around the plot area.
	left, right, top, bottom vg.Length
	// depth is how far to the left and below the labels of the axes begin.
	depth vg.Point
	// inset is how far the letter stands to the left of the plot area.
	inset vg.Length
	// written holds the boxes of the names set inside the plot area so far.
	written []vg.Rectangle
}

// paint draws the panels, all of one size, and the legend below them.
func (g *grid) paint() *sheet.Sheet {
	s := &sheet.Sheet{}
	needs, _ := g.panelWidths()
	across, down := g.across, (len(g.panels)+g.across-1)/g.across

	// Margins depend on the ticks, which depend on the size that the margins leave.
	var areas []*area
	var left, right, top, bottom []vg.Length
	var size, margins vg.Point
	depths := make([]vg.Length, across)
	for range 3 {
		size.X = max(needs, (g.width-margins.X)/vg.Length(across))
		size.Y = g.panelHeight(size.X, (tallest-margins.Y)/vg.Length(down))
		areas = nil
		left, right = make([]vg.Length, across), make([]vg.Length, across)
		top, bottom = make([]vg.Length, down), make([]vg.Length, down)
		for i := range g.panels {
			a, r, c := g.measure(i, size, &depths[i%across]), i/across, i%across
			left[c], right[c] = max(left[c], a.left), max(right[c], a.right)
			top[r], bottom[r] = max(top[r], a.top), max(bottom[r], a.bottom)
			areas = append(areas, a)
		}
		margins = pt(spacing(left, right), spacing(top, bottom))
	}

	used := margins.Add(pt(size.X*vg.Length(across), size.Y*vg.Length(down)))
	s.Size.X = max(g.width, used.X)
	for i, a := range areas {
		r, c := i/across, i%across
		a.sheet, a.inset = s, left[c]
		a.origin = pt((s.Size.X-used.X)/2+offset(left, right, c, size.X), offset(top, bottom, r, size.Y))
		a.draw(top[r])
	}
	s.Size.Y = g.drawFoot(s, used.Y) + pageMargin
	return s
}

// spacing returns all the length of a row or column that is not plot area.
func spacing(before, after []vg.Length) vg.Length {
	last := len(before) - 1
	return offset(before, after, last, 0) + after[last] + pageMargin
}

// offset returns where plot area i of a row or column starts.
func offset(before, after []vg.Length, i int, size vg.Length) vg.Length {
	at := pageMargin + before[i]
	for j := range i {
		at += before[j] + size + after[j] + panelGap
	}
	return at
}

// panelHeight returns the height of plot areas of the given width. Where no
// shape is asked for it keeps within room, if that is legible.
func (g *grid) panelHeight(width, room vg.Length) vg.Length {
	const low, high = 52, 160
	aspect, needs := 0.0, vg.Length(low)
	for _, p := range g.panels {
		if p.hasData {
			aspect, needs = max(aspect, p.aspect), max(needs, 1.2*p.y.room())
		}
	}
	aspect = cmp.Or(max(g.Aspect, 0), aspect)
	if aspect > 0 {
		return max(needs, width*vg.Length(math.Min(aspect, 10)))
	}
	return max(needs, min(0.75*width, high, room))
}

func (p *panel) hasAxes() bool { return p != nil && p.hasData && !p.bare }

// measure settles the rulers and lettering of panel i, for a plot area of the given size.
func (g *grid) measure(i int, size vg.Point, column *vg.Length) *area {
	p := g.panels[i]
	a := &area{panel: p, size: size}
	width := size.X
	if p.letter != "" {
		width -= letterFont.Width(p.letter) + labelGap
	}
	a.title, a.subtitle = titleFont.Fit(p.Title, width, 2), tickFont.Fit(p.Subtitle, width, 4)
	a.top = max(titleFont.Height(a.title)+tickFont.Height(a.subtitle), letterFont.Height(p.letter)-2)
	if a.top > 0 {
		a.top += labelGap
	}
	if p.hasAxes() {
		var below, beside *panel
		if i+g.across < len(g.panels) {
			below = g.panels[i+g.across]
		}
		if i%g.across > 0 {
			beside = g.panels[i-1]
		}
		a.measureAxes(below, beside, column)
	}
	a.side = titleFont.Fit(p.rowTitle, size.Y, 2)
	if a.side != "" {
		a.right = max(a.right, labelGap+titleFont.Height(a.side))
	}
	return a
}

// measureAxes leaves out the labels that the panel below or to the left repeats.
// The label of Y stands at the column's depth, which it deepens if need be.
func (a *area) measureAxes(below, beside *panel, column *vg.Length) {
	a.xRuler = a.x.ruler(a.size.X, false)
	_, lettering := a.barLettering()
	a.y.headroom = max(a.y.headroom, min(lettering, a.size.Y/2))
	a.yRuler = a.y.ruler(a.size.Y, true)
	a.xTicks, a.yTicks = !below.hasAxes() || below.x != a.x, !beside.hasAxes() || beside.y != a.y
	alone := a.letter != "" // a lettered panel is read by itself
	if !below.hasAxes() || below.X.Label != a.X.Label || alone && a.xTicks {
		a.xLabel = labelFont.Fit(a.X.Label, a.size.X+panelGap/2, 3)
	}
	if !beside.hasAxes() || beside.Y.Label != a.Y.Label || alone && a.yTicks {
		a.yLabel = labelFont.Fit(a.Y.Label, a.size.Y+panelGap/2, 3)
	}
	a.depth = pt(a.yRuler.depth(a.yTicks), a.xRuler.depth(a.xTicks))
	if a.yLabel != "" {
		*column = max(*column, a.depth.X)
		a.depth.X = *column
	}
	a.left = a.depth.X + withGap(labelFont.Height(a.yLabel))
	a.bottom = a.depth.Y + withGap(labelFont.Height(a.xLabel))
	if a.xTicks {
		_, before, after := a.xRuler.reach()
		a.left, a.right = max(a.left, before), after
	}
}

// depth returns the space beside the axis that its ticks take.
func (r *ruler) depth(labelled bool) vg.Length {
	if !labelled {
		return 0
	}
	depth, _, _ := r.reach()
	return tickGap + depth
}

func withGap(height vg.Length) vg.Length {
	if height == 0 {
		return 0
	}
	return height + labelGap
}
