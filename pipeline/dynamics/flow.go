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
	// fading bounds how fast θ − θˢ can fade beside the round-off in it.
	fading float64
	// uniform marks the conservative flow, which fades alike all over the network.
	uniform bool
}

func newFlow(op sparse.Operator, steady []float64, twins *sparse.Twins) *flow {
	if twins == nil {
		return &flow{op: op, steady: steady}
	}
	f := &flow{twins: twins, op: twins.Quotient(op)}
	for class, i := range twins.First {
		f.steady = append(f.steady, steady[i]*math.Sqrt(float64(twins.Size[class])))
	}
	return f
}

func conservativeFlow(laplacian sparse.Operator, twins *sparse.Twins) *flow {
	n := float64(laplacian.N())
	f := newFlow(laplacian, slices.Repeat([]float64{1 / math.Sqrt(n)}, laplacian.N()), twins)
	f.ratio = func(_, _ int32) float64 { return 1 }
	f.high = f.op.Bound()
	f.fading = slices.Min(laplacian.Diagonal) * n / (n - 1) // at least λ₂ (Fiedler 1973)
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
	f.fading = v.Alpha - f.low        // a node that hears nothing fades at the rate α, and round-off at the rate low
	return f, nil
}
