package parse

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coterie/coterie/pipeline/graph"
)

// Where no setting, heading or preamble names an edge table's columns, it must have one of the
// shapes in docs/formats.md. What the columns hold may veto a shape, but never picks other columns.

// pair is two columns taken as the ends of edges.
type pair struct{ from, to *column }

// overlap returns the Jaccard index of the two columns' sets of values.
func (p pair) overlap() float64 {
	a, b := p.from.values, p.to.values
	shared := a.shared(b)
	return float64(shared) / float64(max(1, a.size()+b.size()-shared))
}

// loops counts the rows whose two ends are the same.
func (p pair) loops() (n int) {
	from, to := p.from.at, p.to.at
	for _, r := range p.from.sheet.runs {
		for i := 0; i < len(r.keys) && max(from, to) < r.width; i += r.width {
			if k := r.keys[i+from]; k == r.keys[i+to] && !p.from.lacks(k) {
				n++
			}
		}
	}
	return n
}

// repeats counts the rows that have the ends of another.
func (p pair) repeats() int {
	var ends []uint64
	for r := range p.from.sheet.records() {
		ends = append(ends, uint64(slot(r.key(p.from)))<<32|uint64(slot(r.key(p.to))))
	}
	slices.Sort(ends)
	return len(ends) - len(slices.Compact(ends))
}

// oftenEqual reports whether too many rows would be self-loops.
func (p pair) oftenEqual() bool { return p.loops() > max(2, p.from.sheet.size/8) }

// linked reports whether the columns draw on the same names, as the ends of edges do. Those of a dense
// network overlap by nearly 1. Those of a sparse one overlap by little, but have about as many names each.
func (p pair) linked() bool {
	a, b := p.from.values.size(), p.to.values.size()
	shares := p.overlap() >= 0.3 || p.overlap() >= 0.05 && 2*min(a, b) > max(a, b)
	return shares && p.from.mayBeEnd() && p.to.mayBeEnd() && !p.oftenEqual()
}

// rivals reports whether p could be the ends in place of the usual pair. Small weights are often among
// the ids, so numbers rival only a pair that has a flaw: it shares far less, one column never repeats, or it has loops and repeats that p lacks.
func (p pair) rivals(usual pair) bool {
	switch {
	case p == usual || !p.linked():
		return false
	case p.from.kind == names:
		return true
	case p.from.sheet.size < fewRows:
		return false
	case 2*usual.overlap() < p.overlap() || usual.from.unique():
		return true
	}
	return p.loops() == 0 && usual.loops()+usual.repeats() > p.repeats()
}

func (c *column) mayBeEnd() bool { return c.use == named && (c.kind == names || c.kind == integers) }

func (c *column) mayWeigh() bool { return c.hasNumbers && !c.holdsTimes() }

// pairsAmong returns every two of some columns.
func pairsAmong(columns []*column) (pairs []pair) {
	for i, from := range columns {
		for _, to := range columns[i+1:] {
			pairs = append(pairs, pair{from, to})
		}
	}
	return pairs
}

// endsByShape takes the first two columns without a role as the ends, or the two after a time or a row number.
func (l *layout) endsByShape() error {
	left := atMost(l.unassigned(2, l.weight, l.time, l.end, l.direction), mostColumns)
	if len(left) < 2 {
		return l.refuse(fmt.Sprintf("splitting at %s leaves one column for the ends, and an edge needs two; check `separator`, and remove any brackets around the rows", separatorName(l.separator)))
	}
	if len(left) > 2 && standsBefore(left[0], pair{left[1], left[2]}) {
		left = left[1:]
	}
	l.pair = pair{left[0], left[1]}
	if cause := l.vetoEnds(left); cause != "" {
		return l.refuse(cause, l.readings()...)
	}
	return nil
}

// standsBefore reports whether a column is the times or row numbers of the edges in a pair.
func standsBefore(c *column, p pair) bool {
	if !p.from.mayBeEnd() || !p.to.mayBeEnd() || 4*(pair{c, p.from}).overlap() >= p.overlap() {
		return false
	}
	rows := c.sheet.size
	tellsRepeatsApart := func() bool { return c.kind == integers && c.varied() && 5*p.repeats() > rows }
	return c.holdsTimes() || rows >= fewRows && p.linked() && (c.countsRows() || tellsRepeatsApart())
}

// varied reports whether a column has about as many values as a clock gives.
func (c *column) varied() bool { return 2*c.values.size() > min(c.sheet.size, 100) }

