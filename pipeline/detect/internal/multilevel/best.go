package multilevel

import (
	"context"
	"sync"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
)

// Plan shares a request's cores among independent searches.
type Plan struct {
	// Lanes searches run at once, on Cores cores each, and take Bytes together.
	Lanes, Cores int
	Bytes        int64
}

// NewPlan plans the given number of searches of g, each of which needs the memory
// that the last argument estimates. It runs fewer at once rather than exceed the
// request's memory limit.
func NewPlan(g *graph.Graph, r detect.Request, searches int, memory func(g *graph.Graph, jobs int) int64) Plan {
	jobs := max(r.Jobs, 1)
	for lanes := min(jobs, searches); ; lanes-- {
		p := Plan{lanes, jobs / lanes, int64(lanes) * memory(g, jobs/lanes)}
		if lanes == 1 || r.MemoryLimit <= 0 || p.Bytes <= r.MemoryLimit {
			return p
		}
	}
}

// Best calls try(lane, i) for each i below n, on the given number of lanes. It
// returns the partition with the highest score, the first of equals, and its i.
func Best(ctx context.Context, lanes, n int, try func(lane, i int) (Scored, error)) (Scored, int, error) {
	var mu sync.Mutex
	var best Scored
	winner := -1
	// A search fails only by being cancelled, which For reports.
	err := parallel.For(ctx, lanes, n, func(lane, i int) {
		found, err := try(lane, i)
		mu.Lock()
		defer mu.Unlock()
		if err == nil && (winner < 0 || found.Score > best.Score || found.Score == best.Score && i < winner) {
			best, winner = found, i
		}
	})
	return best, winner, err
}

// Scored is a partition and the figure by which it competes with others.
type Scored struct {
	Partition
	Score float64
}
