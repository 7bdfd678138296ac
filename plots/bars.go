package plots

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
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

// laneWidth returns the width that a series has within a category.
func (a *area) laneWidth() vg.Length {
	const widest = 26
	return min(widest, 0.82*a.xRuler.slot()/vg.Length(a.dodge.lanes()))
}

// laneShift returns how far a lane lies from the middle of its category, in categories.
func (a *area) laneShift(lane string) float64 {
	if !a.dodge.crowded || a.x.Scale != Category {
		return 0
	}
	return (float64(a.dodge.names.index[lane]) - float64(a.dodge.lanes()-1)/2) * float64(a.laneWidth()/a.xRuler.slot())
}

// dodged moves points into their lane, if that is wanted.
func (a *area) dodged(points plotter.XYs, lane string, wanted bool) plotter.XYs {
	if shift := a.laneShift(lane); wanted {
		for i := range points {
			points[i].X += shift
		}
	}
	return points
}

// barSet is one series of Bars, or its baselines. Columns that the layer lacks are nil.
type barSet struct {
	series
	lane                string
	xs, ys, lows, highs []float64
	// floors are the heights at which stacked bars begin.
	floors     []float64
	texts      []string
	isUnstable func(row int) bool
}

func (l Bars) bind(p *panel) {
	p.y.fromZero = true
	if p.y.Scale != Log {
		p.y.cover(0)
	}
	list := p.series(nil, l.By, l.Label, l.Style, barSwatch)
	if l.Stacked {
		slices.SortStableFunc(list, func(a, b series) int { return entry{label: a.name}.rank() - entry{label: b.name}.rank() })
	}
	heights := map[float64]float64{}
	for _, s := range list {
		set := l.read(p, s, l.Y, l.Low, l.High, l.Text)
		if l.Stacked {
			set.stack(p, heights)
		}
		set.add(p)
		if l.Baseline != "" {
			s.Hollow = true
			baselines := l.read(p, s, l.Baseline, "", "", "")
			baselines.isUnstable = func(int) bool { return false } // so that it is still told from its bar
			baselines.lane += "\x00baseline"
			baselines.add(p)
		}
	}
	if p.hasData && l.Baseline != "" { // in grey, unless the bars have one colour
		style := Style{Hollow: true}
		if l.By == "" {
			style.Colour = cmp.Or(l.Style.Colour, l.Label)
		}
		p.explain(l.BaselineLabel, style, barSwatch)
	}
	if p.hasData && l.Low != "" {
		p.explain(l.IntervalLabel, Style{Colour: "black"}, intervalSwatch)
	}
	bars := vg.Length(len(p.x.categories.list) * p.dodge.lanes())
	narrowest := vg.Length(2.4)
	if p.barText > 0 {
		narrowest = smallFont.Size + 0.8
	}
	p.needs = max(p.needs, narrowest*bars)
	p.wants = max(p.wants, 9.5*bars)
}

func (l Bars) read(p *panel, s series, y, low, high, text string) *barSet {
	set := &barSet{series: s, lane: s.name, xs: p.x.readCategories(p.data, l.X, s.rows)}
	set.isUnstable = p.unstable(s, l.Unstable, l.UnstableLabel, unstableBarSwatch)
	_, set.ys = p.readPoints(s, l.X, y)
	if low != "" || high != "" {
		set.lows = p.y.read(p.data, low, s.rows)
		set.highs = p.y.read(p.data, high, s.rows)
	}
	cell := p.data.text(text)
	heights := map[float64]float64{}
	for i, row := range s.rows {
		if height, ok := heights[set.xs[i]]; ok && height != set.ys[i] && !isGap(height, set.ys[i]) {
			p.data.failf("two rows give different values to the bar %q of %q", s.name, p.x.categories.list[int(set.xs[i])])
		}
		heights[set.xs[i]] = set.ys[i]
		written := cell(row)
		if v, err := strconv.ParseFloat(written, 64); err == nil && !p.data.isText(text) {
			written = formatValue(v, text == y && p.y.Percent)
		}
		set.texts = append(set.texts, smallFont.Fit(written, 0.7*longestLabel, 1))
	}
	return set
}

