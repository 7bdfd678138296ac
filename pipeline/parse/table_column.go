package parse

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// fewRows is the number of rows below which a pattern in a column may well be chance.
const fewRows = 8

// kind is what all the values of a column are.
type kind int

const (
	nothing kind = iota
	names
	integers // however they are written: 2, 2.0 or 2e0
	amounts
	dates
)

// column is what a sample shows of one column of a table. Every choice of
// columns, in a network or in a file that goes with one, is made from these.
type column struct {
	at      int
	heading string
	kind    kind
	// cells has a value for each row, as value returns it, and uses counts each.
	cells           []string
	uses            map[string]int
	filled, numbers int
	// Of the numbers: their range, and whether they never fall from row to row.
	low, high float64
	rising    bool
	// padded is set if some number starts with a needless zero, so that they are all codes.
	padded bool
	// missing lists the texts that stand for no value.
	missing []string
}

var usuallyMissing = []string{"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "<NA>", `\N`}

// isMissing reports whether a cell is a usual way to write that there is no value.
func isMissing(cell string) bool { return cell == "" || slices.Contains(usuallyMissing, cell) }

func isCode(cell string) bool {
	return len(cell) == 2 && strings.Trim(cell, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}

func isPadded(cell string) bool {
	return len(cell) > 1 && cell[0] == '0' && '0' <= cell[1] && cell[1] <= '9'
}

// missingAmong returns the texts that stand for no value in a column. Among codes
// such as EU and SA, NA is a place.
func (in *input) missingAmong(rows []row, at int) []string {
	if in.Missing == "" && all(rows, func(r row) bool { return isCode(r.cell(at)) || r.cell(at) == "" }) &&
		slices.ContainsFunc(rows, func(r row) bool { return !isMissing(r.cell(at)) }) {
		return usuallyMissing[1:]
	}
	return in.missing()
}

func newColumn(in *input, rows []row, at int, heading string) *column {
	c := &column{
		at: at, heading: heading, uses: map[string]int{}, missing: in.missingAmong(rows, at),
		low: math.Inf(1), high: math.Inf(-1), rising: true,
	}
	known := filter(rows, func(r row) bool { return !c.lacks([]byte(r.cell(at))) })
	whole := true
	for _, r := range known {
		if x, ok := new(decimals).number([]byte(r.cell(at)), 0); ok {
			c.numbers++
			c.padded = c.padded || isPadded(r.cell(at))
			whole = whole && x == math.Trunc(x)
			c.rising = c.rising && x >= c.high
			c.low, c.high = min(c.low, x), max(c.high, x)
		}
	}
	switch {
	case len(known) == 0:
	case c.numbers == len(known) && whole:
		c.kind = integers
	case c.numbers == len(known):
		c.kind = amounts
	case all(known, func(r row) bool { return isDate(r.cell(at)) }):
		c.kind = dates
	default:
		c.kind = names
	}
	for _, r := range rows {
		value := string(c.value([]byte(r.cell(at))))
		c.cells = append(c.cells, value)
		if value != "" {
			c.uses[value]++
			c.filled++
		}
	}
	return c
}

func (c *column) lacks(cell []byte) bool {
	return len(cell) == 0 || slices.Contains(c.missing, string(cell))
}

// value returns the name in a cell, or nil if it is missing. Among integers, 2.0
// and 2e0 are 2; 007 stays as it is, since no program writes 7 that way.
func (c *column) value(cell []byte) []byte {
	_, digits := natural(cell)
	switch {
	case c.lacks(cell):
		return nil
	case c.kind == names:
		return asSeen(cell)
	case digits || c.kind != integers || c.padded || hasThousands(cell):
		return cell
	}
	x, ok := number(bytes.Replace(cell, []byte(","), []byte("."), 1))
	if !ok || x != math.Trunc(x) || math.Abs(x) >= 1<<53 {
		return cell
	}
	return strconv.AppendInt(nil, int64(x), 10)
}

// hasThousands reports whether a number may be grouped, as 1,000 and 1.000 may.
func hasThousands(cell []byte) bool {
	return len(cell) > 4 && (cell[len(cell)-4] == '.' || cell[len(cell)-4] == ',') && (grouped['.'].Match(cell) || grouped[','].Match(cell))
}

// valueIn is value for this column's field of a row.
func (c *column) valueIn(fields [][]byte) []byte { return c.value(unescaped(field(fields, c.at))) }

func (c *column) String() string {
	if c.heading == "" {
		return fmt.Sprint("column ", c.at+1)
	}
	return fmt.Sprintf("column %d (%s)", c.at+1, quote(c.heading))
}

// headed reports whether the heading has one of some gists.
func (c *column) headed(gists ...string) bool {
	return c.heading != "" && slices.Contains(gists, gist(c.heading))
}

func (c *column) constant() bool { return len(c.uses) == 1 }

// varied reports whether most rows have a value of their own.
func (c *column) varied() bool { return 2*len(c.uses) > len(c.cells) }

// countsRows reports whether the column could number the rows, perhaps after they were filtered or sorted.
func (c *column) countsRows() bool {
	n := len(c.cells)
	return c.kind == integers && len(c.uses) == n && (n >= fewRows || n >= 3 && c.high <= float64(n))
}

// equalRows counts the pairs of rows that have the same value.
func (c *column) equalRows() (pairs float64) {
	for _, n := range c.uses {
		pairs += float64(n * (n - 1) / 2)
	}
	return pairs
}

// holdsTimes reports whether the column holds dates, or Unix times from 1995 to 2039 in seconds or thousandths.
func (c *column) holdsTimes() bool {
	return c.kind == dates || c.kind != names && (c.within(8e8, 2.2e9) || c.within(8e11, 2.2e12))
}

func (c *column) within(low, high float64) bool {
	return c.numbers > 0 && low <= c.low && c.high <= high
}

// listed returns the items of a cell that holds several, as "Bo;Cy" and "[0, 2]" do.
func listed(cell string) []string {
	separators := ",;|"
	if !strings.ContainsAny(cell, separators) {
		separators = " "
	}
	items := strings.FieldsFunc(strings.Trim(cell, "[]{}"), func(c rune) bool { return strings.ContainsRune(separators, c) })
	return mapped(items, func(item string) string { return strings.Trim(item, ` '"`) })
}

func isBracketed(cell string) bool {
	return strings.HasPrefix(cell, "[") && strings.HasSuffix(cell, "]") || strings.HasPrefix(cell, "{") && strings.HasSuffix(cell, "}")
}

// list returns a cell that lists values which stand alone elsewhere, in this
// column or another, or "" if none plainly does.
func (c *column) list(other *column) string {
	alone := func(item string) bool { return c.uses[item]+other.uses[item] > 0 }
	for _, cell := range c.cells {
		if c.kind != names || !strings.ContainsAny(cell, ",;| ") || other != c && other.uses[cell] > 0 || cell[0] == '(' {
			continue
		}
		items := listed(cell)
		// Two words may be one name, as in "Ann Lee", even beside an Ann and a Lee.
		ofNames := count(items, alone) >= 2 && (len(items) > 2 || strings.ContainsAny(cell, ";|"))
		ofNumbers := all(items, looksNumeric) && slices.ContainsFunc(items, alone)
		if len(items) > 1 && (isBracketed(cell) || ofNames || ofNumbers) {
			return cell
		}
	}
	return ""
}
