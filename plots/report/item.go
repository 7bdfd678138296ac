package report

import (
	"fmt"
	"io"
	"math"
	"path/filepath"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
)

// Item names a figure or table.
type Item struct {
	// Name is the base name of its files, and unique within a page.
	Name    string `json:"name"`
	Title   string `json:"title"`
	Caption string `json:"caption,omitempty"`
}

// Figure refers to Name.csv, and to the files of its parts.
type Figure struct {
	Item
	// Width and Height are those of the first part.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
	// Formats are the endings of each part's files, among pdf, svg and png.
	Formats []string `json:"formats"`
	// Parts has more than one element if the figure was split to fit a page.
	Parts []Part `json:"parts"`
}

// Part is one page of a figure.
type Part struct {
	// Name is the base name of its files. That of the first part is the figure's.
	Name string `json:"name"`
	// Width and Height are in points.
	Width  int `json:"width"`
	Height int `json:"height"`
}

// Table is a small table, shown in the page, that refers to Name.csv and Name.tex.
type Table struct {
	Item
	Columns []table.Column `json:"columns"`
	// Rows are the first rows, rounded for reading, and More counts the rest.
	Rows [][]string `json:"rows"`
	More int        `json:"more,omitempty"`
}

// shownRows is the most rows of a Table that a page holds.
const shownRows = 200

// AddFigure saves a figure into dir and lists it in the section.
func (s *Section) AddFigure(dir string, item Item, f *plots.Figure) error {
	size, err := f.Save(dir, item.Name)
	if err != nil {
		return err
	}
	part := Part{item.Name, int(math.Round(size.X.Points())), int(math.Round(size.Y.Points()))}
	s.Figures = append(s.Figures, Figure{item, part.Width, part.Height, []string{"pdf", "svg", "png"}, []Part{part}})
	return nil
}

// AddTable saves a table into dir as CSV and LaTeX, and lists it in the section.
// Headings, if given, replace the columns' names in the page and in LaTeX.
func (s *Section) AddTable(dir string, item Item, t *table.Table, headings ...string) error {
	shown, err := plots.Readable(t, headings...)
	if err != nil {
		return fmt.Errorf("table %s: %w", item.Name, err)
	}
	base := filepath.Join(dir, item.Name)
	if err := atomicfile.Write(base+".csv", t.WriteCSV); err != nil {
		return err
	}
	err = atomicfile.Write(base+".tex", func(w io.Writer) error { return plots.WriteLaTeX(w, t, item.Caption, headings...) })
	if err != nil {
		return err
	}
	n := min(len(shown.Rows), shownRows)
	s.Tables = append(s.Tables, Table{item, shown.Columns, shown.Rows[:n], len(shown.Rows) - n})
	return nil
}
