package table

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// WriteCSV writes t with a header line.
func (t *Table) WriteCSV(w io.Writer) error { return WriteCells(w, t.Columns, slices.Values(t.Rows)) }

// Write writes rows as CSV one at a time, for tables too long to hold.
func Write[Row any](w io.Writer, rows iter.Seq[Row]) error {
	columns, fields := layoutOf[Row]()
	return WriteCells(w, columns, func(yield func([]string) bool) {
		var row Row
		cells, value := make([]string, len(columns)), reflect.ValueOf(&row).Elem()
		f := filler{fields: fields}
		for row = range rows {
			f.fill(cells, value)
			if !yield(cells) {
				return
			}
		}
	})
}

// WriteCells is Write for columns that are known only at run time.
func WriteCells(w io.Writer, columns []Column, rows iter.Seq[[]string]) error {
	out := csv.NewWriter(bufio.NewWriterSize(w, 1<<16))
	record, last := make([]string, len(columns)), make([]string, len(columns))
	for i, c := range columns {
		record[i] = escape(c.Name)
	}
	if err := out.Write(record); err != nil {
		return err
	}
	for row := range rows {
		for i, cell := range row {
			switch {
			case columns[i].Numeric || cell == "":
				record[i] = cell
			case cell != last[i]:
				record[i] = escape(cell)
			}
			last[i] = cell
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// nameColumns hold names, which stay text even when they are all digits.
var nameColumns = []string{"node", "source", "target", "community", "leaders", "network", "label", "id"}

// Load reads a CSV file that this package wrote.
func Load(path string) (*Table, error) {
	t, err := loadCells(path)
	if err != nil {
		return nil, err
	}
	t.markNumeric()
	return t, nil
}

// Read is Load for a stream. It stops after limit rows, if that is positive.
func Read(r io.Reader, limit int) (*Table, error) {
	t, err := readCells(r, limit)
	if err != nil {
		return nil, err
	}
	t.markNumeric()
	return t, nil
}

func loadCells(path string) (*Table, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	t, err := readCells(f, 0)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

// readCells returns a table whose columns are all text.
func readCells(r io.Reader, limit int) (*Table, error) {
	var records [][]string
	for in := csv.NewReader(bufio.NewReaderSize(r, 1<<16)); limit <= 0 || len(records) <= limit; {
		record, err := in.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for i, cell := range record {
			record[i] = Unescape(cell)
		}
		records = append(records, record)
	}
	if len(records) == 0 {
		return nil, errors.New("the table has no header")
	}
	t := &Table{Rows: records[1:]}
	for _, name := range records[0] {
		t.Columns = append(t.Columns, Column{Name: name})
	}
	return t, nil
}

// markNumeric finds the columns of numbers, which takes longer than to read them.
func (t *Table) markNumeric() {
	for i, c := range t.Columns {
		isText := func(row []string) bool { return !isNumberCell(row[i]) }
		t.Columns[i].Numeric = !slices.Contains(nameColumns, c.Name) && !slices.ContainsFunc(t.Rows, isText)
	}
}

// LoadRows reads a CSV file that this package wrote into row structs.
func LoadRows[Row any](path string) ([]Row, error) {
	t, err := loadCells(path)
	if err != nil {
		return nil, err
	}
	return Rows[Row](t)
}

// isNumberCell reports whether cell is just as FormatFloat would write it,
// which "007" is not.
func isNumberCell(cell string) bool {
	x, err := parseFloat(cell)
	return err == nil && FormatFloat(x) == cell
}

// isFormula reports whether a spreadsheet would evaluate the text, once any leading
// apostrophes, quotes and spaces are gone. A negative number is harmless.
func isFormula(text string) bool {
	text = strings.TrimLeft(text, `'" `)
	if text == "" || strings.IndexByte("=+-@\t\r", text[0]) < 0 {
		return false
	}
	x, err := strconv.ParseFloat(text, 64)
	return text[0] != '-' || err != nil || math.IsInf(x, 0)
}

// eachPiece changes each piece of a cell that a spreadsheet may take for a cell of
// its own. One that splits at semicolons, as in much of Europe, also misses the
// quotes round a cell, and so starts a row at each line break.
func eachPiece(cell string, change func(piece string) string) string {
	var changed strings.Builder
	for {
		end := strings.IndexAny(cell, ";\n")
		if end < 0 {
			return changed.String() + change(cell)
		}
		changed.WriteString(change(cell[:end]))
		changed.WriteByte(cell[end])
		cell = cell[end+1:]
	}
}

// escape puts an apostrophe before text that a spreadsheet would evaluate.
func escape(cell string) string {
	return eachPiece(cell, func(piece string) string {
		if isFormula(piece) {
			return "'" + piece
		}
		return piece
	})
}

// Unescape returns the text behind a cell that this package wrote, without the
// apostrophes that kept a spreadsheet from evaluating it.
func Unescape(cell string) string {
	if !strings.Contains(cell, "'") {
		return cell
	}
	return eachPiece(cell, func(piece string) string {
		if strings.HasPrefix(piece, "'") && isFormula(piece) {
			return piece[1:]
		}
		return piece
	})
}
