package parse

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// countTitles returns the number of rows above the table, and whether telling headings follow them.
func (t *sheet) countTitles() (titles int, telling bool) {
	for i, r := range atMost(t.rows, mostTitles+1) {
		if t.in.header() != "no" && t.tells(r, t.rows[i+1:]) {
			return i, true
		}
		if t.isData(i) {
			break
		}
	}
	for titles < min(len(t.rows)-1, mostTitles) && !t.isData(titles) && t.isTitle(titles) {
		titles++
	}
	return titles, false
}

// isData reports whether a row starts with a number, names a node, or starts with a name that comes again.
func (t *sheet) isData(i int) bool {
	r := t.rows[i]
	recurs := func(below row) bool { return r.cell(0) != "" && slices.Contains(atMost(below.cells, 2), r.cell(0)) }
	return looksNumeric(r.cell(0)) || t.namesNode(r) || slices.ContainsFunc(t.rows[i+1:], recurs)
}

func (t *sheet) namesNode(r row) bool {
	return t.isNode != nil && slices.ContainsFunc(r.cells, func(cell string) bool { return !looksNumeric(cell) && t.isNode(cell) })
}

// isTitle reports whether a row of text has another form than the table below it.
func (t *sheet) isTitle(i int) bool {
	r, next := t.rows[i], t.rows[i+1]
	lower := filter(t.lower(), func(below row) bool { return below.line > r.line })
	switch {
	case t.in.format() == "adjlist" || all(lower, func(below row) bool { return below.width == 1 }):
		return false
	case len(r.cells) == 1:
		return true
	case all(cellsAt(lower, 0), looksNumeric):
		return isText(next.cell(0)) || len(r.cells) != widest(lower) && !lacksCorner(r, lower)
	}
	return t.separator == blanks && len(r.cells) > widest(t.rows[i+1:]) && isText(r.cell(2))
}

// tells reports whether a row has a heading that a setting names, or that says what its column is for.
func (t *sheet) tells(r row, below []row) bool {
	in := t.in
	if r.namesAny(in.Source, in.Target, in.Time) || !in.unweighted() && r.namesAny(in.Weight) {
		return true
	}
	if t.isNode != nil {
		return len(r.cells) > 1 && slices.ContainsFunc(r.cells, isNodeHeading) && !looksNumeric(r.cell(0)) && !t.namesNode(r)
	}
	from, _, named := namedEnds(r.cells)
	// node1 and node2 are nodes above node3, and so are u and v above w.
	inSeries := func(cell string) bool { return cell != "" && ofOneSeries(cell, r.cell(from)) }
	return named && (stem(r.cell(from)) == strings.Join(words(r.cell(from)), " ") || !slices.ContainsFunc(cellsAt(below, from), inSeries))
}

// commentedHeader returns the last comment above the rows, if it has telling headings for their columns.
func (t *sheet) commentedHeader() []string {
	comments := filter(t.preamble, func(line string) bool { return strings.Trim(line, "#% \t") != "" })
	if len(comments) == 0 {
		return nil
	}
	text := strings.TrimLeft(comments[len(comments)-1], "#% \t") + "\n"
	for _, separator := range []byte{t.separator, blanks, ','} {
		comment := split(block{text: []byte(text)}, dialect{separator: separator}).rows
		if len(comment) == 1 && len(comment[0].cells) == len(t.top.cells) && t.tells(comment[0], nil) {
			return comment[0].cells
		}
	}
	return nil
}

// lacksCorner reports whether a header leaves out the rows' names, as R's write.table does.
func lacksCorner(top row, below []row) bool {
	return widest(below) == len(top.cells)+1 && all(below, func(r row) bool { return r.width > top.width })
}

