package plots

import (
	"image/color"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// shades runs from pale yellow to dark blue, evenly in luminance, so that it
// reads the same in grey.
var shades = sync.OnceValue(func() palette.Palette {
	colours, err := moreland.NewLuminance([]color.Color{rgb(0x16306e), rgb(0x2470ad), rgb(0x46b0c0), rgb(0xbfe5b8), rgb(0xfbfbdc)})
	if err != nil {
		panic(err)
	}
	colours.SetMax(1)
	return palette.Reverse(colours).Palette(64) // of an odd number, Reverse loses the middle one
})

// cells is a plotter.GridXYZ by column and row. A cell is NaN if the table has
// no row for it, and −∞ if it has one without a value.
type cells [][]float64

func (c cells) Dims() (columns, rows int) { return len(c), len(c[0]) }
func (c cells) Z(column, row int) float64 { return c[column][row] }
func (c cells) X(column int) float64      { return float64(column) }
func (c cells) Y(row int) float64         { return float64(row) }

func (l HeatMap) bind(p *panel) {
	p.tiled = true
	xs, ys := p.x.readCategories(p.data, l.X, p.rows), p.y.readCategories(p.data, l.Y, p.rows)
	values := p.data.numbers(l.Value, p.rows)
	across, down := len(p.x.categories.list), len(p.y.categories.list)
	if across == 0 || down == 0 || !slices.ContainsFunc(values, func(v float64) bool { return !isGap(v) }) {
		return
	}
	p.hasData = true
	shade := p.grid.legend.shade(l.Shade)
	shade.cover(values...)
	p.aspect = min(4, 0.8*float64(down)/float64(across))
	p.needs = max(p.needs, 17*vg.Length(min(across, 40)))
	p.wants = max(p.wants, 21*vg.Length(across))

	p.paint(func(a *area) {
		grid := make(cells, across)
		for column := range grid {
			grid[column] = slices.Repeat([]float64{math.NaN()}, down)
		}
		heat := &plotter.HeatMap{GridXYZ: grid, Palette: shades(), Underflow: paleInk}
		heat.Min, heat.Max = shade.span()
		cell := pt(a.xRuler.slot(), a.yRuler.slot()).Scale(0.96)
		font := smallFont
		if cell.X > 26 && cell.Y > 14 {
			font = tickFont
		}
		labels := &plotter.Labels{}
		for i, v := range values {
			if isGap(xs[i], ys[i]) {
				continue
			}
			background := color.Color(paleInk)
			grid[int(xs[i])][int(ys[i])] = math.Inf(-1)
			if !isGap(v) {
				colours := shades().Colors()
				background = colours[int((v-heat.Min)/(heat.Max-heat.Min)*float64(len(colours)-1))]
				grid[int(xs[i])][int(ys[i])] = v
			}
			if label := cellLabel(shade, v); font.Width(label) <= cell.X && font.Size <= cell.Y {
				labels.XYs = append(labels.XYs, plotter.XY{X: xs[i], Y: ys[i]})
				labels.Labels = append(labels.Labels, label)
				labels.TextStyle = append(labels.TextStyle, font.Style(inkOn(background), draw.XCenter, draw.YCenter))
			}
		}
		a.add(heat, plotterFunc(a.separateCells), labels)
	})
}

func (a *area) separateCells(c draw.Canvas, _ *plot.Plot) {
	pen := Solid.pen(white, min(0.8, a.yRuler.slot()/20))
	for x := c.Min.X; x < c.Max.X; x += a.xRuler.slot() {
		c.StrokeLine2(pen, x, c.Min.Y, x, c.Max.Y)
	}
	for y := c.Min.Y; y < c.Max.Y; y += a.yRuler.slot() {
		c.StrokeLine2(pen, c.Min.X, y, c.Max.X, y)
	}
}

func cellLabel(shade *scale, v float64) string {
	switch top := max(-shade.lo, shade.hi); {
	case isGap(v):
		return FormatNumber(v)
	case !shade.Percent && top <= 1 && top >= 0.1:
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

// drawColourBar draws the key to a colour scale from the top of c, and returns
// where it ends. plotter.ColorBar would put a bitmap into the vector files.
func drawColourBar(c draw.Canvas, shade *scale) vg.Length {
	label := tickFont.Fit(shade.Label, c.Size().X, 2)
	c.FillText(tickFont.Style(ink, draw.XCenter, draw.YTop), pt(c.Center().X, c.Max.Y), label)
	size := pt(min(140, 0.8*c.Size().X), 6)
	r := shade.ruler(size.X, false)
	p := plot.New()
	p.BackgroundColor = nil
	p.HideY()
	r.setUp(&p.X, true, false)
	p.X.Width = 0
	p.Add(plotterFunc(func(c draw.Canvas, _ *plot.Plot) {
		lo, hi := shade.span()
		box := vg.Rectangle{Min: c.Min.Add(pt(r.at(r.from), 0)), Max: pt(c.Min.X+r.at(r.to), c.Max.Y)}
		for i, colour := range shades().Colors() { // each step runs to the end, which leaves no seams
			fillBox(c, colour, box)
			box.Min.X = c.Min.X + r.at(lo+(hi-lo)*float64(i+1)/float64(len(shades().Colors())))
		}
	}))
	c.Rectangle = enclose(p, size).Add(pt(c.Center().X-size.X/2, c.Max.Y-withGap(tickFont.Height(label))-size.Y))
	p.Draw(c)
	return c.Min.Y
}
