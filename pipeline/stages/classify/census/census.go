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

// Result is what one method finds in one network.
type Result struct {
	// Seeds has a census for each seed.
	Seeds []shares.Census
	// AnySize is the first seed's census without a least size.
	AnySize shares.Census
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
	result := Result{AnySize: shares.Take(seeds[0], 0)}
	for _, rows := range seeds {
		result.Seeds = append(result.Seeds, shares.Take(rows, t.MinSize))
	}
	if len(seeds[0]) > 0 {
		result.Degree = seeds[0][0].Degree
	}
	return task.Save(job, File, &result)
}
