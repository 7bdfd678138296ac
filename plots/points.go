package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

const (
	// mostMarkers is how many markers a figure's thinned layers draw, roughly.
	mostMarkers = 24000
	// mostNames is how many points of a series are offered a name.
	mostNames = 100
)

func (l Points) bind(p *panel) {
	type cloud struct {
		series
		xs, ys []float64
	}
	var clouds []cloud
	count, name := 0, p.data.text(l.Text)
	for _, s := range p.series(l.Where, l.By, l.Label, l.Style, markerSwatch) {
		xs, ys := p.readPoints(s, l.X, l.Y)
		if l.Dodge {
			p.dodge.add(s.name, xs)
		}
		clouds, count = append(clouds, cloud{s, xs, ys}), count+len(xs)
	}
	p.grid.crowd = max(p.grid.crowd, count)
	// The rarest series goes on top, where it is not buried.
	slices.SortStableFunc(clouds, func(a, b cloud) int { return len(b.xs) - len(a.xs) })

	p.paint(func(a *area) {
		radius, opacity := markerRadius(a.size, a.grid.crowd), 1.0
		if count > 60 {
			opacity = 0.8
		}
		places := make([][]vg.Point, len(clouds))
		for c, s := range clouds {
			shift, _ := a.dodged(s.name, l.Dodge)
			for i, x := range s.xs {
				if !isGap(x, s.ys[i]) {
					places[c] = append(places[c], a.point(x, s.ys[i]).Add(shift))
				}
			}
			r := cmp.Or(s.Size, radius)
			var cell vg.Length
			places[c], cell = thin(places[c], a, r, max(400, mostMarkers/len(a.grid.panels)/len(clouds)))
			a.sheet.Stamp(faded(s.colour(), opacity), s.marker().shape(max(r, 0.9*cell), s.Hollow), places[c]...)
		}
		if l.Text == "" {
			return
		}
		all := slices.Concat(places...)
		for _, s := range clouds {
			shift, _ := a.dodged(s.name, l.Dodge)
			for i, offered := 0, 0; i < len(s.rows) && offered < mostNames; i++ {
				if name(s.rows[i]) != "" && !isGap(s.xs[i], s.ys[i]) {
					a.name(name(s.rows[i]), a.point(s.xs[i], s.ys[i]).Add(shift), cmp.Or(s.Size, radius), all)
					offered++
				}
			}
		}
	})
}

// markerRadius shrinks markers as they crowd the plot area.
func markerRadius(size vg.Point, count int) vg.Length {
	each := math.Sqrt(float64(size.X*size.Y) / float64(count+20))
	return vg.Length(min(2.3, max(1, 0.45*math.Sqrt(each))))
}

// thin keeps one point in each square cell of the plot area, so that an outlier
// is never lost. Cells start well within the given radius, and grow until at most
// limit points remain. It returns those and the cells' side.
func thin(points []vg.Point, a *area, radius vg.Length, limit int) ([]vg.Point, vg.Length) {
	if len(points) < 200 {
		return points, 0
	}
	for cell := max(radius/3, 0.25); ; cell *= 1.25 {
		across, down := int(a.size.X/cell)+1, int(a.size.Y/cell)+1
		taken := make([]bool, across*down)
		var kept []vg.Point
		for _, p := range points {
			column, row := int((p.X-a.origin.X)/cell), int((p.Y-a.origin.Y)/cell)
			if i := max(0, min(row, down-1))*across + max(0, min(column, across-1)); !taken[i] {
				taken[i], kept = true, append(kept, p)
			}
			if len(kept) > limit {
				break
			}
		}
		if len(kept) <= limit {
			return kept, cell
		}
	}
}

func (l ErrorBars) bind(p *panel) {
	for _, s := range p.series(l.Where, l.By, l.Label, l.Style, intervalSwatch) {
		xs, lows := p.readPoints(s, l.X, l.Low)
		highs := p.y.read(p.data, l.High, s.rows)
		if l.Dodge {
			p.dodge.add(s.name, xs)
		}
		p.paint(func(a *area) {
			var lines [][]vg.Point
			shift, _ := a.dodged(s.name, l.Dodge)
			for i, x := range xs {
				if !isGap(x, lows[i], highs[i]) {
					lines = append(lines, interval(a.point(x, lows[i]).Add(shift), a.point(x, highs[i]).Add(shift), 1.5)...)
				}
			}
			a.sheet.Stroke(Solid.pen(s.colour(), cmp.Or(s.Size, extentPen.Width)), lines...)
		})
	}
}

// interval returns an upright line with a cap at each end, which reaches so far to each side.
func interval(from, to vg.Point, reach vg.Length) [][]vg.Point {
	side := pt(reach, 0)
	return [][]vg.Point{{from, to}, {from.Sub(side), from.Add(side)}, {to.Sub(side), to.Add(side)}}
}
