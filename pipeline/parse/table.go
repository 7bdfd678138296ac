package parse

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
)

// sheet is a sample divided into its titles, its header and its columns.
type sheet struct {
	*sample
	in        *input
	knowsNode func(string) bool // nil unless the file goes with a network
	titles    []row
	header    []string // nil if there is none
	headed    bool     // the header is a row, and not a comment
	body      []row
	first     int // the line after the header, or else that of the first row
	columns   []*column
}

// newSheet is the step that every table goes through. isNode is nil unless the
// nodes are known, as they are for a file that goes with a network.
func newSheet(in *input, isNode func(string) bool) (*sheet, error) {
	t := &sheet{sample: in.sample(), in: in, knowsNode: isNode}
	if len(t.rows) == 0 {
		return nil, in.errorf(0, "the file holds only comments and empty rows; if names start with #, set `comments: no`")
	}
	titles, headed := t.findHeader()
	t.titles, t.body, t.headed = t.rows[:titles], t.rows[titles:], headed
	t.first = t.body[0].line
	if headed {
		if len(t.body) == 1 {
			return nil, in.errorf(t.first, "the file holds a header and nothing else; if this line is no header, set `header: no`")
		}
		top := t.body[0].cells
		t.first += 1 + strings.Count(strings.Join(top, ""), "\n")
		// The header comes again where two files were joined.
		t.body = slices.Concat(t.body[1:2], slices.DeleteFunc(slices.Clone(t.body[2:]), func(r row) bool { return slices.Equal(r.cells, top) }))
		t.header = top
		if hasRowNames(top, t.body) && (isNode != nil || numericColumn(t.body, 0)) {
			t.header = append([]string{""}, top...)
		}
	} else {
		t.header = t.commentedHeader()
	}
	for at := range min(max(len(t.header), slices.Max(widths(t.body))), maxAttributes+1) {
		t.columns = append(t.columns, newColumn(in, t.body, at, row{cells: t.header}.cell(at)))
	}
	return t, nil
}

// hasRowNames reports whether each row starts with a name of its own that the
// header leaves out, as R's write.table does.
func hasRowNames(header []string, body []row) bool {
	names := mapped(body, func(r row) string { return r.cell(0) })
	longer := slices.Max(widths(body)) == len(header)+1 && all(body, func(r row) bool { return r.width > len(header) })
	return longer && len(body) > 1 && distinct(names) == len(body)
}

// commentedHeader returns the last comment above the rows, if it reads like a name for each column.
func (t *sheet) commentedHeader() []string {
	text := ""
	for _, line := range t.preamble {
		if line = strings.TrimLeft(line, "#% \t"); line != "" {
			text = line
		}
	}
	for _, separator := range []byte{t.separator, blanks, ','} {
		comment := newSample(block{text: []byte(text + "\n")}, dialect{separator: separator}, 1)
		if len(comment.rows) == 0 || len(comment.rows[0].cells) != commonWidth(t.body) {
			continue
		}
		r := comment.rows[0]
		_, _, named := namedEnds(r.cells)
		wide := separator != blanks && len(r.cells) > 3 && !slices.ContainsFunc(r.cells, looksNumeric)
		named = named || t.knowsNode != nil && len(r.cells) > 1 && slices.ContainsFunc(r.cells, isNodeHeading)
		if named || wide || r.namesAny(t.in.Source, t.in.Target, t.in.Weight, t.in.Time) {
			return r.cells
		}
	}
	return nil
}

// chosen returns the column that a setting chooses, by name or by number, or nil if it is not set.
func (t *sheet) chosen(setting, choice string) (*column, error) {
	switch i := findColumn(t.header, choice); {
	case choice == "":
		return nil, nil
	case i >= len(t.columns):
		return nil, t.in.errorf(0, "`%s` is column %s, but the table has %s; check `separator` too", setting, choice, counted(len(t.columns), "column"))
	case i >= 0:
		return t.columns[i], nil
	case t.header == nil:
		return nil, t.in.errorf(0, "`%s` is %q, but no header has that name; give the column's number, counting from 1", setting, choice)
	}
	return nil, t.in.errorf(0, "`%s` is %q, but the columns are %s", setting, choice, quoteFew(t.header))
}

