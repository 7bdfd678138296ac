package report

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/pipeline/table"
)

// Communities is a table of any length that the reader can sort and filter. It
// refers to Name.csv, and to Name.js, which holds the rows for the page's script.
type Communities struct {
	Item
	Rows int `json:"rows"`
}

// AddCommunities saves a table into dir as CSV and as a script, and lists it in
// the section. Columns of text with few values, such as the method, become menus.
func (s *Section) AddCommunities(dir string, item Item, t *table.Table) error {
	base := filepath.Join(dir, item.Name)
	if err := atomicfile.Write(base+".csv", t.WriteCSV); err != nil {
		return err
	}
	if err := atomicfile.Write(base+".js", func(w io.Writer) error { return writeScript(w, item.Name, t) }); err != nil {
		return err
	}
	s.Communities = append(s.Communities, Communities{item, len(t.Rows)})
	return nil
}

// scriptColumn is a column as assets/communities.js reads it: either Numbers, or
// the distinct Texts and each row's index among them.
type scriptColumn struct {
	Name    string   `json:"name"`
	Numbers *string  `json:"numbers,omitempty"`
	Texts   []string `json:"texts,omitempty"`
	Codes   []int    `json:"codes,omitempty"`
}

// writeScript writes a table as a script, because a page opened from a folder
// may load a script but not fetch a file.
func writeScript(w io.Writer, name string, t *table.Table) error {
	columns := make([]scriptColumn, len(t.Columns))
	for c, column := range t.Columns {
		out := &columns[c]
		out.Name = column.Name
		if column.Numeric {
			values, err := t.Floats(column.Name)
			if err != nil {
				return err
			}
			out.Numbers = new(joinNumbers(values))
			continue
		}
		codes := map[string]int{}
		for _, row := range t.Rows {
			code, ok := codes[row[c]]
			if !ok {
				code, codes[row[c]], out.Texts = len(out.Texts), len(out.Texts), append(out.Texts, row[c])
			}
			out.Codes = append(out.Codes, code)
		}
	}
	data, err := json.Marshal(struct {
		Name    string         `json:"name"`
		Rows    int            `json:"rows"`
		Columns []scriptColumn `json:"columns"`
	}{name, len(t.Rows), columns})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "showCommunities(%s);\n", data)
	return err
}

// joinNumbers spells numbers as JavaScript's parseFloat reads them, between
// commas. Six digits are more than the page shows; the CSV has them all.
func joinNumbers(values []float64) string {
	var b []byte
	for _, v := range values {
		switch {
		case math.IsNaN(v):
		case math.IsInf(v, 0):
			b = append(strconv.AppendFloat(b, v, 'g', -1, 64), "inity"...)
		case v == math.Trunc(v):
			b = append(b, table.FormatFloat(v)...)
		default:
			b = strconv.AppendFloat(b, v, 'g', 6, 64)
		}
		b = append(b, ',')
	}
	return string(b)
}
