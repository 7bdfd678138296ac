package parse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// layout is where an edge table keeps what.
type layout struct {
	*sheet
	ends   pair
	weight int     // -1 if there is none
	time   *column // nil unless a setting chooses it
	// sides, if not empty, go before the names at each end, to keep them apart.
	sides [2]string
	// doubt is the refusal to give, unless the whole file shows that both ends draw on the same values.
	doubt error
}

// edgeLayout works out an edge table's layout from its columns and the settings.
func edgeLayout(in *input, d *draft, stated statement) (*layout, error) {
	t, err := newSheet(in, nil)
	if err != nil {
		return nil, err
	}
	if len(t.titles) > 0 {
		d.skippedTitles(t.titles)
	}
	if len(t.columns) < 2 {
		return nil, in.errorf(t.body[0].line, "splitting at %s gives one column, and an edge needs two; check `separator`", separatorName(t.separator))
	}
	l := &layout{sheet: t, weight: -1}
	var weight *column
	var errWeight error
	hasDicts := t.header == nil && slices.ContainsFunc(t.body, func(r row) bool { return isDict(r.cell(2)) })
	if !in.unweighted() && !hasDicts {
		weight, errWeight = t.chosen("weight", in.Weight)
	}
	l.time, err = t.chosen("time_column", in.Time)
	if err = cmp.Or(errWeight, err); err != nil {
		return nil, err
	}
	if err := l.chooseEnds(d, t.candidates(2, weight, l.time), stated.konect || hasDicts); err != nil {
		return nil, err
	}
	switch {
	case l.isEnd(weight) || l.isEnd(l.time):
		return nil, in.errorf(0, "`weight` or `time_column` is a column that holds one end of each edge")
	case in.unweighted():
	case weight != nil:
		l.weight = weight.at
	case hasDicts || stated.konect && (len(t.columns) == 2 || !t.columns[2].holdsTimes() && t.columns[2] != l.time):
		l.weight = 2
	case t.header != nil:
		l.weighByHeading(d)
	default:
		err = l.weighByContent(d)
	}
	l.chooseSides(d, stated.twoMode)
	return l, cmp.Or(err, l.refuseRoundedIDs())
}

func (d *draft) skippedTitles(titles []row) {
	d.assume("Skipped %s above the table, starting with %s.", counted(len(titles), "line"), quote(strings.Join(titles[0].cells, " ")))
}

func (l *layout) isEnd(c *column) bool { return c == l.ends.a || c == l.ends.b }

// reading returns the reading of two columns as the ends, with another as the weight, or none.
func (p pair) reading(weight *column) reading {
	r := reading{fmt.Sprintf("edges between %v and %v", p.a, p.b), fmt.Sprintf("`from: %d` `to: %d` ", p.a.at+1, p.b.at+1)}
	if weight == nil {
		return reading{r.meaning + ", unweighted", r.settings + "`weight: none`"}
	}
	return reading{fmt.Sprintf("%s, weighted by %v", r.meaning, weight), fmt.Sprintf("%s`weight: %d`", r.settings, weight.at+1)}
}

// readings returns the likeliest reading of each pair.
func (l *layout) readings(pairs ...pair) (readings []reading) {
	for _, p := range pairs {
		var weight *column
		if at := namedWeight(l.header, p.a.at, p.b.at); at >= 0 {
			weight = l.columns[at]
		} else if next := p.b.at + 1; l.header == nil && next < len(l.columns) && l.mayWeigh(l.columns[next]) {
			weight = l.columns[next]
		}
		readings = append(readings, p.reading(weight))
	}
	return readings
}

// chooseEnds takes the columns that the settings, the format or the header name, or else those that fit.
func (l *layout) chooseEnds(d *draft, candidates []*column, leading bool) error {
	from, errFrom := l.chosen("from", l.in.Source)
	to, errTo := l.chosen("to", l.in.Target)
	if err := cmp.Or(errFrom, errTo); err != nil {
		return err
	}
	a, b, named := namedEnds(l.header)
	switch {
	case named:
		candidates = []*column{l.columns[a], l.columns[b]}
	case leading || len(candidates) < 2:
		candidates = l.columns[:2]
	}
	l.ends = newPair(cmp.Or(from, candidates[0]), cmp.Or(to, candidates[1]))
	switch {
	case l.ends.a == l.ends.b:
		return l.in.errorf(0, "`from` and `to` are both column %d; set both", l.ends.a.at+1)
	case from != nil || to != nil || leading:
		return nil
	case !named:
		if err := cmp.Or(l.refuseOtherShapes(), l.weighRivals(candidates)); err != nil {
			return err
		}
		if l.header != nil || l.ends.b.at != 1 {
			d.assume("Took %v and %v as the ends of each edge.", l.ends.a, l.ends.b)
		}
	}
	return l.refuseUnfitEnds()
}

