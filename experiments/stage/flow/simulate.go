// Package flow is the stages of a flows experiment: detect simulates opinions
// and spans a forest, and classify cuts it into cores and whiskers. All of them
// work on a network's largest component.
package flow

import (
	"context"
	"fmt"
	"io"

	"github.com/coterie/coterie/experiments/stage/stored"
	"github.com/coterie/coterie/pipeline"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/spectrum"
	"github.com/coterie/coterie/pipeline/table"
)

// The outputs of the detect stage.
const (
	ForestFile = "forest.bin"
	// SpectrumTable holds rows of spectrum.Eigenvalue.
	SpectrumTable = "spectrum.csv"
)

// Giant stands for a network's largest component.
type Giant struct {
	Edges, Names pipeline.Input
	Weighted     bool
}

// component is a loaded Giant.
type component struct {
	*graph.Graph
	names []string
	// kept gives each node's number in the whole network.
	kept []int32
}

func (g Giant) load(job *pipeline.Job) (c component, err error) {
	whole, err := stored.Graph(job, g.Edges)
	if err != nil {
		return c, err
	}
	if !g.Weighted {
		whole = whole.Unweighted()
	}
	nodes, err := stored.Nodes(job, g.Names)
	if err != nil {
		return c, err
	}
	c.Graph, c.kept = whole.Giant()
	c.names = nodes.Subset(c.kept).Names
	return c, nil
}

// Simulate runs one model. It ignores the Jobs of its Options.
type Simulate struct {
	Giant
	Model dynamics.Model
	dynamics.Options
}

// forestRow is a node in linkage.Forest's line. To cut at some μ, start a new
// community after each row whose value is above it.
type forestRow struct {
	Node string  `csv:"node"`
	Mu   float64 `csv:"mu_to_next"`
}

// Run writes ForestFile and forest.csv.
func (s Simulate) Run(ctx context.Context, job *pipeline.Job) error {
	c, err := s.load(job)
	if err != nil {
		return err
	}
	s.Jobs = job.Cores
	if err := Fits(s.Memory(c.N(), c.M()), job.Memory); err != nil {
		return err
	}
	result, err := dynamics.Simulate(ctx, c.Graph, s.Model, s.Options)
	if err != nil {
		return err
	}
	if err := job.Save(ForestFile, result); err != nil {
		return err
	}
	return job.Write("forest.csv", func(w io.Writer) error {
		return table.Write(w, func(yield func(forestRow) bool) {
			for u, mu := range result.Forest.Line() {
				if !yield(forestRow{c.names[u], mu}) {
					return
				}
			}
		})
	})
}

// Fits refuses a simulation that needs more bytes than are allowed, if that is known.
func Fits(needed, allowed int64) error {
	if allowed > 0 && needed > allowed {
		return fmt.Errorf("flows would need about %.1f GB of memory on this network, and %.1f GB is available; fewer --jobs need less", float64(needed)/1e9, float64(allowed)/1e9)
	}
	return nil
}

// Spectrum finds the smallest eigenvalues of one operator.
type Spectrum struct {
	Giant
	Operator spectrum.Operator
	Count    int
	Seed     uint64
}

// Run writes SpectrumTable.
func (s Spectrum) Run(ctx context.Context, job *pipeline.Job) error {
	c, err := s.load(job)
	if err != nil {
		return err
	}
	o := spectrum.Options{Count: s.Count, Seed: s.Seed, Jobs: job.Cores}
	if err := Fits(o.Memory(c.N(), c.M()), job.Memory); err != nil {
		return err
	}
	values, err := spectrum.Smallest(ctx, c.Graph, s.Operator, o)
	if err != nil {
		return err
	}
	return pipeline.WriteRows(job, SpectrumTable, values)
}
