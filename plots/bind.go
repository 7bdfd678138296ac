package plots

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A figure is drawn in two steps. Binding reads the table, which gives each scale
// its range and each series its look. Painting then has all it needs to place things.

// maxPanels bounds a figure, which a facet on the wrong column would make endless.
const maxPanels = 1000

// grid is a figure bound to its table.
type grid struct {
	*Figure
	data   *columns
	panels []*panel
	across int // panels in a row
	width  vg.Length
	// names are those of the series, and looks is filled in once they are all known.
	names  ordering
	looks  map[string]look
	legend legend
	// dashes are the names that choose patterns of line.
	dashes ordering
	// crowd is the most points in one layer, which sizes the markers of all.
	crowd int
}

// panel is one plot of a grid.
type panel struct {
	Panel
	grid *grid
	data *columns
	rows []int
	// rowTitle stands to the right of the last panel in a row of a matrix.
	rowTitle string
	letter   string

	x, y     *scale
	painters []func(*area)
	// hasData is false until a layer finds something to draw.
	hasData bool
	// bare panels have no axes, and tiled ones no axis lines.
	bare, tiled bool
	// aspect is the shape that a layer asks for. needs is the least width at which
	// the panel is legible, and wants is a comfortable one.
	aspect       float64
	needs, wants vg.Length
	dodge        dodge
	// barText is the width of the widest text above a bar.
	barText vg.Length
}

func bind(f *Figure) (*grid, error) {
	g := &grid{Figure: f, data: &columns{table: f.Table, parsed: map[string][]float64{}}, across: f.Columns}
	if err := g.expand(); err != nil {
		return nil, err
	}
	// How many panels fit in a row is known only once they are bound, and which
	// share a row's or a column's axis only after that.
	fixed := g.across > 0
	if !fixed {
		g.across = tidyColumns(len(g.panels))
	}
	g.across = min(g.across, len(g.panels))
	g.bindPanels()
	needs, wants := g.panelWidths()
	const axisRoom = 45
	g.width = f.Width
	if g.width <= 0 {
		g.width = DoubleColumn
		for _, width := range []vg.Length{ColumnAndHalf, SingleColumn} {
			if len(g.panels) == 1 && wants+axisRoom <= width {
				g.width = width
			}
		}
	}
	if fit := max(1, int(g.width/(max(needs, 0.7*wants)+axisRoom))); !fixed && fit < g.across {
		g.across = fit
		g.bindPanels()
	}
	g.looks = assignLooks(g.names.list)
	return g, g.data.err
}

func tidyColumns(panels int) int {
	switch panels {
	case 4:
		return 2
	case 3, 5, 6, 9:
		return 3
	}
	return 4
}

// expand makes a panel for each value of each facet.
func (g *grid) expand() error {
	all := make([]int, len(g.Table.Rows))
	for i := range all {
		all[i] = i
	}
	for _, spec := range g.Panels {
		rows, isMatrix := g.data.filter(all, spec.Where), spec.FacetRows.Column != ""
		if isMatrix && len(g.Panels) > 1 {
			return errors.New("a panel with FacetRows must be the figure's only one")
		}
		facet := Facet{Column: spec.Facet.Column}
		for _, column := range g.data.split(rows, spec.Facet) {
			facet.Values = append(facet.Values, column.name)
		}
		before := len(g.panels)
		for r, band := range g.data.split(rows, spec.FacetRows) {
			for c, cell := range g.data.split(band.rows, facet) {
				p := &panel{Panel: spec, rows: cell.rows}
				switch {
				case r > 0:
					p.Title, p.Subtitle = "", ""
				case cell.name != "" && spec.Title != "":
					p.Title += ": " + spelled(cell.name)
				case cell.name != "":
					p.Title = spelled(cell.name)
				}
				if c == len(facet.Values)-1 {
					p.rowTitle = spelled(band.name)
				}
				g.panels = append(g.panels, p)
				if len(g.panels) > maxPanels {
					return fmt.Errorf("a figure has room for %d panels at most", maxPanels)
				}
			}
		}
		if len(g.panels) == before {
			g.panels = append(g.panels, &panel{Panel: spec})
		} else if isMatrix {
			g.across = len(facet.Values)
		}
	}
	return nil
}

// bindPanels binds every panel afresh, for the present number in a row.
func (g *grid) bindPanels() {
	type key struct {
		vertical bool
		label    string
		kind     Scale
		set      int
	}
	scales := map[key]*scale{}
	find := func(i int, vertical bool, a Axis, share Share) *scale {
		set := i
		switch share {
		case AcrossAll:
			set = 0
		case AcrossRow:
			set = i / g.across
		case AcrossColumn:
			set = i % g.across
		}
		k := key{vertical, a.Label, a.Scale, set}
		if scales[k] == nil {
			scales[k] = newScale(a)
		}
		scales[k].adopt(a)
		return scales[k]
	}
	g.legend = legend{}
	for i, old := range g.panels {
		p := &panel{Panel: old.Panel, grid: g, data: g.data, rows: old.rows, rowTitle: old.rowTitle}
		p.x, p.y = find(i, false, p.X, g.ShareX), find(i, true, p.Y, g.ShareY)
		if g.Letters {
			p.letter = letter(i)
		}
		for _, layer := range p.Layers {
			layer.bind(p)
		}
		g.panels[i] = p
	}
	for _, p := range g.panels {
		if slices.ContainsFunc(p.Layers, isDiagonal) {
			matchRanges(p.x, p.y)
		}
	}
}

// letter returns A to Z, then AA, AB and so on.
func letter(i int) string {
	if i >= 26 {
		return letter(i/26-1) + letter(i%26)
	}
	return string(rune('A' + i))
}

// panelWidths returns the least and the comfortable width of a plot area.
func (g *grid) panelWidths() (needs, wants vg.Length) {
	needs = 56
	for _, p := range g.panels {
		needs, wants = max(needs, p.needs, p.x.room()), max(wants, p.wants, 1.5*p.x.room())
	}
	return needs, max(needs, wants)
}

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

func (s series) marker() Marker {
	return cmp.Or(s.Marker, s.grid.looks[s.name].marker, s.grid.looks[s.Colour].marker)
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
