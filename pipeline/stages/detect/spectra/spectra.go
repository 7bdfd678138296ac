// Package spectra is the part of the detect stage that finds the eigenvalues of
// a network's largest component.
package spectra

import (
	"context"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/spectrum"
)

// SpectrumTable holds rows of spectrum.Eigenvalue.
const SpectrumTable = "spectrum.csv"

// Spectrum finds the smallest eigenvalues of one operator.
type Spectrum struct {
	stored.Giant
	Operator spectrum.Operator
	Count    int
	Seed     uint64
}

// Run writes SpectrumTable.
func (s Spectrum) Run(ctx context.Context, job *task.Job) error {
	c, err := s.Load(job)
	if err != nil {
		return err
	}
	o := spectrum.Options{Count: s.Count, Seed: s.Seed, Jobs: job.Cores}
	if err := task.Fits("flows", o.Memory(c.N(), c.M()), job.Memory); err != nil {
		return err
	}
	values, err := spectrum.Smallest(ctx, c.Graph, s.Operator, o)
	if err != nil {
		return err
	}
	return task.WriteRows(job, SpectrumTable, values)
}
