// Package copra finds overlapping communities by label propagation, after
// Gregory (2010), doi:10.1088/1367-2630/12/10/103018.
//
// Every node holds up to v labels, with coefficients that sum to 1, and takes
// on the mean of its neighbours' until the labels stop losing holders. The
// holders of a label then form a community.
package copra

import (
	"context"
	"slices"
	"time"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
)

var memberships = detect.Param{
	Key:  "memberships",
	Doc:  "The most communities that a node may be in (v); they overlap from 2 upwards.",
	Kind: detect.Integer, Default: 1, Min: 1, Max: 1000,
}

var paper = detect.Paper{
	Authors: []string{"Gregory, Steve"},
	Title:   "Finding overlapping communities in networks by label propagation",
	Journal: "New J. Phys.", Volume: "12", Page: "103018", Year: 2010,
	DOI: "10.1088/1367-2630/12/10/103018",
}

// Method is COPRA. An iteration takes O(v·m) time at most.
var Method = &detect.Method{
	Name:        "copra",
	Label:       "COPRA",
	Paper:       paper,
	Weighted:    true,
	Overlapping: true,
	Params:      []detect.Param{memberships},
	Memory:      memory,
	Run:         run,

	TimePerEdge: 2 * time.Microsecond,
}

func run(ctx context.Context, g *graph.Graph, r detect.Request) (detect.Result, error) {
	g = scaled(g)
	last, iterations, err := propagate(ctx, g, int(memberships.In(r)), r.Seed, r.Jobs)
	if err != nil {
		return detect.Result{}, err
	}
	cover := communities(g, last)
	return detect.Result{Cover: cover, Measures: []detect.Measure{
		{Name: "overlap_modularity", Value: overlapModularity(g, cover)},
		{Name: "iterations", Value: float64(iterations)},
	}}, ctx.Err()
}

// scaled returns g with its weights divided by the largest, and kept above zero.
// Every mean is the same, and no sum can overflow.
func scaled(g *graph.Graph) *graph.Graph {
	if g.Weight == nil {
		return g
	}
	heaviest, weight := slices.Max(g.Weight), make([]float64, len(g.Weight))
	for i, w := range g.Weight {
		weight[i] = max(w/heaviest, 1e-300)
	}
	return &graph.Graph{Start: g.Start, Adj: g.Adj, Weight: weight}
}

// memory counts two labellings and the covers drawn from the last, which grow
// with v, then each worker's tally and the scaled weights.
func memory(g *graph.Graph, r detect.Request) int64 {
	n, v := int64(g.N()), int64(memberships.In(r))
	return n*(56*v+196+20*int64(r.Jobs)) + 8*int64(len(g.Weight))
}
