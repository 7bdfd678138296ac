// Package detect defines what a community-detection method is, and the
// objectives that several methods share. Each method has a package below this
// one, and package methods lists them.
//
// Every method keeps one contract, which package detecttest checks: the same
// graph, settings and seed give the same cover for any number of jobs; any
// graph, however degenerate, gets an answer; and cancelling stops it promptly.
package detect

import (
	"context"
	"errors"
	"time"

	"github.com/coterie/coterie/pipeline/graph"
)

// Method is one way of finding communities.
type Method struct {
	// Name is the method's key in configs and commands; Aliases are accepted too.
	Name    string
	Aliases []string
	// Label is its name in figures and prose.
	Label string
	Paper Paper
	// Weighted says that it uses edge weights. Other methods never see them.
	Weighted bool
	// Partial says that it may leave a node in no community, and Overlapping
	// that it may put a node in several.
	Partial, Overlapping bool
	Params               []Param
	// Memory estimates the peak bytes that Run needs beyond the graph. It takes
	// O(n+m) time at most.
	Memory func(g *graph.Graph, r Request) int64
	// TimePerEdge is a generous forecast of what an edge costs on one core at the
	// defaults. It serves to plan a run, and to say which methods suit a network.
	TimePerEdge time.Duration
	// Fallbacks are the methods to recommend, if they fit, when this one does not.
	Fallbacks []*Method
	// Run finds the communities of a graph with at least one edge. Call it
	// through Detect.
	Run func(ctx context.Context, g *graph.Graph, r Request) (Result, error)
}

// Request says how to run a method.
type Request struct {
	Seed uint64
	// Jobs is the number of cores to use. It never changes the result.
	Jobs int
	// Settings override the defaults of the method's parameters.
	Settings []Setting
	// MemoryLimit, if positive, is the most bytes that the method may take.
	// It uses fewer cores rather than exceed them.
	MemoryLimit int64
}

// Result is what a method found.
type Result struct {
	Cover graph.Cover
	// Measures are the method's own account of the result: its objective, and
	// any parameter that it chose for itself.
	Measures []Measure
}

// Measure returns the value of the measure with the given name, if there is one.
func (r Result) Measure(name string) (value float64, ok bool) {
	for _, m := range r.Measures {
		if m.Name == name {
			return m.Value, true
		}
	}
	return 0, false
}

// Measure is a named figure, such as modularity.
type Measure struct {
	Name  string  `csv:"measure"`
	Value float64 `csv:"value"`
}

// Detect runs the method and returns a canonical cover. In a graph with no
// edges every node is a community of its own.
func (m *Method) Detect(ctx context.Context, g *graph.Graph, r Request) (Result, error) {
	if g == nil || g.N() < 0 {
		return Result{}, errors.New("there is no graph to find communities in; build one with package graph or parse")
	}
	for _, s := range r.Settings {
		if err := m.Check(s); err != nil {
			return Result{}, err
		}
	}
	if g.M() == 0 {
		return Result{Cover: g.Components()}, nil
	}
	r.Jobs = max(r.Jobs, 1)
	jobs, err := m.jobsThatFit(g, r)
	if err != nil {
		return Result{}, err
	}
	r.Jobs = jobs
	result, err := m.Run(ctx, m.view(g), r)
	if err != nil {
		return Result{}, err
	}
	result.Cover = result.Cover.Canonical()
	return result, nil
}

// view returns g as the method sees it.
func (m *Method) view(g *graph.Graph) *graph.Graph {
	if m.Weighted {
		return g
	}
	return g.Unweighted()
}
