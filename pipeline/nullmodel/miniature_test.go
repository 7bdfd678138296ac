package nullmodel

import (
	"math"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// In a sparse graph, pairing ends at random makes few loops and repeats.
func TestMiniatureKeepsItsNodesDegrees(t *testing.T) {
	plain := graphtest.Weighted(graphtest.Planted(100, 100, 4, 1, 1), 1, 2, 1)
	for _, g := range []*graph.Graph{plain, oriented(t, plain, 1)} {
		whole := func(small *graph.Graph, _ uint64) (graph.Cover, error) {
			checkClose(t, small.TotalWeight()/float64(small.M()), 1.5, 0.02, "the mean weight")
			return graph.FromLabels(make([]int32, small.N())), nil
		}
		pool, err := Copying{}.inMiniature(t.Context(), g, 0.3, whole)
		if err != nil {
			t.Fatal(err)
		}
		c, degrees := pool.Copies[0][0], InDegree.wholeDegrees(g)
		same := 0
		for i, u := range c.Members {
			if c.Degrees[i] == degrees[u] {
				same++
			}
		}
		if math.Abs(float64(c.Size)-3000) > 200 || 10*same < 9*c.Size || c.Directed != g.Directed() {
			t.Errorf("%d of %d nodes keep their degree, and directed is %v", same, c.Size, c.Directed)
		}
	}
}

func TestOnlyAnOpenVerdictNeedsAFullCopy(t *testing.T) {
	settled := Community{Shape: Shape{Size: 50}, Support: Support{Score: 3, Bound: 0.01}}
	if rule := (stopping{communities: append(scored(0), settled)}); !rule.decidedByBound() {
		t.Error("a community with no score was left open")
	}
	if rule := (stopping{communities: append(scored(0.9), settled)}); rule.decidedByBound() {
		t.Error("a community that only a rank can support was taken as decided")
	}
}
