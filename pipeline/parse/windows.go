package parse

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/table"
)

const maxWindows = 1000

// Windows says how to divide time. One value is the number of equal spans from
// the first time to the last. Several are the boundaries, as numbers or dates.
// A window holds its start and not its end, except that the last holds both.
type Windows []string

// Count returns the number of windows, or an error if no file could be divided so.
func (w Windows) Count() (int, error) {
	n := len(w) - 1
	if len(w) == 1 {
		n, _ = natural(w[0])
	}
	if n < 1 || n > maxWindows {
		return 0, fmt.Errorf("`windows` must be a number of equal spans from 1 to %d, or a list of the boundaries between which they lie", maxWindows)
	}
	return n, nil
}

// Span is where a window lies in time. From and To are numbers or dates, for people.
type Span struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Window is the network of the edges in one span of time. It has only the nodes
// with an edge there, and so none at all if nothing happened.
type Window struct {
	*Result
	Span
	// Kept gives each node's number in the whole network.
	Kept []int32
}

// ReadWindows reads a table of timed edges once, and returns the network of all
// its rows and that of each window. Options.Time chooses the column of times.
// Options.Giant applies to each window, and not to the whole.
func ReadWindows(ctx context.Context, path string, o Options, w Windows) (whole *Result, windows []Window, err error) {
	if _, err := w.Count(); err != nil {
		return nil, nil, err
	}
	if o.Time == "" {
		return nil, nil, errors.New("`windows` needs `time_column`, the column that says when each edge happened")
	}
	whole, err = withInput(ctx, path, o, edgesNamed, func(in *input) (*Result, error) {
		in.timeline = &timeline{in: in, asked: w}
		whole, err := readNetwork(in)
		if err == nil {
			windows, err = in.timeline.build(whole)
		}
		return whole, err
	})
	return whole, windows, err
}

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

// order returns which reading of a moment holds for all of them.
func (t *timeline) order(moments []moment) (int, error) {
	fits := func(order int) bool { return all(moments, func(m moment) bool { return !math.IsNaN(m[order]) }) }
	daysFirst := fits(0) && t.in.dates() != monthFirst
	switch monthsFirst := fits(1) && t.in.dates() != dayFirst; {
	case daysFirst && monthsFirst:
		if i := slices.IndexFunc(moments, func(m moment) bool { return m[0] != m[1] }); i >= 0 {
			return 0, t.in.errorf(0, "the dates are ambiguous: one may be %s or %s; set `dates: day-first` or `dates: month-first`", writeDate(moments[i][0]), writeDate(moments[i][1]))
		}
		return 0, nil
	case daysFirst:
		return 0, nil
	case monthsFirst:
		return 1, nil
	}
	return 0, t.in.errorf(0, "some dates put the day first and some the month, or they contradict `dates`; write them as 2024-12-31")
}

// bounds returns the times at which the windows start, and that at which the last ends.
func (t *timeline) bounds(moments []moment, order int) (bounds []float64, err error) {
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
	byTime := func(a, b moment) int { return cmp.Compare(a[order], b[order]) }
	first, last := slices.MinFunc(moments, byTime)[order], slices.MaxFunc(moments, byTime)[order]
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

// divide copies each link to its window. The moments run beside the links of the batches.
func (t *timeline) divide(batches []graph.Arcs, moments []moment) error {
	if len(moments) == 0 {
		return t.in.errorf(0, "the file holds no edges to divide into windows")
	}
	order, err := t.order(moments)
	if err != nil {
		return err
	}
	bounds, err := t.bounds(moments, order)
	if err != nil {
		return err
	}
	n := len(bounds) - 1
	t.links = make([]graph.Arcs, n)
	for i := range n {
		t.spans = append(t.spans, Span{t.write(bounds[i]), t.write(bounds[i+1])})
	}
	next := 0
	for _, b := range batches {
		for i := 0; i < len(b.Ends); i += 2 {
			at := moments[next][order]
			next++
			if at < bounds[0] || at > bounds[n] {
				t.outside++
				continue
			}
			weight := 1.0
			if b.Weight != nil {
				weight = b.Weight[i/2]
			}
			window := &t.links[sort.Search(n-1, func(w int) bool { return at < bounds[w+1] })]
			window.Undirected = b.Undirected
			window.Add(b.Ends[i], b.Ends[i+1], weight)
		}
	}
	if t.outside == len(moments) {
		return t.in.errorf(0, "no edge lies within `windows`; the first in the file has the time %s", t.write(moments[0][order]))
	}
	return nil
}

// build makes each window's network. They are directed if the whole is.
func (t *timeline) build(whole *Result) ([]Window, error) {
	if t.outside > 0 {
		whole.Report.Assumed = append(whole.Report.Assumed, fmt.Sprintf("Left out %s outside the windows.", counted(t.outside, "row")))
	}
	windows := make([]Window, len(t.links))
	for i := range windows {
		report := Report{Format: whole.Report.Format, Member: whole.Report.Member, Merge: whole.Report.Merge, TwoMode: whole.Report.TwoMode, Rows: len(t.links[i].Ends) / 2}
		g, tally, err := graph.Build(t.in.ctx, t.in.Jobs, whole.N(), t.links[i:i+1], t.in.rules(whole.Directed()))
		if err != nil {
			return nil, err
		}
		report.count(tally, t.in.Mutual)
		kept := []int32{}
		for u := range int32(g.N()) {
			if g.Degree(u) > 0 {
				kept = append(kept, u)
			}
		}
		r := &Result{Network: graph.Network{Graph: g.Induced(kept), Nodes: whole.Subset(kept)}, Report: report}
		if t.in.Giant {
			giant := r.KeepGiant()
			for j, u := range giant {
				kept[j] = kept[u]
			}
			kept = kept[:len(giant)]
		}
		windows[i] = Window{r, t.spans[i], kept}
	}
	return windows, nil
}
