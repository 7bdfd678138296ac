package dynamics

import (
	"context"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// series is Σ c_k T_k(A), in the Chebyshev polynomials of the matrix that maps the
// spectrum [low, high] of an operator 𝓛 onto [−1, 1]:
//
//	A = (high + low − 2𝓛) / (high − low)
type series struct {
	op        sparse.Operator
	low, high float64
	c         []float64
}

// exponential returns the series of exp(−(𝓛 − low)t), with an error of at most the
// tolerance (Tal-Ezer & Kosloff 1984).
func exponential(op sparse.Operator, low, high, t, tolerance float64) series {
	return series{op, low, high, chebyshevSeries((high-low)*t/2, tolerance)}
}

// applySeries multiplies w.x by the series, and by a factor. It is Clenshaw's recurrence,
//
//	b_k = c_k·x + 2A·b_k+1 − b_k+2
//
// in whose last step, which gives the sum, A is not doubled.
func applySeries[T sparse.Float](ctx context.Context, w *workspace[T], s series, factor float64) error {
	last := len(s.c) - 1
	w.products += last
	clear(w.next)
	for k := last - 1; k >= 0; k-- {
		now, times, push := w.now, 2.0, factor*s.c[k]
		if k == 0 {
			times = 1
		}
		// The first b is a multiple of x, and is not stored.
		switch k {
		case last - 1:
			now = w.x
			times *= factor * s.c[last]
			clear(w.now)
		case last - 2:
			push -= factor * s.c[last]
		}
		step := sparse.Step{Self: times * (s.high + s.low) / (s.high - s.low), Scale: -2 * times / (s.high - s.low), Push: push}
		if err := sparse.Advance(ctx, w.jobs, s.op, step, now, w.next, w.x); err != nil {
			return err
		}
		w.now, w.next = w.next, w.now
	}
	w.x, w.now = w.now, w.x
	return nil
}

// chebyshevSeries returns the coefficients of exp(z(x − 1)) on [−1, 1],
//
//	c_0 = e^−z I_0(z),   c_k = 2 e^−z I_k(z)
//
// at least two of them, such that the rest sum to at most the tolerance. The Bessel
// functions come from Miller's backward recurrence for I_k/I_k−1, and from
// Σ c_k = 1.
func chebyshevSeries(z, tolerance float64) []float64 {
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
		tail += c[len(c)-1]
		if tail > tolerance {
			break
		}
		c = c[:len(c)-1]
	}
	return c
}
