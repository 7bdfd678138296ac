// Package svi finds overlapping communities by variational inference in the
// assortative mixed-membership blockmodel of Gopalan & Blei (2013),
// doi:10.1073/pnas.1221839110, in the form that they call link sampling.
//
// Node i has memberships π_i ~ Dirichlet(α) in K communities, and community k
// has a strength β_k ~ Beta(1, 1). Both nodes of a pair draw a community from
// their π, and are linked with probability β_k if both draw k. The fit gives π_i
// the posterior Dirichlet(γ_i), β_k the posterior Beta(λ_k1, λ_k0), and each
// edge ij a distribution φ_ij over the communities that could explain it.
package svi

import (
	"context"
	"time"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
)

var (
	communities = detect.Param{
		Key:  "communities",
		Doc:  "The number of communities in the model (K), at most one an edge; by default label propagation estimates it (findk).",
		Kind: detect.Integer, Min: 0, Max: 1e6,
	}
	threshold = detect.Param{
		Key:     "threshold",
		Doc:     "An edge puts its ends in its likeliest community if that has more than this probability.",
		Default: 0.5, Min: 0, Max: 0.999,
	}
	allEdges = detect.Param{
		Key:  "all_edges",
		Doc:  "Also read communities from the edges with just one settled end, which svinet skips; nearly every node is then in one.",
		Kind: detect.Switch,
	}
	weakMemberships = detect.Param{
		Key:  "weak_memberships",
		Doc:  "Keep a node in every community that one of its edges is in, as svinet does; such loose members make leaders of the rest.",
		Kind: detect.Switch,
	}
)

var paper = detect.Paper{
	Authors: []string{"Gopalan, Prem K.", "Blei, David M."},
	Title:   "Efficient discovery of overlapping communities in massive networks",
	Journal: "PNAS", Volume: "110", Page: "14534", Year: 2013,
	DOI: "10.1073/pnas.1221839110",
}

// Method is SVI. It ignores weights. An iteration takes O((n+m)·K) time at most,
// and less as the nodes' shares gather in few communities.
var Method = &detect.Method{
	Name:        "svi",
	Label:       "SVI",
	Paper:       paper,
	Partial:     true,
	Overlapping: true,
	Params:      []detect.Param{communities, threshold, allEdges, weakMemberships},
	Memory:      memory,
	Run:         run,

	TimePerEdge: 300 * time.Microsecond,
}

func run(ctx context.Context, g *graph.Graph, r detect.Request) (detect.Result, error) {
	k, err := modelSize(ctx, g, r)
	if err != nil {
		return detect.Result{}, err
	}
	train, test := holdOut(g, r.Seed)
	m := newModel(train, k, r.Jobs)
	if err := m.start(ctx, g, r.Seed); err != nil {
		return detect.Result{}, err
	}
	progress := schedule{annealing: true}
	for progress.advance(test.logLikelihood(m)) {
		if err := m.iterate(ctx, progress.annealing); err != nil {
			return detect.Result{}, err
		}
	}
	owner, err := m.owners(ctx, float32(threshold.In(r)), allEdges.In(r) == 1)
	if err != nil {
		return detect.Result{}, err
	}
	cover := communitiesOf(g, train, owner, k)
	if weakMemberships.In(r) == 0 {
		cover = dropWeak(g, cover)
	}
	return detect.Result{Cover: cover, Measures: []detect.Measure{
		{Name: "k", Value: float64(k)},
		{Name: "held_out_log_likelihood", Value: progress.likelihood},
		{Name: "iterations", Value: float64(progress.iterations)},
	}}, nil
}

// modelSize returns K.
func modelSize(ctx context.Context, g *graph.Graph, r detect.Request) (int, error) {
	if k := int(communities.In(r)); k > 0 {
		return min(k, g.M()), nil
	}
	return findK(ctx, g, r.Jobs)
}

// memory allows for every row growing full, as on a dense graph. A sparse graph
// takes about half as much.
func memory(g *graph.Graph, r detect.Request) int64 {
	k, _ := modelSize(context.Background(), g, r) // Only cancelling can fail it.
	n, size := int64(g.N()), int64(blockSize(g.N()))
	blocks := n/size + 1
	perCommunity := 12*n + 24*blocks + 24*size*min(int64(r.Jobs), blocks)
	return int64(padded(k))*perCommunity + 320*n + 96*int64(g.M())
}
