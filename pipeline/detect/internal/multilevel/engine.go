package multilevel

import (
	"context"

	"github.com/coterie/coterie/internal/parallel"
)

// maxWorkers bounds the cores that one search uses, since each needs scratch
// space in step with the nodes.
const maxWorkers = 8

// parallelArcs is the size of level below which a second core does not pay.
const parallelArcs = 100_000

// largeArcs is the size of level from which on a search may take shortcuts that
// need many nodes to average over.
const largeArcs = 1 << 19

// engine holds the state and the memory of one search, and reuses the memory
// for the next. Once ctx is cancelled its steps return early and leave nonsense.
type engine[W amount] struct {
	ctx     context.Context
	random  uint64
	workers []worker[W] // the first holds the communities' true totals

	g      *level[W]   // the current level
	spare  [2]level[W] // the levels above the input, by turns
	top    []int32     // the node of g that stands for each node of the input
	label  []int32     // the community of each node of g, below g.n()
	part   []int32     // the group in which each node of g goes up to the next level
	order  []int32     // the nodes of g that have edges, in the order of their visits
	blocks []block     // the stretches of order
	slack  []W         // see wake
	vacant []int32     // the labels that are not in use

	grouping
}

// worker is one core's scratch space.
type worker[W amount] struct {
	cells []cell[W]
	met   []int32  // the labels next to the node in hand
	label []int32  // its own view of the parts in a refinement
	_     [64]byte // keeps workers off each other's cache lines
}

func newEngine[W amount](ctx context.Context, jobs int) *engine[W] {
	e := &engine[W]{ctx: ctx}
	e.UseCores(jobs)
	return e
}

// UseCores gives the engine a worker for each core, and keeps the memory of those that it has.
func (e *engine[W]) UseCores(jobs int) {
	workers := make([]worker[W], min(max(jobs, 1), maxWorkers))
	copy(workers, e.workers)
	e.workers = workers
}

// start makes g the current level, with every node alone.
func (e *engine[W]) start(g *level[W]) {
	e.g = g
	e.top = identity(e.top, g.n())
	e.label = identity(e.label, g.n())
}

// restart returns to the input, keeping the communities that climb found.
func (e *engine[W]) restart(input *level[W]) {
	e.g = input
	e.label, e.top = e.top, e.label
	e.top = identity(e.top, input.n())
}

// team returns the workers among which the current level is worth sharing.
func (e *engine[W]) team() []worker[W] {
	if e.g.arcs < parallelArcs {
		return e.workers[:1]
	}
	return e.workers
}

// share calls do for each of the given number of pieces, on the team's cores.
func (e *engine[W]) share(pieces int, do func(worker, piece int)) {
	_ = parallel.For(e.ctx, len(e.team()), pieces, do) // the next step sees any cancellation
}

func (e *engine[W]) cancelled() bool { return e.ctx.Err() != nil }

// climb moves nodes and merges them, level after level, until nothing merges.
// Then the nodes of e.g are the communities, and e.top is the partition.
//
// If refine is nil each community becomes a node of the next level. Otherwise
// refine divides the communities into parts, each of which becomes a node that
// starts in the community that it came from.
func (e *engine[W]) climb(o objective, refine func()) { e.climbUntil(o, refine, 0) }

// climbUntil is climb, but stops at a level whose moves merge at most the given share of its
// nodes. The communities of those nodes are then in e.label.
func (e *engine[W]) climbUntil(o objective, refine func(), merged float64) {
	for !e.cancelled() {
		e.move(o)
		if float64(len(e.vacant)) <= merged*float64(e.g.n()) {
			return
		}
		if refine == nil {
			e.part = append(e.part[:0], e.label...)
		} else {
			refine()
		}
		if !e.aggregate(refine != nil) {
			return
		}
	}
}
