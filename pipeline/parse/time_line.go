package parse

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/itchyny/timefmt-go"
)

// timeline divides the links of a table among windows.
type timeline struct {
	in          *input
	asked       Windows
	starts, end *column // end is nil unless edges last
	// dated is set if the times are dates. If they are Unix times, unit is how many make a second, and otherwise 1.
	dated, unix bool
	unit        float64
	order       string          // of a date such as 01/02/2024
	times       map[key]float64 // of the cells that have been read
	bounds      []float64       // where each window starts, and the last ends
	windows     []links
	// outside and undated count the rows that are in no window.
	outside, undated int
}

// start reads every time, and places the windows.
func (t *timeline) start(starts, end *column) (err error) {
	t.starts, t.end, t.times = starts, end, map[key]float64{}
	asNumbers := t.in.TimeFormat == "number"
	t.dated = !asNumbers && (t.in.TimeFormat != "" || starts.isCompactDates() || count(starts.texts, isText) > 0 && (!starts.hasNumbers || starts.kind == dates))
	t.unix = !asNumbers && !t.dated && unixUnit(starts.high) > 0
	if t.unit = 1; t.unix {
		t.unit = unixUnit(starts.high)
	}
	if t.order, err = t.dateOrder(); err != nil {
		return err
	}
	first, last, grain := math.Inf(1), math.Inf(-1), float64(day)
	for r := range starts.sheet.records() {
		for _, c := range []*column{starts, end} {
			at, err := t.timeIn(r, c)
			if err != nil {
				return t.in.at(r.line, err)
			}
			if !math.IsNaN(at) {
				first, last = min(first, at), max(last, at)
				grain = min(grain, t.grainOf(at))
			}
		}
	}
	if first > last {
		return t.in.errorf(0, "%v holds no times; check `time_column`", starts)
	}
	if err := t.place(first, last, grain); err != nil {
		return t.in.at(0, err)
	}
	if last < t.bounds[0] || first > t.bounds[len(t.bounds)-1] {
		return t.in.errorf(0, "no edge lies within `windows`; the times run from %s to %s", t.write(first), t.write(last))
	}
	t.windows = make([]links, len(t.bounds)-1)
	return nil
}

// grainOf returns a day for a midnight, 1 for any other whole time, and otherwise 0.
func (t *timeline) grainOf(at float64) float64 {
	switch {
	case t.dated && int64(at)%day == 0:
		return day
	case at == math.Trunc(at):
		return 1
	}
	return 0
}

// dateOrder returns the setting, or else the one order under which every date can be read.
func (t *timeline) dateOrder() (string, error) {
	texts := t.starts.texts
	if t.end != nil {
		texts = slices.Concat(texts, t.end.texts)
	}
	unreadable := func(order string) func(string) bool {
		return func(text string) bool { return math.IsNaN(readDate(text, order)) }
	}
	if !t.dated || t.in.Dates != "" || t.in.TimeFormat != "" {
		return t.in.dates(), nil
	}
	twoWay := filter(texts, func(text string) bool {
		return strings.IndexAny(text, "/-") < 3 && unreadable("")(text) && !shortYearDate.MatchString(text) && isDate(text)
	})
	fits := filter([]string{dayFirst, monthFirst}, func(order string) bool { return !slices.ContainsFunc(twoWay, unreadable(order)) })
	differs := slices.IndexFunc(twoWay, func(text string) bool { return readDate(text, dayFirst) != readDate(text, monthFirst) })
	switch {
	case len(fits) == 0:
		return "", t.in.errorf(0, "some dates put the day first and some the month; write them as 2024-12-31")
	case len(fits) == 2 && differs >= 0:
		return "", t.in.errorf(0, "the dates are ambiguous, as %s is; set `dates: day-first` or `dates: month-first`", quote(twoWay[differs]))
	}
	return fits[0], nil
}

// timeIn returns a row's time in a column, or NaN if it has none.
func (t *timeline) timeIn(r *run, c *column) (at float64, err error) {
	k := r.key(c)
	switch {
	case c == nil || c.lacks(k):
		return math.NaN(), nil
	case k >= 0 && (c.use == measured || !t.dated):
		return c.number(r.keys, r.numbers) / t.unit, nil
	}
	at, met := t.times[k]
	if !met {
		at, err = t.read(c.sheet.name(k), t.order)
		t.times[k] = at
	}
	return at, err
}

