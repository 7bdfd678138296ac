package parse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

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
	ragged := narrowest < widest && (widest > 4 || widest-narrowest >= 2)
	couldBeNodes := 2*nodes > later || !l.whole && all(l.columns, func(c *column) bool { return c.kind == integers })
	switch {
	case l.header != nil || l.in.format() != "":
	case len(l.body) <= 3 && narrowest > 5 && narrowest == widest:
		return l.refuse(fmt.Sprintf("the table has %s of %d cells, so its edges may run down the columns; if so, transpose it", counted(len(l.body), "row"), widest),
			reading{"an edge in each row after all", asEdges.settings})
	case ragged && couldBeNodes:
		return l.refuse(fmt.Sprintf("the rows have from %d to %d cells, so they may list neighbours and not edges", narrowest, widest),
			reading{"a node and then its neighbours", "`format: adjlist`"},
			reading{"a header and then each vertex's neighbours", "`format: metis`"}, asEdges)
	}
	return nil
}

// weighRivals keeps the first two candidates as the ends if no other pair fits as
// well. It takes another if that plainly fits and they plainly do not.
func (l *layout) weighRivals(candidates []*column) error {
	const mostColumns = 12
	// Most large files of three columns end here, which spares reading them twice.
	smallWeights := func(c *column) bool {
		return c.kind == integers && 10*c.high < l.ends.b.high && (c.constant() || !c.rising) && l.ends.repeats == 0
	}
	if len(candidates) == 2 || !l.whole && !l.ends.a.countsRows() && all(candidates[2:], smallWeights) {
		return nil
	}
	candidates, err := l.throughout(candidates[:min(len(candidates), mostColumns)])
	if err != nil {
		return err
	}
	asWritten := newPair(candidates[0], candidates[1])
	timeless := filter(candidates, func(c *column) bool { return !c.holdsTimes() })
	// Long ids can look like Unix times, but then both ends do.
	longIDs := len(timeless) == 2 && asWritten.a.holdsTimes() && asWritten.b.holdsTimes() && newPair(timeless[0], timeless[1]).shared < fairlyShared
	if len(timeless) >= 2 && !longIDs {
		candidates = timeless
	}
	first := newPair(candidates[0], candidates[1])
	var rivals []pair
	for i, a := range candidates {
		for j := max(i+1, 2); j < len(candidates); j++ {
			if p := newPair(a, candidates[j]); p.rivals(first, j == i+1) {
				rivals = append(rivals, p)
			}
		}
	}
	if first != asWritten && max(first.shared, first.span) < fairlyShared {
		rivals = append(rivals, asWritten)
	}
	best := first
	if len(rivals) > 0 {
		most := slices.MaxFunc(rivals, func(p, q pair) int { return cmp.Compare(p.shared, q.shared) }).shared
		best = rivals[slices.IndexFunc(rivals, func(p pair) bool { return p.shared >= 0.7*most })]
	}
	if best != first && !best.replaces(first) {
		return l.refuse("more than one pair of columns could be the ends of the edges, so `from` and `to` must say which",
			l.readings(append(rivals[:min(len(rivals), 5)], first)...)...)
	}
	l.ends = newPair(l.columns[best.a.at], l.columns[best.b.at])
	return nil
}

// refuseUnfitEnds stops where the best two columns still hold something other than nodes.
func (l *layout) refuseUnfitEnds() error {
	p := l.ends
	asEdges := l.readings(p)[0]
	asMatrix := reading{"an adjacency matrix", "`format: matrix`"}
	for _, c := range [][2]*column{{p.a, p.b}, {p.b, p.a}} {
		if cell := c[0].list(c[1]); cell != "" {
			return l.refuse(fmt.Sprintf("%v has several nodes in one cell, as in %s; give each edge a row of its own", c[0], quote(cell)),
				reading{"one name in each cell after all", asEdges.settings})
		}
		if (c[0].kind == amounts || c[0].kind == dates) && p.shared == 0 {
			return l.refuse(fmt.Sprintf("%v holds amounts or dates, and no two columns look like nodes", c[0]), asEdges, asMatrix)
		}
	}
	_, _, named := namedEnds(l.header)
	unclosed := func(cell string) bool { return strings.ContainsAny(cell, "([") && !strings.ContainsAny(cell, ")]") }
	switch {
	case all(p.a.cells, unclosed):
		return l.refuse("each row is in brackets, which would become part of the names; remove them")
	case !named && l.whole && p.rows >= fewRows && p.shared == 0 && len(p.a.uses)+len(p.b.uses) == 2*p.rows:
		return l.refuse("no name comes twice, so the table may list nodes and not edges", asEdges)
	case p.rows >= 4 && len(l.columns) > 3 && 3*p.loops > p.rows && 3*(p.loops+p.repeats) > 2*p.rows:
		return l.refuse(fmt.Sprintf("%v and %v are often equal, so they hardly look like the ends of edges", p.a, p.b), asEdges, asMatrix)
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
