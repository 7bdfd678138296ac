package sparse

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coterie/coterie/internal/seeded"
)

// Epsilon is the spacing of float64 numbers at 1.
const Epsilon = 0x1p-52

// Tridiagonal is the matrix T to which Lanczos iteration reduces an operator.
// Off[k] joins rows k and k+1; its last entry is the norm of what T leaves out.
type Tridiagonal struct{ Diagonal, Off []float64 }

// lanczos is the iteration of Lanczos (1950) on sign·𝓛. It keeps two vectors
// and does not reorthogonalise, which is harmless up to the step at which the
// first eigenvalue converges (Paige 1980).
type lanczos struct {
	Tridiagonal
	op          Operator
	sign        float64
	now, before []float64
}

func newLanczos(op Operator, sign float64, start []float64) *lanczos {
	now := slices.Clone(start)
	floats.Scale(1/floats.Norm(now, 2), now)
	return &lanczos{op: op, sign: sign, now: now, before: make([]float64, len(now))}
}

func (l *lanczos) step() {
	var beta float64
	if k := len(l.Off); k > 0 {
		beta = l.Off[k-1]
	}
	next := l.before
	for i, x := range l.now {
		next[i] = l.sign*(l.op.Diagonal[i]*x-l.op.rowTimes(int32(i), l.now)) - beta*next[i]
	}
	alpha := dot(next, l.now)
	floats.AddScaled(next, -alpha, l.now)
	beta = math.Sqrt(dot(next, next))
	if beta > 0 {
		floats.Scale(1/beta, next)
	}
	l.Diagonal, l.Off = append(l.Diagonal, alpha), append(l.Off, beta)
	l.before, l.now = l.now, next
}

// dot sums by halves, so that its round-off does not grow with the length.
func dot(x, y []float64) float64 {
	if half := len(x) / 2; half > 64 {
		return dot(x[:half], y[:half]) + dot(x[half:], y[half:])
	}
	var sum float64
	for i, a := range x {
		sum += a * y[i]
	}
	return sum
}

// converge steps until the largest eigenvalue of T has a residual of at most
// tolerance times itself. It returns that eigenvalue and its eigenvector of T.
func (l *lanczos) converge(ctx context.Context, tolerance float64) (float64, []float64, error) {
	for k, check := 1, 1; k <= 20*len(l.now)+1000; k++ {
		if err := ctx.Err(); err != nil {
			return 0, nil, err
		}
		l.step()
		beta := l.Off[k-1]
		if k < check && beta > 1e-3*l.Off[0] {
			continue
		}
		check = k + 1 + k/32
		if value, vector := l.top(); beta*math.Abs(vector[k-1]) <= tolerance*math.Abs(value) {
			return value, vector, nil
		}
	}
	return 0, nil, errors.New("the search for the network's largest eigenvalue did not converge")
}

// top returns the largest eigenvalue of t, by bisection, and its eigenvector,
// by inverse iteration.
func (t Tridiagonal) top() (float64, []float64) {
	k := len(t.Diagonal)
	pivot := make([]float64, k)
	// factor finds the pivots of σI − T, which are all positive if σ lies above
	// every eigenvalue.
	factor := func(sigma float64) bool {
		for i, d := range t.Diagonal {
			pivot[i] = sigma - d
			if i > 0 {
				pivot[i] -= t.Off[i-1] * t.Off[i-1] / pivot[i-1]
			}
			if pivot[i] <= 0 {
				return false
			}
		}
		return true
	}
	low := slices.Max(t.Diagonal)
	high := low + 3*slices.Max(t.Off) + math.Abs(low)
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
			vector[i] += t.Off[i-1] * vector[i-1] / pivot[i-1]
		}
		vector[k-1] /= pivot[k-1]
		for i := k - 2; i >= 0; i-- {
			vector[i] = (vector[i] + t.Off[i]*vector[i+1]) / pivot[i]
		}
		floats.Scale(1/floats.Norm(vector, 2), vector)
	}
	return low, vector
}

// Largest returns the operator's largest eigenvalue, which must be positive, to
// a relative 1e-9 or better.
func (o Operator) Largest(ctx context.Context) (float64, error) {
	start := make([]float64, o.N())
	for i := range start {
		start[i] = Uniform(0, i)
	}
	value, _, err := newLanczos(o, 1, start).converge(ctx, 1e-9)
	return value, err
}

// Uniform returns the i-th number of a random sequence in [−1, 1).
func Uniform(seed uint64, i int) float64 {
	return float64(int64(seeded.Mix(seed, uint64(i)))>>11) * 0x1p-52
}
