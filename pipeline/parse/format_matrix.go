package parse

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// grid is the layout of a matrix saved as a table.
type grid struct {
	titles   []row
	across   []string // the names above the columns, or nil
	body     []row    // the first rows of numbers
	labelled bool     // each row starts with its node's name
	corner   bool     // no heading stands above those names
	size     int      // the number of columns
}

// gridOf lays a table out as a matrix. Names stand across and down wherever the cells are no numbers, or the corner is empty.
func gridOf(in *input) (g grid) {
	rows := in.tableHead().rows
	titles := 0
	for titles < min(len(rows)-2, mostTitles) && 2*len(rows[titles].cells) <= rows[len(rows)-1].width && rows[titles].cell(0) != "" && !slices.ContainsFunc(rows[titles].cells[1:], looksNumeric) {
		titles++
	}
	top := rows[titles].cells
	g.titles, g.body = rows[:titles], rows[titles+1:]
	corner := top[0] == "" || !looksNumeric(top[0]) && sameNames(top[1:], g.body)
	headed := corner || slices.ContainsFunc(top[1:], isText) || isCounting(top) && len(g.body) == len(top)
	if in.header() == "no" || in.header() == auto && !headed {
		g.body = rows[titles:]
		g.labelled = !looksNumeric(top[0])
		g.size = len(top) - countTrue(g.labelled)
		return g
	}
	short := lacksCorner(rows[titles], g.body)
	g.labelled = corner || short || slices.ContainsFunc(cellsAt(g.body, 0), isText) || sameNames(top[1:], g.body)
	// Numbers down the side are names if they all differ and none is 0.
	g.labelled = g.labelled || (in.twoMode() || isText(top[0]) && len(g.body) != len(top) && !slices.Contains(cellsAt(g.body, 0), "0")) && distinct(cellsAt(g.body, 0)) == len(g.body)
	g.across = top[countTrue(g.labelled && !short):]
	g.size, g.corner = len(g.across), short || top[0] == ""
	return g
}

// marks are the ways to tick a cell of a matrix, or to leave it clear.
var marks = map[string]string{"x": "1", "✓": "1", "true": "1", "yes": "1", "false": "0", "no": "0"}

// unmarked writes a mark as the number that it stands for.
func unmarked(cell string) string { return cmp.Or(marks[strings.ToLower(cell)], cell) }

// mayName reports whether the numbers in a top row could be the names of columns, as years are.
func mayName(top []string) bool {
	return len(top) > 2 && isText(top[0]) && distinct(top) == len(top) && !slices.Contains(top, "0")
}

// sameNames reports whether most rows start with the name of a column.
func sameNames(across []string, rows []row) bool {
	names := mapped(across, loosely)
	shared := count(cellsAt(rows, 0), func(name string) bool { return name != "" && slices.Contains(names, loosely(name)) })
	return shared > 1 && 2*shared > len(rows) && 2*len(across) > len(rows)
}

// loosely returns what is left of a name once R has made a column name of it.
func loosely(name string) string {
	return cmp.Or(rPrefix.ReplaceAllString(strings.Join(words(name), ""), "$1"), name)
}

var rPrefix = regexp.MustCompile(`^[xv](\d)`)

// showsMatrix accepts numbers under the names that their rows have, a square of numbers,
// and numbers between names of two kinds that have an empty corner or are all 0 or 1.
func showsMatrix(in *input) bool {
	h := in.tableHead()
	if len(h.rows) < 2 || in.Source+in.Target+in.Time != "" || in.Weight != "" && !in.unweighted() || statedIn(h.preamble).line > 0 {
		return false
	}
	g := gridOf(in)
	var entries, diagonal []string
	for i, r := range atMost(g.body, mostTitles) {
		entries = append(entries, mapped(r.cells[countTrue(g.labelled):], unmarked)...)
		diagonal = append(diagonal, wholeNumber(r.cell(i+countTrue(g.labelled))))
	}
	_, _, edgeHeadings := namedEnds(g.across)
	square := len(g.body) == g.size || !h.whole && len(g.body) < g.size
	switch {
	case g.size < 2 || count(entries, isText) > len(diagonal) || count(entries, looksNumeric) <= count(entries, isText):
		return false
	case g.labelled && sameNames(g.across, g.body):
		return true
	case edgeHeadings && g.size < 5 && !isText(g.body[0].cell(0)):
		return false
	case g.labelled && g.across != nil:
		binary := all(entries, func(cell string) bool { return cell == "" || wholeNumber(cell) == "0" || wholeNumber(cell) == "1" })
		declared := in.twoMode() && g.size > 2 || g.corner && g.across[0] != ""
		return binary && g.size > 2 || declared && isText(g.body[0].cell(0))
	}
	// Three or four edges with their weights are a square too.
	return square && (g.size > 4 || g.size > 2 && distinct(diagonal) == 1 && (diagonal[0] == "0" || numberIn(entries[1]) < 1))
}

// matrixReader reads an adjacency matrix with names across, down, both or neither, or an incidence matrix.
type matrixReader struct {
	*draft
	grid
	columnOf map[string]int // by name, and by what loosely leaves of it
	numbers  decimals
	read     int  // rows so far
	shared   bool // some row has the name of a column
	binary   bool // only its 0s and 1s show the table to be a matrix
}

