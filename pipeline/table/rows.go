package table

import (
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/coterie/coterie/internal/seeded"
)

// layoutOf returns the columns of a row struct and the field behind each.
func layoutOf[Row any]() (columns []Column, fields [][]int) {
	for _, f := range reflect.VisibleFields(reflect.TypeFor[Row]()) {
		if name := f.Tag.Get("csv"); name != "" {
			kind := f.Type.Kind()
			columns = append(columns, Column{name, kind != reflect.String && kind != reflect.Bool})
			fields = append(fields, f.Index)
		}
	}
	return columns, fields
}

// From returns the table of the given rows.
func From[Row any](rows []Row) *Table {
	columns, fields := layoutOf[Row]()
	t := &Table{columns, make([][]string, len(rows))}
	cells := make([]string, len(rows)*len(columns))
	f := filler{fields: fields}
	for i := range rows {
		t.Rows[i], cells = cells[:len(columns):len(columns)], cells[len(columns):]
		f.fill(t.Rows[i], reflect.ValueOf(&rows[i]).Elem())
	}
	return t
}

// filler turns rows into cells. Formatting a float is most of that work, and a column often
// repeats its values, so it remembers the text of recent ones.
type filler struct {
	fields [][]int
	recent [1 << 10]struct {
		value float64
		text  string
	}
}

func (f *filler) fill(cells []string, row reflect.Value) {
	for i, index := range f.fields {
		switch v := row.FieldByIndex(index); {
		case v.CanInt():
			cells[i] = strconv.FormatInt(v.Int(), 10)
		case v.CanUint():
			cells[i] = strconv.FormatUint(v.Uint(), 10)
		case v.CanFloat():
			cells[i] = f.float(v.Float())
		case v.Kind() == reflect.Bool:
			cells[i] = FormatBool(v.Bool())
		default:
			cells[i] = v.String()
		}
	}
}

func (f *filler) float(x float64) string {
	slot := &f.recent[seeded.Mix(math.Float64bits(x), 0)%uint64(len(f.recent))]
	if slot.value != x || slot.text == "" {
		slot.value, slot.text = x, FormatFloat(x)
	}
	return slot.text
}

// Rows returns t's rows as structs. It finds columns by name, so t may have
// more columns than Row does.
func Rows[Row any](t *Table) ([]Row, error) {
	columns, fields := layoutOf[Row]()
	rows := make([]Row, len(t.Rows))
	for c, column := range columns {
		cells, err := t.Texts(column.Name)
		if err != nil {
			return nil, err
		}
		for i, cell := range cells {
			if err := set(reflect.ValueOf(&rows[i]).Elem().FieldByIndex(fields[c]), cell); err != nil {
				return nil, fmt.Errorf("column %q: %w", column.Name, err)
			}
		}
	}
	return rows, nil
}

func set(field reflect.Value, cell string) error {
	switch {
	case field.CanInt():
		x, err := strconv.ParseInt(cell, 10, 64)
		field.SetInt(x)
		return err
	case field.CanUint():
		x, err := strconv.ParseUint(cell, 10, 64)
		field.SetUint(x)
		return err
	case field.CanFloat():
		x, err := parseFloat(cell)
		field.SetFloat(x)
		return err
	case field.Kind() == reflect.Bool:
		x, err := strconv.ParseBool(cell)
		field.SetBool(x)
		return err
	}
	field.SetString(cell)
	return nil
}
