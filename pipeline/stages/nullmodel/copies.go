package nullmodel

import (
	"context"
	"slices"
	"strconv"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// The outputs that describe rewired copies.
const (
	// CopiesFile holds a nullmodel.Pool, and PoolFile its counts as JSON.
	CopiesFile = "copies.bin"
	PoolFile   = "pool.json"
)

// Copying says how a network's rewired copies are made and measured.
type Copying struct {
	Edges task.Input
	Counting
	// Copies is their number, or 0 for as many as the answer needs.
	Copies int
	Seed   uint64
}

func (c Copying) options(job *task.Job) (nullmodel.Copying, error) {
	degree, err := nullmodel.ParseDegree(c.Degree)
	request := detect.Request{Seed: c.Seed, Jobs: job.Cores, MemoryLimit: job.Memory}
	return nullmodel.Copying{Copies: c.Copies, Degree: degree, DropIsolated: c.DropIsolated, Request: request}, err
}

// Support runs a method on rewired copies, and ranks the measured communities among
// those that it finds there. Its task must list the method's package under Uses.
type Support struct {
	Copying
	Degrees  task.Input
	Method   *detect.Method `key:"-"`
	Settings []detect.Setting
	// Measures is what the method reported of the real network, if it ran there.
	Measures task.Input
	Weighted bool
	// MinSize is the least size of a copy's community that is saved, from 1 to MostMinSize.
	MinSize int
}

// MostMinSize is the size from which a community has p-values, and so bears on the
// q-values of others. Some methods leave thousands of smaller ones in every copy.
const MostMinSize = 3

// Run writes DegreesFile again, now with the communities' support, and what savePool does.
func (s Support) Run(ctx context.Context, job *task.Job) error {
	g, err := stored.Graph(job, s.Edges)
	if err != nil {
		return err
	}
	if !s.Weighted {
		g = g.Unweighted()
	}
	var measured Measured
	if err := task.Load(job, s.Degrees, &measured); err != nil {
		return err
	}
	search := nullmodel.Search{Method: s.Method, Baseline: true}
	if search.Copying, err = s.options(job); err != nil {
		return err
	}
	search.Settings = s.Settings
	if s.Measures.Task != nil {
		if search.Measures, err = task.ReadRows[detect.Measure](job, s.Measures); err != nil {
			return err
		}
	}
	pool, err := search.Test(ctx, g, measured.Communities)
	if err != nil {
		return err
	}
	if err := task.Save(job, DegreesFile, &measured); err != nil {
		return err
	}
	for i, communities := range pool.Copies {
		pool.Copies[i] = slices.DeleteFunc(communities, func(c nullmodel.Community) bool { return c.Size < s.MinSize })
	}
	return savePool(ctx, job, pool)
}

// Regroup measures known communities in rewired copies.
type Regroup struct {
	Copying
	Communities task.Input
}

// Run writes what savePool does.
func (r Regroup) Run(ctx context.Context, job *task.Job) error {
	g, err := stored.Graph(job, r.Edges)
	if err != nil {
		return err
	}
	given, err := stored.Communities(job, r.Communities)
	if err != nil {
		return err
	}
	copying, err := r.options(job)
	if err != nil {
		return err
	}
	pool, err := copying.Regroup(ctx, g, given.Cover)
	if err != nil {
		return err
	}
	return savePool(ctx, job, pool)
}

// savePool writes CopiesFile, PoolFile, and a TestsTable of one copy after another.
func savePool(ctx context.Context, job *task.Job, pool nullmodel.Pool) error {
	if err := task.Save(job, CopiesFile, &pool); err != nil {
		return err
	}
	if err := task.WriteJSON(job, PoolFile, pool.Counts()); err != nil {
		return err
	}
	var all Measured
	for c, communities := range pool.Copies {
		for i := range communities {
			all.Names = append(all.Names, "copy "+strconv.Itoa(c+1)+", "+strconv.Itoa(i+1))
		}
		all.Communities = append(all.Communities, communities...)
	}
	return all.writeTests(ctx, job)
}

// Rewire makes a random graph with the degrees of a given one.
type Rewire struct {
	Edges, Names task.Input
	Seed         uint64
}

// Run writes the new graph as the parse stage would.
func (r Rewire) Run(ctx context.Context, job *task.Job) error {
	g, err := stored.Graph(job, r.Edges)
	if err != nil {
		return err
	}
	nodes, err := stored.Nodes(job, r.Names)
	if err != nil {
		return err
	}
	copied, err := nullmodel.RewireOn(ctx, g, r.Seed, job.Cores)
	if err != nil {
		return err
	}
	return stored.SaveGraph(job, copied, nodes.Names)
}
