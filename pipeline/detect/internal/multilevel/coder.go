package multilevel

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/internal/seeded"
)

// coder makes one search at a time for a short two-level code. Its lengths are in
// bits times the graph's total flow.
type coder[W amount] struct {
	*mapEquation[W]
	leaves   float64 // what length leaves out; see begin
	byModule groups
	dividers []divider[W]
}

// The gains below which a sweep or a tuning is the last, as shares of the
// one-module length: in a rough search, and otherwise.
const leastRoughShortening, leastShortening = 1e-3, 1e-5

// untilSettled is a number of tunings without limit.
const untilSettled = math.MaxInt

func newCoder[W amount](ctx context.Context, jobs int) *coder[W] {
	c := &coder[W]{mapEquation: newMapEquation[W](ctx, jobs)}
	c.dividers = make([]divider[W], len(c.workers))
	for i := range c.dividers {
		c.dividers[i].mapEquation = newMapEquation[W](ctx, 1)
	}
	return c
}

// begin starts on g, with every node alone. Its nodes are those of a module with
// the given exit flow, which is 0 for the whole graph.
func (c *coder[W]) begin(g *level[W], exit W, leastShare float64) {
	flat := codebook(exit, g.mass)
	c.outer = exit
	c.leaves = c.lambda.of(int64(exit+sum(g.mass))) - flat // Λ(exit) + Σ_i Λ(p_i)
	c.tolerance = leastShare * flat
	c.start(g)
}

// result returns the modules that the last climb reached.
func (c *coder[W]) result() Partition {
	return Partition{slices.Clone(c.top), c.length() - c.leaves}
}

// rough climbs once from singletons.
//
// Where most of the flow leaves its module, as in a random graph, the shortest code
// often has one giant module among small ones, which single moves reach late or
// never. So if lump is set it also climbs from there, and keeps the better result.
func (c *coder[W]) rough(g *level[W], lump bool) Partition {
	c.begin(g, 0, leastRoughShortening)
	c.climb(c.mapEquation, nil)
	found := c.result()
	if !lump || c.cancelled() || sum(c.g.out) < sum(c.g.mass)/2 {
		return found
	}
	c.lumpHeaviest()
	c.restart(g)
	c.climb(c.mapEquation, nil)
	return slices.MinFunc([]Partition{found, c.result()}, byLength)
}

// lumpHeaviest makes one module of those with the most flow, up to half of it all.
func (c *coder[W]) lumpHeaviest() {
	flow := c.g.mass
	modules := identity(nil, len(flow))
	slices.SortStableFunc(modules, func(a, b int32) int { return cmp.Compare(flow[b], flow[a]) })
	name := identity(nil, len(flow))
	for i, left := 0, sum(flow)/2; left > 0; i++ {
		name[modules[i]] = modules[0]
		left -= flow[modules[i]]
	}
	for u, module := range c.top {
		c.top[u] = name[module]
	}
}

// improve starts from the given modules, moves their cores, and tunes the result.
func (c *coder[W]) improve(g *level[W], modules, cores []int32, tunings int) Partition {
	c.begin(g, 0, leastShortening)
	copy(c.label, modules)
	c.part = append(c.part[:0], cores...)
	c.aggregate(true)
	c.climb(c.mapEquation, nil)
	c.tune(g, tunings)
	return c.result()
}

// tune improves the result of a climb from g, by turns finely, by moving single
// nodes, and coarsely, by moving submodules. It stops after the given number of
// tunings, or at one that gains under the tolerance once both kinds have been tried.
func (c *coder[W]) tune(g *level[W], tunings int) {
	for done := 0; done < tunings && !c.cancelled(); done++ {
		before := c.length()
		c.restart(g)
		if done%2 == 1 {
			c.divide()
			c.aggregate(true)
		}
		c.climb(c.mapEquation, nil)
		if done > 0 && before-c.length() <= c.tolerance {
			return
		}
	}
}

// divide partitions each module of the current level on its own, into c.part.
func (c *coder[W]) divide() {
	c.byModule.sort(c.label)
	c.part = sized(c.part, c.g.n())
	count, seed := c.byModule.count(), c.random
	// The error is that of ctx, which the engine's next step sees.
	_ = parallel.Chunks(c.ctx, len(c.team()), count, count/256+1, func(worker, lo, hi int) {
		d := &c.dividers[worker]
		for i := lo; i < hi; i++ {
			nodes := c.byModule.members(i)
			d.subgraph.extract(c.g, nodes, c.byModule.position)
			d.random = seeded.Mix(seed, uint64(i))
			d.partition(nodes, c.part)
		}
	})
}

// divider partitions one module at a time.
type divider[W amount] struct {
	*mapEquation[W]
	subgraph level[W]
	name     []int32
}

// leastWithin is the gain below which a sweep within one module is the last, in
// bits for each unit of its flow.
const leastWithin = 1e-3

// partition finds the subgraph's modules, and names each after one of its nodes.
func (d *divider[W]) partition(nodes, part []int32) {
	d.tolerance = leastWithin * float64(sum(d.subgraph.mass))
	d.start(&d.subgraph)
	if len(nodes) > 2 {
		d.climb(d.mapEquation, nil)
	}
	d.name = sized(d.name, len(nodes))
	for i, c := range d.top {
		d.name[c] = nodes[i]
	}
	for i, c := range d.top {
		part[nodes[i]] = d.name[c]
	}
}
