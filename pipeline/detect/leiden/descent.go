package leiden

import (
	"context"

	"github.com/coterie/coterie/pipeline/detect/internal/multilevel"
	"github.com/coterie/coterie/pipeline/graph"
)

// Descend runs one iteration of Leiden on g, which must have an edge, at each of some falling resolutions, and
// each time from the result of the last. It calls found with every node's community, in a slice
// that it reuses, and stops when that returns false.
func Descend(ctx context.Context, g *graph.Graph, resolutions []float64, seed uint64, jobs int, found func(labels []int32) bool) error {
	return multilevel.NewSearch(ctx, g, multilevel.Configuration, jobs).Descend(resolutions, seed, found)
}
