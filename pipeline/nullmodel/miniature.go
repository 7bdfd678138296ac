package nullmodel

import (
	"context"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
)

// A search takes three times as long in noise as in a network with communities. So a
// network of over hugeNetwork edges whose verdicts need no copy gets its baseline from
// a miniature of about miniatureEdges.
const (
	hugeNetwork    = 10_000_000
	miniatureEdges = 2_500_000
)

// miniature returns a random graph on a random share of g's nodes, and those nodes in
// rising order. It pairs the ends of their edges at random, an outgoing end with an
// incoming one, so each keeps its degrees but for the loops and repeats that are dropped.
func miniature(ctx context.Context, g *graph.Graph, share float64, seed uint64, jobs int) (*graph.Graph, []int32, error) {
	type end struct {
		node   int32
		weight float64
	}
	rng := seeded.Stream(seed)
	var nodes []int32
	var ends [graph.Both + 1][]end // by way
	for u := range int32(g.N()) {
		if rng.Float64() >= share {
			continue
		}
		for i := g.Start[u]; i < g.Start[u+1]; i++ {
			ends[g.WayAt(i)] = append(ends[g.WayAt(i)], end{int32(len(nodes)), g.WeightAt(i)})
		}
		nodes = append(nodes, u)
	}
	for _, list := range ends {
		rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	}
	pair := func(tails, heads []end) (arcs graph.Arcs) {
		for i := range min(len(tails), len(heads)) {
			arcs.Add(tails[i].node, heads[i].node, tails[i].weight)
		}
		return arcs
	}
	both := ends[graph.Both]
	mutual := pair(both[:len(both)/2], both[len(both)/2:])
	mutual.Undirected = true
	batches := []graph.Arcs{mutual, pair(ends[graph.Out], ends[graph.In])}
	small, _, err := graph.Build(ctx, jobs, len(nodes), batches, graph.Rules{Directed: g.Directed()})
	return small, nodes, err
}

// inMiniature returns a pool of one miniature of g, with the communities that divide gives it.
func (c Copying) inMiniature(ctx context.Context, g *graph.Graph, share float64, divide divider) (Pool, error) {
	g, degree, err := c.Degree.view(g)
	if err != nil {
		return Pool{}, err
	}
	seed := CopySeed(c.Seed, 1)
	small, nodes, err := miniature(ctx, g, share, seed, c.Jobs)
	if err != nil {
		return Pool{}, err
	}
	cover, err := divide(small, seed)
	if err != nil {
		return Pool{}, err
	}
	communities, err := degree.Measure(ctx, small, cover, c.DropIsolated, c.Jobs)
	for _, community := range communities {
		for i, u := range community.Members {
			community.Members[i] = nodes[u]
		}
	}
	return Pool{Copies: [][]Community{communities}, NodeShare: share}, err
}