func readMatrix(in *input, d *draft) error {
	h := in.tableHead()
	if len(h.rows) < 2 {
		return in.errorf(0, "the file holds no matrix, as it has under two rows")
	}
	m := &matrixReader{draft: d, grid: gridOf(in), numbers: decimals{mark: in.decimal()}, columnOf: map[string]int{}}
	if top := m.body[0]; m.across == nil && in.header() == auto {
		if isCounting(top.cells[1:]) && sameNames(top.cells[1:], m.body[1:]) || in.twoMode() && mayName(top.cells) {
			return (&sheet{head: *h, in: in, titles: m.titles, top: top}).refuseTop("its numbers could name the columns")
		}
	}
	d.skippedTitles(m.titles)
	for i, name := range m.across {
		if name == "" || slices.Contains(m.across[:i], name) {
			return in.errorf(m.body[0].line-1, "column %d of the matrix has an empty or repeated name, %s", i+1, quote(name))
		}
		m.columnOf[name] = i + 1
		m.columnOf[loosely(name)] = cmp.Or(m.columnOf[loosely(name)], i+1)
	}
	shared := slices.ContainsFunc(cellsAt(m.body, 0), func(name string) bool { return m.columnOf[loosely(name)] > 0 })
	d.report.TwoMode = in.twoMode() || in.TwoMode == nil && m.labelled && m.across != nil && !shared
	m.binary = d.report.TwoMode && in.TwoMode == nil && in.format() == "" && !m.corner
	d.claimed, d.matrix, d.noIDs = m.size, !d.report.TwoMode, true
	for v := 0; v < m.size && d.report.TwoMode; v++ {
		if err := m.label(v+1, cmp.Or(row{cells: m.across}.cell(v), strconv.Itoa(v+1))); err != nil {
			return err
		}
	}
	if err := in.eachRow(h.dialect, m.body[0].line, m.row); err != nil {
		return err
	}
	if m.read < m.size && !d.report.TwoMode {
		return in.errorf(in.line-1, "the matrix has %s but ends after %s; it is cut short, or else needs `two_mode: true`", counted(m.size, "column"), counted(m.read, "row"))
	}
	if m.read == m.size && d.report.TwoMode && in.TwoMode == nil {
		return in.errorf(0, "the matrix is square, but its rows and columns have different names; write them alike, or set `two_mode: true` if they are two kinds of node")
	}
	if m.shared || d.report.TwoMode && !m.labelled && m.across == nil {
		sides, labels := d.keepApart("row", "column"), d.columns[0].Values
		for i := range labels {
			labels[i] = sides[countTrue(i < m.size)] + labels[i]
		}
	}
	return m.numbers.settle(in, h.separator)
}

func (m *matrixReader) label(u int, name string) error {
	if m.known.has(slot(key(u))) {
		return fmt.Errorf("row %s comes twice", quote(name))
	}
	if name == "" || isTotal(name) {
		return fmt.Errorf("a row or column of the matrix is called %s, which is no node; name it or remove it", quote(name))
	}
	return m.setNumbered(key(u), labelAttribute, name)
}

// place returns the node of the next row, from 1, and its name.
func (m *matrixReader) place(first string) (u int, name string, err error) {
	m.read++
	u, name = m.read, cmp.Or(row{cells: m.across}.cell(m.read-1), strconv.Itoa(m.read))
	if m.labelled {
		name = first
	} else if m.report.TwoMode {
		name = strconv.Itoa(m.read)
	}
	if m.report.TwoMode {
		m.claimed++
		if m.shared = m.shared || m.columnOf[loosely(name)] > 0; m.shared && m.in.TwoMode == nil {
			err = fmt.Errorf("row %s has the name of a column, but others do not; if rows and columns are two kinds of node, set `two_mode: true`", quote(name))
		}
		return m.claimed, name, err
	}
	if m.labelled && m.across != nil {
		u = cmp.Or(m.columnOf[name], m.columnOf[loosely(name)])
	}
	if u == 0 || u > m.size {
		err = fmt.Errorf("row %s has no column of its own; if rows and columns are two kinds of node, set `two_mode: true`, and for a list of edges, set `format: edgelist`", quote(name))
	}
	return u, name, err
}

func (m *matrixReader) row(fields [][]byte, line int) error {
	u, name, err := m.place(string(fields[0]))
	if err != nil {
		return err
	}
	if err := m.label(u, name); err != nil {
		return err
	}
	fields = fields[countTrue(m.labelled):]
	// A row may stop early if it is of the lower triangle, or if empty cells stand for zeros.
	triangle := m.matrix && (len(fields) == u || len(fields) == u-1)
	if len(fields) > m.size || len(fields) < m.size && !triangle && !slices.ContainsFunc(fields, isEmpty) && slices.ContainsFunc(fields, isZero) {
		return fmt.Errorf("the row has %s, but the matrix has %s", counted(len(fields), "cell"), counted(m.size, "column"))
	}
	for v, text := range fields {
		if len(text) == 0 || len(text) == 1 && text[0] == '0' {
			continue
		}
		w, ok := m.numbers.number(text, line)
		if !ok {
			w, ok = number([]byte(unmarked(string(text))))
		}
		if m.binary && ok && w != 0 && w != 1 {
			return fmt.Errorf("the table holds %s, and not just 0 and 1; for a matrix whose rows and columns are two kinds of node, set `format: matrix` `two_mode: true`", quote(text))
		}
		if !ok && (u == v+1 || isMissing(string(text))) {
			continue // NA, or a dash on the diagonal
		}
		if m.in.unweighted() && (w != 0 || !ok) {
			w, ok = 1, true
		}
		if err := m.in.weightFault(text, w, ok); err != nil {
			return fmt.Errorf("column %d: %w", v+1, err)
		}
		m.cell(key(u), key(v+1), w, m.report.TwoMode)
	}
	return nil
}

func isEmpty(field []byte) bool { return len(field) == 0 }

func isZero(field []byte) bool { return numberIn(string(field)) == 0 }
