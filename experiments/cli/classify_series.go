package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/dustin/go-humanize/english"
	"golang.org/x/sync/errgroup"

	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/table"
)

// The rows of a series begin with their window, counted from 1.
type (
	windowRow struct {
		Window int `csv:"window"`
		classify.Row
	}
	windowMember struct {
		Window int `csv:"window"`
		classify.Member
	}
)

// classifySeries prints the communities, or the members, of each window of a file.
func (a *app) classifySeries(ctx context.Context, file string, in *input, c *classifier, members bool) error {
	windows, err := in.readWindows(ctx, file, a.jobs)
	if err != nil {
		return err
	}
	results, err := c.classifyWindows(ctx, windows, a.machine)
	if err != nil {
		return err
	}
	if members {
		return printWindowMembers(results)
	}
	return printWindowRows(results)
}

// classifyWindows classifies each window as it would a file of that window alone.
// The result for an empty one is empty.
func (c *classifier) classifyWindows(ctx context.Context, windows []*loaded, m machine) ([]*classify.Result, error) {
	largest := slices.MaxFunc(windows, func(a, b *loaded) int { return a.M() - b.M() })
	divide := func(ctx context.Context, w *loaded) (graph.Communities, error) { return c.communities(ctx, w, m) }
	atOnce := 1 // the windows share one reading of a file of communities
	if c.method != "" {
		method, request, err := c.request(m)
		if err != nil {
			return nil, err
		}
		if c.weighed(largest.Graph).Weight != nil && !method.Weighted {
			note("%s ignores edge weights.", method.Label)
		}
		atOnce = windowsAtOnce(method.Memory(largest.Graph, request), m)
		divide = func(ctx context.Context, w *loaded) (graph.Communities, error) {
			found, err := method.Detect(ctx, c.weighed(w.Graph), request)
			return found.Cover.Numbered(), err
		}
	}
	results := make([]*classify.Result, len(windows))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i, w := range windows {
		results[i] = new(classify.Result)
		if w.N() == 0 {
			continue
		}
		group.Go(func() error {
			if ctx.Err() != nil { // an earlier window has failed
				return ctx.Err()
			}
			communities, err := divide(ctx, w)
			if err == nil {
				results[i], err = c.test(ctx, w, communities, m)
			}
			if err != nil {
				return fmt.Errorf("window %d: %w", i+1, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	c.noteSettings(largest.Graph)
	noteWindows(windows, results)
	return results, nil
}

// windowsAtOnce returns how many windows to search together, each of which needs so many
// bytes. Every one may use all the cores, and the others fill the gaps that it leaves.
func windowsAtOnce(needed int64, m machine) int {
	const most = 4
	count := min(m.jobs, most)
	// The rewired copies, and the graphs themselves, take about as much again.
	for count > 1 && m.memory > 0 && 2*int64(count)*needed > m.memory {
		count--
	}
	return count
}

func noteWindows(windows []*loaded, results []*classify.Result) {
	for i, w := range windows {
		note("Window %d, from %s to %s, has %s, %s and %s.", i+1, w.span.From, w.span.To,
			english.Plural(w.N(), "node", ""), english.Plural(w.M(), "edge", ""), english.Plural(len(results[i].Rows), "community", "communities"))
		noteVerdicts(w.Graph, results[i])
	}
}

func printWindowRows(results []*classify.Result) error {
	return table.Write(os.Stdout, func(yield func(windowRow) bool) {
		for i, result := range results {
			for _, row := range result.Rows {
				if !yield(windowRow{i + 1, row}) {
					return
				}
			}
		}
	})
}

func printWindowMembers(results []*classify.Result) error {
	return table.Write(os.Stdout, func(yield func(windowMember) bool) {
		for i, result := range results {
			for member := range result.Members() {
				if !yield(windowMember{i + 1, member}) {
					return
				}
			}
		}
	})
}