// refuseOtherShapes stops at tables whose rows are no edges.
func (l *layout) refuseOtherShapes() error {
	sizes := widths(l.body)
	narrowest, widest := slices.Min(sizes), slices.Max(sizes)
	later, nodes := 0, 0
	for _, c := range l.columns[2:] {
		later += c.filled
		nodes += count(c.cells, func(cell string) bool { return l.ends.a.uses[cell]+l.ends.b.uses[cell] > 0 })
	}
	asEdges := l.readings(l.ends)[0]
	switch {
	case l.header != nil || l.in.format() != "":
	case len(l.body) <= 3 && narrowest > 5 && narrowest == widest && len(l.body) > 1:
		return l.refuse(fmt.Sprintf("the table has %d rows of %d cells, so its edges may run down the columns; if so, transpose it", len(l.body), widest),
			reading{"an edge in each row after all", asEdges.settings})
	case narrowest < widest && (widest > 4 || narrowest == 1 && widest > 2 || widest == 4 && narrowest == 2) && (2*nodes > later || !l.whole && all(l.columns, func(c *column) bool { return c.kind == integers })):
		return l.refuse(fmt.Sprintf("the rows have from %d to %d cells, so they may list neighbours and not edges", narrowest, widest),
			reading{"a node and then its neighbours", "`format: adjlist`"}, reading{"a header and then each vertex's neighbours", "`format: metis`"}, asEdges)
	}
	return nil
}

// weighRivals keeps the first two candidates as the ends if no other pair fits as
// well. It takes another if that plainly fits and they plainly do not.
func (l *layout) weighRivals(candidates []*column) error {
	const mostColumns = 12
	candidates = candidates[:min(len(candidates), mostColumns)]
	first := l.ends
	var rivals []pair
	for i, a := range candidates {
		for j := max(i+1, 2); j < len(candidates); j++ {
			if p := newPair(a, candidates[j]); p.rivals(first, j == i+1) {
				rivals = append(rivals, p)
			}
		}
	}
	if len(rivals) == 0 {
		return nil
	}
	most := slices.MaxFunc(rivals, func(p, q pair) int { return cmp.Compare(p.shared, q.shared) }).shared
	best := rivals[slices.IndexFunc(rivals, func(p pair) bool { return p.shared >= 0.7*most })]
	if best.replaces(first) {
		l.ends = best
		return nil
	}
	l.doubt = l.refuse("more than one pair of columns could be the ends of the edges, so `from` and `to` must say which", l.readings(append(rivals[:min(len(rivals), 5)], first)...)...)
	if l.whole || first.a.countsRows() || first.hasTimes() || first.a.kind != first.b.kind || first.shared > 0.2 {
		return l.doubt
	}
	return nil
}

// hasTimes reports whether just one column looks like times. Two may be long ids.
func (p pair) hasTimes() bool { return p.a.holdsTimes() != p.b.holdsTimes() }

