package parse

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// grid is the layout of an adjacency matrix saved as a table.
type grid struct {
	titles   int      // rows above it
	across   []string // the names above the columns, or nil
	labelled bool     // each row starts with its node's name
	size     int
}

func showsMatrix(in *input) bool {
	if in.Source != "" || in.Target != "" || in.Time != "" || in.Weight != "" && !in.unweighted() || statedIn(in.sample().preamble).line > 0 {
		return false
	}
	_, found := findGrid(in.sample(), in.header())
	return found
}

// findGrid looks for a matrix that starts in one of the first rows.
func findGrid(s *sample, header string) (grid, bool) {
	for i := range min(len(s.rows)-1, mostTitles) {
		top, below := s.rows[i].cells, s.rows[i+1:]
		if len(top) < 2 {
			continue
		}
		if header != "no" {
			if across := namesAcross(top, below); across != nil {
				return grid{i, across, true, len(across)}, true
			}
		}
		if _, _, named := namedEnds(top); named && !isSquare(below, 0, len(top), s.whole) || named && len(top) < 4 {
			break
		}
		numeric := all(top, looksNumeric)
		mayBeLabelled := !numeric || len(top) > 5 && len(below) < len(top)-1 && hasZeroDiagonal(s.rows[i:], 1)
		switch {
		case header != "yes" && numeric && isSquare(s.rows[i:], 0, len(top), s.whole) && (!isCounting(top) || len(below) != len(top)):
			return grid{i, nil, false, len(top)}, true
		case header != "no" && (header == "yes" || isCounting(top) && len(top) > 2 || !slices.ContainsFunc(top, looksNumeric)) && isSquare(below, 0, len(top), s.whole):
			return grid{i, top, false, len(top)}, true
		case header != "yes" && mayBeLabelled && isSquare(s.rows[i:], 1, len(top)-1, s.whole):
			return grid{i, nil, true, len(top) - 1}, true
		case all(top[1:], looksNumeric) && len(top) == commonWidth(below):
			return grid{}, false // the table has begun
		}
	}
	return grid{}, false
}

// isCounting reports whether cells count up from 0 or 1, as pandas numbers columns.
func isCounting(cells []string) bool {
	first, _ := natural(row{cells: cells}.cell(0))
	for i, c := range cells {
		if c != strconv.Itoa(first+i) {
			return false
		}
	}
	return first <= 1 && len(cells) > 0
}

// loosely returns what is left of a name once R has made a column name of it.
func loosely(name string) string {
	return rPrefix.ReplaceAllString(strings.Join(words(name), ""), "$1")
}

var rPrefix = regexp.MustCompile(`^(?:x|v(\d))`)

// namesAcross returns the column names of a matrix with this top row, if the
// rows below start with the same names. The corner cell may be missing.
func namesAcross(top []string, below []row) []string {
	cells := 0
	for _, r := range below[:min(len(below), 8)] {
		cells += count(r.cells[1:], looksNumeric) - count(r.cells[1:], func(c string) bool { return !isMissing(c) && !looksNumeric(c) })
	}
	if cells < 0 || cells == 0 && top[0] != "" {
		return nil
	}
	across, inOrder := top[1:], 0
	if top[0] != "" && loosely(top[0]) == loosely(below[0].cell(0)) && len(below[0].cells) == len(top)+1 {
		across = top
	}
	for i, name := range across[:min(len(across), len(below))] {
		if name == below[i].cell(0) || loosely(name) != "" && loosely(name) == loosely(below[i].cell(0)) {
			inOrder++
		}
	}
	shared := max(inOrder, count(below, func(r row) bool { return slices.Contains(across, r.cell(0)) }))
	_, _, edgeTable := namedEnds(top)
	switch {
	case len(across) < 2 || across[0] == "":
		return nil
	case looksNumeric(top[0]) && len(across) < len(top):
		// A symmetric matrix without names also starts its rows as it does its columns.
		likeIDs := distinct(across) == len(across) && !strings.ContainsAny(strings.Join(across, ""), ".,")
		if likeIDs && inOrder == len(below) && inOrder > 2 && hasZeroDiagonal(below, 1) {
			return across
		}
	case slices.ContainsFunc(across, looksNumeric) && top[0] != "" && len(across) < 3:
	case 2*shared > len(below) && shared > 1 && (len(below) <= len(across) || inOrder == len(across)):
		return across
	case top[0] == "" && !edgeTable && !numericColumn(below, 0) && below[0].cell(0) != "":
		return across // the names disagree, which reading will report
	}
	return nil
}

func hasZeroDiagonal(rows []row, labels int) bool {
	for i, r := range rows {
		if x, ok := new(decimals).number([]byte(r.cell(labels+i)), 0); !ok || x != 0 {
			return false
		}
	}
	return true
}

// isSquare reports whether rows of n numbers, after some labels, are more
// plausibly a matrix than a list of edges. A matrix that is cut short counts.
func isSquare(rows []row, labels, n int, whole bool) bool {
	if n < 3 || len(rows) < 2 || len(rows[0].cells) != labels+n || len(rows[1].cells) != labels+n ||
		2*count(rows[0].cells[labels:], looksNumeric) <= n {
		return false
	}
	if len(rows) >= 3 && len(rows) <= n && hasZeroDiagonal(rows, labels) {
		return true
	}
	// The first two cells of a row are a matrix's entries or an edge's ends.
	unlikeEnds := count(rows, func(r row) bool {
		x, _ := new(decimals).number([]byte(r.cell(labels)), 0)
		return r.cell(labels) == r.cell(labels+1) && r.cell(labels) != "" || x != math.Trunc(x)
	})
	if len(rows) != n && (whole || len(rows) > n) {
		return n >= 5 && labels == 0 && 2*unlikeEnds > len(rows)
	}
	symmetric, zeros := true, 0
	for i, r := range rows[:min(len(rows), 20)] {
		for j := range min(len(rows), 20) {
			symmetric = symmetric && r.cell(labels+j) == rows[j].cell(labels+i)
			if strings.Trim(r.cell(labels+j), "0.,e+") == "" {
				zeros++
			}
		}
	}
	return n >= 8 || zeros > n || 2*unlikeEnds > len(rows) || symmetric && (n > 3 || zeros > 0 || unlikeEnds > 0)
}

