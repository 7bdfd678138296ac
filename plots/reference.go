package plots

import (
	"math"

	"gonum.org/v1/plot/plotter"
)

// referencePen is that of HLine and Diagonal.
var referencePen = Dashed.pen(ink, 0.6)

func (p *panel) explainReference(label string) {
	if len(p.rows) > 0 {
		p.explain(label, Style{Colour: "black", Dash: Dashed, Size: referencePen.Width}, lineSwatch)
	}
}

func (l HLine) bind(p *panel) {
	if math.Abs(l.Y) > largest || isGap(l.Y) {
		return
	}
	p.y.cover(l.Y)
	p.explainReference(l.Label)
	line := plotter.XYs{{X: math.Inf(-1), Y: l.Y}, {X: math.Inf(1), Y: l.Y}}
	p.paint(func(a *area) { a.add(&plotter.Line{XYs: line, LineStyle: referencePen}) })
}

func (l Diagonal) bind(p *panel) {
	p.aspect = 1
	p.explainReference(l.Label)
	p.paint(func(a *area) {
		line := plotter.NewFunction(func(x float64) float64 { return x })
		line.XMin = max(a.xRuler.from, a.yRuler.from)
		line.XMax = min(a.xRuler.to, a.yRuler.to)
		line.LineStyle = referencePen
		a.add(line)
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