// rivals reports whether p could be the ends in place of the first two columns.
// The ends of real edges draw on the same values, yet are seldom equal in one row.
func (p pair) rivals(first pair, adjacent bool) bool {
	next := adjacent && p.a == first.b
	switch {
	case p.hasTimes() || p.loops > 2 && 12*p.loops > p.rows:
		return false
	case first.hasTimes():
		return adjacent || p.shared > 0
	case first.a.countsRows() && next:
		// Unless the first column lists the children of a tree, or goes round a ring.
		rooted := slices.ContainsFunc(first.b.cells, func(parent string) bool { return first.a.uses[parent] == 0 })
		tree := first.loops == 0 && first.shared >= 0.3 && (rooted || first.shared > 0.9)
		return !tree || p.rows >= fewRows && p.alike >= 0.6 && (p.loops == 0 || p.shared > first.shared)
	case p.a.kind != p.b.kind:
		return false
	case p.a.kind == names && first.shared == 0:
		return p.shared > 0 || adjacent && first.a.kind != first.b.kind && p.a.varied() && p.b.varied()
	case p.a.kind == names:
		return p.shared >= 0.3 && (p.a == first.a || p.a == first.b)
	case p.rows < fewRows:
		return first.shared == 0 && !first.a.constant() && p.shared >= 0.3 && p.loops == 0
	case !adjacent:
		return p.shared >= 0.5 && p.shared > 2*first.shared && (p.loops == 0 || first.a.kind != first.b.kind && p.chance > 3*float64(p.loops))
	case next && first.shared < 0.2 && 3*first.repeats > p.rows && 10*p.repeats < p.rows:
		return true
	}
	return p.alike >= 0.5 && (p.alike > 2*first.shared || p.alike >= first.shared && p.loops+p.repeats < first.loops+first.repeats)
}

// replaces reports whether p is surely the ends, and the first two columns are not.
func (p pair) replaces(first pair) bool {
	marked := first.hasTimes() || first.b.constant() && first.repeats > 0 || first.a.countsRows() && (first.shared == 0 || first.a.headed("") && first.loops > 0)
	ordered := first.shared < 0.05 && (first.a.constant() || first.a.kind == integers && first.a.rising)
	// Unrelated columns have no loop with probability exp(−chance).
	unlikelyByChance := p.a.kind == names || p.chance >= 4 && p.loops == 0
	return p.shared >= 0.3 && p.rows >= fewRows && (marked && (p.loops == 0 || unlikelyByChance) || ordered && unlikelyByChance)
}

// refuseUnfitEnds stops where the best two columns still hold something other than nodes.
func (l *layout) refuseUnfitEnds() error {
	p := l.ends
	asEdges := l.readings(p)[0]
	for _, c := range [][2]*column{{p.a, p.b}, {p.b, p.a}} {
		if cell := c[0].list(c[1]); cell != "" {
			return l.refuse(fmt.Sprintf("%v has several nodes in one cell, as in %s; give each edge a row of its own", c[0], quote(cell)),
 reading{"one name in each cell after all", asEdges.settings})
		}
		if (c[0].kind == amounts || c[0].kind == dates) && p.shared == 0 {
			return l.refuse(fmt.Sprintf("%v holds amounts or dates, and no two columns look like nodes", c[0]), asEdges, reading{"an adjacency matrix", "`format: matrix`"})
		}
	}
	if p.rows >= 4 && 3*(p.loops+p.repeats) > 2*p.rows && 3*p.loops > p.rows && len(l.columns) > 3 {
		return l.refuse(fmt.Sprintf("%v and %v are often equal, so they hardly look like the ends of edges", p.a, p.b), asEdges, reading{"an adjacency matrix", "`format: matrix`"})
	}
	return nil
}

// refuseRoundedIDs stops at long ids that a spreadsheet has saved with six digits, which makes different nodes one.
func (l *layout) refuseRoundedIDs() error {
	for _, r := range l.body {
		for _, c := range []*column{l.ends.a, l.ends.b} {
			if cell := r.cell(c.at); c.kind == integers && c.high >= 1e11 && len(cell) <= len("1.23457E+11") && strings.Contains(cell, "E+") {
				return l.in.errorf(r.line, "a spreadsheet has rounded the id %s; format the column as text, and export it again", quote(cell))
			}
		}
	}
	return nil
}

// mayWeigh reports whether a column holds mostly numbers, and has no other use.
func (l *layout) mayWeigh(c *column) bool {
	return c != l.time && c.numbers > 0 && 2*c.numbers >= c.filled && !c.holdsTimes()
}

