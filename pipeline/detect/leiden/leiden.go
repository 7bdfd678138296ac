// Package leiden maximises modularity by the method of Traag, Waltman & van Eck
// (2019), doi:10.1038/s41598-019-41695-z.
//
// It is the Louvain method with a step between moving and merging: each community
// is refined into connected parts, and the parts become the nodes of the next
// level. They can still change community there, and every community is connected.
package leiden

import (
	"context"
	"time"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/internal/multilevel"
	"github.com/coterie/coterie/pipeline/graph"
)

var iterations = detect.Param{
	Key:  "iterations",
	Doc:  "How many times to run the method, each time from the result of the last.",
	Kind: detect.Integer, Default: 2, Min: 1, Max: 10000,
}

var paper = detect.Paper{
	Authors: []string{"Traag, V. A.", "Waltman, L.", "van Eck, N. J."},
	Title:   "From Louvain to Leiden: guaranteeing well-connected communities",
	Journal: "Sci. Rep.", Volume: "9", Page: "5233", Year: 2019,
	DOI: "10.1038/s41598-019-41695-z",
}

// Method is Leiden. A sweep takes O(m) time.
var Method = &detect.Method{
	Name:     "leiden",
	Label:    "Leiden",
	Paper:    paper,
	Weighted: true,
	Params:   []detect.Param{multilevel.Resolution, iterations},
	Memory:   func(g *graph.Graph, r detect.Request) int64 { return multilevel.Memory(g, r.Jobs) },
	Run:      run,

	TimePerEdge: 600 * time.Nanosecond,
}

func run(ctx context.Context, g *graph.Graph, r detect.Request) (detect.Result, error) {
	search := multilevel.NewSearch(ctx, g, multilevel.Configuration, r.Jobs)
	found, err := search.Leiden(multilevel.Resolution.In(r), int(iterations.In(r)), r.Seed)
	return found.Result("modularity"), err
}
