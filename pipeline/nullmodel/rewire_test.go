package nullmodel

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

func rewired(t testing.TB, g *graph.Graph, seed uint64) *graph.Graph {
	t.Helper()
	r, err := Rewire(t.Context(), g, seed)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestRewireKeepsDegreesAndStaysSimple(t *testing.T) {
	for name, g := range map[string]*graph.Graph{
		"no nodes": graphtest.Path(0), "no edges": graphtest.Random(5, 0, 1), "one edge": graphtest.Path(2),
		"star": graphtest.Star(30), "clique": graphtest.Clique(12), "dense": graphtest.Random(40, 0.9, 1),
		"weighted": graphtest.Weighted(graphtest.CliqueRing(8, 5), 1, 3, 1), "large": graphtest.Planted(50, 100, 6, 2, 1),
	} {
		r := rewired(t, g, 1)
		rebuilt := graph.MustFromEdges(g.N(), slices.Collect(r.Edges()))
		if !slices.Equal(rebuilt.Start, g.Start) || !slices.Equal(rebuilt.Adj, r.Adj) || r.Weight != nil {
			t.Errorf("%s: the result is not a simple unweighted graph with the same degrees", name)
		}
		if !slices.Equal(rewired(t, g, 1).Adj, r.Adj) {
			t.Errorf("%s: one seed gave two graphs", name)
		}
	}
}

// The degrees of two joined triangles are shared by graphs that allow more swaps and fewer.
func TestRewireIsUniform(t *testing.T) {
	alike := 0
	for _, degrees := range everyGraph(6)[7] {
		if slices.Equal(degrees, []int{2, 2, 3, 3, 2, 2}) {
			alike++
		}
	}
	g, seen, chances := graphtest.Bow(), map[string]int{}, map[string]float64{}
	for seed := range uint64(10_000) {
		key := fmt.Sprint(rewired(t, g, seed).Adj)
		seen[key]++
		chances[key] = 1 / float64(alike)
	}
	if len(seen) != alike {
		t.Errorf("reached %d of %d graphs", len(seen), alike)
	}
	checkFrequencies(t, seen, chances)
}

// In a nearly regular graph that has forgotten its start, an old edge is there as often as any other pair.
func TestRewireForgetsItsStart(t *testing.T) {
	for name, g := range map[string]*graph.Graph{
		"sparse": graphtest.CliqueRing(40, 10),
		"dense":  graphtest.Where(100, func(u, v int) bool { return u/10 != v/10 }),
	} {
		r, kept := rewired(t, g, 1), 0.0
		for e := range g.Edges() {
			if slices.Contains(r.Neighbors(e.U), e.V) {
				kept++
			}
		}
		m, p := float64(g.M()), float64(g.M())/float64(pairs(g.N()))
		if math.Abs(kept-m*p) > 4*math.Sqrt(m*p)*(1-p) {
			t.Errorf("%s: %g edges remain, and chance would leave %.0f", name, kept, m*p)
		}
	}
}

func TestRewireStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Rewire(ctx, graphtest.Bow(), 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkRewire(b *testing.B) {
	g := graphtest.Planted(25, 100, 7, 3, 1)
	for b.Loop() {
		rewired(b, g, 1)
	}
}
