// Package plots draws tables as figures for a journal. It computes no science.
//
// A Figure is a description: one table, a grid of panels, and in each panel some
// layers that name columns of that table. Each panel becomes a plot.Plot of
// gonum/plot, and each layer some of its plotters. Save writes PDF, SVG and PNG
// beside the table as CSV, and the same Figure always gives the same bytes.
//
// Axes grow to hold every value, so nothing in the table is cut off. An empty
// or infinite cell is a gap. A series takes its colour and marker from its name,
// so a type, verdict, model or method looks the same in every figure, and all
// series share one legend below the panels. To see every kind of layer, run
//
//	go test ./plots -run Gallery -gallery DIR
//
// The package adds only what gonum lacks. Its tickers do not know an axis's length,
// its log scale panics on 0, its legend is drawn over the data, it has no alluvial
// diagram, and its graph layouts need a connected graph or differ from run to run.
package plots

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots/internal/sheet"
)

// The widths at which journals print figures.
const (
	SingleColumn  = 89 * vg.Millimeter
	ColumnAndHalf = 136 * vg.Millimeter
	DoubleColumn  = 183 * vg.Millimeter
)

// PageHeight is the tallest that a figure may be and leave room for its caption.
const PageHeight = 170 * vg.Millimeter

// Figure is a grid of panels that all draw from one table.
type Figure struct {
	Table  *table.Table
	Panels []Panel
	// Columns is the number of panels in a row, if so many fit. Zero picks a tidy grid.
	Columns int
	// Width defaults to SingleColumn for one panel, else DoubleColumn. What
	// would be illegible at that width and PageHeight is split into parts.
	Width vg.Length
	// Aspect is the height of a panel's plot area over its width. Zero picks one.
	Aspect float64
	// Letters marks the panels A, B, C and so on.
	Letters bool
	// ShareX and ShareY say which panels use one range, if their axes have the
	// same label and scale.
	ShareX, ShareY Share
	// Note is small print below the legend.
	Note string
	// Options are the author's, and override all else.
	Options Options
}

// Share is a set of panels that have an axis in common.
type Share int

// The zero Share gives each panel its own range.
const (
	AcrossAll Share = iota + 1
	AcrossColumn
)

// Panel is one plot, or with a Facet one plot for each value of a column.
type Panel struct {
	// Title stands above the plot, and Subtitle in lighter type below the title.
	Title, Subtitle string
	// Where selects the rows that the panel draws.
	Where Filter
	// Facet repeats the panel for each value of a column, with that as its title.
	// With FacetRows too the panels form a matrix, Facet across and FacetRows
	// down, which must be the figure's only Panel.
	Facet, FacetRows Facet
	X, Y             Axis
	// Layers are drawn in order, the last on top.
	Layers []Layer
	// Empty is what the panel says when it has nothing to draw. The default is
	// "data not available".
	Empty string
}

// Facet splits rows by a column.
type Facet struct {
	Column string
	// Values come first, in this order, and get a panel even if no row has them.
	// Other values follow in the order of the table.
	Values []string
}

// Filter selects the rows that pass all of its tests. The zero Filter selects every row.
type Filter []Match

// Match tests whether a column holds one of some values, as the CSV spells them.
type Match struct {
	Column string
	Values []string
}

// Where selects the rows in which column holds one of the values.
func Where(column string, values ...string) Filter { return Filter{{column, values}} }

// And narrows f to the rows in which column holds one of the values.
func (f Filter) And(column string, values ...string) Filter {
	return append(f[:len(f):len(f)], Match{column, values})
}

// Axis says how values become positions.
type Axis struct {
	Label string
	Scale Scale
	// Include lists values that the axis covers whatever the data, such as 0 and 1.
	Include []float64
	// Categories come first on a Category axis, in this order, even if no row has
	// them. Others follow in the order of the table.
	Categories []string
	// Percent labels 0.25 as 25%.
	Percent bool
	// Reverse runs the axis from high to low.
	Reverse bool
}

// Scale is a kind of axis.
type Scale int

const (
	// Linear is the default. It turns into Category under bars, a heat map, or a
	// column of text.
	Linear Scale = iota
	// Log draws zeros in a shaded row of their own, below the least positive value.
	Log
	// Category gives each distinct cell a slot. On the Y axis the first is at the top.
	Category
)

// Sub returns text set as a subscript, for use in a label or title:
//
//	"VAR" + plots.Sub("real")
func Sub(text string) string { return sheet.Sub(text) }

// HasFont reports whether a font on this machine has any of the text's characters.
func HasFont(text string) bool { return sheet.HasFont(text) }

// Pages are the parts of a figure.
type Pages []*sheet.Sheet

// Texts returns each piece of text, in the order drawn.
func (pages Pages) Texts() (texts []string) {
	for _, page := range pages {
		texts = append(texts, page.Texts()...)
	}
	return texts
}

// Draw lays the figure out. One that has nothing to draw in any panel has no pages.
func (f *Figure) Draw() (Pages, error) {
	if f.Table == nil || len(f.Panels) == 0 {
		return nil, errors.New("a figure needs a table and a panel")
	}
	g, err := bind(*f)
	if err != nil || !slices.ContainsFunc(g.panels, func(p *panel) bool { return p != nil && p.hasData }) {
		return nil, err
	}
	return g.paint(), nil
}

// Part is a page that was saved.
type Part struct {
	// Name is the base name of its files: the figure's, then NAME-part-2 and so on.
	Name string
	*sheet.Sheet
}

// Save writes name.csv into dir, and each part of the figure in each of its formats.
func (f *Figure) Save(dir, name string) ([]Part, error) {
	pages, err := f.Draw()
	if err != nil {
		return nil, fmt.Errorf("figure %s: %w", name, err)
	}
	var parts []Part
	for i, page := range pages {
		part := Part{name, page}
		if i > 0 {
			part.Name = fmt.Sprintf("%s-part-%d", name, i+1)
		}
		writers := map[Format]func(io.Writer) error{PDF: page.WritePDF, SVG: page.WriteSVG, PNG: page.WritePNG}
		for _, format := range f.Options.Written() {
			if err := atomicfile.Write(filepath.Join(dir, part.Name+"."+string(format)), writers[format]); err != nil {
				return nil, err
			}
		}
		parts = append(parts, part)
	}
	return parts, atomicfile.Write(filepath.Join(dir, name+".csv"), f.Table.WriteCSV)
}
