// Package consensustest checks a consensus method's pair counts against theory
// and against a plain statement of the method.
package consensustest

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/internal/consensus"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// Counter returns a method's rows of counts.
type Counter func(g *graph.Graph, r detect.Request) ([][]consensus.Link, error)

func (count Counter) rows(t *testing.T, g *graph.Graph, seed uint64, partitions int) [][]consensus.Link {
	rows, err := count(g, detect.Request{Seed: seed, Jobs: 3, Settings: []detect.Setting{{Key: "iterations", Value: float64(partitions)}}})
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		slices.SortFunc(row, func(a, b consensus.Link) int { return cmp.Compare(a.Node, b.Node) })
	}
	return rows
}

// CheckBow fails the test unless each pair of the bow graph's nodes falls together
// with the given probability, to within four standard errors.
func CheckBow(t *testing.T, count Counter, probability map[[2]int32]float64) {
	const partitions = 200000
	rows := count.rows(t, graphtest.Bow(), 1, partitions)
	for pair, want := range probability {
		got := 0.0
		for _, link := range rows[pair[0]] {
			if link.Node == pair[1] {
				got += float64(link.Together) / partitions
			}
		}
		if math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/partitions) {
			t.Errorf("nodes %v fell together in %.4f of the partitions, want %.4f", pair, got, want)
		}
	}
}

// CheckPlain fails the test unless the counts are exactly those of the partitions
// that plain draws. It labels each node with its cluster, given the random seed
// of one partition.
func CheckPlain(t *testing.T, count Counter, plain func(g *graph.Graph, random uint64) []int32) {
	const seed, partitions = 5, 300
	rng := seeded.Stream(2)
	for name, g := range map[string]*graph.Graph{
		"sparse":            graphtest.Random(101, 0.02, 1),
		"groups":            graphtest.Planted(8, 12, 5, 1, 2),
		"degrees around 64": graphtest.Random(128, 0.5, 3),
		"hubs":              graphtest.Where(150, func(u, _ int) bool { return rng.IntN(u*u/4+1) == 0 }),
		"clique":            graphtest.Clique(65),
	} {
		together := make([]uint64, g.N()*g.N())
		for i := range uint64(partitions) {
			for _, members := range graph.FromLabels(plain(g, seeded.Mix(seed, i))) {
				for _, u := range members {
					for _, v := range members {
						together[int(u)*g.N()+int(v)]++
					}
				}
			}
		}
		for u, got := range count.rows(t, g, seed, partitions) {
			var want []consensus.Link
			for v, c := range together[u*g.N():][:g.N()] {
				if slices.Contains(g.Neighbors(int32(u)), int32(v)) {
					want = append(want, consensus.Link{Node: int32(v), Edges: 1, Together: c})
				} else if c > 0 && v != u {
					want = append(want, consensus.Link{Node: int32(v), Together: c})
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%s: node %d's row is\n%v, want\n%v", name, u, got, want)
			}
		}
	}
}
