package multilevel

import (
	"context"
	"math"
	"slices"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
)

// Trial is one run of two-level Infomap (Rosvall & Bergstrom 2008). Its objective
// is the code length in bits. It keeps its memory from one call to the next, and
// serves one call at a time.
type Trial func(seed uint64) (Partition, error)

// NewTrial returns a trial on g, which must have an edge, on the given number of
// cores. Its calls fail once ctx is cancelled.
func NewTrial(ctx context.Context, g *graph.Graph, jobs int) Trial {
	if narrow(g) {
		return newTrial[int32](ctx, g, jobs).run
	}
	return newTrial[int64](ctx, g, jobs).run
}

// NewHierarchy is NewTrial for the multilevel map equation. Its partition is the top level.
func NewHierarchy(ctx context.Context, g *graph.Graph, jobs int) Trial {
	if narrow(g) {
		return newTrial[int32](ctx, g, jobs).hierarchy
	}
	return newTrial[int64](ctx, g, jobs).hierarchy
}

type trial[W amount] struct {
	*mapEquation[W]
	graph     *graph.Graph
	input     *level[W]
	volume    float64 // 2m, in the input's fixed-point unit
	leaves    float64 // Σ_i Λ(p_i)
	oneModule float64 // the length with all nodes in one module
	dividers  []divider[W]
}

// The gains below which a sweep is the last: on the whole graph as a share of the
// one-module length, and within one module in bits for each unit of its flow.
const leastShortening, leastWithin = 1e-5, 1e-3

func newMapEquation[W amount](ctx context.Context, jobs int) *mapEquation[W] {
	return &mapEquation[W]{engine: newEngine[W](ctx, jobs), lambda: lambda()}
}

func newTrial[W amount](ctx context.Context, g *graph.Graph, jobs int) *trial[W] {
	t := &trial[W]{mapEquation: newMapEquation[W](ctx, jobs), graph: g, input: inputLevel[W](g)}
	for _, flow := range t.input.mass {
		t.leaves += t.lambda.of(int64(flow))
	}
	volume := sum(t.input.mass)
	t.volume, t.oneModule = float64(volume), t.term(0, volume)-t.leaves
	t.tolerance = leastShortening * t.oneModule
	t.dividers = make([]divider[W], len(t.workers))
	for i := range t.dividers {
		t.dividers[i].mapEquation = newMapEquation[W](ctx, 1)
	}
	return t
}

// run climbs from singletons, then tunes the result by turns: finely, by moving
// single nodes, and coarsely, by moving submodules. It stops at a tuning that gains
// under 1e-5 of the one-module length, once both kinds have been tried.
func (t *trial[W]) run(seed uint64) (Partition, error) {
	t.random = seed
	length := t.search(t.input, 0) - t.leaves
	if err := t.ctx.Err(); err != nil {
		return Partition{}, err
	}
	if t.oneModule < length {
		return t.components(), nil
	}
	return Partition{slices.Clone(t.top), length / t.volume}, nil
}

func (t *trial[W]) search(g *level[W], exit W) float64 {
	t.outer = exit
	t.tolerance = leastShortening * t.codebook(exit, g.mass)
	t.start(g)
	length := math.Inf(1)
	for step := 0; ; step++ {
		t.climb(t.mapEquation, nil)
		before := length
		length = t.length()
		if t.cancelled() || step >= 2 && before-length <= t.tolerance {
			return length
		}
		modules := t.g.n()
		t.restart(g)
		if step%2 == 1 {
			t.divide(modules)
			t.aggregate(true)
		}
	}
}

// components returns the partition into connected components, whose code is no
// longer than that of one module.
func (t *trial[W]) components() Partition {
	components := t.graph.Components()
	length := -t.leaves
	for _, nodes := range components {
		var flow W
		for _, u := range nodes {
			flow += t.input.mass[u]
		}
		length += t.term(0, flow)
	}
	return Partition{components.Labels(t.input.n()), length / t.volume}
}

// divide partitions each module of the input on its own, into t.part.
func (t *trial[W]) divide(modules int) {
	n := t.g.n()
	t.place, t.sorted, t.number = zeroed(t.place, modules+1), sized(t.sorted, n), sized(t.number, n)
	t.part = sized(t.part, n)
	first, members, position := t.place, t.sorted, t.number
	for _, c := range t.label {
		first[c+1]++
	}
	offsets(first[1:])
	for u, c := range t.label {
		position[u] = first[c+1]
		members[first[c+1]] = int32(u)
		first[c+1]++
	}
	seed := t.random
	_ = parallel.Chunks(t.ctx, len(t.team()), modules, modules/256+1, func(worker, lo, hi int) {
		d := &t.dividers[worker]
		for c := lo; c < hi; c++ {
			nodes := members[first[c]:first[c+1]]
			d.subgraph.extract(t.g, nodes, position)
			d.random = seeded.Mix(seed, uint64(c))
			d.partition(nodes, t.part)
		}
	})
}

// divider partitions one module at a time.
type divider[W amount] struct {
	*mapEquation[W]
	subgraph level[W]
	name     []int32
}

// extract copies the subgraph on the given nodes, whose positions are consecutive.
func (sub *level[W]) extract(g *level[W], nodes, position []int32) {
	n, first := len(nodes), position[nodes[0]]
	room := 0
	for _, u := range nodes {
		room += int(g.degree(u))
	}
	sub.begin, sub.end, sub.mass = sized(sub.begin, n), sized(sub.end, n), sized(sub.mass, n)
	sub.to, sub.out = sized(sub.to, room), sized(sub.out, n)
	if g.weight != nil {
		sub.weight = sized(sub.weight, room)
	} else {
		sub.weight = nil
	}
	k := 0
	for i, u := range nodes {
		sub.begin[i] = uint32(k)
		for j := g.begin[u]; j < g.end[u]; j++ {
			p := *at(position, int(g.to[j])) - first
			sub.to[k] = p
			if g.weight != nil {
				sub.weight[k] = g.weight[j]
			}
			k += one(uint32(p) < uint32(n))
		}
		sub.end[i] = uint32(k)
		sub.out[i] = sub.strength(sub.row(int32(i)))
		sub.mass[i] = sub.out[i]
	}
	sub.arcs = k
}

// partition finds the subgraph's modules, and names each after one of its nodes.
func (d *divider[W]) partition(nodes, part []int32) {
	d.tolerance = leastWithin * float64(sum(d.subgraph.mass))
	d.start(&d.subgraph)
	d.climb(d.mapEquation, nil)
	d.name = sized(d.name, len(nodes))
	for i, c := range d.top {
		d.name[c] = nodes[i]
	}
	for i, c := range d.top {
		part[nodes[i]] = d.name[c]
	}
}

// TrialMemory estimates the most bytes that a Trial takes on the given number of
// cores. A module may be nearly the whole graph, and is searched like one.
func TrialMemory(g *graph.Graph, jobs int) int64 {
	return Memory(g, jobs) + 3*Memory(g, 1)/2 + 48*int64(g.N())
}
