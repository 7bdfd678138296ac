package detect_test

import (
	"math"
	"testing"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// The expected values follow from the definition.
func TestModularity(t *testing.T) {
	bow := graphtest.Bow()
	path := graph.MustFromEdges(3, []graph.Edge{{U: 0, V: 1, W: 3}, {U: 1, V: 2, W: 1}})
	for _, c := range []struct {
		name       string
		g          *graph.Graph
		labels     []int32
		resolution float64
		want       float64
	}{
		{"triangles", bow, []int32{0, 0, 0, 5, 5, 5}, 1, 5.0 / 14},
		{"triangles at γ = 2", bow, []int32{0, 0, 0, 5, 5, 5}, 2, 6.0/7 - 1},
		{"one community", bow, make([]int32, 6), 1, 0},
		{"unlabelled nodes", bow, []int32{0, 0, 0, -1, -1, -1}, 1, 3.0/7 - (49+9+4+4)/196.0},
		{"labels beyond the nodes", bow, []int32{9, 9, 9, 70, 70, 70}, 1, 5.0 / 14},
		{"weights", path, []int32{0, 0, 1}, 1, 0.75 - (49+1)/64.0},
		{"no edges", graph.MustFromEdges(2, nil), []int32{0, 1}, 1, 0},
	} {
		if got := detect.Modularity(c.g, c.labels, c.resolution); math.Abs(got-c.want) > 1e-14 {
			t.Errorf("%s: Q = %v, want %v", c.name, got, c.want)
		}
	}
}

func TestModularityNeedsALabelForEachNode(t *testing.T) {
	if got := detect.Modularity(graphtest.Bow(), []int32{0, 0, 0}, 1); !math.IsNaN(got) {
		t.Errorf("Q = %v for half the nodes", got)
	}
}
