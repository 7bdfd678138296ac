package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/coterie/coterie/internal/lists"
)

const lineMarkerRadius vg.Length = 1.9

func (l Lines) bind(p *panel) {
	sw := lineSwatch
	if l.Markers {
		sw = markedLineSwatch
	}
	for _, whole := range p.series(l.Where, l.By, l.Label, l.Style, sw) {
		isUnstable := p.unstable(whole, l.Unstable, l.UnstableLabel, markerSwatch)
		parts := p.data.split(whole.rows, Facet{Column: l.DashBy})
		for _, part := range parts {
			s := whole
			xs, ys := p.readPoints(s, l.X, l.Y)
			if l.DashBy != "" {
				for i, row := range s.rows { // a line must not bridge a stretch of another pattern
					if _, own := slices.BinarySearch(part.rows, row); !own {
						ys[i] = math.NaN()
					}
				}
				s.Dash = Dash(p.grid.dashes.place(part.name) % 4)
			}
			if l.DashBy != "" && (len(parts) > 1 || s.Dash != Solid) {
				p.explain(part.name, Style{Colour: "black", Dash: s.Dash, Size: s.Size}, lineSwatch)
			}
			p.paint(func(a *area) {
				var marked, unstable plotter.XYs
				for _, run := range runs(xs, ys) {
					a.add(&plotter.Line{XYs: a.trace(run, xs, ys), LineStyle: s.pen()})
					for _, i := range run {
						if isUnstable(s.rows[i]) {
							unstable = append(unstable, plotter.XY{X: xs[i], Y: ys[i]})
						} else if l.Markers || len(run) == 1 { // a lone point would not show as a line
							marked = append(marked, plotter.XY{X: xs[i], Y: ys[i]})
						}
					}
				}
				a.markLine(s, marked, s.Hollow)
				a.markLine(s, unstable, true)
			})
		}
	}
}

// markLine adds markers that hide the line behind them.
func (a *area) markLine(s series, points plotter.XYs, isHollow bool) {
	points, _ = a.thin(points, lineMarkerRadius, mostInSeries)
	if isHollow {
		s.Hollow = false
		backing := s.glyph(lineMarkerRadius)
		backing.Color = white
		a.add(&plotter.Scatter{XYs: points, GlyphStyle: backing})
	}
	s.Hollow = isHollow
	a.add(&plotter.Scatter{XYs: points, GlyphStyle: s.glyph(lineMarkerRadius)})
}

func (s series) band(rings ...plotter.XYs) *plotter.Polygon {
	return &plotter.Polygon{XYs: rings, Color: faded(s.colour(), 0.22)}
}

func (l Band) bind(p *panel) {
	for _, s := range p.series(nil, l.By, l.Label, Style{}, bandSwatch) {
		xs, lows := p.readPoints(s, l.X, l.Low)
		highs := p.y.read(p.data, l.High, s.rows)
		p.paint(func(a *area) {
			for _, run := range runs(xs, lows, highs) {
				over := a.trace(run, xs, highs)
				slices.Reverse(over)
				ring := append(a.trace(run, xs, lows), over...)
				if len(run) == 1 { // which has no area
					a.add(&plotter.Line{XYs: ring, LineStyle: Solid.pen(s.band().Color, 4)})
				} else {
					a.add(s.band(ring))
				}
			}
		})
	}
}

// runs orders the indices of xs by value, and breaks them wherever one of ys has a gap.
func runs(xs []float64, ys ...[]float64) (list [][]int) {
	order := lists.Where(lists.Places(len(xs)), func(i int) bool { return !isGap(xs[i]) })
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(xs[i], xs[j]), i-j) })
	start := 0
	for end := 0; end <= len(order); end++ {
		if end < len(order) && !slices.ContainsFunc(ys, func(y []float64) bool { return isGap(y[order[end]]) }) {
			continue
		}
		if end > start {
			list = append(list, order[start:end])
		}
		start = end + 1
	}
	return list
}

// trace returns the line through a run. Of the points within a fifth of a point
// along X it keeps the first, the two extremes and the last, which look the same
// (Jugel et al., "M4", doi:10.14778/2732951.2732953).
func (a *area) trace(run []int, xs, ys []float64) (line plotter.XYs) {
	const strip = 0.2
	for first := 0; first < len(run); {
		x := a.xRuler.at(xs[run[first]])
		low, high := first, first
		next := first + 1
		for ; next < len(run) && math.Abs(float64(a.xRuler.at(xs[run[next]])-x)) < strip; next++ {
			if y := ys[run[next]]; y < ys[run[low]] {
				low = next
			} else if y > ys[run[high]] {
				high = next
			}
		}
		for _, k := range slices.Compact([]int{first, min(low, high), max(low, high), next - 1}) {
			line = append(line, plotter.XY{X: xs[run[k]], Y: ys[run[k]]})
		}
		first = next
	}
	return line
}
