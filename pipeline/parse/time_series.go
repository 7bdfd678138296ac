package parse

import (
	"context"
	"errors"
	"fmt"

	"github.com/coterie/coterie/pipeline/graph"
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

// build makes each window's network. They are directed if the whole is.
func (t *timeline) build(whole *Result) ([]Window, error) {
	leftOut := func(rows int, why string) {
		if rows > 0 {
			whole.Report.Assumed = append(whole.Report.Assumed, fmt.Sprintf("Left out %s %s.", counted(rows, "row"), why))
		}
	}
	leftOut(t.outside, "outside the windows")
	leftOut(t.undated, "with no time from the windows")
	windows := make([]Window, len(t.windows))
	for i := range windows {
		report := Report{
			Format: whole.Report.Format, Member: whole.Report.Member, Merge: whole.Report.Merge,
			TwoMode: whole.Report.TwoMode, Rows: t.windows[i].rows,
		}
		g, tally, err := graph.Build(t.in.ctx, t.in.Jobs, whole.N(), t.windows[i].batches, t.in.rules(whole.Directed()))
		if err != nil {
			return nil, err
		}
		report.count(g, tally, t.in.Mutual)
		kept := []int32{}
		for u := range int32(g.N()) {
			if g.Degree(u) > 0 {
				kept = append(kept, u)
			}
		}
		r := &Result{Network: graph.Network{Graph: g.Induced(kept), Nodes: whole.Subset(kept)}, Report: report}
		if t.in.Giant {
			kept = permuted(kept, r.KeepGiant())
		}
		windows[i] = Window{r, Span{t.write(t.bounds[i]), t.write(t.bounds[i+1])}, kept}
	}
	return windows, nil
}