// vetoEnds says why the first two of some columns may not be the ends, or returns "".
func (l *layout) vetoEnds(left []*column) string {
	const several = "no heading says which columns are the ends of the edges, and `from` and `to` could be others than %v and %v"
	others := filter(left[2:], func(c *column) bool { return !c.holdsTimes() })
	onlyWeight := len(others) == 0 || len(others) == 1 && others[0].hasNumbers
	unrelated := len(left) > 2 && l.overlap() == 0
	switch {
	case l.size <= 3 && l.narrowest > 5 && !l.headed:
		return "the table has " + counted(l.size, "row") + " of many cells, so its edges may run down the columns; if so, transpose it"
	case l.from.use == measured || l.to.use == measured || (!l.from.mayBeEnd() || !l.to.mayBeEnd() || l.from.holdsTimes() != l.to.holdsTimes()) && l.overlap() == 0:
		return fmt.Sprintf("%v or %v holds amounts or times, so `from` and `to` must say which columns are the ends of the edges", l.from, l.to)
	case !onlyWeight && l.header == nil && l.narrowest < l.widest.width:
		return fmt.Sprintf("the rows have from %d to %d cells, so they may list neighbours and not edges; if names hold spaces, check `separator`", l.narrowest, l.widest.width)
	case len(others) > 0 && l.headed && l.size > 2 && l.from.unique(), len(others) > 0 && l.to.within(0, 1) && l.size > 3:
		return "the table may be a survey or a matrix, with a row for each node; if it lists edges, `from` and `to` must say so"
	case !onlyWeight && unrelated, len(others) > 0 && l.oftenEqual():
		return fmt.Sprintf(several, l.from, l.to)
	case slices.ContainsFunc(pairsAmong(left), func(p pair) bool { return p.rivals(l.pair) }):
		return fmt.Sprintf(several, l.from, l.to)
	case l.size >= fewRows && l.from.unique() && l.to.unique() && l.overlap() == 0:
		return "no name comes twice, so the table may list nodes and not edges"
	}
	return ""
}

// weightByShape takes the column after the ends as the weights, if no other holds numbers.
func (l *layout) weightByShape() error {
	after := max(l.from.at, l.to.at) + 1
	numeric := filter(l.unassigned(0, l.from, l.to, l.time, l.end), func(c *column) bool { return c.at >= after && c.mayWeigh() })
	switch {
	case len(numeric) == 0:
		return nil
	case len(numeric) > 1 || numeric[0].at != after:
		return l.refuse("no heading says which column holds the weights, if any does", l.weighings(l.pair)...)
	}
	c := numeric[0]
	calendar := c.low < c.high && (c.within(1900, 2100) || c.isCompactDates())
	if c.kind == integers && (calendar || l.size >= fewRows && (c.countsRows() || c.low == 0 && c.varied())) {
		return l.refuseWeight(c)
	}
	l.weight = c
	l.mayBeTimes = c.kind == integers && l.size >= fewRows && l.in.Merge == "" && c.varied()
	return nil
}

func (l *layout) refuseWeight(c *column) error {
	return l.refuse(fmt.Sprintf("%v may hold times or row numbers, and not weights", c), l.reading(l.pair, nil), l.reading(l.pair, c))
}

// checkRepeats stops at weights that no heading names, if they tell the repeats of a pair apart as times do.
func (l *layout) checkRepeats(r *Result, tally graph.Tally) error {
	bothWays := r.M() - tally.OneWay
	if l.mayBeTimes && 5*(tally.Repeats-bothWays) > l.size && 10*tally.Differing > r.M() {
		return l.refuseWeight(l.weight)
	}
	return nil
}

// refuseLists stops at a cell that lists several nodes, as "Bo;Cy" does beside a Bo and a Cy.
func (l *layout) refuseLists() error {
	isNode := func(item string) bool {
		k, found := l.find([]byte(item))
		return found && (l.from.has(k) || l.to.has(k))
	}
	for _, c := range []*column{l.from, l.to} {
		for _, cell := range c.texts {
			if c.kind != names || !strings.ContainsFunc(cell, dividesItems) || cell[0] == '(' {
				continue
			}
			if items := graph.Items(cell); len(items) > 1 && (cell[0] == '[' || count(items, isNode) > 1) {
				return l.refuse(fmt.Sprintf("%v has several nodes in one cell, as in %s; give each edge a row of its own", c, quote(cell)),
					reading{"one name in each cell after all", l.reading(l.pair, l.weight).settings})
			}
		}
	}
	return nil
}

func dividesItems(c rune) bool { return c == ',' || c == ';' || c == '|' || c == ' ' }

// reading returns the reading of two columns as the ends, with another as the weight, or none.
func (l *layout) reading(p pair, weight *column) reading {
	r := reading{fmt.Sprintf("edges between %v and %v", p.from, p.to), fmt.Sprintf("`from: %d` `to: %d` ", p.from.at+1, p.to.at+1)}
	if l.in.TwoMode == nil && p.mayBeTwoKinds() {
		r = reading{r.meaning + " as two kinds of node", r.settings + "`two_mode: true` "}
	}
	if weight == nil {
		return reading{r.meaning + ", unweighted", r.settings + "`weight: none`"}
	}
	return reading{fmt.Sprintf("%s, weighted by %v", r.meaning, weight), fmt.Sprintf("%s`weight: %d`", r.settings, weight.at+1)}
}

