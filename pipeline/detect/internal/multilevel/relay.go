package multilevel

import (
	"sync"

	"github.com/coterie/coterie/internal/parallel"
)

// A relay makes the moves of a large level on several cores, with the same result on
// any number of them.
//
// Each block of a sweep is a leg. The worker that runs it moves the nodes one by one, in
// its own copy of the communities. That copy holds the moves of all legs that are at
// least lag places earlier, and of no others, whoever ran them and when. So lag legs can
// run at once, and workers seldom wait.
type relay[W amount] struct {
	*potts[W]
	legs    []leg[W]
	lag     int
	runners []runner[W]
}

// leastLegs and legsPerRunner keep the moves that a leg does not see to under 1% of a
// sweep's. At 3% the modularity of a dense random graph falls by 2%.
const leastLegs, legsPerRunner = 512, 128

// relays says whether the current level is large enough for a relay. That must not
// depend on the number of cores.
func (e *engine[W]) relays() bool { return e.g.arcs >= largeArcs && e.g.n() >= 8*leastLegs }

// leg is one block's part in a sweep.
type leg[W amount] struct {
	due   []int32 // the nodes to visit, listed before the sweep
	steps []step[W]
	gain  float64
	done  sync.WaitGroup // once it is, steps and gain may be read
	_     [64]byte       // keeps workers off each other's cache lines
}

// runner is a worker and its progress through a sweep.
type runner[W amount] struct {
	*worker[W]
	heard  int // the legs whose moves are in its labels and cells
	passed int // the legs that it has run, or left to others
	_      [64]byte
}

// moveInRelay sweeps over the level for as long as many nodes are due. It leaves the
// rest, and any node that would rather be alone, to be moved one at a time.
func (o *potts[W]) moveInRelay() {
	r := relay[W]{potts: o, legs: make([]leg[W], len(o.blocks))}
	r.lag = min(len(r.legs)/legsPerRunner, maxWorkers)
	few := o.g.n() / 32 // nodes, which are not worth a pass over them all
	if r.listDue() < few {
		return
	}
	r.lineUp()
	for sweeps := 0; sweeps < maxSweeps && !o.cancelled(); sweeps++ {
		gain := r.sweep()
		if r.listDue() < few || gain <= o.tolerance {
			break
		}
	}
	copy(o.label, r.runners[0].label)
	o.listVacant()
}

// lineUp makes runners of the workers, each with its own copy of the communities.
func (r *relay[W]) lineUp() {
	team := r.workers[:min(len(r.workers), r.lag)]
	r.steps = sized(r.steps, r.g.n())
	r.runners = make([]runner[W], len(team))
	for i := range team {
		r.runners[i].worker = &team[i]
	}
	r.share(len(team), func(_, i int) {
		w := &team[i]
		w.label = append(w.label[:0], r.label...)
		w.slack = zeroed(w.slack, r.g.n())
		if i > 0 {
			w.cells = append(w.cells[:0], team[0].cells...)
		}
	})
}

// listDue adds the runners' shares to each node's slack, and lists the nodes that are
// due. It returns their number.
func (r *relay[W]) listDue() (count int) {
	r.part = sized(r.part, r.g.n()) // which is free until the moves end
	// The error is that of ctx, which the next step sees.
	_ = parallel.Chunks(r.ctx, len(r.workers), len(r.legs), 32, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			b := r.blocks[i]
			slack := r.slack[b.lo:b.hi]
			for _, u := range r.legs[i].due {
				r.slack[u] = 0 // the share of the runner that visited it has the new value
			}
			for _, w := range r.runners {
				for j, share := range w.slack[b.lo:b.hi] {
					slack[j] += share
				}
				clear(w.slack[b.lo:b.hi])
			}
			r.legs[i].due = dueAmong(b.order, r.slack, r.part[b.lo:b.hi])
		}
	})
	for i := range r.legs {
		count += len(r.legs[i].due)
	}
	return count
}

