package plots

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const lineMarkerRadius vg.Length = 1.9

func (s series) pen() draw.LineStyle { return s.Dash.pen(s.colour(), cmp.Or(s.Size, 1.1)) }

func (s series) bandColour() color.NRGBA { return faded(s.colour(), 0.22) }

func (l Lines) bind(p *panel) {
	sw := lineSwatch
	if l.Markers {
		sw = markedLineSwatch
	}
	for _, whole := range p.series(l.Where, l.By, l.Label, l.Style, sw) {
		for _, part := range p.data.split(whole.rows, Facet{Column: l.DashBy}) {
			s := whole
			xs, ys := p.readPoints(s, l.X, l.Y)
			if l.DashBy != "" {
				for i, row := range s.rows { // a line must not bridge a stretch of another pattern
					if _, own := slices.BinarySearch(part.rows, row); !own {
						ys[i] = math.NaN()
					}
				}
				s.Dash = Dash(p.grid.dashes.place(part.name) % 4)
				p.explain(part.name, Style{Colour: "black", Dash: s.Dash, Size: s.Size}, lineSwatch)
			}
			p.paint(func(a *area) {
				var lines [][]vg.Point
				var marked []vg.Point
				for _, run := range runs(xs, ys) {
					line := a.trace(run, xs, ys)
					if len(line) > 1 {
						lines = append(lines, line)
					}
					if l.Markers || len(line) == 1 { // a lone point would not show as a line
						marked = append(marked, line...)
					}
				}
				a.sheet.Stroke(s.pen(), lines...)
				marked, _ = thin(marked, a, lineMarkerRadius, mostMarkers)
				if s.Hollow {
					a.sheet.Stamp(white, s.marker().shape(lineMarkerRadius, false), marked...)
				}
				a.sheet.Stamp(s.colour(), s.marker().shape(lineMarkerRadius, s.Hollow), marked...)
			})
		}
	}
}

func (l Band) bind(p *panel) {
	for _, s := range p.series(l.Where, l.By, l.Label, l.Style, bandSwatch) {
		xs, lows := p.readPoints(s, l.X, l.Low)
		highs := p.y.read(p.data, l.High, s.rows)
		p.paint(func(a *area) {
			for _, run := range runs(xs, lows, highs) {
				under, over := a.trace(run, xs, lows), a.trace(run, xs, highs)
				if len(run) == 1 {
					a.sheet.Box(s.bandColour(), under[0].Sub(pt(2, 0)), over[0].Add(pt(2, 0)))
				}
				slices.Reverse(over)
				a.sheet.Fill(s.bandColour(), append(under, over...)...)
			}
		})
	}
}

// runs orders the indices of xs by value, and breaks them wherever one of ys has a gap.
func runs(xs []float64, ys ...[]float64) (list [][]int) {
	var order []int
	for i, x := range xs {
		if !isGap(x) {
			order = append(order, i)
		}
	}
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
func (a *area) trace(run []int, xs, ys []float64) (line []vg.Point) {
	const strip = 0.2
	place := func(k int) vg.Point { return a.point(xs[run[k]], ys[run[k]]) }
	for first := 0; first < len(run); {
		x, low, high, next := a.xRuler.at(xs[run[first]]), first, first, first+1
		for ; next < len(run) && math.Abs(float64(a.xRuler.at(xs[run[next]])-x)) < strip; next++ {
			if y := ys[run[next]]; y < ys[run[low]] {
				low = next
			} else if y > ys[run[high]] {
				high = next
			}
		}
		for _, k := range slices.Compact([]int{first, min(low, high), max(low, high), next - 1}) {
			line = append(line, place(k))
		}
		first = next
	}
	return line
}
