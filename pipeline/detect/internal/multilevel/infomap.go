package multilevel

import (
	"cmp"
	"context"
	"slices"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
)

// Infomap is a request for the partition of shortest code length, in bits.
type Infomap struct {
	Trials int
	Seed   uint64
	// Hierarchical selects the multilevel map equation. The partition is then the
	// top level of the tree, and the length that of the whole tree.
	Hierarchical bool
	Plan         Plan
}

// Run searches g, which must have an edge.
func (r Infomap) Run(ctx context.Context, g *graph.Graph) (Partition, error) {
	if narrow(g) {
		return newEnsemble[int32](ctx, g, r.Plan).run(r)
	}
	return newEnsemble[int64](ctx, g, r.Plan).run(r)
}

// InfomapMemory estimates the most bytes that one lane of Infomap takes on the given
// number of cores. A module may be nearly the whole graph, and is searched like one.
func InfomapMemory(g *graph.Graph, jobs int) int64 {
	return Memory(g, jobs) + 3*Memory(g, 1)/2 + (48+4*groupSize)*int64(g.N())
}

// ensemble runs Infomap's trials, in as many lanes at once as its plan allows.
type ensemble[W amount] struct {
	ctx   context.Context
	g     *graph.Graph
	input *level[W]
	lanes []*coder[W]
}

func newEnsemble[W amount](ctx context.Context, g *graph.Graph, plan Plan) *ensemble[W] {
	e := &ensemble[W]{ctx: ctx, g: g, input: inputLevel[W](g)}
	for range plan.Lanes {
		e.lanes = append(e.lanes, newCoder[W](ctx, plan.Cores))
	}
	return e
}

// groupSize is the most trials that are combined. More would agree on too little.
const groupSize = 10

func (e *ensemble[W]) run(r Infomap) (Partition, error) {
	search := e.combine
	if r.Hierarchical {
		search = e.bestTree
	}
	best := e.components()
	for done := 0; done < r.Trials; done += groupSize {
		found := search(min(groupSize, r.Trials-done), seeded.Mix(r.Seed, uint64(done)))
		if err := e.ctx.Err(); err != nil {
			return Partition{}, err
		}
		if found.Labels != nil && found.Objective <= best.Objective {
			best = found
		}
	}
	best.Objective /= float64(sum(e.input.mass))
	return best, nil
}

// components returns the partition into connected components, whose code is no
// longer than that of one module.
func (e *ensemble[W]) components() Partition {
	components := e.g.Components()
	var length float64
	var flows []W
	for _, nodes := range components {
		flows = flows[:0]
		for _, u := range nodes {
			flows = append(flows, e.input.mass[u])
		}
		length += codebook(0, flows)
	}
	return Partition{components.Labels(e.g.N()), length}
}

// ranked makes n searches, each with its own random stream, and returns their
// partitions with the shortest code first.
func (e *ensemble[W]) ranked(n int, seed uint64, search func(c *coder[W], i int) Partition) []Partition {
	found := make([]Partition, n)
	// The error is that of ctx, which run reports.
	_ = parallel.For(e.ctx, len(e.lanes), n, func(lane, i int) {
		e.lanes[lane].random = seeded.Mix(seed, uint64(i))
		found[i] = search(e.lanes[lane], i)
	})
	slices.SortStableFunc(found, byLength)
	return found
}

func byLength(a, b Partition) int { return cmp.Compare(a.Objective, b.Objective) }

// bestTree returns the best of independent trials under the multilevel map equation.
func (e *ensemble[W]) bestTree(trials int, seed uint64) Partition {
	return e.ranked(trials, seed, func(c *coder[W], _ int) Partition { return c.tree(e.input, 0) })[0]
}

// combine returns a two-level partition at least as good as any of its trials.
//
// Tuning is most of a trial's cost, and the trials of a large graph are each best
// in other places. So they are not tuned, but combined: the nodes that all of them
// put together form a core, and the cores are moved as wholes. A few finalists
// start from the best trials in this way, and the last search from the finalists.
func (e *ensemble[W]) combine(trials int, seed uint64) Partition {
	found := e.ranked(min(trials, 2), seeded.Mix(seed, 0), func(c *coder[W], i int) Partition {
		return c.rough(e.input, i == 0)
	})
	rough := func(c *coder[W], _ int) Partition { return c.rough(e.input, false) }
	if trials > 2 && e.ctx.Err() == nil && !e.settled(found) {
		found = append(found, e.ranked(trials-2, seeded.Mix(seed, 1), rough)...)
		slices.SortStableFunc(found, byLength)
		if e.ctx.Err() != nil {
			return Partition{}
		}
		found = e.finalists(found, seeded.Mix(seed, 2))
	}
	if e.ctx.Err() != nil {
		return Partition{}
	}
	c := e.lanes[0]
	c.random = seeded.Mix(seed, 3)
	return c.improve(e.input, found[0].Labels, cores(found), untilSettled)
}

// settled says that two trials on a large graph, where they differ little in length,
// agree on nearly every module, so that more would add nothing.
func (e *ensemble[W]) settled(found []Partition) bool {
	if e.input.arcs < largeArcs {
		return false
	}
	count := 0
	for u, core := range cores(found) {
		count += one(core == int32(u))
	}
	modules := 1 + int(slices.Max(found[0].Labels))
	return count <= modules+modules/20
}

// finalists improves the best of the ranked trials by their cores. One finalist
// starts from the cores alone.
func (e *ensemble[W]) finalists(trials []Partition, seed uint64) []Partition {
	n, tunings, parts := 4, 2, cores(trials)
	if e.input.arcs >= largeArcs {
		n, tunings = 2, 1
	}
	return e.ranked(n, seed, func(c *coder[W], i int) Partition {
		start := parts
		if i > 0 {
			start = trials[i-1].Labels
		}
		return c.improve(e.input, start, parts, tunings)
	})
}

// cores labels each node with the first node that shares its module in every partition.
func cores(partitions []Partition) []int32 {
	n := len(partitions[0].Labels)
	core, first := make([]int32, n), make([]int32, n)
	var groups groups
	for _, p := range partitions {
		groups.sort(core)
		for c := range groups.count() {
			members := groups.members(c)
			for _, u := range slices.Backward(members) {
				first[p.Labels[u]] = u
			}
			for _, u := range members {
				core[u] = first[p.Labels[u]]
			}
		}
	}
	return core
}
