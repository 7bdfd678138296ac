// Package oslom finds overlapping communities that are statistically
// significant against the configuration model, after Lancichinetti, Radicchi,
// Ramasco & Fortunato (2011), doi:10.1371/journal.pone.0018961. It computes the
// lowest level of the method's hierarchy.
//
// The files build on one another:
//
//	score.go     how unlikely one node's links into a set are
//	border.go    whether the best neighbours of a set beat chance together
//	peel.go      a set that loses its worst members until they do
//	shed.go      which members those are
//	clean.go     votes among such passes, which turn a group into a module
//	raw.go       the raw groups that are cleaned
//	groups.go    collecting modules from those, and the graph of modules
//	refine.go    the choice between a module, its parts and its unions
//	homeless.go  the nodes left over
package oslom

import (
	"context"
	"slices"
	"time"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
)

var (
	runs = detect.Param{
		Key:  "runs",
		Doc:  "The number of independent searches whose communities are pooled.",
		Kind: detect.Integer, Default: 10, Min: 1, Max: 1000,
	}
	tolerance = detect.Param{
		Key:     "tolerance",
		Doc:     "The p-value below which a community is significant; lower values give fewer and larger ones.",
		Default: 0.1, Min: 1e-9, Max: 0.99,
	}
	coverage = detect.Param{
		Key:     "coverage",
		Doc:     "The share of a community that its significant parts must exceed to replace it; higher values give larger ones.",
		Default: 0.5, Min: 0, Max: 1,
	}
	leaveHomeless = detect.Param{
		Key:  "leave_homeless",
		Doc:  "Leave alone the nodes that are in no significant community, rather than attach each to the best adjacent one.",
		Kind: detect.Switch,
	}
)

var paper = detect.Paper{
	Authors: []string{"Lancichinetti, Andrea", "Radicchi, Filippo", "Ramasco, José J.", "Fortunato, Santo"},
	Title:   "Finding statistically significant communities in networks",
	Journal: "PLoS ONE", Volume: "6", Page: "e18961", Year: 2011,
	DOI: "10.1371/journal.pone.0018961",
}

// Method is OSLOM. A run takes time in step with m where communities are small.
var Method = &detect.Method{
	Name:        "oslom",
	Label:       "OSLOM",
	Paper:       paper,
	Overlapping: true,
	Params:      []detect.Param{runs, tolerance, coverage, leaveHomeless},
	Memory:      memory,
	Run:         run,

	TimePerEdge:         300 * time.Microsecond,
	Shortcut:            shortcut,
	ShortcutTimePerEdge: 30 * time.Microsecond,
}

func run(ctx context.Context, g *graph.Graph, r detect.Request) (detect.Result, error) {
	s := newSearch(ctx, g, r)
	found := make([][]module, int(runs.In(r)))
	s.each(len(found), func(s *search, i int) { found[i] = s.oneRun(i) })
	modules := ranked(slices.Concat(found...))
	if len(found) > 1 {
		modules = s.resolveOverlaps(s.wholesOrParts(modules))
	}
	homeless := len(uncovered(g.N(), modules))
	if leaveHomeless.In(r) == 1 {
		modules = s.admitHomeless(modules)
	} else {
		modules = s.attachHomeless(modules)
	}
	return detect.Result{
		Cover:    withSingletons(g.N(), modules),
		Measures: []detect.Measure{{Name: "homeless_nodes", Value: float64(homeless)}},
	}, ctx.Err()
}

// memory counts the shared table of factorials, each worker's caches and the
// subgraphs and module graphs that it may hold, and the pooled modules.
func memory(g *graph.Graph, r detect.Request) int64 {
	n, m := int64(g.N()), int64(g.M())
	return 16*m + int64(r.Jobs)*(2<<20+200*n+100*m) + int64(runs.In(r))*24*n
}

// shortcut makes one search in place of many.
func shortcut(detect.Result) []detect.Setting {
	return []detect.Setting{{Key: runs.Key, Value: 1}}
}
