package parse

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/pipeline/graph"
)

// layout is where an edge table keeps what. A column is nil if there is none.
type layout struct {
	*sheet
	pair
	weight, time, end, direction *column
	// mayBeTimes is set if the weights were taken by their place, and are whole and varied.
	mayBeTimes bool
	// sides, if not empty, go before the names at each end, to keep them apart.
	sides [2]string
}

// readEdgeList reads one edge a row: SNAP, KONECT, NCOL and networkx lists, and CSV or TSV tables.
func readEdgeList(in *input, d *draft) error {
	t, err := newSheet(in, nil)
	if err != nil {
		return err
	}
	l, stated := &layout{sheet: t}, statedIn(t.preamble)
	if err := l.assign(stated); err != nil {
		return err
	}
	if err := t.load(l.planLoad()); err != nil {
		return err
	}
	// The header may be known only now.
	if err := l.assign(stated); err != nil {
		return err
	}
	if err := l.complete(d, stated); err != nil {
		return err
	}
	d.directed, d.mirrored = stated.directed, stated.line > 0
	d.check = func(r *Result, tally graph.Tally) error { return cmp.Or(stated.check(in, r), l.checkRepeats(r, tally)) }
	if in.timeline != nil {
		if err := in.timeline.start(l.time, l.end); err != nil {
			return err
		}
	}
	if err := l.addEdges(d, stated.undirected); err != nil {
		return err
	}
	return d.addNodeTable()
}

func (l *layout) hasDicts() bool {
	return l.header == nil && slices.ContainsFunc(cellsAt(l.rows, 2), isDict)
}

// assign gives roles to the columns that the settings, the headings or the format name.
func (l *layout) assign(stated statement) error {
	in := l.in
	var errs [5]error
	l.from, errs[0] = l.chosen("from", in.Source)
	l.to, errs[1] = l.chosen("to", in.Target)
	l.time, errs[2] = l.chosen("time_column", in.Time)
	l.end, errs[3] = l.chosen("end_column", in.End)
	from, to, named := namedEnds(l.header)
	if !named {
		from, to, named = 0, 1, stated.konect || l.hasDicts() || in.Source+in.Target != ""
	}
	if l.addColumns(3); named {
		l.pair = pair{cmp.Or(l.from, l.columns[from]), cmp.Or(l.to, l.columns[to])}
	}
	free := filter(l.columns, func(c *column) bool { return !slices.Contains([]*column{l.from, l.to, l.time, l.end}, c) })
	switch {
	case in.unweighted():
	case l.hasDicts() || stated.konect && in.Weight == "" && l.time != l.columns[2] && !l.columns[2].holdsTimes():
		l.weight = l.columns[2]
	case in.Weight != "":
		l.weight, errs[4] = l.chosen("weight", in.Weight)
	default:
		l.weight = namedWeight(free)
	}
	for _, c := range free {
		if c.headed("directed", "isdirected") || c.headed("type", "edgetype") && l.direction == nil {
			l.direction = c
		}
	}
	if roles := []*column{l.weight, l.time, l.end}; named && (l.from == l.to || slices.Contains(roles, l.from) || slices.Contains(roles, l.to)) {
		return cmp.Or(cmp.Or(errs[:]...), in.errorf(0, "one column has two roles; check `from`, `to`, `weight` and `time_column`"))
	}
	return cmp.Or(errs[:]...)
}

// planLoad says how each column is to be kept, and returns how many are needed.
// It goes by the first rows, since it changes only the speed.
func (l *layout) planLoad() (limit int) {
	roles := []*column{l.from, l.to, l.weight, l.time, l.end, l.direction}
	for _, c := range l.columns {
		numbers := mapped(cellsAt(l.body(), c.at), numberIn)
		fractions := slices.ContainsFunc(numbers, func(x float64) bool { return x > math.Floor(x) })
		unix := all(numbers, func(x float64) bool { return unixUnit(x) > 0 }) && l.in.TimeFormat == ""
		afterShortIDs := c.at >= 2 && unixUnit(numberIn(l.rows[len(l.rows)-1].cell(c.at-1))) == 0
		switch {
		case c == l.from || c == l.to || c.at == 0 && len(l.header) > len(l.top.cells):
		case l.from != nil && l.header != nil && !slices.Contains(roles, c) && !isPlaceholder(c.heading):
			c.use = skipped
		case c == l.weight && l.hasDicts():
			c.use = measured
		case (fractions || unix) && (afterShortIDs || slices.Contains(roles, c)) && l.in.decimal() != ',':
			c.use = measured
		}
		if c.use != skipped {
			limit = c.at + 1
		}
	}
	if l.header == nil {
		return max(limit, mostColumns)
	}
	return limit
}

