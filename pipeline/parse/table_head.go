package parse

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const (
	sampleRows = 200
	// deepRows is how many rows are looked at where there is a choice of columns.
	deepRows   = 1000
	mostTitles = 12 // the most rows that may stand above a table's first edge
)

// row is a row of a sample.
type row struct {
	line  int
	cells []string
	width int // counts the empty cells at the end too
}

// cell returns a row's text in a column, which is empty past its end.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// sample is the first rows of a table, from which its layout is worked out.
type sample struct {
	dialect
	rows  []row
	whole bool // these are all the rows
	// preamble is the comments above the first row.
	preamble []string
	// marked is the lines such as "#topic user" that were taken as comments.
	marked []row
}

var excelSeparator = regexp.MustCompile(`(?i)^"?sep=(.)"?[,;\t]*\n`)

// sample returns the start of the file as a table.
func (in *input) sample() *sample {
	if in.table != nil {
		return in.table
	}
	b, separator := block{in.head, 1}, in.separator()
	if m := excelSeparator.FindSubmatch(in.opening()); m != nil {
		b = b.from(2)
		if separator == 0 {
			separator = m[1][0]
		}
	}
	opening := b.text[:len(b.text)-len(b.from(b.line+sampleRows).text)]
	startsWithHash := func(r row) bool { return strings.HasPrefix(r.cell(1), "#") && len(r.cell(1)) > 1 }
	d := dialect{isRow: func(r row) bool { return in.comments() == "no" || in.comments() == auto && startsWithHash(r) }}
	split := func(separator byte) *sample {
		d.separator = separator
		return newSample(b, d, sampleRows)
	}
	var s *sample
	if separator != 0 {
		s = split(separator)
	} else {
		s = bestSplit(opening, split)
	}
	d.separator = s.separator
	width := commonWidth(s.rows)
	d.hashNames = in.comments() == "no" || in.comments() == auto && slices.ContainsFunc(s.rows, startsWithHash)
	if d.hashNames && in.comments() == auto {
		d.isRow = func(r row) bool { return len(r.cells) == width || startsWithHash(r) }
	}
	if d.hashNames || width > 2 && !s.whole {
		s = newSample(b, d, deepRows)
	}
	in.table = s
	s.whole = s.whole && in.whole
	for line := range bytes.Lines(b.text) {
		if len(s.rows) > 0 && b.line == s.rows[0].line || len(s.preamble) == sampleRows {
			break
		}
		s.preamble = append(s.preamble, string(bytes.TrimSpace(line)))
		b.line++
	}
	return s
}

func newSample(b block, d dialect, most int) *sample {
	s := &sample{dialect: d}
	scanner := rowScanner{dialect: d, block: b}
	if d.isRow != nil {
		scanner.isRow = func(r row) bool { return d.isRow(r) || hold(&s.marked, r) }
	}
	for len(s.rows) < most && len(scanner.text) > 0 {
		scanner.err = nil
		if !scanner.row() && scanner.err == nil {
			continue
		}
		s.rows = append(s.rows, row{scanner.rowLine, cellsOf(scanner.fields), scanner.width})
		if scanner.err != nil {
			break // the fault is reported when the row is read in earnest
		}
	}
	s.whole = len(scanner.text) == 0
	return s
}

// hold keeps a line for later, and says that for now it is no row.
func hold(rows *[]row, r row) bool {
	*rows = append(*rows, r)
	return false
}

// bestSplit finds the separator: the one that divides the most rows, or blanks
// if none divides most of them.
func bestSplit(opening []byte, split func(separator byte) *sample) *sample {
	spaced := split(blanks)
	if len(spaced.rows) > 0 && !slices.ContainsFunc(spaced.rows, func(r row) bool { return !isDict(r.cell(2)) }) &&
		!bytes.Contains(opening, []byte("\t{")) {
		return spaced
	}
	best, most, mostEven := spaced, 0, 0
	for _, separator := range []byte("\t;|,") {
		if bytes.IndexByte(opening, separator) < 0 {
			continue
		}
		s := split(separator)
		// A first cell that holds an open quote was cut inside the quotes.
		divided := func(r row) bool {
			return len(r.cells) > 1 && (strings.Count(r.cells[0], `"`)%2 == 0 || !strings.Contains(" "+r.cells[0], ` "`))
		}
		even := count(s.rows, func(r row) bool { return r.width == s.rows[len(s.rows)-1].width })
		n, titles := count(s.rows, divided), slices.IndexFunc(s.rows, divided)
		belowTitles := n > 1 && titles <= mostTitles && titles+n == len(s.rows)
		// Rows padded with separators count too, as a spreadsheet saves a title.
		if (n > most || n == most && even > mostEven) && (2*n > len(s.rows) || belowTitles) {
			best, most, mostEven = s, n, even
		}
	}
	if best.separator == '\t' && best.tabsAreBlanks() || best.separator == ',' && spaced.commasAreDecimal() {
		return spaced
	}
	return best
}

