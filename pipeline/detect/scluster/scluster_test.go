package scluster

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/internal/consensus"
	"github.com/coterie/coterie/pipeline/detect/internal/consensus/consensustest"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/internal/detecttest"
)

func inRoundsOf(t *testing.T, round int) consensustest.Counter {
	return func(g *graph.Graph, r detect.Request) ([][]consensus.Link, error) {
		rows, _, err := countPairs(t.Context(), g, r, round, make([]bool, g.N()))
		return rows, err
	}
}

// The first seed settles each of these pairs, and is any node with probability 1/6.
func TestBowProbabilities(t *testing.T) {
	consensustest.CheckBow(t, inRoundsOf(t, 1e6), map[[2]int32]float64{
		{0, 1}: 1, {0, 2}: 5.0 / 6, {2, 3}: 1.0 / 3, {0, 3}: 1.0 / 6, {0, 4}: 0,
	})
}

func plainStars(g *graph.Graph, random uint64) []int32 {
	order, seedOf := make([]int32, g.N()), slices.Repeat([]int32{-1}, g.N())
	consensus.Shuffle(order, random)
	for _, u := range order {
		if seedOf[u] >= 0 {
			continue
		}
		for _, v := range append([]int32{u}, g.Neighbors(u)...) {
			if seedOf[v] < 0 {
				seedOf[v] = u
			}
		}
	}
	return seedOf
}

func TestCountsAreThoseOfThePlainMethodInAnyRounds(t *testing.T) {
	for _, round := range []int{1000, 70} {
		consensustest.CheckPlain(t, inRoundsOf(t, round), plainStars)
	}
}

func TestWideClustersGiveTheResultOfTheirPairs(t *testing.T) {
	for seed := range uint64(12) {
		g := graphtest.Planted(6, 12, 2, 1, seed)
		r := detect.Request{Seed: seed, Jobs: 2, Settings: []detect.Setting{{Key: iterations.Key, Value: 200}}}
		cut := func(every int) detect.Result {
			rare := make([]bool, g.N())
			for u := every - 1; u < len(rare); u += every {
				rare[u] = true
			}
			rows, wide, err := countPairs(t.Context(), g, r, 90, rare)
			if err != nil {
				t.Fatal(err)
			}
			result, _ := consensus.Cut(t.Context(), g, rows, wide...)
			return result
		}
		if got, want := cut(1+int(seed%4)), cut(1000); !reflect.DeepEqual(got, want) {
			t.Errorf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

// The hub takes all the leaves in about one partition, which makes 3,000² pairs.
func TestAStarTakesLittleMemory(t *testing.T) {
	g := graphtest.Star(3000)
	r := detect.Request{Seed: 1, Jobs: 2, Settings: []detect.Setting{{Key: iterations.Key, Value: 9000}}}
	if used, estimate := detecttest.Allocated(t, Method, g, r), memory(g, r); used > estimate || estimate > 30e6 {
		t.Errorf("allocated %d bytes against an estimate of %d", used, estimate)
	}
}

func TestRefusesHubsThatCannotFit(t *testing.T) {
	_, err := Method.Detect(t.Context(), graphtest.Bipartite(100, 2000), detect.Request{Jobs: 2, MemoryLimit: 50e6})
	if refusal := new(detect.TooLargeError); !errors.As(err, &refusal) {
		t.Errorf("got error %v, want a refusal", err)
	}
}
