package dynamics

import (
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

const (
	// workspaceBytes is the most that a workspace takes for each node.
	workspaceBytes = 9 * 8 * sparse.Width
	// workspaceBudget bounds the bytes of all workspaces, if there is more than one.
	workspaceBudget = 1 << 30
)

// workersFor returns the most workspaces to use on n nodes. Further jobs share out
// the rows of each product.
func workersFor(n, jobs int) int { return max(1, min(jobs, workspaceBudget/workspaceBytes/max(n, 1))) }

// workspace is the room in which one worker evolves two panels of runs, its sides.
type workspace struct {
	// jobs is the number of cores for each product.
	jobs int
	// x, now and next have a row for each row of the flow's operator. If that has
	// twins folded, unfolded has a row for each node.
	x, unfolded [2]sparse.Panel
	now, next   sparse.Panel

	coarseNow, coarseNext, coarseSum sparse.CoarsePanel

	// edges and spanner are for building forests.
	edges   []graph.Edge
	spanner linkage.Spanner
}

func newWorkspace(nodes, rows int) *workspace {
	w := &workspace{now: make(sparse.Panel, rows), next: make(sparse.Panel, rows)}
	for side := range w.x {
		w.x[side] = make(sparse.Panel, rows)
		if rows < nodes {
			w.unfolded[side] = make(sparse.Panel, nodes)
		}
	}
	return w
}

// opinions returns the panel with each node's opinions.
func (w *workspace) opinions(side int) sparse.Panel {
	if w.unfolded[side] != nil {
		return w.unfolded[side]
	}
	return w.x[side]
}

// clearCoarse makes the single-precision panels ready, when they are first needed.
func (w *workspace) clearCoarse() {
	for _, panel := range []*sparse.CoarsePanel{&w.coarseNow, &w.coarseNext, &w.coarseSum} {
		if *panel == nil {
			*panel = make(sparse.CoarsePanel, len(w.now))
		}
		clear(*panel)
	}
}