// sweep runs every leg, and returns the total gain as the legs saw it.
func (r *relay[W]) sweep() (gain float64) {
	for i := range r.legs {
		r.legs[i].done.Add(1)
	}
	err := parallel.For(r.ctx, len(r.runners), len(r.legs), func(worker, i int) {
		w := &r.runners[worker]
		r.hear(w, i+1-r.lag)
		r.pass(w, i)
		r.run(w, i)
		r.legs[i].done.Done()
	})
	if err != nil { // some legs will never be done
		return 0
	}
	r.share(len(r.runners), func(_, i int) {
		w := &r.runners[i]
		r.hear(w, len(r.legs))
		r.pass(w, len(r.legs))
		w.heard, w.passed = 0, 0
	})
	for i := range r.legs {
		gain += r.legs[i].gain
	}
	return gain
}

// hear waits for the legs before the given one, and repeats their moves in w.
func (r *relay[W]) hear(w *runner[W], until int) {
	for ; w.heard < until; w.heard++ {
		l := &r.legs[w.heard]
		l.done.Wait()
		if b := r.blocks[w.heard]; b.busy(len(l.steps)) {
			prefetchAll(l.steps)
			prefetchAll(w.label[b.lo:b.hi])
			prefetchAll(w.cells[b.lo:b.hi])
		}
		for _, s := range l.steps {
			w.take(s)
		}
	}
}

// pass clears w's share of the slack of the nodes that others visit before the given
// leg. A visit finds the slack anew, and only later moves count towards it.
func (r *relay[W]) pass(w *runner[W], until int) {
	for ; w.passed < until; w.passed++ {
		for _, u := range r.legs[w.passed].due {
			*at(w.slack, int(u)) = 0
		}
	}
}

// run moves the nodes of a leg. Then it takes the steps back in w, which will hear of
// them in their turn.
func (r *relay[W]) run(w *runner[W], i int) {
	g, b, nodes := r.g, r.blocks[i], r.legs[i].due
	cached := g.anticipateBlock(b, len(nodes), w.label, w.cells)
	if b.busy(len(nodes)) {
		prefetchAll(w.slack[b.lo:b.hi])
	}
	steps := r.steps[b.lo:b.lo:b.hi]
	var gain float64
	for j, u := range nodes {
		if !cached {
			g.anticipate(nodes[j:], w.label, w.cells)
			g.anticipateWaking(nodes[min(j+1, len(nodes)-1)], w.slack)
		}
		target, change := r.choose(w.worker, w.label, u)
		if change <= 0 || target == alone {
			*at(w.slack, int(u)) = dueIf(change > 0, W(-change))
			continue
		}
		s := step[W]{u, *at(w.label, int(u)), target, *at(g.mass, int(u))}
		*at(w.slack, int(u)) = 0
		g.shift(g.row(u), w.met, s.source, target, w.slack)
		w.take(s)
		steps = append(steps, s)
		gain += change
	}
	for _, s := range steps {
		s.source, s.target = s.target, s.source
		w.take(s)
	}
	r.legs[i].steps = steps
	r.legs[i].gain = gain
	w.passed++
}

// step is the move of a node between two communities.
type step[W amount] struct {
	node, source, target int32
	mass                 W
}

// take makes a move in the worker's copy of the communities.
func (w *worker[W]) take(s step[W]) {
	at(w.cells, int(s.source)).total -= s.mass
	at(w.cells, int(s.target)).total += s.mass
	*at(w.label, int(s.node)) = s.target
}

// shift is wake for shares of the slack, which must add up in any order. The row's
// neighbours have the labels met.
func (r *rows[W]) shift(row span, met []int32, source, target int32, slack []W) {
	to := r.to[row.lo:row.hi]
	met = met[:len(to)]
	if r.weight == nil {
		for i, v := range to {
			*at(slack, int(v)) += W(2*one(met[i] == target) - one(met[i] == source) - 1)
		}
		return
	}
	weight := r.weight[row.lo:][:len(to)]
	for i, v := range to {
		*at(slack, int(v)) += weight[i] * W(2*one(met[i] == target)-one(met[i] == source)-1)
	}
}
