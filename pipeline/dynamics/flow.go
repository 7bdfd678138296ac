package dynamics

import (
	"context"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// flow is a model on a network, in the numbering and the units of its matrix.
type flow struct {
	// ratio returns θˢ_i/θˢ_j, with a relative error of about ratioError.
	ratio      func(i, j int32) float64
	ratioError float64

	// twins is nil, or else op and steady have a row for each of its classes.
	twins *sparse.Twins
	op    sparse.Operator
	// steady is θˢ with length 1.
	steady []float64
	// The operator's other eigenvalues lie between low and high.
	low, high float64
	// rate bounds how fast θ − θˢ can fade beside the round-off in it. If uniform
	// is set, it fades alike all over the network, and the rate that it shows as a
	// whole can be trusted.
	rate    float64
	uniform bool
	// likelyRate is at most rate. It serves on most networks, where few nodes fade
	// that fast for long.
	likelyRate float64
}

// route says how a flow goes to its time.
type route struct {
	time float64
	// With a tolerance, one series goes all the way. With 0, stages that suit the
	// rate are each as exact as a float64 allows.
	tolerance, rate float64
}

func (r route) stages() float64 { return max(1, math.Ceil(r.time*r.rate/stageDecay)) }

func newFlow(op sparse.Operator, steady []float64, twins *sparse.Twins) *flow {
	if twins == nil {
		return &flow{op: op, steady: steady}
	}
	f := &flow{twins: twins, op: twins.Operator(op)}
	for class, i := range twins.First {
		f.steady = append(f.steady, steady[i]*math.Sqrt(float64(twins.Size[class])))
	}
	return f
}

func conservativeFlow(laplacian sparse.Operator, twins *sparse.Twins) *flow {
	n := float64(laplacian.N())
	f := newFlow(laplacian, slices.Repeat([]float64{1 / math.Sqrt(n)}, laplacian.N()), twins)
	f.ratio = func(_, _ int32) float64 { return 1 }
	f.high = f.op.Bound() * (1 + 1e-9)
	f.rate = slices.Min(laplacian.Diagonal) * n / (n - 1) // at least λ₂ (Fiedler 1973)
	f.likelyRate = f.rate
	f.uniform = true
	return f
}

func nonConservativeFlow(ctx context.Context, jobs int, w *sparse.Matrix, v *sparse.Perron, twins *sparse.Twins) (*flow, error) {
	f := newFlow(w.Shifted(v.Alpha), v.Vector(), twins)
	f.ratio = v.Ratio
	f.ratioError = v.Residual
	low, high, err := f.op.Range(ctx, jobs, f.steady)
	if err != nil {
		return nil, err
	}
	pad := v.Alpha / 100 // for a spectrum of one point
	f.low = max(low-pad, 0)
	f.high = min(high+pad, 2*v.Alpha) // attained if W is bipartite
	// A node that hears nothing fades at the rate α, round-off at the rate low, and
	// what is left of the steady state not at all.
	steadyDecay := max(math.Log(1e-8/f.steadyError()), stageDecay)
	steadyRate := v.Alpha * stageDecay / steadyDecay
	f.rate = max(v.Alpha-f.low, steadyRate)
	f.likelyRate = max((v.Alpha-f.low)/3, steadyRate)
	return f, nil
}

// steadyError is the share of the opinions that survives as error when the steady
// state is projected out both before and after some time.
func (f *flow) steadyError() float64 {
	return math.Pow(max(f.ratioError, 16*sparse.Epsilon), 2)
}

const (
	// stageDecay limits a stage of the evolution to a fall by e^−16, or 7 digits.
	// Round-off is relative to the opinions at the start of a stage, so that
	// leaves 9 digits at its end, however many stages there are.
	stageDecay = 16
	// leastDistance is the least 1 − s that underflow cannot have touched.
	leastDistance = 1e-290
	// leastTolerance is the least error of a series that is far above its round-off.
	leastTolerance = 1e-12
)

// evolve replaces the opinions θ(0) in the given sides of w with
//
//	θ(T) − θˢ = exp(−𝓛T) (θ(0) − θˢ)
//
// The similarities depend on nothing else, and θ(T) itself would bury that
// difference in the round-off of θˢ.
func (f *flow) evolve(ctx context.Context, w *workspace, r route, sides ...int) error {
	if f.twins == nil {
		return f.evolveClasses(ctx, w, r, sides)
	}
	for _, side := range sides {
		f.twins.Fold(w.opinions(side), w.x[side])
	}
	if err := f.evolveClasses(ctx, w, r, sides); err != nil {
		return err
	}
	fading := make([]float64, f.op.N()) // of the differences between twins
	for class, rate := range f.op.Diagonal {
		if f.twins.Size[class] > 1 {
			fading[class] = math.Exp(-rate * r.time)
		}
	}
	for _, side := range sides {
		f.twins.Unfold(w.opinions(side), w.x[side], fading)
	}
	return nil
}

func (f *flow) evolveClasses(ctx context.Context, w *workspace, r route, sides []int) error {
	if r.tolerance == 0 {
		for _, side := range sides {
			if err := f.evolveInStages(ctx, w, r, side); err != nil {
				return err
			}
		}
		return nil
	}
	// What is left of the steady state cancels in each difference, but for the
	// error of its ratio. A constant one may all stay.
	if f.ratioError > 0 || f.low > 0 {
		for _, side := range sides {
			w.x[side].Project(f.steady)
		}
	}
	return newSeries(f.op, f.low, f.high, r.time, r.tolerance).apply(ctx, w, sides...)
}

func (f *flow) evolveInStages(ctx context.Context, w *workspace, r route, side int) error {
	size := w.x[side].Project(f.steady)
	for r.time > 0 {
		stage := r.time / r.stages()
		s := newSeries(f.op, f.low, f.high, stage, sparse.Epsilon)
		s.coarseFrom = len(s.c) // the opinions may have faded beyond a float32
		if err := s.apply(ctx, w, side); err != nil {
			return err
		}
		r.time -= stage
		before := size
		size = w.x[side].Project(f.steady)
		if size == 0 { // its square has underflowed, and so would every distance
			clear(w.x[side])
			break
		}
		if f.uniform { // the logarithm of the size is convex in time, so its fall only slows
			r.rate = min(r.rate, math.Log(before/size)/(2*stage))
		}
	}
	return nil
}

// tolerance returns the tolerance at which the error in a node's opinion has at most
// the given root mean square; or 0, if only the stages can be that exact.
func (f *flow) tolerance(time, allowed float64) float64 {
	tolerance := allowed / opinionSize / math.Exp(-f.low*time)
	if !(tolerance >= leastTolerance) || allowed < 1000*f.steadyError() {
		return 0
	}
	return tolerance
}
