package parse

import (
	"cmp"
	"slices"
	"strings"
)

// layout is where an edge table keeps what.
type layout struct {
	dialect
	first            int      // the line of the first edge
	header           []string // nil if there is none
	from, to, weight int      // columns; weight is -1 if there is none
	most             int      // the most fields that a row may have, or 0
	// doubted is the first edge, if nothing so far shows that it is not a header.
	doubted *row
}

// edgeLayout works out an edge table's layout from its first rows and the settings.
func edgeLayout(in *input, d *draft) (*layout, error) {
	s := in.sample()
	if len(s.rows) == 0 {
		return nil, in.errorf(0, "the file holds no edges, only comments and empty rows")
	}
	l := &layout{dialect: s.dialect, to: 1}
	titles, hasHeader := s.findHeader(in)
	rows := s.rows[titles:]
	if titles > 0 {
		d.skippedTitles(s.rows[:titles])
	}
	if hasHeader {
		if len(rows) == 1 {
			return nil, in.errorf(rows[0].line, "the file holds a header and no edges; if this line is an edge, set `header: no`")
		}
		l.header, rows = withRowNames(rows[0].cells, rows[1:]), rows[1:]
		l.most = len(l.header)
		if l.separator != blanks {
			l.width = len(l.header)
		}
		l.first = s.rows[titles].line + 1 + strings.Count(strings.Join(l.header, ""), "\n")
	} else {
		l.first = rows[0].line
		h := s.commentedHeader(commonWidth(rows))
		if _, _, named := namedEnds(h); named || (row{cells: h}).namesAny(in.Source, in.Target, in.Weight) {
			l.header = h
		}
	}
	if err := l.chooseEnds(in, d, rows); err != nil {
		return nil, err
	}
	if !hasHeader && in.header() == auto && len(rows) > 1 && l.mayBeHeader(rows) {
		l.doubted = &rows[0]
	}
	return l, l.chooseWeight(in, d, rows)
}

func (d *draft) skippedTitles(titles []row) {
	d.assume("Skipped %s above the table, starting with %s.", counted(len(titles), "line"), shown(strings.Join(titles[0].cells, " ")))
}

// findHeader returns the number of title rows, and whether a header follows them.
func (s *sample) findHeader(in *input) (titles int, found bool) {
	top := s.rows[:min(len(s.rows), mostTitles+1)]
	for titles < len(top)-1 && len(top[titles].cells) == 1 && !looksNumeric(top[titles].cell(0)) {
		titles++
	}
	if len(top[titles].cells) == 1 {
		titles = 0 // nothing is divided, which the first row will report
	}
	if in.header() == "no" {
		return titles, false
	}
	for i := titles; i < len(top); i++ {
		if top[i].namesAny(in.Source, in.Target) || !in.unweighted() && top[i].namesAny(in.Weight) {
			return i, true
		}
		if from, to, named := namedEnds(top[i].cells); named && s.standsApart(i, from, to) && s.mayBeTitles(titles, i) {
			return i, true
		}
		if all(top[i].cells, looksNumeric) {
			break
		}
	}
	above := titles
	for above < len(top) && above < len(s.rows)-1 && s.isUnlikeEdges(above) {
		above++
	}
	switch {
	case above > titles && len(s.rows[above-1].cells) == commonWidth(s.rows[above:]),
		above > titles && s.separator != blanks && len(s.rows[above-1].cells) > commonWidth(s.rows[above:]):
		return above - 1, true
	case above > titles:
		return above, false
	}
	return titles, in.header() == "yes"
}

// mayBeTitles reports whether no row in a range shares a node with the rows below it.
func (s *sample) mayBeTitles(from, to int) bool {
	for i := from; i < to; i++ {
		if len(s.rows[i].cells) == len(s.rows[to].cells) && s.recurs(i, 0, 1) {
			return false
		}
	}
	return true
}

