package dynamics

import (
	"context"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// workspace is the room in which one worker evolves a panel of runs.
type workspace[T sparse.Float] struct {
	// jobs is the number of cores for each product.
	jobs int
	// products counts those that were taken.
	products int
	// x, now and next have a row for each row of the flow's operator. If that has
	// twins folded, unfolded has a row for each node.
	x, now, next, unfolded []T
}

func newWorkspace[T sparse.Float](nodes, rows int) *workspace[T] {
	panel := func(rows int) []T { return make([]T, rows*sparse.WidthOf[T]()) }
	w := &workspace[T]{x: panel(rows), now: panel(rows), next: panel(rows)}
	if rows < nodes {
		w.unfolded = panel(nodes)
	}
	return w
}

// opinions returns the panel with each node's opinions.
func (w *workspace[T]) opinions() []T {
	if w.unfolded != nil {
		return w.unfolded
	}
	return w.x
}

// evolve replaces the opinions θ(0) with
//
//	θ(T) − θˢ = exp(−𝓛T) (θ(0) − θˢ)
//
// in the unit that it returns. The similarities depend on nothing else, and θ(T) itself
// would bury that difference in the round-off of θˢ.
func (w *workspace[T]) evolve(ctx context.Context, r route) (unit float64, err error) {
	if r.twins == nil {
		return w.evolveInStages(ctx, r)
	}
	sparse.Fold(r.twins, w.unfolded, w.x)
	classUnit, err := w.evolveInStages(ctx, r)
	fading := make([]float64, r.op.N()) // of the differences between twins
	for class, size := range r.twins.Size {
		if size > 1 {
			fading[class] = math.Exp(-r.op.Diagonal[class] * r.time)
		}
	}
	unit = max(classUnit, slices.Max(fading), leastDistance)
	for class := range fading {
		fading[class] /= unit
	}
	sparse.Unfold(r.twins, w.unfolded, fading, w.x, classUnit/unit)
	return unit, err
}

// evolveInStages gives the opinions length 1 before each stage, so that they never
// leave the range of their precision.
func (w *workspace[T]) evolveInStages(ctx context.Context, r route) (unit float64, err error) {
	unit = 1
	size := math.Sqrt(sparse.Project(w.x, r.steady))
	sparse.ScaleRows(w.x, r.op.Speed) // a slowed hub spreads its opinion over its mass
	for r.time > 0 && size > 0 && unit > 0 {
		stage := r.time / max(1, math.Ceil(r.time*r.rate/stageDecay))
		if err := applySeries(ctx, w, exponential(r.op, r.low, r.high, stage, r.tolerance), 1/size); err != nil {
			return 0, err
		}
		r.time -= stage
		unit *= size * math.Exp(-r.low*stage)
		size = math.Sqrt(sparse.Project(w.x, r.steady))
		if r.uniform { // the logarithm of the size is convex in time, so its fall only slows
			r.rate = min(r.rate, -math.Log(size)/stage)
		}
	}
	if !(size > 0) { // all that is left has underflowed
		clear(w.x)
		return 0, nil
	}
	return unit, nil
}
