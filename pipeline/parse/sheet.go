package parse

import (
	"fmt"
	"slices"
	"strings"
)

// sheet is a sample divided into its titles, its header and its columns.
type sheet struct {
	*sample
	in      *input
	titles  []row
	header  []string // nil if there is none
	headed  bool     // the header is a row, and not a comment
	body    []row
	first   int // the line after the header, or else that of the first row
	columns []*column
}

// newSheet is the step that every table goes through. isNode is nil unless the
// nodes are known, as they are for a file that goes with a network.
func newSheet(in *input, isNode func(string) bool) (*sheet, error) {
	t := &sheet{sample: in.sample(), in: in}
	if len(t.rows) == 0 {
		return nil, in.errorf(0, "the file holds only comments and empty rows; if names start with #, set `comments: no`")
	}
	titles, headed := headerSearch{t.sample, in, isNode}.find()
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
		t.header = t.commentedHeader(isNode != nil)
	}
	for at := range min(max(len(t.header), slices.Max(widths(t.body))), maxAttributes+1) {
		t.columns = append(t.columns, newColumn(in, t.body, at, row{cells: t.header}.cell(at)))
	}
	return t, nil
}

// hasRowNames reports whether each row starts with a name of its own that the
// header leaves out, as R's write.table does.
func hasRowNames(header []string, body []row) bool {
	seen := map[string]bool{}
	for _, r := range body {
		seen[r.cell(0)] = true
	}
	return len(body) > 1 && len(seen) == len(body) && slices.Max(widths(body)) == len(header)+1 && all(body, func(r row) bool { return r.width > len(header) })
}

