// Package census is the part of the classify stage that sums up one set of communities.
package census

import (
	"context"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/classify/shares"
)

// File holds a Result, for task.Load.
const File = "census.bin"

// Result is a summary with what it rests on.
type Result struct {
	shares.Summary
	// Degree is the one that the tables used, as in classify.Row.
	Degree string
}

// Take counts the communities of at least MinSize members.
type Take struct {
	// Seeds has a table of classify.Row for each seed. The first must exist.
	Seeds   []task.Input
	MinSize int
}

// Run writes File.
func (t Take) Run(_ context.Context, job *task.Job) error {
	seeds, err := task.ReadTables[classify.Row](job, t.Seeds)
	if err != nil {
		return err
	}
	result := Result{Summary: shares.Summarise(seeds, t.MinSize)}
	if len(seeds[0]) > 0 {
		result.Degree = seeds[0][0].Degree
	}
	return task.Save(job, File, &result)
}
