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
	// Long ids can look like Unix times, but then both ends do, or they are in no order.
	asWritten := l.ends
	if timeless := filter(candidates, func(c *column) bool { return !c.holdsTimes() }); len(timeless) >= 2 && !(asWritten.a.holdsTimes() && asWritten.b.holdsTimes() && len(timeless) == 2 && newPair(timeless[0], timeless[1]).shared < 0.3) {
		candidates = timeless
		l.ends = newPair(candidates[0], candidates[1])
	}
	first := l.ends
	var rivals []pair
	for i, a := range candidates {
		for j := max(i+1, 2); j < len(candidates); j++ {
			if p := newPair(a, candidates[j]); p.rivals(first, j == i+1) {
				rivals = append(rivals, p)
			}
		}
	}
	if first != asWritten && first.shared < 0.2 && !(asWritten.a.holdsTimes() && asWritten.a.rising) {
		rivals = append(rivals, asWritten)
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
	if l.whole || first.a.countsRows() || first.a.kind != first.b.kind || first.shared > 0.2 {
		return l.doubt
	}
	return nil
}

// rivals reports whether p could be the ends in place of the first two columns.
// The ends of real edges draw on the same values, yet are seldom equal in one row.
func (p pair) rivals(first pair, adjacent bool) bool {
	next := adjacent && p.a == first.b
	switch {
	case p.oftenEqual():
		return false
	case p.shared >= 0.3 && p.loops <= first.loops && (first.oftenEqual() || first.a.rising && first.b.rising && first.b.kind == integers && !next || first.b.countsRows() && !first.a.constant() && p.a != first.a && !next):
		return true
	case first.a.countsRows() && next:
		// Unless the first column lists the children of a tree, or goes round a ring.
		rooted := slices.ContainsFunc(first.b.cells, func(parent string) bool { return first.a.uses[parent] == 0 })
		tree := first.loops == 0 && first.shared >= 0.3 && (rooted || first.shared > 0.9)
		return !tree || p.rows >= fewRows && p.alike >= 0.6 && (p.loops == 0 || p.shared > first.shared)
	case p.a.kind != p.b.kind:
		return false
	case p.a.kind == names && first.shared < 0.05:
		return p.shared > 0 || adjacent && first.a.kind != first.b.kind && p.a.varied() && p.b.varied()
	case p.a.kind == names:
		return p.shared >= 0.3 && (p.a == first.a || p.a == first.b)
	case p.rows < fewRows:
		return first.shared == 0 && !first.a.constant() && p.shared >= 0.3 && p.loops == 0
	case !adjacent:
		return p.shared >= 0.5 && p.shared > 2*first.shared && (p.loops == 0 || first.a.kind != first.b.kind && p.chance > 3*float64(p.loops))
	case first.shared < 0.2 && 3*first.repeats > p.rows && 10*p.repeats < p.rows:
		return true
	}
	return p.alike >= 0.3 && first.shared == 0 && p.loops == 0 && !first.a.constant() || p.alike >= 0.5 && (p.alike > 2*first.shared || p.alike >= first.shared && p.loops+p.repeats < first.loops+first.repeats)
}

// oftenEqual reports whether the columns agree in more rows than the ends of edges would.
func (p pair) oftenEqual() bool { return p.loops > 2 && 12*p.loops > p.rows }

// replaces reports whether p is surely the ends, and the first two columns are not.
func (p pair) replaces(first pair) bool {
	marked := first.b.constant() && first.repeats > 0 || first.a.countsRows() && (first.shared == 0 || first.a.headed("") && first.loops > 0)
	ordered := first.shared < 0.05 && (first.a.constant() || first.a.kind == integers && first.a.rising)
	// Unrelated columns have no loop with probability exp(−chance).
	unlikelyByChance := p.a.kind == names || p.chance >= 4 && p.loops == 0
	return p.shared >= 0.3 && p.rows >= fewRows && !p.a.countsRows() && (marked && (p.loops == 0 || unlikelyByChance) || ordered && unlikelyByChance)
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
	if all(p.a.cells, func(cell string) bool {
		return strings.Count(cell, "(")+strings.Count(cell, "[") > strings.Count(cell, ")")+strings.Count(cell, "]")
	}) {
		return l.refuse("each row is in brackets, which would become part of the names; remove them")
	}
	if _, _, named := namedEnds(l.header); !named && l.whole && p.rows >= fewRows && p.shared == 0 && len(p.a.uses) == p.rows && len(p.b.uses) == p.rows {
		return l.refuse("no name comes twice, so the table may list nodes and not edges", asEdges)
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
