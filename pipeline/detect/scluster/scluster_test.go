package scluster

import (
	"errors"
	"slices"
	"testing"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/internal/consensus"
	"github.com/coterie/coterie/pipeline/detect/internal/consensus/consensustest"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/parse"
)

func inRoundsOf(t *testing.T, round int) consensustest.Counter {
	return func(g *graph.Graph, r detect.Request) ([][]consensus.Link, error) {
		return countPairs(t.Context(), g, r, round)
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

func TestRefusesHubsThatCannotFit(t *testing.T) {
	refuses := func(t *testing.T, g *graph.Graph) {
		_, err := Method.Detect(t.Context(), g, detect.Request{Jobs: 2, MemoryLimit: 24e9})
		if refusal := new(detect.TooLargeError); !errors.As(err, &refusal) {
			t.Errorf("got error %v, want a refusal", err)
		}
	}
	t.Run("star", func(t *testing.T) { refuses(t, graphtest.Star(50000)) })
	t.Run("cnr-2000", func(t *testing.T) {
		network, err := parse.ReadFile(t.Context(), graphtest.Dataset(t, "large/cnr-2000.txt.gz"), parse.Options{})
		if err != nil {
			t.Fatal(err)
		}
		refuses(t, network.Graph)
	})
}
