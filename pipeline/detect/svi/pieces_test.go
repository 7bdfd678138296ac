package svi

import (
	"reflect"
	"testing"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/internal/detecttest"
)

// stepped links each of n nodes to those that lie the given steps on, within blocks of one size.
func stepped(n, block int, steps ...int) *graph.Graph {
	var edges []graph.Edge
	for u := range n {
		for _, step := range steps {
			if v := u + step; v < n && v/block == u/block {
				edges = append(edges, graph.Edge{U: int32(u), V: int32(v), W: 1})
			}
		}
	}
	return graph.MustFromEdges(n, edges).Unweighted()
}

// An iteration's work is Σ n·K over the pieces.
func TestWorkGrowsInStepWithTheNodes(t *testing.T) {
	for name, graphs := range map[string][2]*graph.Graph{
		"path":    {stepped(4000, 4000, 1), stepped(40_000, 40_000, 1)},
		"grid":    {stepped(4000, 4000, 1, 63), stepped(40_000, 40_000, 1, 200)},
		"cliques": {stepped(6000, 4, 1, 2, 3), stepped(60_000, 4, 1, 2, 3)},
	} {
		var work [2]int
		for i, g := range graphs {
			all, err := pieces(t.Context(), g, detect.Request{Jobs: 1})
			must(t, err)
			edges := 0
			for _, p := range all {
				work[i] += p.g.N() * p.k
				edges += p.g.M()
			}
			if edges != g.M() {
				t.Errorf("%s: the pieces have %d of %d edges", name, edges, g.M())
			}
		}
		if work[1] > 15*work[0] {
			t.Errorf("%s: ten times the nodes take %d times the work", name, work[1]/work[0])
		}
	}
}

func TestAGraphWithoutNarrowPlacesStaysWhole(t *testing.T) {
	g := graphtest.Planted(200, 20, 4, 2, 1)
	if _, count := regions(g, g.M()/8); count != 1 {
		t.Errorf("it was cut into %d regions", count)
	}
}

func TestPiecesGiveTheSameCoverOnAnyCores(t *testing.T) {
	g := stepped(6000, 5, 1, 2, 3, 4)
	want := detecttest.Run(t, Method, g)
	if got, err := Method.Detect(t.Context(), g, detect.Request{Seed: 1, Jobs: 5}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("five jobs give another result, and the error %v", err)
	}
	if len(want.Cover) < 1100 || len(want.Cover) > 1300 {
		t.Errorf("%d communities in 1,200 cliques", len(want.Cover))
	}
}
