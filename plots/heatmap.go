package plots

import (
	"image/color"
	"slices"
	"sync"

	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/vg"

	"github.com/coterie/coterie/plots/internal/sheet"
)

// shades runs from dark blue to pale yellow, evenly in luminance, so that it
// reads the same in grey.
var shades = sync.OnceValue(func() []color.Color {
	colours, err := moreland.NewLuminance([]color.Color{rgb(0x16306e), rgb(0x2470ad), rgb(0x46b0c0), rgb(0xbfe5b8), rgb(0xfbfbdc)})
	if err != nil {
		panic(err)
	}
	colours.SetMax(1)
	return colours.Palette(65).Colors()
})

// shadeOf returns the colour of a value on a scale, and whether that is dark.
func shadeOf(s *scale, v float64) (c color.Color, dark bool) {
	lo, hi := s.span()
	share := max(0, min(1, (v-lo)/(hi-lo)))
	return shades()[int((1-share)*float64(len(shades())-1)+0.5)], share > 0.58
}

func (l HeatMap) bind(p *panel) {
	p.tiled = true
	rows := p.data.filter(p.rows, l.Where)
	xs, ys := p.x.readCategories(p.data, l.X, rows), p.y.readCategories(p.data, l.Y, rows)
	values := p.data.numbers(l.Value, rows)
	if !slices.ContainsFunc(values, func(v float64) bool { return !isGap(v) }) {
		return
	}
	p.hasData = true
	shade := p.grid.legend.shade(l.Shade)
	shade.cover(values...)

	across, down := len(p.x.categories.list), len(p.y.categories.list)
	p.aspect = min(4, 0.8*float64(down)/float64(max(across, 1)))
	p.needs, p.wants = max(p.needs, 17*vg.Length(min(across, 40))), max(p.wants, 21*vg.Length(across))
	p.paint(func(a *area) {
		half := pt(a.xRuler.slot(), a.yRuler.slot()).Scale(0.48)
		for i, v := range values {
			if isGap(xs[i], ys[i]) {
				continue
			}
			at, style := a.point(xs[i], ys[i]), text(smallFont, 0.5, 0.5)
			fill, label := color.Color(paleInk), FormatNumber(v)
			if !isGap(v) {
				var dark bool
				fill, dark = shadeOf(shade, v)
				if dark {
					style.Colour = white
				}
				label = cellLabel(shade, v)
			}
			a.sheet.Box(fill, at.Sub(half), at.Add(half))
			if half.X > 13 && half.Y > 7 {
				style.Font = tickFont
			}
			if style.Width(label) <= 2*half.X && style.Size <= 2*half.Y {
				a.sheet.Text(style, at, label)
			}
		}
	})
}

func cellLabel(shade *scale, v float64) string {
	if top := max(-shade.lo, shade.hi); !shade.Percent && top <= 1 && top >= 0.1 {
		return decimal(v, 2)
	}
	return formatValue(v, shade.Percent)
}

// shade returns the colour scale that has the axis's label.
func (l *legend) shade(a Axis) *scale {
	i := slices.IndexFunc(l.shades, func(s *scale) bool { return s.Label == a.Label })
	if i < 0 {
		i, l.shades = len(l.shades), append(l.shades, newScale(Axis{Label: a.Label, Percent: a.Percent}))
	}
	l.shades[i].cover(a.Include...)
	l.shades[i].fractional = true
	return l.shades[i]
}

// drawColourBar draws the key to a colour scale from y down, and returns where it ends.
func drawColourBar(s *sheet.Sheet, shade *scale, y vg.Length) vg.Length {
	const length, height, steps = 140, 6, 64
	label := tickFont.Fit(shade.Label, s.Size.X-2*pageMargin, 2)
	s.Text(text(tickFont, 0.5, 0), pt(s.Size.X/2, y), label)
	corner := pt((s.Size.X-length)/2, y+withGap(tickFont.Height(label)))
	r := shade.ruler(length, false)
	end := corner.Add(pt(r.at(r.to), height))
	for i := range steps { // each step runs to the end, which leaves no seams
		v := r.from + (r.to-r.from)*float64(i)/steps
		c, _ := shadeOf(shade, v+(r.to-r.from)/steps/2)
		s.Box(c, corner.Add(pt(r.at(v), 0)), end)
	}
	for _, t := range r.ticks {
		at := corner.Add(pt(r.at(t.value), height))
		s.Stroke(axisPen, []vg.Point{at, at.Add(pt(0, tickLength))})
		s.Text(text(tickFont, 0.5, 0), at.Add(pt(0, tickGap-1)), t.label)
	}
	return end.Y + r.depth(true)
}
