package parse

import (
	"context"
	"fmt"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/parse"
)

// WindowFile names the output of Series that holds a window, counted from 1.
func WindowFile(number int) string { return fmt.Sprintf("window-%d.bin", number) }

// Series reads a file of timed edges once, and divides it into windows.
type Series struct {
	Network
	Windows parse.Windows
}

// Run writes a WindowFile for each window, the nodes of the whole, and its Summary.
func (s Series) Run(ctx context.Context, job *task.Job) error {
	path := job.Path(s.File)
	all, windows, err := parse.ReadWindows(ctx, path, s.options(job), s.Windows)
	if err != nil {
		return err
	}
	if err := s.Expect.check(path, all); err != nil {
		return withAdvice(err)
	}
	for i, window := range windows {
		if err := task.Save(job, WindowFile(i+1), &window); err != nil {
			return err
		}
	}
	if err := task.Save(job, WholeFile, &whole{Nodes: all.Nodes, All: true}); err != nil {
		return err
	}
	return task.WriteJSON(job, SummaryFile, Summarise(all))
}

// Window makes one window of a Series a network like any other.
type Window struct{ Window, Whole task.Input }

// Run writes what Network does.
func (w Window) Run(_ context.Context, job *task.Job) error {
	var window parse.Window
	if err := task.Load(job, w.Window, &window); err != nil {
		return err
	}
	var all whole
	if err := task.Load(job, w.Whole, &all); err != nil {
		return err
	}
	if err := task.Save(job, WholeFile, &whole{Nodes: all.Nodes, Kept: window.Kept}); err != nil {
		return err
	}
	summary := Summarise(window.Result)
	summary.Span = window.Span
	return save(job, window.Network, summary)
}
