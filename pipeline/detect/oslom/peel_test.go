package oslom

import (
	"slices"
	"testing"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

func TestPuttingABatchBackRestoresTheTable(t *testing.T) {
	for seed := range uint64(20) {
		g := graphtest.Planted(4, 50, 3, 2, seed)
		s := newSearch(t.Context(), g, detect.Request{Seed: seed})
		p := &s.peeler
		p.load(g, g.Components()[0][:120], seed%2 == 0, s.mark)
		p.restart()
		before := len(p.bestNeighbors(&s.scores, 0.1))
		p.shed(30, &s.scores, &s.random)
		if p.now.size > 90 {
			t.Fatalf("seed %d: %d members are left of 120, after shedding 30", seed, p.now.size)
		}
		p.bestNeighbors(&s.scores, 0.1) // which tightens the bounds
		p.keepShed(0)
		if p.now.boundary != p.first.boundary || !slices.Equal(p.now.cell, p.first.cell) || !slices.Equal(p.now.count, p.first.count) {
			t.Errorf("seed %d: the table has changed", seed)
		}
		if after := len(p.bestNeighbors(&s.scores, 0.1)); after != before {
			t.Errorf("seed %d: %d classes of candidates, and %d before", seed, after, before)
		}
	}
}

func TestCannotBeatNeverRulesOutAWinner(t *testing.T) {
	scores, random := newScorer(newLogFactorials(100_000)), stream{seed: 1}
	for range 20_000 {
		k, u := 1+random.below(100), random.uniform()
		b := boundary{out: 1 + random.below(5000), rest: 20_000 + random.below(50_000)}
		if score := scores.of(k, 1, b).at(u); b.cannotBeat(score*1.0001, k, u) {
			t.Fatalf("k = %d, %+v, u = %v: the score %v is below its bound", k, b, u, score)
		}
	}
}
