package plots

import (
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/coterie/coterie/pipeline/table"
)

// Options are an author's choices for a figure. The zero value keeps every default.
type Options struct {
	// Width and Height are those of the finished figure, with its legend.
	Width, Height vg.Length
	// FontSize is that of tick labels and the legend, by default 7 points. All
	// other type, the lines and the markers grow with it.
	FontSize vg.Length
	// Formats defaults to all.
	Formats []Format
}

// Format is a kind of file, as its name ends.
type Format string

// The formats of a figure.
const (
	PDF Format = "pdf"
	SVG Format = "svg"
	PNG Format = "png"
)

// Written returns the formats to write, in their usual order.
func (o Options) Written() []Format {
	return slices.DeleteFunc([]Format{PDF, SVG, PNG}, func(f Format) bool { return o.Formats != nil && !slices.Contains(o.Formats, f) })
}

// Selection picks among the things, such as networks, that some columns name. For a
// config to choose them, a figure keeps them in columns called network and method, or a and b.
// A cell names a thing if it is its label, or starts with that and a comma or colon.
type Selection struct {
	Columns      []string
	Kept, Hidden []string
}

// Hides reports whether the longest label that the cell names is a hidden one.
func (s Selection) Hides(cell string) bool {
	longest := func(labels []string) (most int) {
		for _, label := range labels {
			if rest, ok := strings.CutPrefix(cell, label); ok && (rest == "" || strings.HasPrefix(rest, ", ") || strings.HasPrefix(rest, ": ")) {
				most = max(most, len(label))
			}
		}
		return most
	}
	return longest(s.Hidden) > longest(s.Kept)
}

// Select returns a copy of the figure without the rows, panels and categories of
// what is hidden. It returns nil if that leaves no panel.
func (f *Figure) Select(s Selection) *Figure {
	if f == nil {
		return nil
	}
	selected := *f
	if len(s.Hidden) == 0 {
		return &selected
	}
	selected.Table = &table.Table{Columns: f.Table.Columns, Rows: slices.Clone(f.Table.Rows)}
	for _, column := range s.Columns {
		if at := f.Table.Index(column); at >= 0 {
			selected.Table.Rows = slices.DeleteFunc(selected.Table.Rows, func(row []string) bool { return s.Hides(row[at]) })
		}
	}
	without := func(values []string) []string { return slices.DeleteFunc(slices.Clone(values), s.Hides) }
	selected.Panels = nil
	for _, p := range f.Panels {
		hidden := slices.ContainsFunc(p.Where, func(m Match) bool { return slices.Contains(s.Columns, m.Column) && len(without(m.Values)) == 0 })
		if hidden || hasRows(f.Table, p.Where) && !hasRows(selected.Table, p.Where) {
			continue
		}
		p.Facet.Values = without(p.Facet.Values)
		p.FacetRows.Values = without(p.FacetRows.Values)
		p.X.Categories = without(p.X.Categories)
		p.Y.Categories = without(p.Y.Categories)
		selected.Panels = append(selected.Panels, p)
	}
	if selected.Panels == nil {
		return nil
	}
	return &selected
}

func hasRows(t *table.Table, where Filter) bool {
	data := &columns{table: t}
	return len(data.filter(data.allRows(), where)) > 0
}
