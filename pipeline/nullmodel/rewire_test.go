package nullmodel

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/coterie/coterie/internal/seeded"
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
		if !slices.Equal(rebuilt.Start, g.Start) || !slices.Equal(rebuilt.Adj, r.Adj) {
			t.Errorf("%s: the result is not a simple graph with the same degrees", name)
		}
		again, err := RewireOn(t.Context(), g, 1, 3)
		if err != nil || !reflect.DeepEqual(again, r) {
			t.Errorf("%s: one seed gave another graph on three cores (error: %v)", name, err)
		}
	}
}

func TestRewireShufflesTheWeights(t *testing.T) {
	for name, g := range map[string]*graph.Graph{"sparse": graphtest.CliqueRing(8, 5), "complete": graphtest.Clique(10)} {
		g = graphtest.Weighted(g, 1, 3, 1)
		r := rewired(t, g, 1)
		if slices.Equal(r.Weight, g.Weight) {
			t.Errorf("%s: the weights have not moved", name)
		}
		if !slices.Equal(slices.Sorted(slices.Values(r.Weight)), slices.Sorted(slices.Values(g.Weight))) {
			t.Errorf("%s: the copy has other weights", name)
		}
	}
}

// oriented gives each edge of g one direction, the other or both, at random.
func oriented(t testing.TB, g *graph.Graph, seed uint64) *graph.Graph {
	t.Helper()
	rng := seeded.Stream(seed)
	var arcs []graph.Edge
	for e := range g.Edges() {
		way := graph.Way(1 + rng.IntN(3))
		if way&graph.Out != 0 {
			arcs = append(arcs, e)
		}
		if way&graph.In != 0 {
			arcs = append(arcs, graph.Edge{U: e.V, V: e.U, W: e.W})
		}
	}
	directed, err := graph.FromArcs(g.N(), arcs)
	if err != nil {
		t.Fatal(err)
	}
	return directed
}

func TestRewireKeepsInAndOutDegrees(t *testing.T) {
	for name, g := range map[string]*graph.Graph{"dense": graphtest.Random(40, 0.5, 1), "large": graphtest.Planted(50, 100, 6, 2, 1)} {
		g = oriented(t, g, 1)
		r := rewired(t, g, 1)
		for _, d := range []Degree{InDegree, OutDegree} {
			if !slices.Equal(d.wholeDegrees(r), d.wholeDegrees(g)) {
				t.Errorf("%s: an %s-degree has changed", name, d)
			}
		}
		if !slices.Equal(r.Start, g.Start) || slices.Equal(r.Adj, g.Adj) {
			t.Errorf("%s: the nodes should have as many neighbours, but other ones", name)
		}
	}
}

// Free swaps would leave each of these in dozens of pieces.
func TestRewireKeepsASparseGraphTogether(t *testing.T) {
	for seed := range uint64(10) {
		rng := seeded.Stream(seed)
		trees := 1 + int32(seed%3)
		var edges []graph.Edge
		for u := trees; u < 500; u++ {
			edges = append(edges, graph.Edge{U: u, V: rng.Int32N(u), W: 1})
		}
		directed, err := graph.FromArcs(500, edges)
		if err != nil {
			t.Fatal(err)
		}
		for _, g := range []*graph.Graph{directed, directed.Undirected()} {
			r := rewired(t, g, seed)
			if got := len(r.Components()); got != int(trees) {
				t.Errorf("seed %d: %d trees became %d components", seed, trees, got)
			}
			if !slices.Equal(r.Start, g.Start) || !slices.Equal(InDegree.wholeDegrees(r), InDegree.wholeDegrees(g)) {
				t.Errorf("seed %d: a degree has changed", seed)
			}
		}
	}
}

// Three arcs and two mutual pairs on ten nodes can be joined up in 3! · 3 ways.
func TestRewireIsUniformWithDirection(t *testing.T) {
	var arcs []graph.Edge
	for _, ends := range [][2]int32{{0, 1}, {2, 3}, {4, 5}, {6, 7}, {7, 6}, {8, 9}, {9, 8}} {
		arcs = append(arcs, graph.Edge{U: ends[0], V: ends[1], W: 1})
	}
	g, err := graph.FromArcs(10, arcs)
	if err != nil {
		t.Fatal(err)
	}
	seen, chances := map[string]int{}, map[string]float64{}
	for seed := range uint64(3000) {
		key := fmt.Sprint(rewired(t, g, seed).Adj)
		seen[key]++
		chances[key] = 1.0 / 18
	}
	if len(seen) != 18 {
		t.Errorf("reached %d of 18 graphs", len(seen))
	}
	checkFrequencies(t, seen, chances)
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
		"sparse":         graphtest.CliqueRing(40, 10),
		"in many blocks": graphtest.Planted(200, 50, 8, 0, 1),
		"dense":          graphtest.Where(100, func(u, v int) bool { return u/10 != v/10 }),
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
	g := graphtest.Planted(2000, 100, 7, 3, 1)
	for b.Loop() {
		rewired(b, g, 1)
	}
}