func isDict[Text string | []byte](field Text) bool { return len(field) > 0 && field[0] == '{' }

// lower returns the rows that are surely below any title and header.
func (s *sample) lower() []row { return s.rows[min(len(s.rows)/2, mostTitles):] }

// tabsAreBlanks reports whether tabs and spaces are used alike, as in a list
// that was typed or lined up by hand.
func (s *sample) tabsAreBlanks() bool {
	mixed := false
	first := slices.IndexFunc(s.rows, func(r row) bool { return len(r.cells) > 1 })
	for i, r := range s.rows[first:] {
		words := strings.Fields(r.cell(0))
		switch {
		case len(r.cells) == 1:
			mixed = mixed || len(words) > 1
		case len(words) > 1 && all(words, looksNumeric):
			mixed = true
		case len(words) > 1 || strings.Contains(r.cell(1), " ") && !all(strings.Fields(r.cell(1)), looksNumeric):
			if i > 0 {
				return false
			}
		case strings.Contains(r.cell(1), " "):
			mixed = true
		}
	}
	// Two tabs in a row line the columns up, unless a header names what lies between.
	return mixed || s.rows[first].cell(0) != "" && all(s.rows[first:], func(r row) bool { return r.cell(0) != "" }) &&
		slices.ContainsFunc(s.rows[first:], func(r row) bool { return len(r.cells) > 2 && r.cell(1) == "" }) &&
		count(s.rows[first].cells, func(c string) bool { return c != "" }) < slices.Max(widths(s.rows))
}

// commasAreDecimal reports whether the only commas of a table split at blanks
// lie in numbers after the names.
func (s *sample) commasAreDecimal() bool {
	lone := func(r row) bool { return len(r.cells) == 1 && strings.Contains(r.cells[0], ",") }
	return !slices.ContainsFunc(s.rows, lone) && all(s.lower(), func(r row) bool {
		return len(r.cells) > 1 && !strings.Contains(r.cells[0], ",") && all(r.cells[2:], looksNumeric) &&
			(!strings.Contains(r.cells[1], ",") || len(r.cells) > 3 && looksNumeric(r.cells[1]))
	})
}

func widths(rows []row) []int { return mapped(rows, func(r row) int { return len(r.cells) }) }

// commonWidth returns the number of cells that most rows have.
func commonWidth(rows []row) int {
	times, best := map[int]int{}, 0
	for _, width := range widths(rows) {
		times[width]++
		if times[width] >= times[best] {
			best = width
		}
	}
	return best
}

func count[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		if holds(item) {
			n++
		}
	}
	return n
}

func mapped[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func cellsOf(fields [][]byte) []string {
	return mapped(fields, func(f []byte) string { return string(f) })
}

func fieldsOf(cells []string) [][]byte {
	return mapped(cells, func(c string) []byte { return []byte(c) })
}

func distinct(cells []string) int { return len(slices.Compact(slices.Sorted(slices.Values(cells)))) }

func filter[T any](items []T, holds func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !holds(item) })
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// numericColumn reports whether a column holds numbers and nothing else.
func numericColumn(rows []row, column int) bool {
	return slices.ContainsFunc(rows, func(r row) bool { return looksNumeric(r.cell(column)) }) &&
		all(rows, func(r row) bool { return isMissing(r.cell(column)) || looksNumeric(r.cell(column)) })
}

// separatorName words a separator for a message.
func separatorName(separator byte) string {
	return cmp.Or(map[byte]string{blanks: "spaces", '\t': "tabs", ',': "commas", ';': "semicolons"}[separator], quote([]byte{separator}))
}
