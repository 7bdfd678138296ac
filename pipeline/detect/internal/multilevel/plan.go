package multilevel

import (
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
