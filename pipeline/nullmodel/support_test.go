package nullmodel

import (
	"math"
	"slices"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// pairings counts, by the number of pairs within the first volume ends, every way to pair some ends.
func pairings(ends []int, volume, inner int, counts []float64) {
	if len(ends) == 0 {
		counts[inner]++
		return
	}
	for i := 1; i < len(ends); i++ {
		both := 0
		if ends[i] < volume { // and so is ends[0], which is lower
			both = 1
		}
		pairings(slices.Concat(ends[1:i], ends[i+1:]), volume, inner+both, counts)
	}
}

func TestSupportMatchesEveryPairing(t *testing.T) {
	const nodes, edges, size, sets, all = 8, 6, 3, 56, 11 * 9 * 7 * 5 * 3
	for volume := 2; volume <= 2*edges; volume++ {
		counts := make([]float64, edges+1)
		pairings([]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, volume, 0, counts)
		mean := float64(volume*(volume-1)) / (2 * (2*edges - 1))
		tail := 0.0
		for inner, count := range slices.Backward(counts) {
			if count == 0 {
				continue
			}
			tail += count / all
			want := Support{Bound: 1}
			c := cut{nodes: nodes, edges: edges, size: size, inner: inner, volume: volume}
			if float64(inner) > mean {
				want = Support{Score: -math.Log(count/all) / math.Log(sets), Bound: min(1, sets*tail)}
				checkClose(t, c.tailRatio(), tail*all/count, 1e-12, "the tail")
			}
			checkClose(t, c.support().Score, want.Score, 1e-12, "the score")
			checkClose(t, c.support().Bound, want.Bound, 1e-12, "the bound")
		}
	}
}

// The ranks are counted by hand. The pool has 100 scores of each size from 10 to 40.
func TestRanks(t *testing.T) {
	var pool Pool
	for size := int32(10); size <= 40; size++ {
		for i := range 100 {
			pool = append(pool, Pooled{Size: size, Score: float64(size) + float64(i%2)*100, Apart: i == 1})
		}
	}
	for name, c := range map[string]struct {
		size    int
		support Support
		want    float64
	}{
		"sizes 10 to 18 are like 12":      {12, Support{Score: 1000, Bound: 1}, 1.0 / 901},
		"half are as high":                {12, Support{Score: 50, Bound: 1}, 451.0 / 901},
		"nearly as high counts":           {12, Support{Score: 121, Bound: 1}, 51.0 / 901},
		"the nearest 200 are like 3":      {3, Support{Score: 1000, Bound: 1}, 1.0 / 201},
		"and like 500":                    {500, Support{Score: 1000, Bound: 1}, 1.0 / 201},
		"the bound is smaller":            {12, Support{Score: 50, Bound: 0.2}, 0.2},
		"a component meets the others":    {12, Support{Score: 50, Bound: 1, Apart: true}, 0.9},
		"the whole network takes no rank": {12, Support{Score: 1000, Bound: 0.7, Whole: true}, 0.7},
	} {
		communities := []Community{{Shape: Shape{Size: c.size}, Support: c.support}, {Shape: Shape{Size: 2}}}
		pool.Test(communities)
		if got := communities[0].Support; math.Abs(got.P-c.want) > 1e-12 || got.Q != got.P || communities[1].Support.Tested {
			t.Errorf("%s: got %+v, want p = %v", name, got, c.want)
		}
	}
}

func TestNoCopyWhereTheBoundSettlesEverything(t *testing.T) {
	g := graphtest.CliqueRing(10, 10)
	for want, cover := range map[bool]graph.Cover{false: {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, {0, 50, 75}}, true: {{0, 1, 2}}} {
		communities, err := Measure(t.Context(), g, cover, false, 1)
		if err != nil {
			t.Fatal(err)
		}
		pool, err := NewPool(t.Context(), g, Automatic, Reach(communities), 1)
		if err != nil || (len(pool) > 0) != want {
			t.Errorf("%v: a pool of %d (error: %v)", cover, len(pool), err)
		}
	}
}
