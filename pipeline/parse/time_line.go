package parse

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/table"
)

// timeline divides the links of a file among windows.
type timeline struct {
	in    *input
	asked Windows
	// dated is set if times are dates, and unix if they are numbers that count seconds since 1970.
	dated, unix bool
	spans       []Span
	links       []graph.Arcs // by window
	outside     int
}

// start learns from the column of times what they are.
func (t *timeline) start(c *column) {
	compact := c.kind == integers && c.within(19000101, 21001231) && all(c.cells, isDate)
	t.dated = compact || 2*c.numbers < c.filled
	t.unix = !t.dated && c.within(8e8, 2.2e9)
}

// read reads one time.
func (t *timeline) read(text []byte, numbers *decimals, line int) (moment, error) {
	if !t.dated {
		if x, ok := numbers.number(text, line); ok {
			return moment{x, x}, nil
		}
		return moment{}, fmt.Errorf("the time %s is not a number, as the others are", quote(text))
	}
	m, ok := readDate(string(text), t.in.Dates != "")
	switch {
	case ok:
		return m, nil
	case shortYearDate.Match(text):
		return m, fmt.Errorf("the date %s is ambiguous; set `dates: day-first` or `dates: month-first`, or write it as 2024-12-31", quote(text))
	}
	return m, fmt.Errorf("the time %s is neither a number nor a date such as 2024-12-31 or 2024-12-31 23:59:59", quote(text))
}

// inOrder returns the times, under the one reading of their dates that holds for them all.
func (t *timeline) inOrder(runs [][]moment, links int) (times []float64, order int, err error) {
	fits := [2]bool{t.in.dates() != monthFirst, t.in.dates() != dayFirst}
	var twoWay *moment
	for _, run := range runs {
		for i, m := range run {
			if m[0] != m[1] {
				fits = [2]bool{fits[0] && !math.IsNaN(m[0]), fits[1] && !math.IsNaN(m[1])}
				twoWay = &run[i]
			}
		}
	}
	switch {
	case fits[0] && fits[1] && twoWay != nil:
		return nil, 0, t.in.errorf(0, "the dates are ambiguous: one may be %s or %s; set `dates: day-first` or `dates: month-first`",
			writeDate(twoWay[0]), writeDate(twoWay[1]))
	case !fits[0] && !fits[1]:
		return nil, 0, t.in.errorf(0, "some dates put the day first and some the month, or they contradict `dates`; write them as 2024-12-31")
	case !fits[0]:
		order = 1
	}
	times = make([]float64, 0, links)
	for _, run := range runs {
		for _, m := range run {
			times = append(times, m[order])
		}
	}
	return times, order, nil
}

// bounds returns the times at which the windows start, and that at which the last ends.
func (t *timeline) bounds(times []float64, order int) (bounds []float64, err error) {
	if len(t.asked) > 1 {
		for _, text := range t.asked {
			m, err := t.read([]byte(text), &decimals{mark: '.'}, 0)
			if date, ok := readDate(text, false); err != nil && t.unix && ok {
				m, err = date, nil
			}
			if err != nil {
				return nil, t.in.errorf(0, "in `windows`, %v", err)
			}
			if m[0] != m[1] && t.in.Dates == "" || math.IsNaN(m[order]) {
				return nil, t.in.errorf(0, "in `windows`, the date %s is ambiguous; write it as 2024-12-31", quote(text))
			}
			if len(bounds) > 0 && m[order] <= bounds[len(bounds)-1] {
				return nil, t.in.errorf(0, "the boundaries in `windows` must rise, but %s does not", quote(text))
			}
			bounds = append(bounds, m[order])
		}
		return bounds, nil
	}
	first, last := slices.Min(times), slices.Max(times)
	n, _ := t.asked.Count()
	if first == last && n > 1 {
		return nil, t.in.errorf(0, "every edge has the time %s, so there is nothing to divide; check `time_column`", t.write(first))
	}
	for i := range n {
		bounds = append(bounds, first+(last-first)*float64(i)/float64(n))
	}
	return append(bounds, last), nil
}

func (t *timeline) write(at float64) string {
	switch {
	case t.dated && 0 <= at && at < 24*60*60:
		return (writeDate(at) + " 00:00:00")[len("1970-01-01 "):][:len("00:00:00")]
	case t.dated:
		return writeDate(at)
	}
	return table.FormatFloat(at)
}

// divide copies each link of a draft to its window.
func (t *timeline) divide(d *draft) error {
	if len(d.moments) == 0 {
		return t.in.errorf(0, "the file holds no edges to divide into windows")
	}
	times, order, err := t.inOrder(d.moments, d.rows)
	if err != nil {
		return err
	}
	d.moments = nil
	bounds, err := t.bounds(times, order)
	if err != nil {
		return err
	}
	n := len(bounds) - 1
	windowOf, sizes := windowsOf(times, bounds)
	t.outside = sizes[n]
	if t.outside == len(times) {
		return t.in.errorf(0, "no edge lies within `windows`; the times run from %s to %s", t.write(slices.Min(times)), t.write(slices.Max(times)))
	}
	for i := range n {
		t.spans = append(t.spans, Span{t.write(bounds[i]), t.write(bounds[i+1])})
		t.links = append(t.links, graph.Arcs{Ends: make([]int32, 0, 2*sizes[i]), Undirected: d.batches[0].Undirected})
	}
	for _, b := range d.batches {
		for i, window := range windowOf[:len(b.Ends)/2] {
			weight := 1.0
			if b.Weight != nil {
				weight = b.Weight[i]
			}
			if int(window) < n {
				t.links[window].Add(b.Ends[2*i], b.Ends[2*i+1], weight)
			}
		}
		windowOf = windowOf[len(b.Ends)/2:]
	}
	return nil
}

// windowsOf returns each time's window, and how many each has. One more window takes the times outside.
func windowsOf(times, bounds []float64) (windowOf []uint16, sizes []int) {
	n := len(bounds) - 1
	windowOf, sizes = make([]uint16, len(times)), make([]int, n+1)
	for i, at := range times {
		window := n
		if bounds[0] <= at && at <= bounds[n] {
			window = sort.Search(n-1, func(w int) bool { return at < bounds[w+1] })
		}
		windowOf[i] = uint16(window)
		sizes[window]++
	}
	return windowOf, sizes
}

// stamp records the time of the next link.
func (l *links) stamp(at moment) {
	if n := len(l.moments); n == 0 || len(l.moments[n-1]) == cap(l.moments[n-1]) {
		l.moments = append(l.moments, make([]moment, 0, 4096))
	}
	run := &l.moments[len(l.moments)-1]
	*run = append(*run, at)
}