// complete gives the roles that nothing named to the columns that the table's shape implies.
func (l *layout) complete(d *draft, stated statement) error {
	in, byShape := l.in, l.from == nil
	if w := l.weight; w != nil && !w.hasNumbers {
		blank := all(w.texts, func(text string) bool { return text == "{}" }) && all(w.missing, func(k key) bool { return k == empty })
		if blank || in.Weight == "" && w.heading != "" && !w.headed("weight") { // such as text under the heading value
			l.weight = nil
		}
	}
	if byShape {
		if err := l.endsByShape(); err != nil {
			return err
		}
	}
	others := l.unassigned(0, l.from, l.to, l.time, l.end)
	unheaded := all(l.columns, func(c *column) bool { return isPlaceholder(c.heading) || c.at <= max(l.from.at, l.to.at) })
	usualEnds := in.Source+in.Target == "" || max(l.from.at, l.to.at) == 1
	weighByShape := l.weight == nil && in.Weight == "" && !stated.konect && !l.hasDicts() && unheaded && usualEnds
	if weighByShape {
		if err := l.weightByShape(); err != nil {
			return err
		}
	}
	if in.Source+in.Target == "" {
		if err := cmp.Or(l.refuseLists(), l.checkNA()); err != nil {
			return err
		}
	}
	l.describe(d, byShape, len(others) > 0 && (byShape || weighByShape && l.weight != nil))
	return l.chooseSides(d, stated.twoMode, byShape)
}

// describe says which columns are read as what. If there was a choice, it also says so in a note.
func (l *layout) describe(d *draft, byShape, choice bool) {
	text, weight := fmt.Sprintf("from %v to %v", l.from, l.to), none
	if l.weight != nil {
		text, weight = fmt.Sprintf("%s, weighted by %v", text, l.weight), strconv.Itoa(l.weight.at+1)
	}
	if l.time != nil {
		text += fmt.Sprintf(", timed by %v", l.time)
	}
	d.report.Columns = text
	if byShape {
		d.implied.Source, d.implied.Target = strconv.Itoa(l.from.at+1), strconv.Itoa(l.to.at+1)
	}
	d.skippedTitles(l.titles)
	unused := slices.IndexFunc(l.columns, func(c *column) bool {
		free := c.at > max(l.from.at, l.to.at) && c != l.time && c != l.end && c != l.direction && !c.headed(append(timeWords, "")...)
		x := numberIn(l.rows[len(l.rows)-1].cell(c.at))
		return free && !math.IsNaN(x) && unixUnit(x) == 0
	})
	switch {
	case choice:
		d.implied.Weight = weight
		d.assume("Read the edges %s; `from`, `to` and `weight` choose other columns.", text)
	case l.in.Weight != "":
	case l.weight != nil && l.weight.heading != "" && !l.weight.headed("weight"):
		d.assume("Took %v as the weights (`weight: none` ignores it).", l.weight)
	case l.weight == nil && unused >= 0:
		d.assume("Read no weights; if %v holds them, set `weight` to it.", l.columns[unused])
	}
}

func (d *draft) skippedTitles(titles []row) {
	if len(titles) > 0 {
		d.assume("Skipped %s above the table, starting with %s.", counted(len(titles), "line"), quote(strings.Join(titles[0].cells, " ")))
	}
}

// checkNA refuses a node called NA that stands at just one end of the edges, as a missing value would.
func (l *layout) checkNA() error {
	if l.in.Missing != "" || slices.Contains(l.from.texts, "NA") == slices.Contains(l.to.texts, "NA") {
		return nil
	}
	return l.refuse("NA stands at just one end of the edges, among other codes of two letters",
		reading{"a missing value", "`missing: NA`"}, reading{"a node", "`missing: none`"})
}
