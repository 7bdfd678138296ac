package sparse

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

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
	l := NewLanczos(times, slices.Repeat([]float64{1}, m.N()))
	alpha, converged, err := l.converge(ctx, 8*Epsilon, min(50+40*len(m.Adj)/m.N(), mostSteps))
	if err != nil {
		return 0, nil, err
	}
	_, vectors := l.eigen(0, l.Steps())
	v = make([]float64, m.N())
	basis := NewLanczos(times, slices.Repeat([]float64{1}, m.N())) // a second pass, to store no more than two of its vectors
	for k, w := range vectors[:l.Steps()] {
		if err := basis.Extend(ctx, k); err != nil {
			return 0, nil, err
		}
		floats.AddScaled(v, w/basis.nowLength, basis.now)
	}
	if !converged {
		alpha, err = m.refine(ctx, v)
	}
	// If Lanczos went on until it had found α twice, the sum has any length and sign.
	floats.Scale(1/math.Copysign(floats.Norm(v, 2), floats.Sum(v)), v)
	return alpha, v, err
}

const (
	// refinedResidual is the |Wx − αx|/α at which refine stops.
	refinedResidual = 16 * Epsilon
	// A preconditioner serves for refineSteps, and at most refineRounds are built.
	refineSteps, refineRounds = 40, 25
)

// refine turns x into W's leading eigenvector, and returns α. Each step takes the
// best vector in the span of x, its preconditioned residual and the step before
// (LOBPCG; Knyazev 2001, doi:10.1137/S1064827500366124).
func (m *Matrix) refine(ctx context.Context, x []float64) (alpha float64, err error) {
	n := m.N()
	// The basis is x, the new direction and the step before. Its images are under W − αI.
	basis := [][]float64{x, make([]float64, n), make([]float64, n)}
	images := [][]float64{make([]float64, n), make([]float64, n), make([]float64, n)}
	var precondition func([]float64)
	for step := 0; ctx.Err() == nil; step++ {
		floats.Scale(1/length(x), x)
		m.shiftedTimes(images[0], alpha, x)
		rise := dot(x, images[0])
		alpha += rise
		floats.AddScaled(images[0], -rise, x)
		residual := length(images[0])
		if residual <= refinedResidual*alpha || step == refineSteps*refineRounds {
			break
		}
		if step%refineSteps == 0 {
			precondition, err = m.preconditioner(ctx, x, alpha, residual)
			if err != nil {
				return 0, err
			}
		}
		copy(basis[1], images[0])
		precondition(basis[1])
		size := 1
		for size < len(basis) && orthonormalize(basis[size], basis[:size]) {
			m.shiftedTimes(images[size], alpha, basis[size])
			size++
		}
		climb(basis, images[:size])
	}
	return alpha, ctx.Err()
}

// shiftedTimes sets y = (W − αI)x.
func (m *Matrix) shiftedTimes(y []float64, alpha float64, x []float64) {
	for i := range y {
		y[i] = rowTimes(m, int32(i), x) - alpha*x[i]
	}
}

// orthonormalize gives x length 1 and makes it orthogonal to the others. It
// reports false if x lay in their span.
func orthonormalize(x []float64, others [][]float64) bool {
	before := length(x)
	for range 2 {
		for _, other := range others {
			floats.AddScaled(x, -dot(x, other), other)
		}
	}
	after := length(x)
	if !(after > 1e-12*before) {
		return false
	}
	floats.Scale(1/after, x)
	return true
}

// climb moves basis[0] to the highest Rayleigh quotient in the span of the vectors
// that have an image, and leaves the move in basis[2].
func climb(basis, images [][]float64) {
	size := len(images)
	projected := mat.NewSymDense(size, nil)
	for a := range size {
		for b := a; b < size; b++ {
			projected.SetSym(a, b, dot(images[a], basis[b]))
		}
	}
	var eigen mat.EigenSym
	var vectors mat.Dense
	eigen.Factorize(projected, true) // it cannot fail on three finite rows
	eigen.VectorsTo(&vectors)
	var mix [3]float64
	mat.Col(mix[:size], size-1, &vectors)
	x, direction, move := basis[0], basis[1], basis[2]
	for i := range x {
		move[i] = mix[1]*direction[i] + mix[2]*move[i]
		x[i] = mix[0]*x[i] + move[i]
	}
}

// preconditioner returns a rough inverse of αI − W, given a rough eigenvector x.
// With S = diag(|x|), the matrix S(αI − W)S is a Laplacian with the weights
// sᵢwᵢⱼsⱼ, plus the diagonal sᵢ(αsᵢ − (Ws)ᵢ), which vanishes as x converges. Leaving
// out its negative entries, and adding the shift, keeps the whole positive definite.
func (m *Matrix) preconditioner(ctx context.Context, x []float64, alpha, shift float64) (func([]float64), error) {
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
	return func(r []float64) {
		floats.Mul(r, s)
		factor.solve(r)
		floats.Mul(r, s)
	}, err
}
