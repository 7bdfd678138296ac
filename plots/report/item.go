package report

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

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
	// Related are further files of the results, with slashes, to link beside a figure's own.
	Related []string `json:"related,omitempty"`
	// Percents are the columns of a table that hold shares, which the page and LaTeX show as percentages.
	Percents []string `json:"-"`

	// The author's choices, which apply to a figure and not to a table. An Omitted
	// figure is not drawn.
	Options           plots.Options   `json:"-"`
	Networks, Methods plots.Selection `json:"-"`
	Omitted           bool            `json:"-"`
}

// Figure refers to Name.csv, and to the files of its parts.
type Figure struct {
	Item
	// Formats are the endings of each part's files, among pdf, svg and png.
	Formats []string `json:"formats"`
	// Parts has more than one element if the figure was split to fit a page.
	Parts []Part `json:"parts"`
	// Fontless are its texts that no font on the machine had.
	Fontless []string `json:"fontless,omitempty"`
}

// Part is one page of a figure.
type Part struct {
	// Name is the base name of its files. That of the first part is the figure's.
	Name string `json:"name"`
	// Picture is the file for the page to show, with slashes. It lies in a folder
	// of its own if none of the figure's formats will serve.
	Picture string `json:"picture"`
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

// mostRows is the most rows of a Table that a page holds.
const mostRows = 200

var paperNumber = regexp.MustCompile(`^(Table|Fig\.) \w+: `)

// AddFigure saves a figure into dir as the item's choices say, and lists it in the section.
func (s *Section) AddFigure(dir string, item Item, whole *plots.Figure) error {
	f := whole.Select(item.Networks).Select(item.Methods)
	if f == nil {
		return nil
	}
	f.Options = item.Options
	saved, err := f.Save(dir, item.Name)
	if errors.Is(err, plots.ErrTooManyPanels) {
		s.Findings = append(s.Findings, fmt.Sprintf("“%s” is not drawn, since %v. Its numbers are in %s.csv.", item.Title, plots.ErrTooManyPanels, item.Name))
		return atomicfile.Write(filepath.Join(dir, item.Name+".csv"), f.Table.WriteCSV)
	}
	if err != nil || saved == nil {
		return err
	}
	figure := Figure{Item: item}
	for _, format := range f.Options.Written() {
		figure.Formats = append(figure.Formats, string(format))
	}
	for _, part := range saved {
		picture, err := pictureOf(dir, part, f.Options.Written())
		if err != nil {
			return err
		}
		figure.Fontless = append(figure.Fontless, part.Fontless()...)
		figure.Parts = append(figure.Parts, Part{part.Name, picture, int(math.Round(part.Size.X.Points())), int(math.Round(part.Size.Y.Points()))})
	}
	s.Figures = append(s.Figures, figure)
	return nil
}

// pictureOf returns a file of the part that a browser can show, which it writes if there is none.
func pictureOf(dir string, part plots.Part, written []plots.Format) (string, error) {
	for _, format := range written {
		if format != plots.PDF {
			return part.Name + "." + string(format), nil
		}
	}
	const folder = "page"
	if err := os.MkdirAll(filepath.Join(dir, folder), 0o777); err != nil {
		return "", err
	}
	picture := folder + "/" + part.Name + ".svg"
	return picture, atomicfile.Write(filepath.Join(dir, filepath.FromSlash(picture)), part.WriteSVG)
}

// AddTable saves a table into dir as CSV and LaTeX, and lists it in the section.
// Headings, if given, replace the columns' names in the page and in LaTeX.
func (s *Section) AddTable(dir string, item Item, t *table.Table, headings ...string) error {
	readable, err := plots.Readable(t, headings...)
	if err != nil {
		return fmt.Errorf("table %s: %w", item.Name, err)
	}
	for _, name := range item.Percents {
		if err := showPercents(readable, t, name); err != nil {
			return fmt.Errorf("table %s: %w", item.Name, err)
		}
	}
	dropUnshown(readable, headings)
	base := filepath.Join(dir, item.Name)
	if err := atomicfile.Write(base+".csv", t.WriteCSV); err != nil {
		return err
	}
	// LaTeX numbers a table itself, so the paper's number is left out.
	title := strings.TrimRight(paperNumber.ReplaceAllString(item.Title, ""), ".")
	if title != "" && !strings.HasSuffix(title, "?") {
		title += "."
	}
	float := plots.LaTeXTable{Table: readable, Caption: strings.TrimSpace(title + " " + item.Caption), Label: "tab:" + item.Name}
	err = atomicfile.Write(base+".tex", float.Write)
	if err != nil {
		return err
	}
	n := min(len(readable.Rows), mostRows)
	s.Tables = append(s.Tables, Table{item, readable.Columns, readable.Rows[:n], len(readable.Rows) - n})
	return nil
}

// Unshown is the heading of a column that only the CSV has.
const Unshown = "(unshown)"

func dropUnshown(readable *table.Table, headings []string) {
	for column, heading := range slices.Backward(headings) {
		if heading != Unshown {
			continue
		}
		readable.Columns = slices.Delete(readable.Columns, column, column+1)
		for i, row := range readable.Rows {
			readable.Rows[i] = slices.Delete(row, column, column+1)
		}
	}
}

// showPercents spells a column of t as percentages in its readable copy.
func showPercents(readable, t *table.Table, column string) error {
	shares, err := t.Floats(column)
	for i, share := range shares {
		readable.Rows[i][t.Index(column)] = plots.FormatPercent(share)
	}
	return err
}
