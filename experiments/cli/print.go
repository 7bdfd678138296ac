package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/coterie/coterie/pipeline/table"
)

// printTable prints the CSV table that content writes.
func (v view) printTable(content func(io.Writer) error) error {
	if v.csv && v.head <= 0 {
		return content(os.Stdout)
	}
	r, w := io.Pipe()
	defer r.Close()
	go func() { w.CloseWithError(content(w)) }()
	t, err := table.Read(r, v.head)
	switch {
	case err != nil:
		return err
	case v.csv:
		return t.WriteCSV(os.Stdout)
	case v.json:
		return printRecords(t)
	}
	return printAligned(t)
}

// printAligned prints a table in columns, with fractions to six digits.
func printAligned(t *table.Table) error {
	buffered := bufio.NewWriter(os.Stdout)
	out := tabwriter.NewWriter(buffered, 0, 0, 2, ' ', 0)
	cells := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		cells[i] = printable(c.Name)
	}
	fmt.Fprintln(out, strings.Join(cells, "\t"))
	for _, row := range t.Rows {
		for i, cell := range row {
			cells[i] = printable(cell)
			if x, _ := strconv.ParseFloat(cell, 64); t.Columns[i].Numeric && x != math.Trunc(x) {
				cells[i] = strconv.FormatFloat(x, 'g', 6, 64)
			}
		}
		fmt.Fprintln(out, strings.Join(cells, "\t"))
	}
	_ = out.Flush() // the buffer keeps the error
	return buffered.Flush()
}

// printRecords prints a table as a JSON list with an object for each row.
func printRecords(t *table.Table) error {
	out := bufio.NewWriter(os.Stdout)
	fmt.Fprint(out, "[")
	for r, row := range t.Rows {
		fields := make([]string, len(row))
		for i, cell := range row {
			name, _ := json.Marshal(t.Columns[i].Name) // a string cannot fail
			value, _ := json.Marshal(cell)
			if numeric := t.Columns[i].Numeric; numeric && cell == "" {
				value = []byte("null")
			} else if numeric && !strings.HasSuffix(cell, "Inf") {
				value = []byte(cell)
			}
			fields[i] = string(name) + ": " + string(value)
		}
		if r > 0 {
			fmt.Fprint(out, ",")
		}
		fmt.Fprint(out, "\n  {"+strings.Join(fields, ", ")+"}")
	}
	fmt.Fprint(out, "\n]\n")
	return out.Flush()
}

// printable quotes text that a terminal would act on rather than show.
func printable(text string) string {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}