// isHeader decides whether a first row without telling headings is a header. It
// sets the row beside all the others, which have been loaded and surveyed.
func (t *sheet) isHeader() (bool, error) {
	top := t.top
	texts := filter(top.cells, isText)
	recurs := func(cell string) bool { _, found := t.find([]byte(cell)); return found }
	switch {
	case t.size == 0 || t.namesNode(top):
		return false, nil
	case top.cell(0) == "" && !t.columns[0].gaps && (top.cell(1) == "0" || !slices.ContainsFunc(top.cells, looksNumeric)):
		return true, nil // pandas and R leave the corner above their row numbers empty
	case slices.ContainsFunc(atMost(texts, 2), recurs):
		return false, nil
	case slices.ContainsFunc(t.columns, t.isUnlikeTop):
		return true, nil
	case len(texts) < max(len(top.cells), 2):
		return false, t.refuseNumbersOnTop()
	case t.isNode != nil || all(atMost(texts, 2), isHeading):
		return true, nil
	case all(atMost(t.columns, 2), t.continuesTop):
		return false, nil
	}
	return false, t.refuseTop(fmt.Sprintf("%s and %s are in no other row", quote(texts[0]), quote(texts[1])))
}

// isUnlikeTop reports whether a column's first cell is of another kind than all the rest:
// a word above numbers, dates or codes such as n1, or one of pandas' 0, 1, 2 above words.
func (t *sheet) isUnlikeTop(c *column) bool {
	top := t.top.cell(c.at)
	switch {
	case c.kind == nothing:
		return false
	case c.kind == names && !c.hasNumbers && t.top.cell(0) == "0" && isCounting(t.top.cells):
		return top != ""
	case c.kind == names:
		return isText(top) && !hasDigit(top) && all(c.texts, hasDigit) && t.size >= fewRows
	}
	return isText(top) && !isDate(top)
}

// continuesTop reports whether a column's first cell is a code that starts as another does, up to its first digit.
func (t *sheet) continuesTop(c *column) bool {
	top := t.top.cell(c.at)
	at := strings.IndexAny(top, "0123456789")
	return at >= 0 && slices.ContainsFunc(c.texts, func(name string) bool {
		return len(name) > at && name[:at] == top[:at] && hasDigit(name[at:at+1])
	})
}

// refuseNumbersOnTop stops at a first row of numbers that describes the table, and may be no part of it.
func (t *sheet) refuseNumbersOnTop() error {
	cells := t.top.cells
	last, lastColumn := cells[len(cells)-1], t.columns[min(len(cells), len(t.columns))-1]
	padded := len(cells) > 2 && t.narrowest == len(cells) && lastColumn.gaps
	givesSize := last == strconv.Itoa(t.size) && t.columns[0].high <= numberIn(cells[0]) && lastColumn.high < numberIn(last)
	switch {
	case t.in.header() != auto || len(cells) < 2:
	case t.isNode == nil && t.size >= fewRows && givesSize:
		return t.refuseTop("it gives the numbers of nodes and edges")
	case t.separator == blanks || t.separator == '\t' || cells[0] != "0" || !isCounting(cells):
	case t.isNode != nil && (t.columns[0].has(0) || padded), len(cells) > 2 && t.columns[2].kind == amounts && t.size >= fewRows:
		return t.refuseTop("pandas numbers columns that way")
	case t.isNode == nil && len(cells) == 2 && t.size >= fewRows && min(t.columns[0].low, t.columns[1].low) > 0:
		return t.refuseTop("pandas numbers columns that way, and 0 is in no other row")
	}
	return nil
}

func (t *sheet) refuseTop(why string) error {
	return t.refuse(fmt.Sprintf("line %d may be a header, since %s", t.top.line, why),
		reading{"a header", "`header: yes`"}, reading{"a row like the others", "`header: no`"})
}

func isText(cell string) bool { return !isMissing(cell) && !looksNumeric(cell) && !isDict(cell) }

func hasDigit(cell string) bool { return strings.ContainsAny(cell, "0123456789") }

// isCounting reports whether cells count up from 0 or 1, as pandas numbers columns.
func isCounting(cells []string) bool {
	first, _ := natural(row{cells: cells}.cell(0))
	for i, c := range cells {
		if c != strconv.Itoa(first+i) {
			return false
		}
	}
	return first <= 1 && len(cells) > 1
}
