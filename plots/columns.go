package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/table"
)

// columns reads a figure's table. It keeps the first error and reads on as if
// the cells were empty, so that layers need not check each step.
type columns struct {
	table  *table.Table
	parsed map[string][]float64
	err    error
}

func (c *columns) failf(format string, args ...any) {
	c.err = cmp.Or(c.err, fmt.Errorf(format, args...))
}

// text returns a reader of a column's cells. For no name they are all empty.
func (c *columns) text(name string) func(row int) string {
	at := c.table.Index(name)
	if at >= 0 {
		return func(row int) string { return c.table.Rows[row][at] }
	}
	if name != "" {
		c.failf("the table has no column %q", name)
	}
	return func(int) string { return "" }
}

func (c *columns) isText(name string) bool {
	at := c.table.Index(name)
	return at >= 0 && !c.table.Columns[at].Numeric
}

// largest bounds the values that are drawn, so that no difference of two overflows.
const largest = 1e300

// numbers returns the given rows of a column, with NaN for what cannot be drawn.
func (c *columns) numbers(name string, rows []int) []float64 {
	all, ok := c.parsed[name]
	if !ok {
		var err error
		all, err = c.table.Floats(name)
		c.parsed[name], c.err = all, cmp.Or(c.err, err)
	}
	values := make([]float64, len(rows))
	for i, row := range rows {
		values[i] = math.NaN()
		if all != nil && math.Abs(all[row]) <= largest {
			values[i] = all[row]
		}
	}
	return values
}

// optional is as numbers, but gives zeros for no name and for gaps.
func (c *columns) optional(name string, rows []int) []float64 {
	if name == "" {
		return make([]float64, len(rows))
	}
	values := c.numbers(name, rows)
	for i, v := range values {
		if isGap(v) {
			values[i] = 0
		}
	}
	return values
}

func (c *columns) allRows() []int { return lists.Places(len(c.table.Rows)) }

func (c *columns) filter(rows []int, f Filter) []int {
	for _, match := range f {
		cell := c.text(match.Column)
		rows = lists.Where(rows, func(row int) bool { return slices.Contains(match.Values, cell(row)) })
	}
	return rows
}

// group is the rows that have one value in some column.
type group struct {
	name string
	rows []int
}

// split returns the rows for each value of the facet. Without a column, that is
// one group without a name.
func (c *columns) split(rows []int, by Facet) []group {
	if by.Column == "" {
		return []group{{rows: rows}}
	}
	var names ordering
	for _, name := range by.Values {
		names.place(name)
	}
	groups, cell := make([]group, len(names.list)), c.text(by.Column)
	for _, row := range rows {
		i := names.place(cell(row))
		if i == len(groups) {
			groups = append(groups, group{})
		}
		groups[i].rows = append(groups[i].rows, row)
	}
	for i, name := range names.list {
		groups[i].name = name
	}
	return groups
}

// ordering numbers names in the order that they are first seen.
type ordering struct {
	list  []string
	index map[string]int
}

func (o *ordering) place(name string) int {
	i, ok := o.index[name]
	if !ok {
		if o.index == nil {
			o.index = map[string]int{}
		}
		i = len(o.list)
		o.index[name], o.list = i, append(o.list, name)
	}
	return i
}

// isGap reports whether any of the values is missing.
func isGap(values ...float64) bool { return slices.ContainsFunc(values, math.IsNaN) }