// recurs reports whether either of two cells of a row comes again further down,
// other than in a copy of the row.
func (s *sample) recurs(i, a, b int) bool {
	top := s.rows[i]
	return slices.ContainsFunc(s.rows[i+1:], func(r row) bool {
		return !slices.Equal(r.cells, top.cells) && slices.ContainsFunc([]string{r.cell(a), r.cell(b)}, func(c string) bool {
			return c != "" && (c == top.cell(a) || c == top.cell(b))
		})
	})
}

// standsApart reports whether two cells that read like headings are not simply
// nodes, as node1 and node2 are above node3.
func (s *sample) standsApart(i, a, b int) bool {
	top := s.rows[i]
	if gist(top.cell(a)) == "source" && gist(top.cell(b)) == "target" && !slices.ContainsFunc(top.cells, looksNumeric) && i == 0 {
		return true
	}
	if s.recurs(i, a, b) || b == 1 && looksNumeric(top.cell(2)) && (len(s.rows) == i+1 || !numericColumn(s.rows[i+1:], 0)) {
		return false
	}
	_, _, named := namedEnds(top.cells)
	if len(s.rows) == i+1 {
		return named && stem(top.cell(a)) != stem(top.cell(b))
	}
	return !slices.ContainsFunc(s.rows[i+1:], func(r row) bool {
		return !slices.Equal(r.cells, top.cells) && alike(r.cell(a), top.cell(a))
	})
}

// stem returns a name without the number or lone letter that ends it.
func stem(name string) string {
	w := words(name)
	if last := len(w) - 1; last >= 0 && (len(w[last]) == 1 || looksNumeric(w[last])) {
		w = w[:last]
	}
	return strings.Join(w, " ")
}

// alike reports whether two names belong to one series, as n1 and n2 or a and b do.
func alike(a, b string) bool { return stem(a) == stem(b) && looksNumeric(a) == looksNumeric(b) }

// isUnlikeEdges reports whether a row differs in kind from the table below it,
// so that it must be a title or a header.
func (s *sample) isUnlikeEdges(i int) bool {
	top, below := s.rows[i], s.rows[max(i+1, len(s.rows)-len(s.body())):]
	text := func(column int) bool { return top.cell(column) != "" && !looksNumeric(top.cell(column)) }
	switch {
	case len(top.cells) == 1:
		return text(0)
	case top.cell(0) == "" && below[0].cell(0) != "":
		return true // pandas and R leave the corner above their row numbers empty
	case !text(0) && top.cell(0) != "" || s.recurs(i, 0, 1):
		return false
	case text(1) && (numericColumn(below, 0) || numericColumn(below, 1)):
		return true
	case isHeading(top.cell(0)) && isHeading(top.cell(1)) && s.standsApart(i, 0, 1):
		return true
	}
	for column := 2; column < len(top.cells); column++ {
		if text(column) && !isMissing(top.cell(column)) && !isDict(top.cell(column)) &&
			(numericColumn(below, column) || s.separator == blanks && column >= slices.Max(widths(below))) {
			return true
		}
	}
	return false
}

// mayBeHeader reports whether the first of the rows could as well be a header as an edge.
func (l *layout) mayBeHeader(rows []row) bool {
	top := rows[0]
	if looksNumeric(top.cell(l.from)) || len(top.cells) > 2 && (isDict(top.cell(2)) || slices.ContainsFunc(top.cells[2:], looksNumeric)) {
		return false
	}
	if looksNumeric(top.cell(l.to)) {
		return numericColumn(rows[1:], l.from) // a title such as "Survey 2024"
	}
	return !slices.ContainsFunc(rows[1:], func(r row) bool { return alike(r.cell(l.from), top.cell(l.from)) })
}

