package nullmodel

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/coterie/coterie/pipeline/detect"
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

// scored returns communities of three nodes with the given scores, which the bound does not settle.
func scored(values ...float64) (communities []Community) {
	for _, score := range values {
		communities = append(communities, Community{Shape: Shape{Size: 3}, Support: Support{Score: score, Bound: 1}})
	}
	return communities
}

func TestRank(t *testing.T) {
	pair := Community{Shape: Shape{Size: 2}, Support: Support{Score: 9}}
	pool := scores{}.with(scored(0.7, 0.2, 0.5)).with([]Community{pair}) // the second copy adds a 0
	communities := append(scored(0.9, 0.5, 0.1, 0, 0.5), pair)
	communities[4].Support.Bound = 0.01
	got := pool.pValues(communities, 0)
	if want := []float64{1. / 5, 3. / 5, 4. / 5, 1, 0.01}; !slices.Equal(got[:5], want) || !math.IsNaN(got[5]) {
		t.Errorf("got %v, want %v and NaN", got, want)
	}
}

// COPRA finds the giant of a random graph, whose score beats the copies' by luck.
func TestTheWholeNetworkHasNoRank(t *testing.T) {
	giant := Community{Shape: Shape{Size: 985}, Support: cut{nodes: 1000, edges: 2000, size: 985, inner: 1992, volume: 3984}.support()}
	pool := scores(make([]float64, 99))
	if p := pool.pValues([]Community{giant}, 0)[0]; giant.Support.Score == 0 || p != giant.Support.Bound || Significant(p) {
		t.Errorf("%+v has p = %g", giant.Support, p)
	}
}

func TestNumberOfCopies(t *testing.T) {
	const small, large, quick, slow = 1000, 10 * largeNetwork, time.Millisecond, time.Minute
	times := func(n int, score float64) []Community { return scored(slices.Repeat([]float64{score}, n)...) }
	settled := []Community{{Shape: Shape{Size: 50}, Support: Support{Score: 3, Bound: 1e-90}}}
	for name, c := range map[string]struct {
		real, perCopy     []Community
		exactly, edges    int
		each              time.Duration
		copies, undecided int
	}{
		"as asked":                        {settled, times(300, 0.5), 3, large, slow, 3, 0},
		"cheap copies fill the pool":      {settled, times(50, 0.5), 0, small, quick, 4, 0},
		"or stop at twenty":               {settled, nil, 0, small, quick, 20, 0},
		"the bound leaves nothing to do":  {settled, nil, 0, small, slow, 1, 0},
		"one copy fills the pool":         {scored(0.9, 0.4), times(300, 0.5), 0, large, slow, 1, 0},
		"noise is beyond hope at once":    {times(9, 0.4), times(20, 0.5), 0, small, slow, 1, 0},
		"a rank of 1/20 needs 19 scores":  {append(scored(0.9), settled...), nil, 0, small, slow, 19, 0},
		"which a large network is denied": {scored(0.9), nil, 0, large, slow, 1, 1},
		"a thin pool alone is confirmed":  {scored(0.9), nil, 0, small, slow, furthestCopies, 0},
		// One discovery among 40 needs p ≤ 0.05/40, and so 799 scores.
		"the rank is too coarse": {append(times(39, 0.1), scored(0.9)...), times(100, 0.5), 0, small, quick, 8, 0},
	} {
		rule := newStopping(c.real, c.exactly, c.edges, c.each)
		var pool scores
		copies := 0
		for ; rule.wantsMore(copies, pool); copies++ {
			pool = pool.with(c.perCopy)
		}
		if undecided := rule.undecided(copies, pool); copies != c.copies || undecided != c.undecided {
			t.Errorf("%s: %d copies leave %d undecided, want %d and %d", name, copies, undecided, c.copies, c.undecided)
		}
	}
}

// spy returns a slow method that finds nothing, and the settings of each of its runs.
func spy() (*detect.Method, *[][]detect.Setting) {
	var runs [][]detect.Setting
	return &detect.Method{
		Params:      []detect.Param{{Key: "quick", Kind: detect.Switch}},
		TimePerEdge: time.Second,
		Shortcut:    func(detect.Result) []detect.Setting { return []detect.Setting{{Key: "quick", Value: 1}} },
		Memory:      func(*graph.Graph, detect.Request) int64 { return 0 },
		Run: func(_ context.Context, _ *graph.Graph, r detect.Request) (detect.Result, error) {
			runs = append(runs, r.Settings)
			return detect.Result{}, nil
		},
	}, &runs
}

func TestSearchOnCopies(t *testing.T) {
	g := graphtest.CliqueRing(10, 10)
	clique, part := graph.Cover{{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}}, graph.Cover{{0, 1, 2}}
	for name, c := range map[string]struct {
		cover          graph.Cover
		baseline       bool
		runs, settings int
	}{
		"no copy where the bound settles all":         {clique, false, 0, 0},
		"a shortcut for a network with structure":     {clique, true, 2, 1},
		"the full search for one that might be noise": {part, false, 2, 0},
	} {
		communities, err := Measure(t.Context(), g, c.cover, false, 1)
		if err != nil {
			t.Fatal(err)
		}
		method, runs := spy()
		_, err = Search{Method: method, Copying: Copying{Copies: 2}, Baseline: c.baseline}.Test(t.Context(), g, communities)
		if err != nil || len(*runs) != c.runs || c.runs > 0 && len((*runs)[0]) != c.settings {
			t.Errorf("%s: the runs had the settings %v (error: %v)", name, *runs, err)
		}
	}
}

func TestOnlyAnOpenVerdictNeedsACopyOfAHugeNetwork(t *testing.T) {
	settled := Community{Shape: Shape{Size: 50}, Support: Support{Score: 3, Bound: 0.01}}
	if rule := (stopping{communities: append(scored(0), settled)}); !rule.decidedByBound() {
		t.Error("a community with no score was left open")
	}
	if rule := (stopping{communities: append(scored(0.9), settled)}); rule.decidedByBound() {
		t.Error("a community that only a rank can support was taken as decided")
	}
}
