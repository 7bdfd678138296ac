package uvcluster

import (
	"cmp"
	"slices"
	"testing"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/internal/consensus"
	"github.com/coterie/coterie/pipeline/detect/internal/consensus/consensustest"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

func counter(t *testing.T) consensustest.Counter {
	return func(g *graph.Graph, r detect.Request) ([][]consensus.Link, error) {
		return countPairs(t.Context(), g, r)
	}
}

// The bridge is a cluster when the first seed is one of its ends (2/6) and tries
// the other end first (1/3). Otherwise the clusters are the triangles.
func TestBowProbabilities(t *testing.T) {
	consensustest.CheckBow(t, counter(t), map[[2]int32]float64{
		{0, 1}: 1, {0, 2}: 8.0 / 9, {2, 3}: 1.0 / 9, {0, 3}: 0, {0, 4}: 0,
	})
}

func plainCliques(g *graph.Graph, random uint64) []int32 {
	order, rank := make([]int32, g.N()), make([]int32, g.N()+g.N()%2)
	consensus.Shuffle(order, seeded.Mix(random, 0))
	drawRanks(rank, seeded.Mix(random, 1))
	clique := slices.Repeat([]int32{-1}, g.N())
	for _, u := range order {
		if clique[u] >= 0 {
			continue
		}
		clique[u] = u
		size := 1
		for _, v := range slices.SortedStableFunc(slices.Values(g.Neighbors(u)), func(a, b int32) int { return cmp.Compare(rank[a], rank[b]) }) {
			links := 0
			for _, w := range g.Neighbors(v) {
				if clique[w] == u {
					links++
				}
			}
			if clique[v] < 0 && links == size {
				clique[v] = u
				size++
			}
		}
	}
	return clique
}

func TestCountsAreThoseOfThePlainMethod(t *testing.T) {
	consensustest.CheckPlain(t, counter(t), plainCliques)
}

func TestDefaultIterations(t *testing.T) {
	for n, want := range map[int]int{6: 60, 100: 1000, 101: 1000} {
		if got := partitions(graphtest.Path(n), detect.Request{}); got != want {
			t.Errorf("on %d nodes T = %d, want %d", n, got, want)
		}
	}
}
