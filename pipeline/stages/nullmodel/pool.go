package nullmodel

import (
	"context"
	"slices"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

const (
	// ReachFile holds the size up to which communities must be ranked in a pool, as JSON.
	ReachFile = "reach.json"
	// PoolTable has rows of nullmodel.Pooled.
	PoolTable = "pool.csv"
)

// wholePoolEdges is the size of network below which a pool is made for every size at once.
// That takes little longer, and a further method or seed then finds it in the cache.
const wholePoolEdges = 200_000

// reach returns what Test writes to ReachFile.
func reach(g *graph.Graph, communities []nullmodel.Community) int {
	size := nullmodel.Reach(communities)
	if size > 0 && g.M() < wholePoolEdges {
		return g.N()
	}
	return size
}

// Reach finds how much of its pool a network needs, if any.
type Reach struct {
	// Covers are the optional ReachFiles of all that will be ranked in it.
	Covers []task.Input
}

// Run writes ReachFile.
func (r Reach) Run(_ context.Context, job *task.Job) error {
	longest := 0
	for _, in := range slices.DeleteFunc(slices.Clone(r.Covers), func(in task.Input) bool { return !job.Has(in) }) {
		size, err := task.ReadJSON[int](job.Path(in))
		if err != nil {
			return err
		}
		longest = max(longest, size)
	}
	return task.WriteJSON(job, ReachFile, longest)
}

// Pool makes the one pool of a network.
type Pool struct {
	Edges, Reach task.Input
	Copies       nullmodel.Copies
	Weighted     bool
}

// Run writes PoolTable.
func (p Pool) Run(ctx context.Context, job *task.Job) error {
	reach, err := task.ReadJSON[int](job.Path(p.Reach))
	if err != nil {
		return err
	}
	if reach == 0 {
		return task.WriteRows(job, PoolTable, nullmodel.Pool{})
	}
	g, err := stored.GraphAs(job, p.Edges, p.Weighted)
	if err != nil {
		return err
	}
	pool, err := nullmodel.NewPool(ctx, g, p.Copies, reach, job.Cores)
	if err != nil {
		return err
	}
	return task.WriteRows(job, PoolTable, pool)
}

// Support ranks measured communities in their network's pool.
type Support struct{ Degrees, Pool task.Input }

// Run writes DegreesFile again, now with the communities' support.
func (s Support) Run(_ context.Context, job *task.Job) error {
	var measured Measured
	if err := task.Load(job, s.Degrees, &measured); err != nil {
		return err
	}
	pool, err := task.ReadRows[nullmodel.Pooled](job, s.Pool)
	if err != nil {
		return err
	}
	nullmodel.Pool(pool).Test(measured.Communities)
	return task.Save(job, DegreesFile, &measured)
}
