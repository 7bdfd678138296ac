// Package digest is the part of the classify stage that keeps, of all the runs on one
// network, the little that a study of many networks needs.
package digest

import (
	"context"
	"math"
	"slices"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/stages/classify/roster"
)

// File holds a Digest.
const File = "digest.bin"

// Digest has a Grouping for each of the task's.
type Digest struct{ Groupings []Grouping }

// Grouping is one way of dividing the network.
type Grouping struct {
	// Seeds runs beside the task's inputs.
	Seeds []Run
	// Leaders counts the nodes that lead a counted community at the first seed, and
	// Lasting those of them that lead at every seed. Both are 0 with one seed.
	Leaders, Lasting int
}

// Run is the result of one seed.
type Run struct {
	// Found is false if the run failed.
	Found bool
	// Counted are the communities of at least MinSize members, and AnySize counts all.
	Counted []Community
	AnySize int
	// Objective is the zero Measure unless a method has one.
	Objective detect.Measure
}

// Community is part of a classify.Row.
type Community struct {
	Size       int              `csv:"size"`
	Verdict    classify.Verdict `csv:"verdict"`
	Prominence float64          `csv:"prominence"`
	SupportQ   float64          `csv:"support_q"`
}

// Tested reports whether the community took the test of support.
func (c Community) Tested() bool { return !math.IsNaN(c.SupportQ) }

// Inputs are one run's table of classify.Row, and of detect.Measure if it has one.
type Inputs struct{ Table, Measures task.Input }

// Take reads each grouping's runs.
type Take struct {
	Groupings [][]Inputs
	// Leaders has a grouping for each of Groupings, or none if there is only one seed.
	Leaders roster.Sources
	MinSize int
	// Summary makes the task wait for the network, and be skipped with it.
	Summary task.Input
}

// Run writes the File.
func (t Take) Run(_ context.Context, job *task.Job) error {
	d := Digest{make([]Grouping, len(t.Groupings))}
	for i, seeds := range t.Groupings {
		for _, in := range seeds {
			run, err := t.read(job, in)
			if err != nil {
				return err
			}
			d.Groupings[i].Seeds = append(d.Groupings[i].Seeds, run)
		}
	}
	if t.Leaders.Groupings != nil {
		r, err := t.Leaders.Load(job)
		if err != nil {
			return err
		}
		for i, g := range r.Groupings {
			if g != nil && g.Seeds > 1 {
				d.Groupings[i].Leaders, d.Groupings[i].Lasting = t.lasting(g)
			}
		}
	}
	return task.Save(job, File, &d)
}

// notObjectives are the measures that say what a method chose or left over, and not how well it did.
var notObjectives = []string{"k", "homeless_nodes"}

func (t Take) read(job *task.Job, in Inputs) (run Run, err error) {
	if !job.Has(in.Table) {
		return run, nil
	}
	all, err := task.ReadRows[Community](job, in.Table)
	if err != nil {
		return run, err
	}
	run = Run{Found: true, AnySize: len(all)}
	run.Counted = slices.DeleteFunc(all, func(c Community) bool { return c.Size < t.MinSize })
	if !job.Has(in.Measures) {
		return run, nil
	}
	measures, err := task.ReadRows[detect.Measure](job, in.Measures)
	if at := slices.IndexFunc(measures, func(m detect.Measure) bool { return !slices.Contains(notObjectives, m.Name) }); at >= 0 {
		run.Objective = measures[at]
	}
	return run, err
}

func (t Take) lasting(g *roster.Grouping) (leaders, lasting int) {
	seen := map[int32]bool{}
	for i, c := range g.Communities {
		for _, u := range g.Leaders[i] {
			if c.Size < t.MinSize || seen[u] {
				continue
			}
			seen[u] = true
			if int(g.Led[u]) == g.Seeds {
				lasting++
			}
		}
	}
	return len(seen), lasting
}
