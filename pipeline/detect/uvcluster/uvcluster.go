// Package uvcluster finds communities as the consensus of many random partitions
// into cliques, after Arnau, Mars & Marín, Bioinformatics 21:364 (2005), in the
// form of Aldecoa & Marín (2010), doi:10.1371/journal.pone.0011585.
//
// In each partition a seed tries its free neighbours in a second random order,
// and admits each one that is adjacent to all admitted so far. Package consensus
// turns the counts of how often two nodes fall together into communities.
package uvcluster

import (
	"context"
	"time"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/internal/consensus"
	"github.com/coterie/coterie/pipeline/graph"
)

var iterations = detect.Param{
	Key:  "iterations",
	Doc:  "The number of random partitions (T); by default ten for each node, up to 1000.",
	Kind: detect.Integer, Default: 0, Min: 1, Max: consensus.MaxIterations,
}

var paper = detect.Paper{
	Authors: []string{"Arnau, Vicente", "Mars, Sergio", "Marín, Ignacio"},
	Title:   "Iterative cluster analysis of protein interaction data",
	Journal: "Bioinformatics", Volume: "21", Page: "364", Year: 2005,
}

// Method is UVCluster. A partition takes about O(n+m) time, and so does memory.
var Method = &detect.Method{
	Name:   "uvcluster",
	Label:  "UVCluster",
	Paper:  paper,
	Params: []detect.Param{iterations},
	Memory: memory,
	Run:    run,

	TimePerEdge: 15 * time.Microsecond,
}

func run(ctx context.Context, g *graph.Graph, r detect.Request) (detect.Result, error) {
	rows, err := countPairs(ctx, g, r)
	if err != nil {
		return detect.Result{}, err
	}
	result, err := consensus.Cut(ctx, g, rows)
	result.Measures = append(result.Measures, detect.Measure{Name: iterations.Key, Value: float64(partitions(g, r))})
	return result, err
}

// partitions returns T.
func partitions(g *graph.Graph, r detect.Request) int {
	if chosen := int(iterations.In(r)); chosen > 0 {
		return chosen
	}
	return min(1000, 10*g.N())
}

// memory counts the tree, the layout and each worker's sampler.
func memory(g *graph.Graph, r detect.Request) int64 {
	n, m := int64(g.N()), int64(g.M())
	return consensus.Memory(g.N(), 2*m) + 48*consensus.MaxQuads(g) + 4*n + 8*m + int64(r.Jobs)*(32*n+4*m+1<<15)
}

// countPairs draws the partitions and returns each node's row of counts. Only
// the ends of an edge can share a clique, so the rows are those of the graph.
func countPairs(ctx context.Context, g *graph.Graph, r detect.Request) ([][]consensus.Link, error) {
	l := newLayout(g)
	samplers := make([]*sampler, r.Jobs)
	for w := range samplers {
		samplers[w] = newSampler(l)
	}
	err := parallel.Chunks(ctx, r.Jobs, g.N(), 256, func(worker, lo, hi int) {
		for u := lo; u < hi; u++ {
			l.findTriangles(int32(u), samplers[worker].sieve)
		}
	})
	if err == nil {
		err = parallel.For(ctx, r.Jobs, partitions(g, r), func(worker, i int) {
			samplers[worker].draw(seeded.Mix(r.Seed, uint64(i)))
		})
	}
	if err != nil {
		return nil, err
	}

	rows, space := make([][]consensus.Link, g.N()), make([]consensus.Link, len(g.Adj))
	for u := range rows {
		rows[u] = space[g.Start[u]:g.Start[u]]
	}
	for i, e := range l.edges {
		var together uint64
		for _, s := range samplers {
			together += uint64(s.together[i])
		}
		rows[e.u] = append(rows[e.u], consensus.Link{Node: e.v, Edges: 1, Together: together})
		rows[e.v] = append(rows[e.v], consensus.Link{Node: e.u, Edges: 1, Together: together})
	}
	return rows, nil
}
