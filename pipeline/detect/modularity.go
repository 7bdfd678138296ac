package detect

import (
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// Modularity returns, for the partition that puts node u in community labels[u],
//
//	Q = Σ_c [ m_c/m − γ·(K_c/2m)² ]
//
// where m is the total weight of the edges, m_c the weight inside c, K_c the
// summed strength of c's nodes and γ the resolution (Newman & Girvan 2004,
// doi:10.1103/PhysRevE.69.026113; Reichardt & Bornholdt 2006,
// doi:10.1103/PhysRevE.74.016110). A node with a negative label is a
// community of its own. A graph with no edges has Q = 0, and Q is NaN unless there
// is one label for each node. It takes O(n+m) time, and memory in step with the
// greatest label.
func Modularity(g *graph.Graph, labels []int32, resolution float64) float64 {
	if len(labels) != g.N() {
		return math.NaN()
	}
	if g.M() == 0 {
		return 0
	}
	m2 := 2 * g.TotalWeight()
	share := make([]float64, max(0, int(slices.Max(labels))+1)) // K_c/2m
	var inside, expected float64
	for u, c := range labels {
		k := g.Strength(int32(u)) / m2
		if c < 0 {
			expected += k * k
			continue
		}
		share[c] += k
		for i := g.Start[u]; i < g.Start[u+1]; i++ {
			if labels[g.Adj[i]] == c {
				inside += g.WeightAt(i)
			}
		}
	}
	for _, k := range share {
		expected += k * k
	}
	return inside/m2 - resolution*expected
}
