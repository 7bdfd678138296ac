// Package census is the part of the classify stage that sums up one set of
// communities, beside what its network's rewired copies give.
package census

import (
	"context"
	"slices"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/classify/shares"
)

// File holds a Result, for task.Load.
const File = "census.bin"

// Result is a summary with what it rests on.
type Result struct {
	shares.Summary
	// Pool is zero if there are no rewired copies.
	Pool classify.Pool
	// Degree is the one that the tables used, as in classify.Row.
	Degree string
}

// Take counts the communities of at least MinSize members.
type Take struct {
	// Seeds has a table of classify.Row for each seed. The first must exist.
	Seeds []task.Input
	// Rewired is a table of classify.CopyRow and Pool a classify.Pool, or both are zero.
	Rewired, Pool task.Input
	MinSize       int
}

// Run writes File.
func (t Take) Run(_ context.Context, job *task.Job) error {
	seeds, err := task.ReadTables[classify.Row](job, t.Seeds)
	if err != nil {
		return err
	}
	rewired, err := task.ReadTables[classify.Row](job, []task.Input{t.Rewired})
	if err != nil {
		return err
	}
	result := Result{Summary: shares.Summarise(seeds, slices.Concat(rewired...), t.MinSize)}
	if len(seeds[0]) > 0 {
		result.Degree = seeds[0][0].Degree
	}
	if job.Has(t.Pool) {
		if result.Pool, err = task.ReadJSON[classify.Pool](job.Path(t.Pool)); err != nil {
			return err
		}
	}
	return task.Save(job, File, &result)
}
