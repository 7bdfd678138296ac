package parse

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const (
	headRows   = 200
	mostTitles = 12 // the most rows that may stand above a table
)

// row is one of a table's first rows, as text.
type row struct {
	line  int
	cells []string
	width int // counts the empty cells at the end too
}

// cell returns a row's text in a column, which is empty past its end.
func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// head is the first rows of a table. It shows the separator, the titles and any telling
// headings. What the columns hold is never judged from it, but from the whole file.
type head struct {
	dialect
	rows  []row
	whole bool // these are all the rows
	// rival is another mark that divides as many of these rows as the separator does, or 0.
	rival byte
	// preamble is the comments above the first row.
	preamble []string
}

var excelSeparator = regexp.MustCompile(`(?i)^"?sep=(.)"?[,;\t]*\n`)

// tableHead returns the start of the file as a table.
func (in *input) tableHead() *head {
	if in.table != nil {
		return in.table
	}
	b, d := block{in.head, 1}, dialect{separator: in.separator(), tags: in.comments() == "no"}
	if m := excelSeparator.FindSubmatch(in.opening()); m != nil {
		b = b.from(2)
		d.separator = cmp.Or(d.separator, m[1][0])
	}
	var rival byte
	if d.separator == 0 {
		d.separator, rival = findSeparator(b, d)
	}
	h := split(b, d)
	h.whole, h.rival = h.whole && in.whole, rival
	for line := range bytes.Lines(b.text) {
		if len(h.rows) > 0 && b.line == h.rows[0].line {
			break
		}
		h.preamble = append(h.preamble, string(bytes.TrimSpace(line)))
		b.line++
	}
	in.table = h
	return h
}

// split returns the first rows of a block. A fault is reported when the file is read in earnest.
func split(b block, d dialect) *head {
	h, s := &head{dialect: d}, rowScanner{dialect: d, block: b}
	for len(h.rows) < headRows && s.next() {
		h.rows = append(h.rows, row{s.rowLine, cellsOf(s.fields), s.width})
	}
	h.whole = len(s.text) == 0
	return h
}

// findSeparator returns the mark that divides the most rows, or blanks if none divides most of them.
// The rival is a mark that divides as many.
func findSeparator(b block, d dialect) (best, rival byte) {
	d.separator = blanks
	spaced := split(b, d)
	best, most, mostEven := byte(blanks), 0, 0
	for _, d.separator = range []byte("\t;|,") {
		if bytes.IndexByte(b.text, d.separator) < 0 || d.separator == ',' && all(spaced.lower(), hasCommasInWeightOnly) {
			continue
		}
		h := split(b, d)
		divided, titles := count(h.rows, isDivided), slices.IndexFunc(h.rows, isDivided)
		belowTitles := divided > 1 && titles+divided == len(h.rows) && titles <= mostTitles
		linedUp := d.separator == '\t' && h.evenRows() < len(h.rows) && spaced.evenRows() == len(spaced.rows)
		linedUp = linedUp || all(cellsAt(h.rows, 0), severalNumbers.MatchString)
		switch {
		case linedUp || 2*divided <= len(h.rows) && !belowTitles:
		case divided > most:
			best, rival, most, mostEven = d.separator, 0, divided, h.evenRows()
		case divided < most || best == '\t': // names hold commas, but no tabs
		case h.evenRows() > mostEven:
			best, rival, mostEven = d.separator, best, h.evenRows()
		default:
			rival = d.separator
		}
	}
	return best, rival
}

var (
	// miscut matches a first cell that was cut inside quotes or brackets.
	miscut         = regexp.MustCompile(`^(.* )?"[^"]*$|^\w*[(\[{][^)\]}]*$`)
	severalNumbers = regexp.MustCompile(`^\d+( +\d+)+$`)
)

func isDivided(r row) bool { return r.width > 1 && !miscut.MatchString(r.cell(0)) }

// hasCommasInWeightOnly reports whether a row that was split at blanks is two ends and then numbers or a dict.
func hasCommasInWeightOnly(r row) bool {
	isWeight := func(cell string) bool { return looksNumeric(cell) || isDict(cell) }
	named := isDict(r.cell(2)) || !strings.Contains(r.cell(0)+r.cell(1), ",")
	return len(r.cells) > 1 && named && all(r.cells[2:], isWeight)
}

func isDict[Text string | []byte](field Text) bool { return len(field) > 0 && field[0] == '{' }

// lower returns the rows that are surely below any title and header.
func (h *head) lower() []row { return h.rows[min(len(h.rows)/2, mostTitles):] }

// evenRows counts the rows that are as wide as the last.
func (h *head) evenRows() int {
	return count(h.rows, func(r row) bool { return r.width == h.rows[len(h.rows)-1].width })
}

// widest returns the most cells that a row has, up to its last that is filled.
func widest(rows []row) (width int) {
	for _, r := range rows {
		width = max(width, len(r.cells))
	}
	return width
}

// cellsAt returns the rows' cells in a column.
func cellsAt(rows []row, at int) []string {
	return mapped(rows, func(r row) string { return r.cell(at) })
}

// separatorName words a separator for a message.
func separatorName(separator byte) string {
	return cmp.Or(map[byte]string{blanks: "spaces", '\t': "tabs", ',': "commas", ';': "semicolons"}[separator], quote([]byte{separator}))
}
