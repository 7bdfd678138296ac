package plots

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// reference adds a thin dark line, which trace places, with its entry in the legend.
func (p *panel) reference(label string, dash Dash, trace func(*area) []vg.Point) {
	style := Style{Colour: "black", Dash: dash, Size: 0.6}
	if len(p.rows) > 0 {
		p.explain(label, style, lineSwatch)
	}
	p.paint(func(a *area) {
		frame := draw.Canvas{Rectangle: vg.Rectangle{Min: a.origin, Max: a.origin.Add(a.size)}}
		a.sheet.Stroke(dash.pen(ink, style.Size), frame.ClipLinesXY(trace(a))...)
	})
}

func (l HLine) bind(p *panel) {
	if math.Abs(l.Y) <= largest {
		p.y.cover(l.Y)
		p.reference(l.Label, Dashed, func(a *area) []vg.Point { return a.rule(a.yRuler, l.Y) })
	}
}

func (l Diagonal) bind(p *panel) {
	p.aspect = 1
	p.reference(l.Label, Dashed, func(a *area) []vg.Point {
		// It curves if only one axis is logarithmic.
		const steps = 48
		lo, hi := max(a.xRuler.from, a.yRuler.from), min(a.xRuler.to, a.yRuler.to)
		line := make([]vg.Point, steps+1)
		for i := range line {
			t := float64(i) / steps
			v := lo + t*(hi-lo)
			if a.x.Scale == Log || a.y.Scale == Log {
				v = math.Pow(lo, 1-t) * math.Pow(hi, t)
			}
			line[i] = a.point(v, v)
		}
		return line
	})
}

func isDiagonal(l Layer) bool {
	_, ok := l.(Diagonal)
	return ok
}

// matchRanges makes each scale cover the other's values.
func matchRanges(x, y *scale) {
	for _, pair := range [][2]*scale{{x, y}, {y, x}} {
		if s, other := pair[0], pair[1]; other.lo <= other.hi {
			s.cover(other.lo, other.hi)
		}
	}
}
