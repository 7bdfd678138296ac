package dynamics

import (
	"context"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// series is exp(−𝓛t) in the Chebyshev polynomials of the matrix A that maps the
// spectrum [low, high] of 𝓛 onto [−1, 1] (Tal-Ezer & Kosloff 1984):
//
//	exp(−𝓛t) = Σ c_k T_k(A),   T_k+1(A) = 2A·T_k(A) − T_k−1(A)
//
//	A = (high + low − 2𝓛) / (high − low)
type series struct {
	op        sparse.Operator
	low, high float64
	c         []float64
	// coarseFrom is the first term that is found in single precision. It is even.
	coarseFrom int
}

// newSeries returns a series whose error is at most tolerance·e^(−low·t).
func newSeries(op sparse.Operator, low, high, t, tolerance float64) series {
	s := series{op: op, low: low, high: high, c: chebyshevSeries((high-low)*t/2, tolerance/2)}
	s.coarseFrom = len(s.c)
	// Round-off along the steady state grows by e^(low·t) beside the rest. It cancels
	// in the end, but must not swamp a float32 before that.
	if low*t <= 12 {
		s.coarseFrom = coarseFrom(s.c, tolerance/2)
	}
	for k := range s.c {
		s.c[k] *= math.Exp(-low * t)
	}
	return s
}

// coarseFrom returns the first term from which single precision costs no more than
// the tolerance. An error in T_k reaches the sum multiplied by at most
//
//	b_k = Σ_{j ≥ k} (j − k + 1) c_j
//
// and the errors of the steps are independent, so their squares add.
func coarseFrom(c []float64, tolerance float64) int {
	const (
		coarseError = sparse.CoarseEpsilon / 4 // the root mean square in one step
		leastTerms  = 12                       // fewer do not repay the conversion
	)
	var tail, b, squares float64
	k := len(c)
	for ; k > 2; k-- {
		tail += c[k-1]
		b += tail
		squares += b * b
		if coarseError*math.Sqrt(squares) > tolerance {
			break
		}
	}
	k += k % 2
	if len(c)-k < leastTerms {
		return len(c)
	}
	return k
}

// step returns the step that finds T_k. Terms join the sum two at a time, at odd k,
// which halves the traffic to it.
func (s series) step(k int) (step sparse.Step, adds bool) {
	width := s.high - s.low
	step = sparse.Step{Self: 2 * (s.high + s.low) / width, Scale: -4 / width}
	if k == 1 {
		step.Self /= 2
		step.Scale /= 2
	}
	if k%2 == 1 {
		step.OfNow, step.OfNext = s.c[k-1], s.c[k]
	}
	return step, k%2 == 1
}

// apply multiplies one or two of the panels in w.x by the series.
func (s series) apply(ctx context.Context, w *workspace, sides ...int) error {
	coarse := s.coarseFrom < len(s.c)
	if coarse {
		w.clearCoarse()
	}
	for _, side := range sides {
		if err := s.addFirstTerms(ctx, w, side); err != nil {
			return err
		}
		if coarse {
			w.coarseNow.Put(side, w.now)
			w.coarseNext.Put(side, w.next)
		}
	}
	if !coarse {
		return nil
	}
	if err := s.addCoarseTerms(ctx, w); err != nil {
		return err
	}
	for _, side := range sides {
		w.coarseSum.AddTo(side, w.x[side])
	}
	return nil
}

func (s series) addFirstTerms(ctx context.Context, w *workspace, side int) error {
	w.x[side], w.now = w.now, w.x[side]
	clear(w.x[side])
	clear(w.next)
	for k := 1; k < s.coarseFrom; k++ {
		step, adds := s.step(k)
		var sum sparse.Panel
		if adds {
			sum = w.x[side]
		}
		if err := s.op.Advance(ctx, w.jobs, step, w.now, w.next, sum); err != nil {
			return err
		}
		w.now, w.next = w.next, w.now
	}
	return nil
}

func (s series) addCoarseTerms(ctx context.Context, w *workspace) error {
	for k := s.coarseFrom; k < len(s.c); k++ {
		step, adds := s.step(k)
		var sum sparse.CoarsePanel
		if adds {
			sum = w.coarseSum
		}
		if err := s.op.AdvanceCoarse(ctx, w.jobs, step, w.coarseNow, w.coarseNext, sum); err != nil {
			return err
		}
		w.coarseNow, w.coarseNext = w.coarseNext, w.coarseNow
	}
	return nil
}

// chebyshevSeries returns the coefficients of exp(z(x − 1)) on [−1, 1],
//
//	c_0 = e^−z I_0(z),   c_k = 2 e^−z I_k(z)
//
// an even number of them, such that the rest sum to at most the tolerance. The Bessel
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
		tail += c[len(c)-1] + c[len(c)-2]
		if tail > tolerance {
			break
		}
		c = c[:len(c)-2]
	}
	return c
}