// read reads one time.
func (t *timeline) read(text, order string) (at float64, err error) {
	short := shortYearDate.FindStringSubmatch(text)
	switch {
	case !t.dated:
		at = numberIn(text) / t.unit
	case t.in.TimeFormat != "":
		date, err := timefmt.Parse(text, t.in.TimeFormat)
		return secondsOf(date), err
	case short == nil:
		at = readDate(text, order)
	case t.in.Dates != "" && looksNumeric(short[2]) && short[3] < "40":
		at = readDate(fmt.Sprintf("%s/%s/20%s%s", short[1], short[2], short[3], short[4]), order)
	default:
		return 0, fmt.Errorf("the date %s is ambiguous, as its year has two digits; write it as 2024-12-31, or give its layout in `time_format`", quote(text))
	}
	if math.IsNaN(at) {
		return 0, fmt.Errorf("the time %s is unlike the others, or no number or date that Coterie knows; correct it, or give its layout in `time_format`", quote(text))
	}
	return at, nil
}

// place sets the bounds. Those of equal spans rise to the next whole time or midnight if every
// time is one, which moves no edge and gives them plain labels.
func (t *timeline) place(first, last, grain float64) error {
	if n, _ := t.asked.Count(); len(t.asked) == 1 {
		if first == last && n > 1 {
			return fmt.Errorf("every edge has the time %s, so there is nothing to divide; check `time_column`", t.write(first))
		}
		for i := range n {
			bound := first + (last-first)*float64(i)/float64(n)
			if grain > 0 {
				bound = math.Ceil(bound/grain) * grain
			}
			t.bounds = append(t.bounds, bound)
		}
		t.bounds = append(t.bounds, last)
		return nil
	}
	for i, text := range t.asked {
		bound, err := t.read(text, t.in.dates())
		if date := readDate(text, t.in.dates()); (t.unix && unixUnit(numberIn(text)) == 0 || err != nil && t.dated) && !math.IsNaN(date) {
			bound, err = date, nil
		}
		if err != nil {
			return fmt.Errorf("in `windows`, %s is not a time like those of the file; write a date as 2024-12-31", quote(text))
		}
		if i > 0 && bound <= t.bounds[i-1] {
			return fmt.Errorf("the boundaries in `windows` must rise, but %s does not", quote(text))
		}
		t.bounds = append(t.bounds, bound)
	}
	return nil
}

// write writes a time as a person would, and no more exactly than the windows need.
func (t *timeline) write(at float64) string {
	long := len(t.asked) == 1 && len(t.bounds) > 1 && t.bounds[1]-t.bounds[0] >= 7*day
	switch {
	case t.dated && 0 <= at && at < day:
		return writeClock(at)
	case (t.dated || t.unix) && long:
		return writeDate(math.Floor(at/day) * day)
	case t.dated || t.unix:
		return writeDate(at)
	}
	return strconv.FormatFloat(math.Round(at*1e4)/1e4, 'f', -1, 64)
}

// add puts a row's link in each window that it touches. One with no end goes on for ever.
func (t *timeline) add(r *run, u, v key, w float64, undirected bool) error {
	from, errFrom := t.timeIn(r, t.starts)
	to, errTo := t.timeIn(r, t.end)
	n := len(t.windows)
	if t.end == nil {
		to = from
	} else if math.IsNaN(to) {
		to = math.Inf(1)
	}
	switch {
	case math.IsNaN(from):
		t.undated++
	case to < from:
		return errors.New("the edge ends before it starts; check `time_column` and `end_column`")
	case to < t.bounds[0] || from > t.bounds[n]:
		t.outside++
	default:
		first := sort.Search(n-1, func(i int) bool { return from < t.bounds[i+1] })
		i := first
		for ; i == first || i < n && t.bounds[i] <= to; i++ {
			t.windows[i].link(u, v, w, undirected)
		}
		return t.in.hold(bytesPerLink * (i - first))
	}
	return cmp.Or(errFrom, errTo)
}
