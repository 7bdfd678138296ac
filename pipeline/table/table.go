// Package table turns slices of row structs into CSV tables and back. It is the
// one place that writes CSV, so every table keeps users' text from being run as
// a formula by a spreadsheet.
//
// A row struct names its columns in `csv:"name"` tags. Fields may be strings,
// booleans, integers or float64, and embedded structs add their columns in
// place. NaN is an empty cell. Floats are written so as to read back exactly.
package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Table is a table whose columns are known only at run time.
type Table struct {
	Columns []Column
	Rows    [][]string
}

// Column heads one column. Cells of a numeric column are numbers or empty.
type Column struct {
	Name    string
	Numeric bool
}

// Index returns the position of the named column, or -1.
func (t *Table) Index(name string) int {
	return slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == name })
}

// Texts returns the cells of the named column.
func (t *Table) Texts(name string) ([]string, error) {
	at := t.Index(name)
	if at < 0 {
		return nil, fmt.Errorf("the table has no column %q", name)
	}
	cells := make([]string, len(t.Rows))
	for i, row := range t.Rows {
		cells[i] = row[at]
	}
	return cells, nil
}

// Floats returns the numbers in the named column, with NaN for an empty cell.
func (t *Table) Floats(name string) ([]float64, error) {
	cells, err := t.Texts(name)
	if err != nil {
		return nil, err
	}
	values := make([]float64, len(cells))
	for i, cell := range cells {
		if values[i], err = parseFloat(cell); err != nil {
			return nil, fmt.Errorf("column %q: %w", name, err)
		}
	}
	return values, nil
}

// FormatFloat returns the shortest cell that reads back as x. Whole numbers
// have no exponent, and NaN is empty.
func FormatFloat(x float64) string {
	switch {
	case math.IsNaN(x):
		return ""
	case x == math.Trunc(x) && math.Abs(x) < 1e15:
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', -1, 64)
}

// FormatBool returns TRUE or FALSE, which R, pandas and spreadsheets all read as booleans.
func FormatBool(b bool) string {
	if b {
		return "TRUE"
	}
	return "FALSE"
}

// IsTrue reports whether a cell says TRUE, in any letter case.
func IsTrue(cell string) bool { return strings.EqualFold(cell, "true") }

func parseFloat(cell string) (float64, error) {
	if cell == "" {
		return math.NaN(), nil
	}
	return strconv.ParseFloat(cell, 64)
}