// canWeigh reports whether reading a column as the weights would succeed.
func (l *layout) canWeigh(c *column) bool {
	numbers := c.kind == integers || c.kind == amounts
	return numbers && c.mayWeigh() && len(c.missing) == 0 && (c.low >= 0 || l.in.MinWeight != nil)
}

// weighings returns the readings of a pair with no weight, and with each that it could have.
func (l *layout) weighings(p pair) []reading {
	weights := filter(l.unassigned(0, p.from, p.to, l.time, l.end), l.canWeigh)
	if slices.Contains(weights, l.weight) {
		return []reading{l.reading(p, l.weight)}
	}
	// Those after the ends come first.
	slices.SortStableFunc(weights, func(a, b *column) int {
		return cmp.Compare(uint(a.at-p.to.at), uint(b.at-p.to.at))
	})
	return mapped(slices.Insert(weights, 0, nil), func(weight *column) reading { return l.reading(p, weight) })
}

// readings returns the ways to read a table that has no accepted shape, the likeliest first.
func (l *layout) readings() (readings []reading) {
	left := atMost(l.unassigned(2, l.weight, l.time, l.end, l.direction), mostColumns)
	header := ""
	if l.headed {
		header = " `header: yes`"
	}
	// A survey ends in the columns that name those who answered.
	named := len(left)
	for named > 1 && (pair{left[0], left[named-1]}).overlap() > 0 {
		named--
	}
	if len(left)-named > 1 && 2*left[0].values.size() > l.size {
		columns := fmt.Sprintf(" `from: %d` `to: %d`", left[0].at+1, left[named].at+1)
		readings = append(readings, reading{"a node and then its neighbours in each row", "`format: adjlist`" + columns + header})
	}
	if len(l.columns) > 2 && all(l.columns[1:], func(c *column) bool { return c.kind <= amounts && c.low >= 0 }) && slices.ContainsFunc(l.columns[1:], isSparse) {
		if mayName(l.top.cells) {
			header = " `header: yes`"
		}
		readings = append(readings, reading{"a matrix whose rows and columns are two kinds of node", "`format: matrix` `two_mode: true`" + header})
	}
	pairs := filter(pairsAmong(left), func(p pair) bool {
		adjacent := slices.Index(left, p.to) == slices.Index(left, p.from)+1
		return p.to.at < l.narrowest && (p == l.pair || p.linked() || p.from.mayBeEnd() && p.to.mayBeEnd() && (adjacent || len(left) == 3))
	})
	// Ends share values, or else at least have many.
	likelihood := func(p pair) float64 {
		if p.linked() {
			return 2 + math.Round(2*p.overlap())
		}
		return float64(min(p.from.values.size(), p.to.values.size())) / float64(l.size)
	}
	slices.SortStableFunc(pairs, func(p, q pair) int { return cmp.Compare(likelihood(q), likelihood(p)) })
	for _, p := range pairs {
		readings = append(readings, atMost(l.weighings(p), 2)...)
	}
	return readings
}

func isSparse(c *column) bool { return c.hasNumbers && (c.low == 0 || len(c.missing) > 0) }

// mayBeTwoKinds reports whether the headings are the ids of two things, and the same number stands under both.
func (p pair) mayBeTwoKinds() bool {
	return namesTwoIDs(p.from.heading, p.to.heading) && p.from.kind == integers && p.overlap() > 0
}

// chooseSides keeps the two ends' names apart if a setting or the preamble says that
// they are of two kinds, or if the headings do and some number stands under both.
func (l *layout) chooseSides(d *draft, stated, byShape bool) error {
	a, b := l.from.heading, l.to.heading
	headed := namesTwoModes(a, b)
	collide := func() bool { return l.from.kind == integers && l.to.kind == integers && l.overlap() > 0 }
	apart := stated || headed && collide()
	switch {
	case l.in.TwoMode != nil:
		apart, headed = *l.in.TwoMode, false
	case apart || isPlaceholder(a) || l.from.headed(relationWords...) || l.to.headed(relationWords...):
	case l.mayBeTwoKinds(), byShape && collide() && l.loops() > 0:
		return l.refuse(fmt.Sprintf("the same numbers stand in %v and %v, which may be one kind of node or two", l.from, l.to),
			reading{"two kinds, as in a two-mode network", "`two_mode: true`"}, reading{"one kind", "`two_mode: false`"})
	}
	d.report.TwoMode = apart || headed && l.overlap() == 0
	if apart {
		l.sides = d.keepApart(a, b)
	}
	return nil
}

// keepApart returns what goes before the names of two kinds of node.
func (d *draft) keepApart(a, b string) [2]string {
	if a == "" || b == "" || a == b {
		a, b = "left", "right"
	}
	d.assume("Kept the two sides apart, so names start with %q or %q.", a+":", b+":")
	return [2]string{a + ":", b + ":"}
}
