package sparse

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coterie/coterie/internal/seeded"
)

// Epsilon is the spacing of float64 numbers at 1.
const Epsilon = 0x1p-52

// tridiagonal is the matrix T to which Lanczos iteration reduces an operator.
// off[k] joins rows k and k+1; its last entry is the norm of what T leaves out.
type tridiagonal struct{ diagonal, off []float64 }

// lanczos is the iteration of Lanczos (1950) on sign·𝓛. It keeps two vectors
// and does not reorthogonalise, which is harmless up to the step at which the
// first eigenvalue converges (Paige 1980).
type lanczos struct {
	tridiagonal
	op          Operator
	sign        float64
	now, before []float64
	// except, if set, is an eigenvector of length 1 to keep clear of.
	except []float64
}

func newLanczos(op Operator, sign float64, start []float64) *lanczos {
	now := slices.Clone(start)
	floats.Scale(1/floats.Norm(now, 2), now)
	return &lanczos{op: op, sign: sign, now: now, before: make([]float64, len(now))}
}

func (l *lanczos) step(ctx context.Context, jobs int) error {
	var beta float64
	if k := len(l.off); k > 0 {
		beta = l.off[k-1]
	}
	next := l.before
	err := l.op.eachRows(ctx, jobs, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			next[i] = l.sign*(l.op.Diagonal[i]*l.now[i]-l.op.rowTimes(int32(i), l.now)) - beta*next[i]
		}
	})
	alpha := dot(next, l.now)
	floats.AddScaled(next, -alpha, l.now)
	if l.except != nil {
		floats.AddScaled(next, -dot(next, l.except), l.except)
	}
	beta = math.Sqrt(dot(next, next))
	if beta > 0 {
		floats.Scale(1/beta, next)
	}
	l.diagonal = append(l.diagonal, alpha)
	l.off = append(l.off, beta)
	l.before, l.now = l.now, next
	return err
}

// dot sums by halves, so that its round-off does not grow with the length.
func dot(x, y []float64) float64 {
	if half := len(x) / 2; half > 256 {
		return dot(x[:half], y[:half]) + dot(x[half:], y[half:])
	}
	return floats.Dot(x, y)
}

// ritz is the largest eigenvalue of T, with its eigenvector of T.
type ritz struct {
	value     float64
	vector    []float64
	converged bool
}

// converge steps until the largest eigenvalue of T has a residual of at most
// tolerance times itself, or else until the limit.
func (l *lanczos) converge(ctx context.Context, jobs int, tolerance float64, limit int) (top ritz, err error) {
	check := 1
	for k := 1; k <= limit && !top.converged; k++ {
		if err := l.step(ctx, jobs); err != nil {
			return top, err
		}
		beta := l.off[k-1]
		if k < min(check, limit) && beta > 1e-3*l.off[0] {
			continue
		}
		check = k + 1 + k/32
		top.value, top.vector = l.top()
		top.converged = beta*math.Abs(top.vector[k-1]) <= tolerance*math.Abs(top.value)
	}
	return top, nil
}

// top returns the largest eigenvalue of t, by bisection, and its eigenvector,
// by inverse iteration.
func (t tridiagonal) top() (float64, []float64) {
	k := len(t.diagonal)
	pivot := make([]float64, k)
	// factor finds the pivots of σI − T, which are all positive if σ lies above
	// every eigenvalue.
	factor := func(sigma float64) bool {
		for i, d := range t.diagonal {
			pivot[i] = sigma - d
			if i > 0 {
				pivot[i] -= t.off[i-1] * t.off[i-1] / pivot[i-1]
			}
			if pivot[i] <= 0 {
				return false
			}
		}
		return true
	}
	low := slices.Max(t.diagonal)
	high := low + 3*slices.Max(t.off) + math.Abs(low)
	for mid := (low + high) / 2; low < mid && mid < high; mid = (low + high) / 2 {
		if factor(mid) {
			high = mid
		} else {
			low = mid
		}
	}
	factor(high)
	vector := make([]float64, k)
	vector[0] = 1
	for range 3 {
		for i := 1; i < k; i++ {
			vector[i] += t.off[i-1] * vector[i-1] / pivot[i-1]
		}
		vector[k-1] /= pivot[k-1]
		for i := k - 2; i >= 0; i-- {
			vector[i] = (vector[i] + t.off[i]*vector[i+1]) / pivot[i]
		}
		floats.Scale(1/floats.Norm(vector, 2), vector)
	}
	return low, vector
}

// Uniform returns the i-th number of a random sequence in [−1, 1).
func Uniform(seed uint64, i int) float64 {
	return float64(int64(seeded.Mix(seed, uint64(i)))>>11) * 0x1p-52
}
