// Package infomap finds the modules that give the shortest description
// of a random walk, after Rosvall & Bergstrom (2008), doi:10.1073/pnas.0706851105.
//
// A trial moves and merges nodes as the Louvain method does, with the map equation
// as its objective. Several trials are combined, and the result is tuned.
package infomap

import (
	"context"
	"time"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/internal/multilevel"
	"github.com/coterie/coterie/pipeline/graph"
)

var trials = detect.Param{
	Key:  "trials",
	Doc:  "How many independent searches to make; the result has a code at least as short as any of theirs.",
	Kind: detect.Integer, Default: 10, Min: 1, Max: 100000,
}

var hierarchical = detect.Param{
	Key:  "multilevel",
	Doc:  "Minimise the multilevel map equation, as the authors' program does by default, and return the top level.",
	Kind: detect.Switch,
}

var paper = detect.Paper{
	Authors: []string{"Rosvall, Martin", "Bergstrom, Carl T."},
	Title:   "Maps of random walks on complex networks reveal community structure",
	Journal: "PNAS", Volume: "105", Page: "1118", Year: 2008,
	DOI: "10.1073/pnas.0706851105",
}

// Method is Infomap. A sweep takes O(m) time.
var Method = &detect.Method{
	Name:     "infomap",
	Label:    "Infomap",
	Paper:    paper,
	Weighted: true,
	Params:   []detect.Param{trials, hierarchical},
	Memory:   func(g *graph.Graph, r detect.Request) int64 { return plan(g, r).Bytes },
	Run:      run,

	TimePerEdge: 12 * time.Microsecond,
}

func plan(g *graph.Graph, r detect.Request) multilevel.Plan {
	return multilevel.NewPlan(g, r, int(trials.In(r)), multilevel.InfomapMemory)
}

func run(ctx context.Context, g *graph.Graph, r detect.Request) (detect.Result, error) {
	search := multilevel.Infomap{Trials: int(trials.In(r)), Seed: r.Seed, Hierarchical: hierarchical.In(r) == 1, Plan: plan(g, r)}
	best, err := search.Run(ctx, g)
	return best.Result("code_length"), err
}
