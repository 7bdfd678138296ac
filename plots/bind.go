package plots

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A figure is drawn in two steps. Binding reads the table, which gives each scale
// its range and each series its look. Painting then has all it needs to place things.

// maxPanels bounds a figure, which a facet on the wrong column would make endless.
const maxPanels = 1000

// ErrTooManyPanels is the error for a figure beyond that bound.
var ErrTooManyPanels = fmt.Errorf("a figure has room for %d panels at most", maxPanels)

// grid is a figure bound to its table.
type grid struct {
	Figure
	data   *columns
	panels []*panel
	across int // panels in a row
	// matrix is set if the panels have FacetRows, and wrapped if some are pieces of one.
	matrix, wrapped bool
	// limit is the size of a page, which is enlarged by zoom once it is drawn.
	limit vg.Point
	zoom  vg.Length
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
	// number is the panel's place in the figure, which the pieces of a wrapped one share.
	number int
	// rowTitle stands to the right of a row of a matrix.
	rowTitle string
	letter   string

	x, y *scale
	// painters add the layers' plotters, once the plot area's size is known.
	painters []func(*area)
	// key, if set, returns the text to stand below a plot area of the given size.
	key func(size vg.Point) string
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

// axisRoom is about the width that an axis takes beside its plot area.
const axisRoom = 45

func bind(f Figure) (*grid, error) {
	g := &grid{Figure: f, data: &columns{table: f.Table, parsed: map[string][]float64{}}, across: f.Columns}
	if err := g.expand(); err != nil {
		return nil, err
	}
	fixed := g.across > 0
	if !fixed {
		g.across = tidyColumns(len(g.panels))
	}
	g.across = min(g.across, len(g.panels))
	g.bindPanels()
	g.chooseSize()
	g.wrapCategories()
	if g.wrapped {
		g.bindPanels()
	}
	needs, wants := g.panelWidths()
	switch {
	case g.matrix: // which is split instead
	case fixed && g.Letters: // each of which has its own axes in full
		g.across = min(g.across, max(1, int(g.limit.X/(needs+axisRoom))))
	case fixed:
		g.across = min(g.across, max(1, int(g.limit.X/(needs+axisRoom/2))))
	default:
		g.across = min(g.across, max(1, int(g.limit.X/(max(needs, 0.7*wants)+axisRoom))))
	}
	g.looks = assignLooks(g.names.list)
	return g, g.data.err
}

func (g *grid) chooseSize() {
	g.zoom = cmp.Or(g.Options.FontSize, tickFont.Size) / tickFont.Size
	_, wants := g.panelWidths()
	usual := DoubleColumn
	for _, width := range []vg.Length{ColumnAndHalf, SingleColumn} {
		if len(g.panels) == 1 && (wants+axisRoom)*g.zoom <= width {
			usual = width
		}
	}
	g.limit = pt(cmp.Or(g.Options.Width, g.Width, usual), cmp.Or(g.Options.Height, PageHeight)).Scale(1 / g.zoom)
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
	all := g.data.allRows()
	for _, spec := range g.Panels {
		g.matrix = spec.FacetRows.Column != ""
		if g.matrix && len(g.Panels) > 1 {
			return errors.New("a panel with FacetRows must be the figure's only one")
		}
		rows := g.data.filter(all, spec.Where)
		facet := Facet{Column: spec.Facet.Column}
		for _, column := range g.data.split(rows, spec.Facet) {
			facet.Values = append(facet.Values, column.name)
		}
		before := len(g.panels)
		for _, band := range g.data.split(rows, spec.FacetRows) {
			for _, cell := range g.data.split(band.rows, facet) {
				p := &panel{Panel: spec, rows: cell.rows, number: len(g.panels), rowTitle: spelled(band.name)}
				if cell.name != "" && spec.Title != "" {
					p.Title += ": "
				}
				p.Title += spelled(cell.name)
				g.panels = append(g.panels, p)
				if len(g.panels) > maxPanels {
					return ErrTooManyPanels
				}
			}
		}
		if len(g.panels) == before {
			g.panels = append(g.panels, &panel{Panel: spec, number: before})
		} else if g.matrix {
			g.across = len(facet.Values)
		}
	}
	return nil
}

// bindPanels binds every panel afresh.
func (g *grid) bindPanels() {
	type key struct {
		vertical bool
		label    string
		kind     Scale
		set      int
		// first tells apart the pieces of a wrapped axis.
		first string
	}
	scales := map[key]*scale{}
	find := func(i int, vertical bool, a Axis, share Share) *scale {
		set := i
		switch share {
		case AcrossAll:
			set = 0
		case AcrossColumn:
			set = i % g.across
		}
		k := key{vertical: vertical, label: a.Label, kind: a.Scale, set: set}
		if len(a.Categories) > 0 && g.wrapped {
			k.first = a.Categories[0]
		}
		if scales[k] == nil {
			scales[k] = newScale(a)
		}
		scales[k].adopt(a)
		return scales[k]
	}
	g.legend = legend{}
	for i, old := range g.panels {
		p := &panel{Panel: old.Panel, grid: g, data: g.data, rows: old.rows, number: old.number, rowTitle: old.rowTitle}
		p.x = find(p.number, false, p.X, g.ShareX)
		p.y = find(p.number, true, p.Y, g.ShareY)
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