// isIndex reports whether a column is the row numbers that pandas and R add under no name of the user's.
func (t *sheet) isIndex(c *column) bool {
	switch name := strings.Join(words(c.heading), ""); {
	case t.header == nil || c.kind != integers:
		return false
	case name == "" && c.at == 0:
		return c.varied() || row{cells: t.header}.cell(1) != ""
	case name == "x" || name == "x1": // as R reads an empty heading back
		return c.countsRows()
	default:
		return c.varied() && (indexHeading.MatchString(name) || strings.HasPrefix(c.heading, "..."))
	}
}

var indexHeading = regexp.MustCompile(`^(|index|no|level0|(row|edge)(id)?|unnamed.*)$`)

// candidates returns the columns that could hold names, beside those that are
// taken. It passes over no more than leaves the number wanted.
func (t *sheet) candidates(wanted int, taken ...*column) []*column {
	left := filter(t.columns, func(c *column) bool { return !slices.Contains(taken, c) })
	for _, unfit := range []func(*column) bool{
		func(c *column) bool { return c.kind == nothing },
		func(c *column) bool { return c.kind == amounts || c.kind == dates },
		t.isIndex,
		func(c *column) bool { return c.headed(timeWords...) || c.headed(weightWords...) && c.kind != names },
	} {
		if fit := filter(left, func(c *column) bool { return !unfit(c) }); len(fit) >= wanted {
			left = fit
		}
	}
	return left
}

// reading is one way to read a table, and the settings that ask for it.
type reading struct{ meaning, settings string }

// refuse returns the fault of a table that can be read in several ways, or in
// none. It shows the first rows and each reading.
func (t *sheet) refuse(cause string, readings ...reading) error {
	const mostRows, mostCells, mostReadings = 4, 12, 8
	lines := []string{cause + ". The table starts:"}
	rows := t.rows[len(t.titles):]
	for _, r := range rows[:min(len(rows), mostRows)] {
		cells := strings.Join(r.cells[:min(len(r.cells), mostCells)], " | ")
		printable := strings.ReplaceAll(strings.Trim(fmt.Sprintf("%.100q", cells), `"`), `\"`, `"`)
		lines = append(lines, fmt.Sprintf("    line %d:  %s", r.line, printable))
	}
	for _, r := range readings[:min(len(readings), mostReadings)] {
		lines = append(lines, "  For "+r.meaning+", set "+r.settings)
	}
	return t.in.errorf(0, "%s", strings.Join(lines, "\n"))
}

const pandasHeader = "pandas numbers columns that way"

// refuseFirstRow is refuse for a first row that may be a header.
func (t *sheet) refuseFirstRow(why string) error {
	line := t.body[0].line
	return t.refuse(fmt.Sprintf("line %d may be a header, since %s", line, why), reading{"a header", "`header: yes`"}, reading{"a row like the others", "`header: no`"})
}

// throughout returns columns as rows from all over the file show them, since the first
// rows of a sorted table are unlike the rest. A row is picked by its checksum, and not by its place.
func (t *sheet) throughout(columns []*column) ([]*column, error) {
	const wanted = 2000
	if t.whole {
		return columns, nil
	}
	text, err := t.in.peekAll()
	if err != nil {
		return nil, err
	}
	text = block{text, 1}.from(t.first).text
	limit := wanted << 32 / uint64(bytes.Count(text, newline))
	var picked []byte
	for line := range bytes.Lines(text) {
		if uint64(crc32.Checksum(line, castagnoli)) <= limit && bytes.Count(line, []byte(`"`))%2 == 0 {
			picked = append(picked, line...)
		}
	}
	isRow := func(r row) bool { return r.width > 1 && !slices.Equal(r.cells, t.header) }
	rows := filter(newSample(block{text: picked}, t.dialect, 10*wanted).rows, isRow)
	if len(rows) < fewRows { // the file repeats a few lines
		return columns, nil
	}
	return mapped(columns, func(c *column) *column { return newColumn(t.in, rows, c.at, c.heading) }), nil
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)
