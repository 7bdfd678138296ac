package plots

import (
	"cmp"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/coterie/coterie/pipeline/table"
)

// series is the rows of a layer that are drawn alike.
type series struct {
	group
	Style
	grid *grid
}

// series returns a layer's series. If the layer's label does not name one of
// them, the legend gets an entry for it in grey. Each entry shows swatch.
func (p *panel) series(where Filter, by, label string, style Style, sw swatch) []series {
	var list []series
	for _, g := range p.data.split(p.data.filter(p.rows, where), Facet{Column: by}) {
		if by == "" {
			g.name = label
		}
		s := p.grid.newSeries(g, style)
		list = append(list, s)
		if len(g.rows) > 0 {
			p.grid.legend.add(s, sw, false)
		}
	}
	if by != "" && len(list) > 0 {
		p.explain(label, style, sw)
	}
	return list
}

func (g *grid) newSeries(rows group, style Style) series {
	g.names.place(cmp.Or(style.Colour, rows.name))
	return series{rows, style, g}
}

// explain adds an entry to the legend that stands for no one series.
func (p *panel) explain(label string, style Style, sw swatch) {
	style.Colour = cmp.Or(style.Colour, "grey")
	p.grid.legend.add(p.grid.newSeries(group{name: label}, style), sw, true)
}

func (s series) colour() color.NRGBA { return s.grid.looks[cmp.Or(s.Colour, s.name)].colour }

func (s series) pen() draw.LineStyle { return s.Dash.pen(s.colour(), cmp.Or(s.Size, 1.1)) }

// glyph returns the series' marker.
func (s series) glyph(radius vg.Length) draw.GlyphStyle {
	marker := cmp.Or(s.Marker, s.grid.looks[s.name].marker, s.grid.looks[s.Colour].marker)
	style := draw.GlyphStyle{Color: s.colour(), Radius: radius, Shape: glyphs[marker]}
	if s.Hollow {
		style.Shape = hollow{style.Shape}
	}
	return style
}

// unstable returns whether a row is flagged in a layer's Unstable column. If
// one of the series' rows is, the legend explains the mark.
func (p *panel) unstable(s series, column, label string, sw swatch) func(row int) bool {
	cell := p.data.text(column)
	flagged := func(row int) bool { return table.IsTrue(cell(row)) }
	if column != "" && slices.ContainsFunc(s.rows, flagged) {
		p.explain(label, Style{Colour: "black", Hollow: true}, sw)
	}
	return flagged
}

// readPoints returns a series' values on both axes, and notes whether any can be drawn.
func (p *panel) readPoints(s series, x, y string) (xs, ys []float64) {
	xs, ys = p.x.read(p.data, x, s.rows), p.y.read(p.data, y, s.rows)
	for i := 0; i < len(xs) && !p.hasData; i++ {
		p.hasData = !isGap(xs[i], ys[i])
	}
	return xs, ys
}

func (p *panel) paint(painter func(*area)) { p.painters = append(p.painters, painter) }
