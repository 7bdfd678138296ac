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
	"slices"
	"time"

	"github.com/coterie/coterie/internal/parallel"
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
	all, err := pieces(ctx, g, r)
	if err != nil {
		return detect.Result{}, err
	}
	fits := make([]fitted, len(all))
	// A fit fails only by being cancelled, which For reports.
	err = parallel.For(ctx, r.Jobs, len(all), func(_, i int) {
		fits[i], _ = all[i].fit(ctx, r, coresFor(all[i], g, r.Jobs))
	})
	if err != nil {
		return detect.Result{}, err
	}
	var cover graph.Cover
	var k, iterations int
	var likelihood float64
	for i, f := range fits {
		cover = append(cover, f.cover...)
		k += all[i].k
		iterations = max(iterations, f.iterations)
		likelihood += f.likelihood * (float64(all[i].g.M()) / float64(g.M()))
	}
	if weakMemberships.In(r) == 0 {
		cover = dropWeak(g, cover)
	}
	return detect.Result{Cover: cover, Measures: []detect.Measure{
		{Name: "k", Value: float64(k)},
		{Name: "held_out_log_likelihood", Value: likelihood},
		{Name: "iterations", Value: float64(iterations)},
	}}, nil
}

// coresFor gives a piece of g its share of the cores, rounded up.
func coresFor(p piece, g *graph.Graph, jobs int) int { return (jobs*p.g.M() + g.M() - 1) / g.M() }

// fitted is the outcome for one piece, with nodes numbered as in the whole graph.
type fitted struct {
	cover graph.Cover
	schedule
}

func (p piece) fit(ctx context.Context, r detect.Request, jobs int) (fitted, error) {
	train, test := holdOut(p.g, r.Seed)
	m := newModel(train, p.k, jobs)
	if err := m.start(ctx, p.g, r.Seed); err != nil {
		return fitted{}, err
	}
	progress := schedule{annealing: true}
	for progress.advance(test.logLikelihood(m)) {
		if err := m.iterate(ctx, progress.annealing); err != nil {
			return fitted{}, err
		}
	}
	owner, err := m.owners(ctx, float32(threshold.In(r)), allEdges.In(r) == 1)
	if err != nil {
		return fitted{}, err
	}
	cover := communitiesOf(p.g, train, owner, p.k)
	if p.nodes != nil {
		for _, members := range cover {
			for i, u := range members {
				members[i] = p.nodes[u]
			}
		}
	}
	return fitted{cover, progress}, nil
}

// memory counts the largest fits that can run at once, and what grows with the graph.
// It allows for every row growing full, as on a dense graph. A sparse graph takes
// about half as much.
func memory(g *graph.Graph, r detect.Request) int64 {
	r.Jobs = max(r.Jobs, 1)
	all, _ := pieces(context.Background(), g, r) // Only cancelling can fail it.
	var fits []int64
	for _, p := range all {
		n, size := int64(p.g.N()), int64(blockSize(p.g.N()))
		blocks := n/size + 1
		perCommunity := 12*n + 24*blocks + 24*size*min(int64(coresFor(p, g, r.Jobs)), blocks)
		fits = append(fits, int64(padded(p.k))*perCommunity)
	}
	slices.Sort(fits)
	total := 400*int64(g.N()) + 128*int64(g.M())
	for _, bytes := range fits[max(0, len(fits)-r.Jobs):] {
		total += bytes
	}
	return total
}