func (l *layout) weighByHeading(d *draft) {
	l.weight = namedWeight(l.header, l.ends.a.at, l.ends.b.at)
	if l.weight >= 0 && !strings.EqualFold(l.header[l.weight], "weight") {
		if c := l.columns[l.weight]; c.numbers == 0 || c == l.time {
			l.weight = -1
		} else {
			d.assume("Took %v as the weights (`weight: none` ignores it).", c)
		}
	}
	for _, c := range l.columns[max(l.ends.a.at, l.ends.b.at)+1:] {
		if l.weight < 0 && l.mayWeigh(c) && gist(c.heading) != "" && !c.headed(timeWords...) {
			d.assume("Read no weights; if %v holds them, set `weight` to it.", c)
			return
		}
	}
}

// weighByContent takes the column after the ends as the weights, if nothing else could be.
func (l *layout) weighByContent(d *draft) error {
	next := max(l.ends.a.at, l.ends.b.at) + 1
	numeric := filter(l.columns, func(c *column) bool {
		return !l.isEnd(c) && l.mayWeigh(c) && (c.at == next || !l.mayBeTimes(c) && !c.constant() && (c.at > next || !c.rising))
	})
	chosen := l.in.Source != "" || l.in.Target != ""
	sizes := widths(l.body)
	switch {
	case chosen && next != 2:
		if len(numeric) > 0 {
			d.assume("Read no weights; if %v holds them, set `weight` to it.", numeric[0])
		}
	case len(numeric) == 0 && (next == len(l.columns) || l.columns[next].kind == nothing):
		l.weight = next // rows beyond the sample may have one
	case len(numeric) == 0 && l.columns[next].holdsTimes() && l.columns[next] != l.time:
		d.assume("Column %d looks like times, so it was not read as weights.", next+1)
	case len(numeric) == 0 && l.separator == blanks && slices.Min(sizes) < slices.Max(sizes) && l.columns[next] != l.time:
		l.weight = next // names may hold spaces, which reading the row reports
	case len(numeric) == 0:
	case len(numeric) == 1 && numeric[0].at == next && !l.mayBeTimes(numeric[0]):
		l.weight = next
	default:
		cause := "no header says which column holds the weights, if any does"
		if l.mayBeTimes(numeric[0]) {
			cause = fmt.Sprintf("%v may hold times or row numbers, and not weights", numeric[0])
		}
		readings := []reading{l.ends.reading(nil)}
		for _, c := range numeric {
			readings = append(readings, l.ends.reading(c))
		}
		return cmp.Or(l.doubt, l.refuse(cause, readings...))
	}
	return nil
}

// mayBeTimes reports whether numbers behave as times do: they are years or dates,
// or they rise down the file, or they tell the repeats of a pair apart.
func (l *layout) mayBeTimes(c *column) bool {
	distinctIntegers := c.kind == integers && c.varied()
	switch {
	case c.kind == integers && !c.constant() && (c.within(1900, 2100) || c.within(19000101, 21001231)):
		return true
	case len(c.cells) < fewRows:
		return false
	}
	return c.countsRows() || c.rising && len(c.uses) > 2 && (distinctIntegers || l.ends.repeats > 0) ||
		distinctIntegers && 5*l.ends.repeats > len(c.cells) && l.in.Merge == ""
}

// chooseSides keeps the two ends' names apart if the file or a setting says that
// they are of two kinds, or if the header does and both are numbered.
func (l *layout) chooseSides(d *draft, stated bool) {
	a, b := l.ends.a, l.ends.b
	headed := namesTwoModes(a.heading, b.heading)
	mayCollide := a.kind == integers && b.kind == integers && (l.ends.shared > 0 || !l.whole)
	apart := stated || headed && mayCollide
	if l.in.TwoMode != nil {
		apart = *l.in.TwoMode
	} else if !apart && (headed && l.ends.shared > 0 || mayCollide && l.ends.loops > 0 && namesTwoIDs(a.heading, b.heading)) {
		d.assume("The header suggests a two-mode network, but %v and %v share names; `two_mode: true` keeps them apart.", a, b)
	}
	d.report.TwoMode = apart || headed && l.ends.shared == 0 && l.in.TwoMode == nil
	if !apart {
		return
	}
	l.sides = [2]string{"left:", "right:"}
	if a.heading != "" && b.heading != "" && a.heading != b.heading {
		l.sides = [2]string{a.heading + ":", b.heading + ":"}
	}
	d.assume("Kept the two sides apart, so names start with %q or %q (`two_mode: false` joins them).", l.sides[0], l.sides[1])
}
