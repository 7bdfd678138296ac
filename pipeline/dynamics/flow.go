package dynamics

import (
	"context"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// flow is a model on a network, in the numbering and the units of its matrix.
type flow struct {
	op sparse.Operator
	// bound is at least the operator's largest eigenvalue.
	bound float64
	// steady is θˢ with length 1.
	steady []float64
	// ratio returns θˢ_i/θˢ_j, with a relative error of about ratioError.
	ratio      func(i, j int32) float64
	ratioError float64
	// alpha is W's largest eigenvalue, in the non-conservative model.
	alpha float64
	// rate bounds how fast θ − θˢ can fade. If uniform is set, it fades alike all
	// over the network, and the rate that it shows as a whole can be trusted.
	rate    float64
	uniform bool
}

func conservativeFlow(laplacian sparse.Operator, lambdaMax float64) *flow {
	n := float64(laplacian.N())
	return &flow{
		op:      laplacian,
		bound:   lambdaMax * (1 + 1e-4),
		steady:  slices.Repeat([]float64{1 / math.Sqrt(n)}, laplacian.N()),
		ratio:   func(_, _ int32) float64 { return 1 },
		rate:    slices.Min(laplacian.Diagonal) * n / (n - 1), // at least λ₂ (Fiedler 1973)
		uniform: true,
	}
}

func nonConservativeFlow(ctx context.Context, w *sparse.Matrix) (*flow, error) {
	v, err := w.Perron(ctx)
	if err != nil {
		return nil, err
	}
	return &flow{
		op:         w.Shifted(v.Alpha),
		bound:      2 * v.Alpha, // attained if W is bipartite
		steady:     v.Vector(),
		ratio:      v.Ratio,
		ratioError: v.Residual,
		alpha:      v.Alpha,
		rate:       v.Alpha, // that of a node which hears nothing
	}, nil
}

const (
	// stageDecay limits a stage of the evolution to a fall by e^−16, or 7 digits.
	// Round-off is relative to the opinions at the start of a stage, so that
	// leaves 9 digits at its end, however many stages there are.
	stageDecay = 16
	// leastDistance is the least 1 − s that underflow cannot have touched.
	leastDistance = 1e-290
)

// workspace holds the panels of one worker. The opinions are in x.
type workspace struct{ x, now, next sparse.Panel }

func newWorkspace(n int) *workspace {
	return &workspace{make(sparse.Panel, n), make(sparse.Panel, n), make(sparse.Panel, n)}
}

// evolve replaces the opinions θ(0) in w.x with
//
//	θ(T) − θˢ = exp(−𝓛T) (θ(0) − θˢ)
//
// The similarities depend on nothing else, and θ(T) itself would bury that
// difference in the round-off of θˢ. It reports false if the difference underflows.
func (f *flow) evolve(ctx context.Context, jobs int, w *workspace, time float64) (bool, error) {
	rate := f.rate
	size := f.removeSteady(w.x)
	for time > 0 {
		stage := time / max(1, math.Ceil(time*rate/stageDecay))
		if err := f.exponential(ctx, jobs, w, stage); err != nil {
			return false, err
		}
		time -= stage
		before := size
		size = f.removeSteady(w.x)
		if size < leastDistance {
			return false, nil
		}
		if f.uniform { // the logarithm of the size is convex in time, so its fall only slows
			rate = min(rate, math.Log(before/size)/(2*stage))
		}
	}
	return true, nil
}

// removeSteady projects θˢ out of x, and returns the sum of squares that is left.
func (f *flow) removeSteady(x sparse.Panel) float64 {
	var along, squares sparse.Lanes
	for i, v := range f.steady {
		for l, theta := range &x[i] {
			along[l] += v * theta
		}
	}
	for i, v := range f.steady {
		row := &x[i]
		for l := range row {
			row[l] -= v * along[l]
			squares[l] += row[l] * row[l]
		}
	}
	var size float64
	for _, s := range squares {
		size += s
	}
	return size
}

// exponential multiplies w.x by exp(−𝓛t), as a series in the Chebyshev
// polynomials of A = I − 2𝓛/bound (Tal-Ezer & Kosloff 1984):
//
//	exp(−𝓛t) = Σ c_k T_k(A),   T_k+1(A) = 2A·T_k(A) − T_k−1(A)
//
// Terms are added two at a time, which halves the traffic to the sum.
func (f *flow) exponential(ctx context.Context, jobs int, w *workspace, t float64) error {
	c := chebyshevSeries(f.bound * t / 2)
	w.x, w.now = w.now, w.x
	clear(w.x)
	clear(w.next)
	for k := 1; k < len(c); k++ {
		step, sum := sparse.Step{Self: 2, Scale: -4 / f.bound}, sparse.Panel(nil)
		if k == 1 {
			step = sparse.Step{Self: 1, Scale: -2 / f.bound}
		}
		if k%2 == 1 {
			step.OfNow, step.OfNext, sum = c[k-1], c[k], w.x
		}
		if err := f.op.Advance(ctx, jobs, step, w.now, w.next, sum); err != nil {
			return err
		}
		w.now, w.next = w.next, w.now
	}
	return nil
}

// chebyshevSeries returns the coefficients of exp(z(x − 1)) on [−1, 1],
//
//	c_0 = e^−z I_0(z),   c_k = 2 e^−z I_k(z)
//
// as many as matter in a float64, and an even number. The Bessel functions come
// from Miller's backward recurrence for I_k/I_k−1, and from Σ c_k = 1.
func chebyshevSeries(z float64) []float64 {
	c := make([]float64, 2*int(20+6*math.Sqrt(z)))
	var ratio float64
	for k := len(c) - 1; k > 0; k-- {
		ratio = z / (2*float64(k) + z*ratio)
		c[k] = ratio
	}
	c[0] = 2
	for k := 1; k < len(c); k++ {
		c[k] *= c[k-1]
	}
	c[0] = 1
	var total, tail float64
	for _, term := range slices.Backward(c) {
		total += term
	}
	for k := range c {
		c[k] /= total
	}
	for len(c) > 2 {
		tail += c[len(c)-1] + c[len(c)-2]
		if tail > sparse.Epsilon/2 {
			break
		}
		c = c[:len(c)-2]
	}
	return c
}
