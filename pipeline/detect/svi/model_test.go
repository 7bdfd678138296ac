package svi

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// By hand: every μ is ½, so γ = 1 + 5/2, λ₁ = 1 + 14 and λ₀ = 1 + 9 − 6/4 − 7/4.
func TestBowInOneCommunity(t *testing.T) {
	g := graphtest.Bow()
	m := newModel(g, 1, 1)
	must(t, m.start(t.Context(), g, 1))
	must(t, m.iterate(t.Context(), false))
	for i := range int32(g.N()) {
		if got := m.gamma(make([]float32, m.width), i); !near(got, 3.5, 1e-6) {
			t.Errorf("γ of node %d is %g, want 3.5", i, got)
		}
	}
	if got := m.blocks[0].sums[0].links; math.Abs(got-14) > 1e-5 || !near(m.beta[0], 15/(15+6.75), 1e-6) {
		t.Errorf("T is %g and the mean of β is %g, want those of λ = (15, 6.75)", got, m.beta[0])
	}
}

// Each φ sums to 1, so Σ_k S_ik = d_i, and without annealing Σ_k γ_ik = 1 + (n−1)/2.
func TestSharesAddUp(t *testing.T) {
	g := graphtest.Planted(40, 10, 2, 1, 1)
	m := newModel(g, 150, 2)
	must(t, m.start(t.Context(), g, 1))
	for iteration := 2; iteration < 20; iteration++ {
		annealing := iteration < 12
		must(t, m.iterate(t.Context(), annealing))
		for i, r := range m.rows {
			var mu float32
			for _, x := range r.mu {
				mu += x
			}
			gamma := m.gamma(make([]float32, m.width), int32(i))
			if !near(2*mu, 1, 1e-4) || !annealing && !near(gamma, 1+float64(g.N()-1)/2, 1e-4) {
				t.Fatalf("iteration %d, node %d: S/d sums to %g and γ to %g", iteration, i, 2*mu, gamma)
			}
		}
	}
}

// The model drops shares, floors weights and works in 32 bits. Through a whole
// fit, all that must leave it beside the dense form.
func TestFollowsTheDenseForm(t *testing.T) {
	for name, c := range map[string]struct {
		g *graph.Graph
		k int
	}{
		"full rows":                  {graphtest.Planted(12, 10, 4, 1, 1), 12},
		"nearly a community a node":  {graphtest.Planted(12, 10, 4, 1, 2), 100},
		"short rows, isolated nodes": {graphtest.Random(700, 0.004, 3), 90},
		"communities that die out":   {graphtest.Path(60), 50},
	} {
		t.Run(name, func(t *testing.T) {
			withEachKernelSet(t, func(t *testing.T) { followDense(t, c.g, c.k) })
		})
	}
}

func followDense(t *testing.T, g *graph.Graph, k int) {
	const seed = 1
	train, test := holdOut(g, seed)
	m, d := newModel(train, k, 2), newDense(g, train, k, seed)
	must(t, m.start(t.Context(), g, seed))
	d.iterate(true)
	for progress := (schedule{annealing: true}); progress.advance(test.logLikelihood(m)) && progress.iterations < 40; {
		annealing := progress.annealing && progress.iterations < 30
		got, want := test.logLikelihood(m), test.logLikelihood(d)
		if apart := meanDistance(m, d); !(apart <= 1e-3 && math.Abs(got/want-1) <= 1e-3) {
			t.Fatalf("iteration %d: memberships are %g apart, and the likelihood is %g for %g", progress.iterations, apart, got, want)
		}
		must(t, m.iterate(t.Context(), annealing))
		d.iterate(annealing)
	}
	owner, err := m.owners(t.Context(), 0.5, true)
	must(t, err)
	differ := 0
	for i := range int32(g.N()) {
		for x, j := range train.Neighbors(i) {
			phi, want := d.phi(i, j), -1
			if best := floats.MaxIdx(phi); j > i && phi[best] > 0.5 {
				want = best
			}
			if int(owner[int(train.Start[i])+x]) != want {
				differ++
			}
		}
	}
	if differ > g.M()/1000 {
		t.Errorf("%d of %d edges end in another community", differ, g.M())
	}
}

// meanDistance returns the mean total variation distance between a node's two
// posterior means of π.
func meanDistance(m *model, d *dense) (mean float64) {
	gamma := make([]float32, m.width)
	for i, want := range d.gamma {
		total, wantTotal := m.gamma(gamma, int32(i)), floats.Sum(want)
		for k := range want {
			mean += math.Abs(float64(gamma[k]/total)-want[k]/wantTotal) / float64(2*len(d.gamma))
		}
	}
	return mean
}