func (l *layout) chooseEnds(in *input, d *draft, rows []row) (err error) {
	width := slices.Max(widths(rows))
	from, to, named := namedEnds(l.header)
	if !named {
		// Pass over empty columns, and one of row numbers.
		from = 0
		for from+2 < width && all(rows, func(r row) bool { return r.cell(from) == "" }) {
			from++
		}
		if from+2 < len(l.header) && slices.Contains([]string{"", "id", "index", "row", "no", "edge", "edgeid", "unnamed0"}, strings.Join(words(l.header[from]), "")) {
			from++
		}
		to = from + 1
	}
	l.from, l.to = from, to
	if in.Source != "" {
		if l.from, err = in.column(l.header, width, "`from`", in.Source); err != nil {
			return err
		}
	}
	if in.Target != "" {
		if l.to, err = in.column(l.header, width, "`to`", in.Target); err != nil {
			return err
		}
	}
	switch chosen := in.Source != "" || in.Target != ""; {
	case l.from == l.to:
		return in.errorf(0, "`from` and `to` are both column %d; set both", l.from+1)
	case l.header != nil && !named && !chosen:
		h := row{cells: l.header}
		d.assume("Took line %d as a header, and columns %s and %s as the ends of each edge.", l.first-1, shown(h.cell(l.from)), shown(h.cell(l.to)))
	case l.header == nil && !chosen && in.format() == "":
		return l.refuseMisfits(in, rows)
	}
	return nil
}

// refuseMisfits stops at tables without a header that plainly are no list of
// pairs in their first two columns.
func (l *layout) refuseMisfits(in *input, rows []row) error {
	sizes := widths(rows)
	slices.Sort(sizes)
	sizes = slices.Compact(sizes)
	if len(sizes) > 2 && sizes[len(sizes)-1] > 4 && l.separator == blanks && in.Weight == "" &&
		all(rows, func(r row) bool { return all(r.cells, func(c string) bool { _, ok := natural(c); return ok }) }) {
		return in.errorf(rows[0].line, "the rows have from %d to %d numbers, so they may list neighbours and not edges; set `format` to adjlist, metis or edgelist",
			sizes[0], sizes[len(sizes)-1])
	}
	if sizes[0] >= 4 && l.to == 1 && areTimes(rows, 1) && !areTimes(rows, 0) && !areTimes(rows, 2) {
		return in.errorf(rows[0].line, "column 2 looks like times, not nodes; set `from` and `to` to the columns that hold each edge's ends")
	}
	return nil
}

// areTimes reports whether a column holds Unix times since 1995, in seconds or milliseconds.
func areTimes(rows []row, column int) bool {
	return 10*count(rows, func(r row) bool {
		t, _ := natural(r.cell(column))
		if t > 1e11 {
			t /= 1000
		}
		return 8e8 < t && t < 2.2e9
	}) > 9*len(rows)
}

func (l *layout) chooseWeight(in *input, d *draft, rows []row) (err error) {
	width := slices.Max(widths(rows))
	next := max(l.from, l.to) + 1
	l.weight = -1
	switch {
	case in.unweighted():
	case slices.ContainsFunc(rows, func(r row) bool { return isDict(r.cell(2)) }) && l.header == nil:
		l.weight = 2
	case in.Weight != "":
		l.weight, err = in.column(l.header, width, "`weight`", in.Weight)
		if err == nil && (l.weight == l.from || l.weight == l.to) {
			err = in.errorf(0, "`weight` is column %d, which holds one end of each edge", l.weight+1)
		}
	case l.header != nil:
		l.weight = namedWeight(l.header, l.from, l.to)
		if l.weight >= 0 && !strings.EqualFold(l.header[l.weight], "weight") {
			if !slices.ContainsFunc(rows, func(r row) bool { return looksNumeric(r.cell(l.weight)) }) {
				l.weight = -1
				break
			}
			d.assume("Took column %s as the weights (`weight: none` ignores it).", shown(l.header[l.weight]))
		}
		for i := next; l.weight < 0 && i < len(l.header); i++ {
			if numericColumn(rows, i) && gist(l.header[i]) != "" {
				d.assume("Read no weights; if column %s holds them, set `weight` to it.", shown(l.header[i]))
				break
			}
		}
	case cmp.Or(in.Source, in.Target) != "" && next != 2:
	case areTimes(rows, next):
		d.assume("Column %d looks like times, so it was not read as weights; `weight: %[1]d` reads it.", next+1)
	default:
		l.weight = next
	}
	return err
}
