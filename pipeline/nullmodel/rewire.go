package nullmodel

import (
	"context"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
)

// Rewire is RewireOn one core.
func Rewire(ctx context.Context, g *graph.Graph, seed uint64) (*graph.Graph, error) {
	return RewireOn(ctx, g, seed, 1)
}

// RewireOn returns a random simple graph in which every node has the degree that it
// has in g. The weights are those of g, shuffled. In a directed graph every node also
// keeps its in-degree, its out-degree and its number of mutual pairs. The result does
// not depend on jobs.
//
// It turns edges a–b and c–d into a–d and c–b (Maslov & Sneppen 2002,
// doi:10.1126/science.1065103), in rounds that try one swap for each edge. After
// warming up it runs as many rounds again, now counting refused swaps too: to stop on
// a number of successes would favour graphs that allow many, whereas this tends to the
// uniform distribution. Last, if the result has more components than g, further swaps
// rejoin them.
func RewireOn(ctx context.Context, g *graph.Graph, seed uint64, jobs int) (*graph.Graph, error) {
	c := newChain(g, seed, max(jobs, 1))
	wantedSwaps, mostRounds := warmUp(g.M())
	warmRounds := 0
	for swaps := 0; swaps < wantedSwaps && warmRounds < mostRounds; warmRounds++ {
		made, err := c.round(ctx)
		if err != nil {
			return nil, err
		}
		swaps += made
	}
	for range warmRounds {
		if _, err := c.round(ctx); err != nil {
			return nil, err
		}
	}
	rejoin(c.links, g, seeded.Stream(seed, 1))
	return fromLinks(ctx, g, c.links, shuffledWeights(g, seed), jobs)
}

// warmUp returns the swaps that warm up a chain of m edges, and the rounds after
// which it gives up on them, as it must where few swaps are possible. A large graph
// needs fewer swaps an edge, since a swap there seldom undoes another.
func warmUp(m int) (swaps, rounds int) {
	const small, medium, mostTries = 1 << 12, 1 << 16, 1 << 24
	swaps = max(4*min(m, small), 5*min(m, medium)/2, 3*m/2)
	return swaps, min(max(mostTries/max(m, 1), 8), 100)
}

// shuffledWeights returns g's weights in a random order, or nil if it has none.
func shuffledWeights(g *graph.Graph, seed uint64) []float64 {
	if g.Weight == nil {
		return nil
	}
	weights := make([]float64, 0, g.M())
	for e := range g.Edges() {
		weights = append(weights, e.W)
	}
	seeded.Stream(seed, 0).Shuffle(len(weights), func(i, j int) { weights[i], weights[j] = weights[j], weights[i] })
	return weights
}

// link is an edge seen from one end, its anchor: 31 bits for the anchor, 2 for the
// way that it runs from there, and 31 for the far end.
type link uint64

const farBits = 1<<31 - 1

func linkOf(anchor, far int32, way graph.Way) link {
	return link(anchor)<<33 | link(way)<<31 | link(far)
}

func (l link) anchor() int32  { return int32(l >> 33) }
func (l link) far() int32     { return int32(l & farBits) }
func (l link) way() graph.Way { return graph.Way(l >> 31 & 3) }

// reversed returns the edge as its far end sees it.
func (l link) reversed() link { return linkOf(l.far(), l.anchor(), l.way().Reversed()) }

// linksOf returns each of g's edges once.
func linksOf(g *graph.Graph) []link {
	links := make([]link, 0, g.M())
	for u := range int32(g.N()) {
		for i := g.Start[u]; i < g.Start[u+1] && g.Adj[i] < u; i++ {
			links = append(links, linkOf(u, g.Adj[i], g.WayAt(i)))
		}
	}
	return links
}

// fromLinks returns the graph of some links on the nodes of like. Any weights run beside them.
func fromLinks(ctx context.Context, like *graph.Graph, links []link, weights []float64, jobs int) (*graph.Graph, error) {
	const batchSize = 1 << 16
	batches := make([]graph.Arcs, (len(links)+batchSize-1)/batchSize)
	err := parallel.Chunks(ctx, jobs, len(links), batchSize, func(_, lo, hi int) {
		arcs := graph.Arcs{Ends: make([]int32, 0, 2*(hi-lo))}
		for i := lo; i < hi; i++ {
			l, weight := links[i], 1.0
			if weights != nil {
				weight = weights[i]
			}
			if l.way()&graph.Out != 0 {
				arcs.Add(l.anchor(), l.far(), weight)
			}
			if l.way()&graph.In != 0 && like.Directed() {
				arcs.Add(l.far(), l.anchor(), weight)
			}
		}
		batches[lo/batchSize] = arcs
	})
	if err != nil {
		return nil, err
	}
	g, _, err := graph.Build(ctx, jobs, like.N(), batches, graph.Rules{Directed: like.Directed()})
	return g, err
}
