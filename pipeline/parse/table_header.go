package parse

import (
	"slices"
	"strings"
)

// findHeader returns the number of title rows, and whether a header follows them.
func (t *sheet) findHeader() (titles int, found bool) {
	top := t.rows[:min(len(t.rows), mostTitles+1)]
	for titles < len(top)-1 && len(top[titles].cells) == 1 && !looksNumeric(top[titles].cell(0)) && !t.namesNode(top[titles]) {
		titles++
	}
	if commonWidth(t.rows[titles:]) == 1 {
		titles = 0 // nothing is divided
	}
	if t.in.header() == "no" {
		return titles, false
	}
	for i := titles; i < len(top) && !all(top[i].cells, looksNumeric); i++ {
		from, to, named := namedEnds(top[i].cells)
		isEdge := func(r row) bool { return len(r.cells) == len(top[i].cells) && t.recurs(r, 0, 1) }
		named = named && !t.namesNode(top[i]) && t.standsApart(i, from, to) && !slices.ContainsFunc(top[titles:i], isEdge)
		if named || top[i].namesAny(t.in.Source, t.in.Target, t.in.Time) || !t.in.unweighted() && top[i].namesAny(t.in.Weight) {
			return i, true
		}
	}
	above := titles
	for above < len(top) && above < len(t.rows)-1 && t.isUnlikeRest(above, above == titles) {
		above++
	}
	if above == titles {
		if t.in.header() == "yes" && all(top[titles].cells, looksNumeric) && len(top[titles].cells) != commonWidth(t.rows) {
			return titles + 1, false // it gives counts
		}
		return titles, t.in.header() == "yes"
	}
	if t.knowsNode != nil && above-titles > 1 && isNodeHeading(top[above-2].cell(0)) && !slices.ContainsFunc(top[above-1].cells, isNodeHeading) {
		above-- // a row of units may follow the header
	}
	last, width := t.rows[above-1].cells, commonWidth(t.rows[above:])
	overRowNames := hasRowNames(last, t.rows[above:]) && (t.knowsNode != nil || len(last) > 1 && !slices.ContainsFunc(last, looksNumeric))
	if len(last) == width || len(last) > width && t.separator != blanks || overRowNames {
		return above - 1, true
	}
	return above, false
}

func (t *sheet) namesNode(r row) bool {
	return t.knowsNode != nil && slices.ContainsFunc(r.cells, func(c string) bool { return !looksNumeric(c) && t.knowsNode(c) })
}

// below reports whether any row under top, other than a copy of it, passes a test.
func (t *sheet) below(top row, holds func(row) bool) bool {
	return slices.ContainsFunc(t.rows, func(r row) bool { return r.line > top.line && holds(r) && !slices.Equal(r.cells, top.cells) })
}

// recurs reports whether either of two cells of a row comes again further down.
func (t *sheet) recurs(top row, a, b int) bool {
	same := func(c string) bool { return c != "" && (c == top.cell(a) || c == top.cell(b)) }
	return t.below(top, func(r row) bool { return same(r.cell(a)) || same(r.cell(b)) })
}

// standsApart reports whether two cells that read like headings are not simply
// nodes, as node1 and node2 are above node3.
func (t *sheet) standsApart(i, a, b int) bool {
	top, rest := t.rows[i], t.rows[i+1:]
	switch {
	case i == 0 && gist(top.cell(a)) == "source" && gist(top.cell(b)) == "target" && !slices.ContainsFunc(top.cells, looksNumeric):
		return true
	case t.recurs(top, a, b) || b == 1 && looksNumeric(top.cell(2)) && !numericColumn(rest, 0):
		return false
	case len(rest) == 0:
		return stem(top.cell(a)) != stem(top.cell(b))
	}
	return !t.below(top, func(r row) bool { return ofOneSeries(r.cell(a), top.cell(a)) })
}

// isUnlikeRest reports whether a row differs in kind from the table below it, so
// that it must be a title or a header.
func (t *sheet) isUnlikeRest(i int, topmost bool) bool {
	top, rest := t.rows[i], t.rows[max(i+1, len(t.rows)-len(t.lower())):]
	text := func(at int) bool {
		return !isMissing(top.cell(at)) && !looksNumeric(top.cell(at)) && !isDict(top.cell(at))
	}
	switch {
	case top.cell(0) == "" && top.cell(1) == "0" && isCounting(top.cells[1:]),
		top.cell(0) == "" && all(rest, func(r row) bool { return r.cell(0) != "" }) && !t.recurs(top, 0, 1):
		return true // pandas and R leave the corner above their row numbers empty
	case isCounting(top.cells) && top.cell(0) == "0" && len(top.cells) == commonWidth(rest) && len(top.cells) > 1:
		// pandas numbers the columns that have no names.
		return slices.ContainsFunc(top.cells, func(c string) bool {
			at, _ := natural(c)
			return !slices.ContainsFunc(rest, func(r row) bool { return looksNumeric(r.cell(at)) })
		})
	case top.cell(0) == "node" && top.cell(1) == "community":
		return true
	case !text(0) || t.namesNode(top) || t.recurs(top, 0, 1):
		return false
	case len(top.cells) == 1, text(1) && (numericColumn(rest, 0) || numericColumn(rest, 1)):
		return true
	case t.knowsNode != nil && (topmost && text(1) || slices.ContainsFunc(top.cells, isHeading) && (text(1) || len(top.cells) > 2)):
		return !t.namesNode(top) && (!topmost || slices.ContainsFunc(rest, func(r row) bool { return slices.ContainsFunc(r.cells, t.knowsNode) }))
	case text(1) && isSeries(rest, 0) && isSeries(rest, 1) && !ofOneSeries(top.cell(0), rest[0].cell(0)) && !ofOneSeries(top.cell(1), rest[0].cell(1)):
		return true
	case isHeading(top.cell(0)) && isHeading(top.cell(1)) && t.standsApart(i, 0, 1):
		return true
	}
	for at := 2; at < min(len(top.cells), maxAttributes); at++ {
		beyond := t.separator == blanks && at >= slices.Max(widths(rest))
		if text(at) && (beyond || numericColumn(rest, at) || isDate(rest[0].cell(at)) && !isDate(top.cell(at))) {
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