// stack stands the bars on those before them, whose heights it raises.
func (set *barSet) stack(p *panel, heights map[float64]float64) {
	set.lane = ""
	for i, x := range set.xs {
		set.floors = append(set.floors, heights[x])
		if !isGap(x, set.ys[i]) {
			heights[x] += set.ys[i]
			p.y.cover(heights[x])
		}
	}
}

func (set *barSet) add(p *panel) {
	for _, text := range set.texts {
		if set.floors == nil {
			p.barText = max(p.barText, smallFont.Width(text))
		}
	}
	p.dodge.add(set.lane, set.xs)
	p.paint(set.paint)
}

func formatValue(v float64, percent bool) string {
	if percent {
		return FormatPercent(v)
	}
	return FormatNumber(v)
}

// barLettering returns how the texts above bars are set, level or else upright,
// and the height that they take. That is zero if they fit neither way.
func (a *area) barLettering() (draw.TextStyle, vg.Length) {
	switch lane := a.laneWidth(); {
	case a.barText == 0 || lane < smallFont.Size-1:
		return draw.TextStyle{}, 0
	case a.barText <= lane || !a.dodge.crowded && a.barText < a.xRuler.slot()-2:
		return smallFont.Style(ink, draw.XCenter, draw.YBottom), smallFont.Height(" ") + 1
	}
	return turned(smallFont.Style(ink, draw.XLeft, draw.YCenter), 90), a.barText + 2.5
}

// bar returns a plotter, without values, in the series' look.
func (s series) bar(unstable bool) *plotter.BarChart {
	switch {
	case unstable:
		return &plotter.BarChart{Color: white, LineStyle: Solid.pen(s.colour(), 0.6)}
	case s.Hollow:
		return &plotter.BarChart{Color: tint(s.colour(), 0.72), LineStyle: Solid.pen(s.colour(), 0.4)}
	}
	return &plotter.BarChart{Color: s.colour()}
}

func (set *barSet) paint(a *area) {
	const sliver = 0.9
	lane := a.laneWidth()
	above, height := a.barLettering()
	labels := &plotter.Labels{}
	if set.floors == nil {
		labels.Offset.Y = 1
		if above.Rotation != 0 { // so that an interval's cap is not read as a sign
			labels.Offset.Y = 2.5
		}
	}
	for i, y := range set.ys {
		x := set.xs[i] + a.laneShift(set.lane)
		if isGap(x, y) {
			continue
		}
		bar := set.bar(set.isUnstable(set.rows[i]))
		bar.Values, bar.XMin = plotter.Values{y}, x
		bar.Width = lane - min(0.8, lane/6) - bar.LineStyle.Width
		at, style, fits := plotter.XY{X: x, Y: max(y, 0)}, above, height > 0
		length := vg.Length(math.Abs(float64(a.yRuler.at(y) - a.yRuler.at(0))))
		if set.floors != nil {
			bar.StackOn(&plotter.BarChart{Values: plotter.Values{set.floors[i]}, XMin: x})
			at.Y = set.floors[i] + y/2
			style = smallFont.Style(inkOn(bar.Color), draw.XCenter, draw.YCenter)
			fits = length >= smallFont.Size && smallFont.Width(set.texts[i]) <= bar.Width
		} else if length < sliver {
			bar.LineStyle = Solid.pen(set.colour(), sliver)
		}
		a.add(bar)
		if set.highs != nil && !isGap(set.lows[i], set.highs[i]) {
			at.Y = max(at.Y, set.highs[i])
		}
		if fits {
			labels.XYs = append(labels.XYs, at)
			labels.Labels = append(labels.Labels, set.texts[i])
			labels.TextStyle = append(labels.TextStyle, style)
		}
	}
	ranges := intervals(set.xs, set.lows, set.highs, extentPen, min(3.6, lane/2))
	ranges.XYs = a.dodged(ranges.XYs, set.lane, true)
	a.add(ranges, labels)
}