// commentedHeader returns the last comment above the rows, if it reads like a name for each column.
func (t *sheet) commentedHeader(ofNodes bool) []string {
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
		if named || wide || r.namesAny(t.in.Source, t.in.Target, t.in.Weight, t.in.Time) || ofNodes && len(r.cells) > 1 && slices.ContainsFunc(r.cells, isNodeHeading) {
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
	name := strings.Join(words(c.heading), "")
	added := slices.Contains([]string{"", "index", "row", "no", "x", "x1", "level0", "rowid", "edge", "edgeid"}, name) || strings.HasPrefix(name, "unnamed") || strings.HasPrefix(c.heading, "...")
	return t.header != nil && added && c.kind == integers && (c.varied() && name != "x" && name != "x1" || c.countsRows() || c.heading == "" && c.at == 0 && row{cells: t.header}.cell(1) != "")
}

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

// refuseFirstRow is refuse for a first row that may be a header.
func (t *sheet) refuseFirstRow(why string) error {
	line := t.body[0].line
	return t.refuse(fmt.Sprintf("line %d may be a header, since %s", line, why), reading{"a header", "`header: yes`"}, reading{"a row like the others", "`header: no`"})
}

// headerSearch tells titles and a header from the rows below them.
type headerSearch struct {
	*sample
	in     *input
	isNode func(string) bool
}

// find returns the number of title rows, and whether a header follows them.
func (s headerSearch) find() (titles int, found bool) {
	top := s.rows[:min(len(s.rows), mostTitles+1)]
	for titles < len(top)-1 && len(top[titles].cells) == 1 && !looksNumeric(top[titles].cell(0)) && !s.namesNode(top[titles]) {
		titles++
	}
	if commonWidth(s.rows[titles:]) == 1 {
		titles = 0 // nothing is divided
	}
	if s.in.header() == "no" {
		return titles, false
	}
	for i := titles; i < len(top) && !all(top[i].cells, looksNumeric); i++ {
		from, to, named := namedEnds(top[i].cells)
		named = named && s.standsApart(i, from, to) && !slices.ContainsFunc(top[titles:i], func(r row) bool { return len(r.cells) == len(top[i].cells) && s.recurs(r, 0, 1) })
		if named || top[i].namesAny(s.in.Source, s.in.Target, s.in.Time) || !s.in.unweighted() && top[i].namesAny(s.in.Weight) {
			return i, true
		}
	}
	above := titles
	for above < len(top) && above < len(s.rows)-1 && s.isUnlikeRest(above, above == titles) {
		above++
	}
	if above == titles {
		if s.in.header() == "yes" && all(top[titles].cells, looksNumeric) && len(top[titles].cells) != commonWidth(s.rows) {
			return titles + 1, false // it gives counts
		}
		return titles, s.in.header() == "yes"
	}
	if s.isNode != nil && above-titles > 1 && isNodeHeading(top[above-2].cell(0)) && !slices.ContainsFunc(top[above-1].cells, isNodeHeading) {
		above-- // a row of units may follow the header
	}
	last, width := s.rows[above-1].cells, commonWidth(s.rows[above:])
	if len(last) == width || len(last) > width && s.separator != blanks || hasRowNames(last, s.rows[above:]) && (s.isNode != nil || len(last) > 1 && !slices.ContainsFunc(last, looksNumeric)) {
		return above - 1, true
	}
	return above, false
}

func (s headerSearch) namesNode(r row) bool {
	return s.isNode != nil && slices.ContainsFunc(r.cells, func(c string) bool { return !looksNumeric(c) && s.isNode(c) })
}

// below reports whether any row under top, other than a copy of it, passes a test.
func (s headerSearch) below(top row, holds func(row) bool) bool {
	return slices.ContainsFunc(s.rows, func(r row) bool { return r.line > top.line && holds(r) && !slices.Equal(r.cells, top.cells) })
}

// recurs reports whether either of two cells of a row comes again further down.
func (s headerSearch) recurs(top row, a, b int) bool {
	same := func(c string) bool { return c != "" && (c == top.cell(a) || c == top.cell(b)) }
	return s.below(top, func(r row) bool { return same(r.cell(a)) || same(r.cell(b)) })
}

// standsApart reports whether two cells that read like headings are not simply
// nodes, as node1 and node2 are above node3.
func (s headerSearch) standsApart(i, a, b int) bool {
	top, rest := s.rows[i], s.rows[i+1:]
	switch {
	case i == 0 && gist(top.cell(a)) == "source" && gist(top.cell(b)) == "target" && !slices.ContainsFunc(top.cells, looksNumeric):
		return true
	case s.recurs(top, a, b) || b == 1 && looksNumeric(top.cell(2)) && !numericColumn(rest, 0):
		return false
	case len(rest) == 0:
		return stem(top.cell(a)) != stem(top.cell(b))
	}
	return !s.below(top, func(r row) bool { return ofOneSeries(r.cell(a), top.cell(a)) })
}

// isUnlikeRest reports whether a row differs in kind from the table below it, so
// that it must be a title or a header.
func (s headerSearch) isUnlikeRest(i int, topmost bool) bool {
	top, rest := s.rows[i], s.rows[max(i+1, len(s.rows)-len(s.lower())):]
	text := func(at int) bool {
		return !isMissing(top.cell(at)) && !looksNumeric(top.cell(at)) && !isDict(top.cell(at))
	}
	switch {
	case top.cell(0) == "" && len(top.cells) > 1 && all(rest, func(r row) bool { return r.cell(0) != "" }) && !s.recurs(top, 0, 1) || isCounting(top.cells[1:]) && top.cell(0) == "" && top.cell(1) == "0":
		return true // pandas and R leave the corner above their row numbers empty
	case isCounting(top.cells) && top.cell(0) == "0" && len(top.cells) == commonWidth(rest) && len(top.cells) > 1:
		// pandas numbers the columns that have no names.
		return slices.ContainsFunc(top.cells, func(c string) bool {
			at, _ := natural(c)
			return !slices.ContainsFunc(rest, func(r row) bool { return looksNumeric(r.cell(at)) })
		})
	case top.cell(0) == "node" && top.cell(1) == "community":
		return true
	case !text(0) || s.namesNode(top) || s.recurs(top, 0, 1):
		return false
	case len(top.cells) == 1, text(1) && (numericColumn(rest, 0) || numericColumn(rest, 1)):
		return true
	case s.isNode != nil && (topmost && text(1) || slices.ContainsFunc(top.cells, isHeading) && (text(1) || len(top.cells) > 2)):
		return !s.namesNode(top) && (!topmost || slices.ContainsFunc(rest, func(r row) bool { return slices.ContainsFunc(r.cells, s.isNode) }))
	case text(1) && isSeries(rest, 0) && isSeries(rest, 1) && !ofOneSeries(top.cell(0), rest[0].cell(0)) && !ofOneSeries(top.cell(1), rest[0].cell(1)):
		return true
	case isHeading(top.cell(0)) && isHeading(top.cell(1)) && s.standsApart(i, 0, 1):
		return true
	}
	for at := 2; at < min(len(top.cells), maxAttributes); at++ {
		if text(at) && (numericColumn(rest, at) || isDate(rest[0].cell(at)) && !isDate(top.cell(at)) || s.separator == blanks && at >= slices.Max(widths(rest))) {
			return true
		}
	}
	return false
}

// isSeries reports whether a column of many rows holds one word and a number in each, as n1, n2 and n3.
func isSeries(rows []row, at int) bool {
	word := func(r row) string { return strings.TrimRight(r.cell(at), "0123456789") }
	return len(rows) >= fewRows && all(rows, func(r row) bool { return word(r) == word(rows[0]) && word(r) != r.cell(at) })
}
