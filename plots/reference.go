package plots

import (
	"math"

	"gonum.org/v1/plot/plotter"
)

// reference adds a thin dashed line, which trace places, with its entry in the legend.
func (p *panel) reference(label string, trace func(*area) plotter.XYs) {
	style := Style{Colour: "black", Dash: Dashed, Size: 0.6}
	if len(p.rows) > 0 {
		p.explain(label, style, lineSwatch)
	}
	p.paint(func(a *area) { a.add(&plotter.Line{XYs: trace(a), LineStyle: Dashed.pen(ink, style.Size)}) })
}

func (l HLine) bind(p *panel) {
	if math.Abs(l.Y) > largest || isGap(l.Y) {
		return
	}
	p.y.cover(l.Y)
	p.reference(l.Label, func(*area) plotter.XYs { return plotter.XYs{{X: math.Inf(-1), Y: l.Y}, {X: math.Inf(1), Y: l.Y}} })
}

func (l Diagonal) bind(p *panel) {
	p.aspect = 1
	p.reference(l.Label, func(a *area) plotter.XYs {
		// It curves if only one axis is logarithmic.
		const steps = 48
		lo, hi := max(a.xRuler.from, a.yRuler.from), min(a.xRuler.to, a.yRuler.to)
		line := make(plotter.XYs, steps+1)
		for i := range line {
			t := float64(i) / steps
			v := lo + t*(hi-lo)
			if a.x.Scale == Log || a.y.Scale == Log {
				v = math.Pow(lo, 1-t) * math.Pow(hi, t)
			}
			line[i] = plotter.XY{X: v, Y: v}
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