// readMatrix reads an adjacency matrix with names across, down, both or neither.
func readMatrix(in *input, d *draft) error {
	s := in.sample()
	if len(s.rows) == 0 {
		return in.errorf(0, "the file holds no matrix, only comments and empty rows")
	}
	g, found := findGrid(s, in.header())
	if !found {
		g = assumedGrid(s.rows, in.header())
	}
	if top := s.rows[g.titles].cells; len(g.across) == len(top)-1 && looksNumeric(top[0]) && in.header() == auto {
		return (&sheet{sample: s, in: in, titles: s.rows[:g.titles]}).refuse("the first row and column of the matrix may hold names or weights",
			reading{"names", "`header: yes`"}, reading{"weights", "`header: no`"})
	}
	if g.titles > 0 {
		d.skippedTitles(s.rows[:g.titles])
	}
	m := &matrixReader{draft: d, grid: g, numbers: decimals{mark: in.decimal()}, columnOf: map[string]int{}}
	first := s.rows[g.titles].line
	for i, name := range g.across {
		if _, twice := m.columnOf[name]; twice || name == "" {
			return in.errorf(first, "column %d of the matrix has an empty or repeated name, %s", i+1, quote(name))
		}
		m.columnOf[name] = i
	}
	if g.across != nil {
		first++
	}
	d.claimed, d.matrix, d.noIDs = g.size, true, true
	if err := in.eachRow(s.dialect, first, m.row); err != nil {
		return err
	}
	if m.read < g.size {
		return in.errorf(in.line-1, "the matrix has %s but ends after %s; it is cut short, or not square", counted(g.size, "column"), counted(m.read, "row"))
	}
	return m.numbers.settle(in, s.separator)
}

// assumedGrid lays out a table that is said to be a matrix but hardly looks it.
func assumedGrid(rows []row, header string) grid {
	top, last := rows[0].cells, rows[len(rows)-1]
	g := grid{labelled: !looksNumeric(last.cell(0)) || top[0] == "" && len(top) > 1, size: len(top)}
	if g.labelled && len(last.cells) <= len(top) {
		g.size--
	}
	if header == "yes" || header == auto && (top[0] == "" || !looksNumeric(top[len(top)-1])) {
		g.across = top[len(top)-g.size:]
	}
	return g
}

type matrixReader struct {
	*draft
	grid
	columnOf map[string]int
	numbers  decimals
	read     int // rows so far
}

// place returns the column that belongs with the next row, and the node's name.
func (m *matrixReader) place(label []byte) (column int, name string, err error) {
	column, name = m.read, string(label)
	if !m.labelled {
		name = strconv.Itoa(column + 1)
	}
	switch at, named := m.columnOf[name]; {
	case column == m.size:
		return 0, "", fmt.Errorf("the matrix has more rows than its %s; if the first holds names, set `header: yes`, and for a list of edges, set `format: edgelist`", counted(m.size, "column"))
	case m.across == nil:
	case !m.labelled:
		name = m.across[column]
	case named:
		column = at
	case loosely(name) != loosely(m.across[column]):
		return 0, "", fmt.Errorf("row %s has no column of that name; an adjacency matrix has the same names across and down", quote(name))
	}
	if m.known.has(slot(key(column + 1))) {
		return 0, "", fmt.Errorf("row %s comes twice", quote(name))
	}
	return column, name, nil
}

func (m *matrixReader) row(fields [][]byte, line int) error {
	u, name, err := m.place(fields[0])
	if err != nil {
		return err
	}
	m.read++
	if err := m.setNumbered(key(u+1), labelAttribute, name); err != nil {
		return err
	}
	if m.labelled {
		fields = fields[1:]
	}
	// Where zeros are written out, a row that stops early has lost something.
	if len(fields) > m.size || len(fields) < m.size && (!m.labelled || m.hasZeros(fields) && len(fields) != u+1) && (u != m.size-1 || len(fields) != u) {
		return fmt.Errorf("the row has %s, but the matrix has %s", counted(len(fields), "cell"), counted(m.size, "column"))
	}
	for v, text := range fields {
		if len(text) == 0 || len(text) == 1 && text[0] == '0' {
			continue
		}
		w, ok := m.numbers.number(text, line)
		if !ok && (u == v || isMissing(string(text))) {
			continue // NA, or a dash on the diagonal
		}
		if m.in.unweighted() && ok && w != 0 {
			w = 1
		}
		if err := m.in.weightFault(text, w, ok); err != nil {
			return fmt.Errorf("column %d: %w", v+1, err)
		}
		m.cell(key(u+1), key(v+1), w, false)
	}
	return nil
}

func (m *matrixReader) hasZeros(fields [][]byte) bool {
	return len(fields) != m.read-1 && all(fields, func(f []byte) bool { return len(f) > 0 }) &&
		slices.ContainsFunc(fields, func(f []byte) bool { x, ok := number(f); return ok && x == 0 })
}
