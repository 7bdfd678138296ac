package plots

import (
	"strconv"

	"gonum.org/v1/plot/vg"

	"github.com/coterie/coterie/plots/internal/sheet"
)

// dodge sets a panel's series side by side within each category.
type dodge struct {
	names    ordering
	occupant map[float64]string
	// crowded is false while no category has two series, and none need move.
	crowded bool
}

func (d *dodge) add(name string, xs []float64) {
	if d.occupant == nil {
		d.occupant = map[float64]string{}
	}
	d.names.place(name)
	for _, x := range xs {
		if other, ok := d.occupant[x]; ok && other != name {
			d.crowded = true
		}
		d.occupant[x] = name
	}
}

// lanes returns how many series stand abreast.
func (d *dodge) lanes() int {
	if d.crowded {
		return len(d.names.list)
	}
	return 1
}

// dodged returns how far a series stands from the middle of a category, and the
// width of its lane.
func (a *area) dodged(name string, wanted bool) (shift vg.Point, lane vg.Length) {
	const widest = 26
	lanes := vg.Length(a.dodge.lanes())
	lane = min(widest, 0.82*a.xRuler.slot()/lanes)
	if wanted && a.dodge.crowded && a.x.Scale == Category {
		shift.X = (vg.Length(a.dodge.names.index[name]) - (lanes-1)/2) * lane
	}
	return shift, lane
}

// barSet is one series of Bars. Columns that the layer lacks are nil.
type barSet struct {
	series
	xs, ys, lows, highs, baselines []float64
	texts                          []string
}

func (l Bars) bind(p *panel) {
	p.y.fromZero = true
	if p.y.Scale != Log {
		p.y.cover(0)
	}
	cell := p.data.text(l.Text)
	for _, s := range p.series(l.Where, l.By, l.Label, l.Style, barSwatch) {
		optional := func(column string) []float64 {
			if column == "" {
				return nil
			}
			return p.y.read(p.data, column, s.rows)
		}
		b := barSet{series: s, xs: p.x.readCategories(p.data, l.X, s.rows)}
		_, b.ys = p.readPoints(s, l.X, l.Y)
		b.baselines = optional(l.Baseline)
		if l.Low != "" || l.High != "" {
			b.lows, b.highs = p.y.read(p.data, l.Low, s.rows), p.y.read(p.data, l.High, s.rows)
		}
		heights := map[float64]float64{}
		for i, row := range s.rows {
			if y, ok := heights[b.xs[i]]; ok && y != b.ys[i] && !isGap(y, b.ys[i]) {
				p.data.failf("two rows give different values to the bar %q of %q", s.name, p.x.categories.list[int(b.xs[i])])
			}
			heights[b.xs[i]] = b.ys[i]
			b.texts = append(b.texts, cell(row))
			if v, err := strconv.ParseFloat(cell(row), 64); err == nil && !p.data.isText(l.Text) {
				b.texts[i] = formatValue(v, l.Text == l.Y && p.y.Percent)
			}
			b.texts[i] = smallFont.Fit(b.texts[i], longestLabel/2, 1)
			p.barText = max(p.barText, smallFont.Width(b.texts[i]))
		}
		p.dodge.add(s.name, b.xs)
		p.paint(b.paint)
	}
	if p.hasData && l.Low != "" {
		p.explain(l.IntervalLabel, Style{Colour: "black"}, intervalSwatch)
	}
	if p.hasData && l.Baseline != "" {
		p.explain(l.BaselineLabel, Style{}, baselineSwatch)
	}
	bars := vg.Length(min(len(p.x.categories.list)*p.dodge.lanes(), 600))
	p.needs, p.wants = max(p.needs, 2.4*bars), max(p.wants, 9.5*bars)
}

func formatValue(v float64, percent bool) string {
	if percent {
		return decimal(100*v, 0) + "%"
	}
	return FormatNumber(v)
}

// barLettering returns how the texts above bars are set, level or else upright,
// and the height that they take. That is zero if they fit neither way.
func (a *area) barLettering() (sheet.Label, vg.Length) {
	switch _, lane := a.dodged("", false); {
	case a.barText == 0 || lane < smallFont.Size-0.5:
		return sheet.Label{}, 0
	case a.barText <= lane:
		return text(smallFont, 0.5, 1), smallFont.Height(" ") + 1
	}
	return turned(text(smallFont, 0, 0.5), 90), a.barText + 1
}

func (b barSet) paint(a *area) {
	shift, lane := a.dodged(b.name, true)
	half := pt(lane/2-min(0.4, lane/12), 0)
	base := a.origin.Y + a.yRuler.at(0)
	if a.y.Scale == Log && !a.y.hasZero {
		base = a.origin.Y + a.size.Y
	}
	style, height := a.barLettering()
	var intervals [][]vg.Point
	var baselines []vg.Point
	for i, x := range b.xs {
		place := func(y float64) vg.Point { return a.point(x, y).Add(shift) }
		if b.baselines != nil && !isGap(x, b.baselines[i]) {
			baselines = append(baselines, place(b.baselines[i]))
		}
		if isGap(x, b.ys[i]) {
			continue
		}
		const sliver = 0.9
		top := place(b.ys[i])
		if top.Y > base-sliver && top.Y < base+sliver {
			top.Y = base - sliver
		}
		b.drawBar(a.sheet, top.Sub(half), pt(top.X, base).Add(half))
		top.Y = min(top.Y, base)
		if b.lows != nil && !isGap(b.lows[i], b.highs[i]) {
			intervals = append(intervals, interval(place(b.lows[i]), place(b.highs[i]), min(1.8, lane/4))...)
			top.Y = min(top.Y, place(b.highs[i]).Y)
		}
		if b.baselines != nil && !isGap(b.baselines[i]) {
			top.Y = min(top.Y, place(b.baselines[i]).Y-2)
		}
		if height > 0 && top.Y-height >= a.origin.Y-labelGap {
			a.sheet.Text(style, top.Sub(pt(0, 1)), b.texts[i])
		}
	}
	a.sheet.Stroke(extentPen, intervals...)
	drawBaselines(a.sheet, min(2.2, max(1.2, lane/3.5)), baselines...)
}

// drawBar draws the bar that has the given opposite corners.
func (s series) drawBar(to *sheet.Sheet, a, b vg.Point) {
	if !s.Hollow {
		to.Box(s.colour(), a, b)
		return
	}
	to.Box(tint(s.colour(), 0.72), a, b)
	to.Stroke(Solid.pen(s.colour(), 0.5), []vg.Point{a, pt(b.X, a.Y), b, pt(a.X, b.Y), a})
}

// drawBaselines draws white diamonds with a dark rim, which show on any bar.
func drawBaselines(to *sheet.Sheet, radius vg.Length, points ...vg.Point) {
	to.Stamp(ink, Diamond.shape(radius, false), points...)
	to.Stamp(white, Diamond.shape(radius-0.6, false), points...)
}
