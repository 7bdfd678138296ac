package svi

import (
	"math"
	"slices"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

func TestHoldOut(t *testing.T) {
	for name, c := range map[string]struct {
		g                      *graph.Graph
		held, linked, unlinked int
	}{
		"a long path":               {graphtest.Path(1001), 5, 5, 5},
		"under 200 edges":           {graphtest.Bow(), 0, 7, 7},
		"every edge is a leaf's":    {graphtest.Star(500), 0, 200, 200},
		"a clique has no non-edges": {graphtest.Clique(30), 2, 2, 0},
	} {
		train, test := holdOut(c.g, 1)
		if held := c.g.M() - train.M(); held != c.held || len(test.linked) != c.linked || len(test.unlinked) != c.unlinked {
			t.Errorf("%s: held out %d edges, and tests %d edges and %d non-edges; want %d, %d and %d",
				name, held, len(test.linked), len(test.unlinked), c.held, c.linked, c.unlinked)
		}
		for _, e := range test.linked {
			if !slices.Contains(c.g.Neighbors(e.U), e.V) || slices.Contains(train.Neighbors(e.U), e.V) != (c.held == 0) {
				t.Errorf("%s: %v is not a held-out edge", name, e)
			}
		}
		for _, e := range test.unlinked {
			if e.U == e.V || slices.Contains(c.g.Neighbors(e.U), e.V) {
				t.Errorf("%s: %v is not an unlinked pair", name, e)
			}
		}
	}
}

type constant float64

func (c constant) linkProbability(_, _ int32) float64 { return float64(c) }

// By hand: 7 of the bow's 15 pairs are linked.
func TestLikelihoodWeighsPairsByDensity(t *testing.T) {
	_, test := holdOut(graphtest.Bow(), 1)
	for p, want := range map[constant]float64{
		0.25: (7*math.Log(0.25) + 8*math.Log(0.75)) / 15,
		0:    7 * math.Log(1e-30) / 15,
	} {
		if got := test.logLikelihood(p); math.Abs(got-want) > 1e-12 {
			t.Errorf("at probability %g, got %g, want %g", p, got, want)
		}
	}
}

func TestSchedule(t *testing.T) {
	for name, c := range map[string]struct {
		likelihood     func(iteration float64) float64
		annealed, made int
	}{
		"level":          {func(float64) float64 { return -1 }, 11, 12},
		"falling":        {func(i float64) float64 { return -i }, 13, 16},
		"rising to 20":   {func(i float64) float64 { return -1 / min(i, 20) }, 21, 22},
		"never settling": {func(i float64) float64 { return -1 - math.Mod(i, 3) }, 1000, 1000},
	} {
		s, annealed := schedule{annealing: true}, 1
		for s.advance(c.likelihood(float64(s.iterations + 1))) {
			if s.annealing {
				annealed++
			}
		}
		if annealed != c.annealed || s.iterations != c.made {
			t.Errorf("%s: annealed in %d of %d iterations, want %d of %d", name, annealed, s.iterations, c.annealed, c.made)
		}
	}
}
