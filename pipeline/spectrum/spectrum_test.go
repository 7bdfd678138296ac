package spectrum

import (
	"math"
	"slices"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/parse"
	"github.com/coterie/coterie/pipeline/table"
)

// check holds computed values to 1e-8, or 1e-6 above 10,000 nodes, and estimates to a percentage of the nodes in rank.
func check(t *testing.T, g *graph.Graph, which Operator, want []float64, percent int) []Eigenvalue {
	t.Helper()
	got, err := Smallest(t.Context(), g, which, Options{Count: g.N(), Seed: 1, Jobs: 2})
	if err != nil || len(got) != g.N() {
		t.Fatalf("%d values, and %v", len(got), err)
	}
	if !got[0].Exact || !got[1].Exact || !got[len(got)-1].Exact {
		t.Errorf("the %s's extreme values are estimates", which)
	}
	slack, top := g.N()*percent/100, want[len(want)-1]
	accuracy := 1e-8
	if g.N() > 10_000 {
		accuracy = 1e-6
	}
	for i, v := range got {
		if v.Exact && math.Abs(v.Value-want[i]) > accuracy*want[i]+1e-13*top {
			t.Errorf("the %s's value %d is %.12g, want %.12g", which, v.Rank, v.Value, want[i])
		}
		if low, high := want[max(i-slack, 0)], want[min(i+slack, len(want)-1)]; !v.Exact && (v.Value < low-1e-12*top || v.Value > high+1e-12*top) {
			t.Fatalf("the %s's value %d is %g, outside %g to %g", which, v.Rank, v.Value, low, high)
		}
	}
	return got
}

// A grid's spectrum is the sums of those of two paths: 2 − 2cos(πk/n) for the
// Laplacian, and 2cos(πk/(n+1)) for W. The second grid is past the dense solver,
// and the third is a large network.
func TestGridsMatchTheory(t *testing.T) {
	for _, sides := range [][2]int{{5, 8}, {41, 53}, {97, 107}} {
		a, b := float64(sides[0]), float64(sides[1])
		g := graphtest.Where(sides[0]*sides[1], func(u, v int) bool { return v == u+sides[1] || v == u+1 && v%sides[1] > 0 })
		var laplacian, replicator []float64
		wave := func(k, n float64) float64 { return 2 * math.Cos(math.Pi*k/n) }
		for i := 0.0; i < a; i++ {
			for j := 0.0; j < b; j++ {
				laplacian = append(laplacian, 4-wave(i, a)-wave(j, b))
				replicator = append(replicator, wave(1, a+1)-wave(i+1, a+1)+wave(1, b+1)-wave(j+1, b+1))
			}
		}
		check(t, g, Laplacian, slices.Sorted(slices.Values(laplacian)), 1)
		check(t, g, Replicator, slices.Sorted(slices.Values(replicator)), 1)
	}
}

// The reference is a dense solver's, in testdata/reference/american75-spectrum.csv.
func TestAmericanUniversityMatchesTheReference(t *testing.T) {
	read, err := parse.ReadFile(t.Context(), graphtest.Dataset(t, "facebook100/American75.mat"), parse.Options{Giant: true})
	if err != nil {
		t.Fatal(err)
	}
	reference, err := table.Load(graphtest.InRepository(t, "testdata/reference/american75-spectrum.csv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, which := range Operators {
		want, err := reference.Floats(which.String())
		if err != nil {
			t.Fatal(err)
		}
		got := check(t, read.Graph, which, want, 1)
		// Where the true curve is smooth, so is the estimate: a step would pass for structure.
		for k := 4000; k < 5800; k += 25 {
			rise := (got[k+25].Value - got[k].Value) / ((want[k+100] - want[k-75]) / 7)
			if rise < 0.5 || rise > 2 {
				t.Errorf("from rank %d the %s's curve rises %.2f times as fast as it should", k, which, rise)
			}
		}
	}
}
