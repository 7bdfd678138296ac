// Package detect is the detect stage of a leaders experiment.
package detect

import (
	"context"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/detect"
)

// MeasuresTable holds a row of detect.Measure for each figure that a method reports.
const MeasuresTable = "measures.csv"

// Detect runs one method. Its task must list the method's package under Uses:
// this package imports none, so that editing one method reruns no other.
type Detect struct {
	Edges, Names task.Input
	Method       *detect.Method `key:"-"`
	Settings     []detect.Setting
	Seed         uint64
	Weighted     bool
}

// Run writes the communities and the method's measures.
func (d Detect) Run(ctx context.Context, job *task.Job) error {
	g, err := stored.GraphAs(job, d.Edges, d.Weighted)
	if err != nil {
		return err
	}
	found, err := d.Method.Detect(ctx, g, detect.Request{Seed: d.Seed, Jobs: job.Cores, Settings: d.Settings, MemoryLimit: job.Memory})
	if err != nil {
		return err
	}
	nodes, err := stored.Nodes(job, d.Names)
	if err != nil {
		return err
	}
	if err := stored.SaveCommunities(job, found.Cover.Numbered(), nodes.Names); err != nil {
		return err
	}
	return task.WriteRows(job, MeasuresTable, found.Measures)
}
