package sparse

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coterie/coterie/pipeline/graph"
)

// leading returns α, the largest eigenvalue of W, and its eigenvector of length 1,
// whose error is relative to the largest entry.
//
// Lanczos iteration starts from a positive vector and seeks the algebraically
// largest eigenvalue, so the −α of a bipartite W is no rival. It needs about as many
// steps as the network is long. So on paths and grids it stops at the cost of a
// preconditioner, and refine takes over.
func (m *Matrix) leading(ctx context.Context, jobs int) (alpha float64, v []float64, err error) {
	const mostSteps = 400
	negated := m.Shifted(0).Product(jobs)
	times := func(ctx context.Context, scale float64, now, next []float64) error {
		return negated(ctx, -scale, now, next)
	}
	v, alpha, converged, err := topVector(ctx, times, slices.Repeat([]float64{1}, m.N()), min(50+40*len(m.Adj)/m.N(), mostSteps))
	if err == nil && !converged {
		v, alpha, err = m.refine(ctx, v)
	}
	if err != nil {
		return 0, nil, err
	}
	floats.Scale(1/math.Copysign(length(v), floats.Sum(v)), v)
	return alpha, v, nil
}

// topVector returns the largest eigenvalue that Lanczos iteration finds within the limit,
// with its vector. If the iteration has found it twice, that has any length and sign.
func topVector(ctx context.Context, times Product, start []float64, limit int) (v []float64, value float64, converged bool, err error) {
	l := NewLanczos(times, slices.Clone(start))
	value, converged, err = l.converge(ctx, 8*Epsilon, limit)
	if err != nil {
		return nil, 0, false, err
	}
	v = make([]float64, len(start))
	basis := NewLanczos(times, start) // a second pass, to store no more than two of its vectors
	for k, w := range l.top(0, l.Steps()).entries {
		if err := basis.Extend(ctx, k); err != nil {
			return nil, 0, false, err
		}
		floats.AddScaled(v, w/basis.nowLength, basis.now)
	}
	return v, value, converged, nil
}

// refine turns x into W's leading eigenvector. With α its Rayleigh quotient, and GGᵀ a rough
// inverse of αI − W, the largest eigenvalue of Gᵀ(W − αI)G stands well apart from the rest.
// Its vector y gives the far better x = Gy. This is Morgan and Scott's preconditioned Lanczos.
func (m *Matrix) refine(ctx context.Context, x []float64) (_ []float64, alpha float64, err error) {
	const mostRounds, mostSteps = 25, 20
	in, out := make([]float64, m.N()), make([]float64, m.N())
	shifted := func(x []float64) { // out = (W − αI)x
		for i := range out {
			out[i] = rowTimes(m, int32(i), x) - alpha*x[i]
		}
	}
	for round := 0; ; round++ {
		floats.Scale(1/length(x), x)
		shifted(x)
		rise := dot(x, out)
		alpha += rise
		floats.AddScaled(out, -rise, x)
		residual := length(out)
		if residual <= 16*Epsilon*alpha || round == mostRounds {
			return x, alpha, nil
		}
		right, left, err := m.preconditioner(ctx, x, alpha, residual)
		if err != nil {
			return nil, 0, err
		}
		// Adding I moves the largest eigenvalue from 0 to 1.
		times := func(ctx context.Context, scale float64, now, next []float64) error {
			copy(in, now)
			right(in)
			shifted(in)
			left(out)
			for i := range next {
				next[i] = scale*(out[i]+now[i]) - next[i]
			}
			return ctx.Err()
		}
		left(x)
		if x, _, _, err = topVector(ctx, times, x, mostSteps); err != nil {
			return nil, 0, err
		}
		right(x)
	}
}

// preconditioner returns functions that multiply by G and by Gᵀ, given a rough eigenvector x.
// With S = diag(|x|), the matrix S(αI − W)S is a Laplacian with the weights
// sᵢwᵢⱼsⱼ, plus the diagonal sᵢ(αsᵢ − (Ws)ᵢ), which vanishes as x converges. Leaving
// out its negative entries, and adding the shift, keeps the whole positive definite.
func (m *Matrix) preconditioner(ctx context.Context, x []float64, alpha, shift float64) (right, left func([]float64), err error) {
	least := 1e-12 * floats.Norm(x, math.Inf(1))
	s := make([]float64, len(x))
	for i := range s {
		s[i] = max(math.Abs(x[i]), least)
	}
	scaled := &graph.Graph{Start: m.Start, Adj: m.Adj, Weight: make([]float64, len(m.Adj))}
	excess := make([]float64, len(x))
	for i := range int32(len(x)) {
		for at := m.Start[i]; at < m.Start[i+1]; at++ {
			scaled.Weight[at] = m.WeightAt(at) * (s[i] * s[m.Adj[at]])
		}
		excess[i] = s[i] * (max(alpha*s[i]-rowTimes(m, i, s), 0) + shift*s[i])
	}
	factor, err := NewFactor(ctx, scaled, excess, 0)
	right = func(r []float64) {
		factor.backwardVector(r)
		floats.Mul(r, s)
	}
	left = func(r []float64) {
		floats.Mul(r, s)
		factor.forwardVector(r)
	}
	return right, left, err
}
