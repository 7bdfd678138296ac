package classify

import (
	"context"
	"math"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// MinSize is the size of the smallest community that the paper counts in a
// share of leaders.
const MinSize = 10

// LeaderShare returns the paper's statistic: the fraction with ρ > 1 among a cover's
// communities of at least MinSize members, taken as given and without direction. It is
// NaN if there are none so large, or if the cover or the model is not valid.
func LeaderShare(g *graph.Graph, cover graph.Cover, model nullmodel.Model) float64 {
	communities, err := nullmodel.Measure(context.Background(), g, cover, false, 1)
	if err != nil || !model.Valid() {
		return math.NaN()
	}
	leaders, counted := 0, 0
	for _, c := range communities {
		if c.Size < MinSize {
			continue
		}
		counted++
		if _, kind := Rho(c.Shape, model); kind == Leader {
			leaders++
		}
	}
	return float64(leaders) / float64(counted)
}
