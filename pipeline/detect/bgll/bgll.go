// Package bgll maximises modularity by the Louvain method of Blondel, Guillaume,
// Lambiotte & Lefebvre (2008), doi:10.1088/1742-5468/2008/10/P10008.
//
// Nodes move to the neighbouring community that raises modularity most. Each
// community then becomes one node, and the two steps repeat until nothing merges.
package bgll

import (
	"context"
	"time"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/internal/multilevel"
	"github.com/coterie/coterie/pipeline/graph"
)

var paper = detect.Paper{
	Authors: []string{"Blondel, Vincent D.", "Guillaume, Jean-Loup", "Lambiotte, Renaud", "Lefebvre, Etienne"},
	Title:   "Fast unfolding of communities in large networks",
	Journal: "J. Stat. Mech.", Volume: "2008", Page: "P10008", Year: 2008,
	DOI: "10.1088/1742-5468/2008/10/P10008",
}

// Method is BGLL. A sweep takes O(m) time.
var Method = &detect.Method{
	Name:     "bgll",
	Aliases:  []string{"louvain"},
	Label:    "BGLL",
	Paper:    paper,
	Weighted: true,
	Params:   []detect.Param{multilevel.Resolution},
	Memory:   func(g *graph.Graph, r detect.Request) int64 { return multilevel.Memory(g, r.Jobs) },
	Run:      run,

	TimePerEdge: 200 * time.Nanosecond,
}

func run(ctx context.Context, g *graph.Graph, r detect.Request) (detect.Result, error) {
	search := multilevel.NewSearch(ctx, g, multilevel.Configuration, r.Jobs)
	found, err := search.Louvain(multilevel.Resolution.In(r), r.Seed)
	return found.Result("modularity"), err
}
