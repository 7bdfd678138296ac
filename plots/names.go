package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// name writes a name beside a mark of the given radius, inside the plot area and
// clear of the names before it, or nowhere. Of the free places it takes the one
// that hides the fewest of the other marks.
//
// In a network the name stays next to its node, on a pale patch over the edges.
// In a chart it may stand farther off, at the end of a line.
func (a *area) name(name string, at vg.Point, radius vg.Length, others []vg.Point) {
	const step = 7
	name = smallFont.Fit(name, min(longestLabel, a.size.X/2), 1)
	half := pt(smallFont.Width(name)/2+1, smallFont.Height(name)/2)
	var best vg.Rectangle
	var pointer []vg.Point
	least := math.Inf(1)
	for steps := 0; steps < 4 && least > 0.3*float64(steps) && (steps == 0 || !a.bare); steps++ {
		for _, side := range []vg.Point{{X: 1}, {X: -1}, {Y: -1}, {Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
			toward := side.Scale(vg.Length(1 / math.Hypot(float64(side.X), float64(side.Y))))
			near := at.Add(toward.Scale(radius + 0.6 + step*vg.Length(steps)))
			centre := near.Add(pt(side.X*half.X, side.Y*half.Y))
			box := vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}
			cost := 0.3 * float64(steps)
			for _, p := range others {
				if p != at && overlap(box, around(p, radius)) {
					cost++
				}
			}
			if cost < least && a.isFree(box) {
				best, least = box, cost
				if steps > 0 {
					pointer = []vg.Point{at.Add(toward.Scale(radius / 2)), near}
				}
			}
		}
	}
	if math.IsInf(least, 1) {
		return
	}
	a.written = append(a.written, best)
	if a.bare {
		a.sheet.Box(faded(white, 0.8), best.Min, best.Max)
	}
	if pointer != nil {
		a.sheet.Stroke(Solid.pen(ink, 0.35), pointer)
	}
	a.sheet.Text(text(smallFont, 0.5, 0.5), best.Min.Add(half), name)
}

// isFree reports whether a box is inside the plot area and clear of what is written there.
func (a *area) isFree(box vg.Rectangle) bool {
	end := a.origin.Add(a.size)
	return box.Min.X >= a.origin.X && box.Min.Y >= a.origin.Y && box.Max.X <= end.X && box.Max.Y <= end.Y &&
		!slices.ContainsFunc(a.written, func(r vg.Rectangle) bool { return overlap(r, box) })
}

func around(p vg.Point, radius vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: p.Sub(pt(radius, radius)), Max: p.Add(pt(radius, radius))}
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}
