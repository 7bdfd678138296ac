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
	case slices.ContainsFunc(t.columns, func(c *column) bool { return !l.isEnd(c) && !t.isIndex(c) && !isPlaceholder(c.heading) }):
		err = l.weighByHeading(d)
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
		if lead := l.columns[0]; weight == nil && l.header == nil && p.a.at == 1 && l.mayWeigh(lead) && !lead.rising {
			readings = append(readings, p.reading(lead))
		}
	}
	return readings
}

// mayWeigh reports whether a column holds mostly numbers, and has no other use.
func (l *layout) mayWeigh(c *column) bool {
	return c != l.time && c.numbers > 0 && 2*c.numbers >= c.filled && !c.holdsTimes()
}

func (l *layout) weighByHeading(d *draft) error {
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
			if everyPair := 2*len(c.cells) >= len(l.ends.a.uses)*len(l.ends.b.uses); everyPair && c.low <= 0 && len(l.ends.a.uses) > 4 {
				return l.refuse(fmt.Sprintf("the table lists nearly every pair, so %v may say which are edges", c), l.ends.reading(c), l.ends.reading(nil))
			}
			d.assume("Read no weights; if %v holds them, set `weight` to it.", c)
			break
		}
	}
	return nil
}

// weighByContent takes the column after the ends as the weights, if nothing else could be.
func (l *layout) weighByContent(d *draft) error {
	next := max(l.ends.a.at, l.ends.b.at) + 1
	numeric := filter(l.columns, func(c *column) bool {
		return !l.isEnd(c) && !l.isIndex(c) && l.mayWeigh(c) && (c.at == next || !l.mayBeTimes(c) && !c.constant())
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
	case len(numeric) == 1 && numeric[0].at == next && !l.mayBeTimes(numeric[0]) && !l.risesAsTimes(numeric[0]):
		l.weight = next
	default:
		cause := "no header says which column holds the weights, if any does"
		if len(numeric) == 1 && numeric[0].at == next {
			cause = fmt.Sprintf("%v may hold times or row numbers, and not weights", numeric[0])
		}
		return l.refuse(cause, mapped(slices.Insert(numeric, 0, nil), l.ends.reading)...)
	}
	return nil
}

// mayBeTimes reports whether numbers behave as times or row numbers do: they are
// years or dates, or count without a gap, or tick in seconds as sensors do, or tell the repeats of a pair apart.
func (l *layout) mayBeTimes(c *column) bool {
	calendar := !c.constant() && (c.within(1900, 2100) || c.within(19000101, 21001231))
	gapless := c.countsRows() && c.high-c.low < float64(len(c.cells))
	tellsApart := c.varied() && 5*l.ends.repeats > len(c.cells) && l.in.Merge == ""
	multiples := func(step int) bool {
		return all(c.cells, func(cell string) bool { n, _ := natural(cell); return n%step == 0 })
	}
	ticks := c.varied() && multiples(20) && (c.low == 0 || !multiples(100)) // sums of money are rounder
	return c.kind == integers && (calendar || len(c.cells) >= fewRows && (gapless || tellsApart || ticks))
}

// risesAsTimes reports whether numbers rise down the file as a log's times do. Nothing
// else tells those from weights, so this alone turns on the order of the lines.
func (l *layout) risesAsTimes(c *column) bool {
	return c.rising && len(c.cells) >= fewRows && len(c.uses) > 2 && (c.kind == integers && c.varied() || l.ends.repeats > 0)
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
