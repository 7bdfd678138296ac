package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/dustin/go-humanize/english"

	"github.com/coterie/coterie/pipeline/classify"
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
	results := make([]*classify.Result, len(windows))
	degreeNoted := false
	for i, w := range windows {
		note("Window %d, from %s to %s, has %s and %s.", i+1, w.span.From, w.span.To, english.Plural(w.N(), "node", ""), english.Plural(w.M(), "edge", ""))
		if w.N() == 0 {
			results[i] = new(classify.Result)
			continue
		}
		result, err := c.classifyQuietly(ctx, w, m)
		if err != nil {
			return nil, fmt.Errorf("window %d: %w", i+1, err)
		}
		if !degreeNoted { // all windows are directed, or none is
			c.noteDegree(w.Graph)
			degreeNoted = true
		}
		noteVerdicts(result)
		results[i] = result
	}
	return results, nil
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
