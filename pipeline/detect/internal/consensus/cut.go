// Package consensus holds what SCluster and UVCluster share (Aldecoa & Marín
// 2010, doi:10.1371/journal.pone.0011585).
//
// Both draw many quick partitions, in which nodes are visited in random order
// and each one still free becomes the seed of a cluster. They count how often
// each pair of nodes falls together, build an average-linkage tree from the
// counts, and return its level of highest Surprise.
package consensus

import (
	"context"

	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/internal/surprise"
	"github.com/coterie/coterie/pipeline/graph"
)

// MaxIterations is the most partitions that a method may draw. It keeps a
// pair's count within 32 bits, and any sum of counts within 64.
const MaxIterations = 1e8

// Link is an entry in the row of a node, or of a cluster of nodes.
type Link struct {
	// Node is at the other end, and stands for its whole cluster.
	Node int32
	// Edges counts the graph's edges between the two ends.
	Edges int32
	// Together sums, over the node pairs between the two ends, the partitions
	// that put the pair in one cluster.
	Together uint64
}

// Memory returns the bytes that Cut and its rows take, for n nodes and a total
// length of the rows.
func Memory(n int, links int64) int64 { return 216*int64(n) + 20*links }

// Cut returns the first level of highest Surprise in the average-linkage tree
// of the counts, or singletons if no level has any Surprise.
//
// Node u's row has one link, in any order, for each other node that is adjacent
// to u or was ever together with it. Cut overwrites the rows. Wide lists the
// members of any random clusters that they do not count.
func Cut(ctx context.Context, g *graph.Graph, rows [][]Link, wide ...[]int32) (detect.Result, error) {
	F, m := surprise.Pairs(g.N()), int64(g.M())
	var M, p int64
	var best float64
	level := 0
	merges := newTree(rows, wide...).merges(ctx)
	for i, step := range merges {
		M, p = M+step.pairs, p+step.edges
		if S := surprise.Of(F, M, m, p); S > best {
			best, level = S, i+1
		} else if M >= m && surprise.Of(F, M, m, m) < best {
			break // M only grows, so no later level can win even with every edge inside
		}
	}
	if err := ctx.Err(); err != nil {
		return detect.Result{}, err
	}
	return detect.Result{
		Cover:    graph.FromLabels(replay(g.N(), merges[:level])),
		Measures: []detect.Measure{{Name: "surprise", Value: best}},
	}, nil
}

// replay labels each of n nodes with the name of its cluster after the merges.
func replay(n int, merges []merge) []int32 {
	label := lists.Places(int32(n))
	for _, step := range merges {
		label[step.second] = step.first
	}
	for u, earlier := range label {
		label[u] = label[earlier]
	}
	return label
}
