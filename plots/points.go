package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	// mostMarkers is how many markers a figure's thinned layers draw, roughly,
	// and mostInSeries how many any one series does.
	mostMarkers  = 24000
	mostInSeries = 4000
	// mostNames is how many points of a series are offered a name.
	mostNames = 100
)

// cloud is the points of a series that have one look.
type cloud struct {
	series
	points plotter.XYs
	names  []string
	// named holds the point of each name.
	named plotter.XYs
}

func (l Points) bind(p *panel) {
	var clouds []*cloud
	count := 0
	name := p.data.text(l.Text)
	for _, s := range p.series(l.Where, l.By, l.Label, l.Style, markerSwatch) {
		xs, ys := p.readPoints(s, l.X, l.Y)
		if l.Dodge {
			p.dodge.add(s.name, xs)
		}
		isUnstable := p.unstable(s, l.Unstable, l.UnstableLabel, markerSwatch)
		stable := &cloud{series: s, points: make(plotter.XYs, 0, len(xs))}
		unstable := &cloud{series: s}
		unstable.Hollow = true
		for i, row := range s.rows {
			if isGap(xs[i], ys[i]) {
				continue
			}
			c := stable
			if isUnstable(row) {
				c = unstable
			}
			c.points = append(c.points, plotter.XY{X: xs[i], Y: ys[i]})
			if name(row) != "" && len(c.names) < mostNames {
				c.names = append(c.names, name(row))
				c.named = append(c.named, c.points[len(c.points)-1])
			}
		}
		clouds = append(clouds, stable, unstable)
		count += len(xs)
	}
	p.grid.crowd = max(p.grid.crowd, count)
	clouds = slices.DeleteFunc(clouds, func(c *cloud) bool { return len(c.points) == 0 })
	// The rarest series goes on top, where it is not buried.
	slices.SortStableFunc(clouds, func(a, b *cloud) int { return len(b.points) - len(a.points) })
	p.paint(func(a *area) { l.paint(a, clouds, count) })
}

func (l Points) paint(a *area, clouds []*cloud, count int) {
	var named, drawn []mark
	for _, c := range clouds {
		radius := cmp.Or(c.Size, markerRadius(a.size, a.grid.crowd))
		if c.Hollow { // so that the hole shows
			radius = max(radius, 1.3)
		}
		limit := max(400, min(mostInSeries, mostMarkers/len(a.grid.panels)/len(clouds)))
		points, cell := a.thin(a.dodged(c.points, c.name, l.Dodge), radius, limit)
		glyph := c.glyph(max(radius, 0.9*cell))
		if count > 60 {
			glyph.Color = faded(c.colour(), 0.8)
		}
		a.add(&plotter.Scatter{XYs: points, GlyphStyle: glyph})
		if l.Text == "" {
			continue
		}
		for _, xy := range points {
			drawn = append(drawn, mark{at: a.place(xy), radius: radius})
		}
		for i, xy := range a.dodged(c.named, c.name, l.Dodge) {
			named = append(named, mark{at: a.place(xy), radius: radius, name: c.names[i]})
		}
	}
	names := &lettering{size: a.size, avoid: drawn}
	for _, m := range named {
		names.placeBeside(m, smallFont.Fit(m.name, min(longestLabel, a.size.X/2), 1), 3)
	}
	a.add(plotterFunc(func(c draw.Canvas, _ *plot.Plot) { names.draw(c) }))
}

// markerRadius shrinks markers as they crowd the plot area.
func markerRadius(size vg.Point, count int) vg.Length {
	each := math.Sqrt(float64(size.X*size.Y) / float64(count+20))
	return vg.Length(min(2.3, max(1, 0.45*math.Sqrt(each))))
}

// thin keeps one point in each square cell of the plot area, so that an outlier
// is never lost. Cells start well within the given radius, and grow until at most
// limit points remain. It returns those and the cells' side.
func (a *area) thin(points plotter.XYs, radius vg.Length, limit int) (plotter.XYs, vg.Length) {
	if len(points) < 200 {
		return points, 0
	}
	places := make([]vg.Point, len(points))
	for i, xy := range points {
		places[i] = a.place(xy)
	}
	for cell := max(radius/3, 0.25); ; cell *= 1.25 {
		across, down := int(a.size.X/cell)+1, int(a.size.Y/cell)+1
		taken := make([]bool, across*down)
		var kept plotter.XYs
		for i := 0; i < len(places) && len(kept) <= limit; i++ {
			column := max(0, min(int(places[i].X/cell), across-1))
			row := max(0, min(int(places[i].Y/cell), down-1))
			if !taken[row*across+column] {
				taken[row*across+column] = true
				kept = append(kept, points[i])
			}
		}
		if len(kept) <= limit {
			return kept, cell
		}
	}
}

func (l ErrorBars) bind(p *panel) {
	for _, s := range p.series(nil, l.By, "", l.Style, intervalSwatch) {
		xs, lows := p.readPoints(s, l.X, l.Low)
		highs := p.y.read(p.data, l.High, s.rows)
		p.paint(func(a *area) {
			a.add(intervals(xs, lows, highs, Solid.pen(s.colour(), cmp.Or(s.Size, extentPen.Width)), 3))
		})
	}
}

// intervals returns the plotter of the ranges from lows to highs that have no gap.
func intervals(xs, lows, highs []float64, pen draw.LineStyle, capWidth vg.Length) *plotter.YErrorBars {
	bars := &plotter.YErrorBars{LineStyle: pen, CapWidth: capWidth}
	for i, low := range lows {
		if !isGap(xs[i], low, highs[i]) {
			bars.XYs = append(bars.XYs, plotter.XY{X: xs[i], Y: min(low, highs[i])})
			bars.YErrors = append(bars.YErrors, struct{ Low, High float64 }{High: highs[i] - low})
		}
	}
	return bars
}
