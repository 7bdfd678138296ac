package linkage

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// algorithm1 is the paper's: merge the ends of every edge within μ.
func algorithm1(n int, edges []graph.Edge, mu float64) graph.Cover {
	var near []graph.Edge
	for _, e := range edges {
		if e.W <= mu {
			near = append(near, graph.Edge{U: e.U, V: e.V, W: 1})
		}
	}
	return slices.DeleteFunc(graph.MustFromEdges(n, near).Components(), func(c []int32) bool { return len(c) < MinSize })
}

func TestOneForestAnswersEveryThreshold(t *testing.T) {
	var spanner Spanner
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 0))
		g := graphtest.Random(10+r.IntN(150), 0.04, seed)
		edges := slices.Collect(g.Edges())
		for i := range edges {
			edges[i].W = float64(1 + r.IntN(20)) // with many ties
		}
		f := spanner.Span(g.N(), slices.Values(edges), 0)
		for mu := 0.0; mu <= 20; mu++ {
			want, got := algorithm1(g.N(), edges, mu), f.Cut(mu)
			if len(want) == 0 && len(got.Core)+len(got.Whiskers) == 0 {
				continue
			}
			if !reflect.DeepEqual(append(graph.Cover{got.Core}, got.Whiskers...), want) {
				t.Fatalf("seed %d, μ = %v: got %v, want %v", seed, mu, got, want)
			}
		}
		if mu, _ := f.Threshold(0.25); !math.IsInf(mu, 1) {
			least := max(MinSize, int(math.Ceil(0.25*float64(g.N()))))
			if len(f.Cut(mu).Core) < least || len(f.Cut(mu-0.5).Core) >= least {
				t.Errorf("seed %d: %v is not the least μ with a core of %d", seed, mu, least)
			}
		}
		if mean := stat.Mean(f.Depths(), nil); math.Abs(mean-0.5) > 1e-12 {
			t.Errorf("seed %d: the mean depth is %v", seed, mean)
		}
	}
}

// By hand.
func TestOverlapAndCohesiveness(t *testing.T) {
	if overlap, chance := Overlap(10, []int32{0, 1, 2, 3}, []int32{2, 3, 4, 5, 6}); overlap != 0.5 || chance != 0.5 {
		t.Errorf("the overlap is %v, and chance %v", overlap, chance)
	}
	cut := Cut{Whiskers: graph.Cover{{0, 1, 2}, {3, 4, 5}}}
	own := []int32{0, 1, 2, 3, 4, 5}
	// The unknown value is the commonest in the second whisker, and does not count.
	byDorm := ByAttribute(graph.Attribute{Values: []string{"a", "a", "b", "", "", "c"}})
	if got := cut.Cohesiveness(byDorm, own); math.Abs(got-(2.0/3+1.0/3)/2) > 1e-15 {
		t.Errorf("by attribute: %v", got)
	}
	// Nodes 2 and 5 swap labels with 3 and 0, which leaves {c, a, unknown} and {b, unknown, a}.
	if got := cut.Cohesiveness(byDorm, []int32{5, 1, 3, 2, 4, 0}); got != 1.0/3 {
		t.Errorf("with shuffled labels: %v", got)
	}
	// The bow's triangles have 2+1+1 and 0 co-votes. Its bridge does not count.
	votes := [][]int32{{1, 2}, {1, 2}, {2, 7}, {7}, nil, {8}}
	if got := cut.Cohesiveness(ByCoVotes(graphtest.Bow(), votes), own); math.Abs(got-(4.0/3+0)/2) > 1e-15 {
		t.Errorf("by co-votes: %v", got)
	}
	if got := (Cut{}).Cohesiveness(byDorm, own); !math.IsNaN(got) {
		t.Errorf("without whiskers: %v", got)
	}
}
