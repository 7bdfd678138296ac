package sparse

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
)

// Product sets next ← scale·M·now − next, for some symmetric matrix M.
type Product func(ctx context.Context, scale float64, now, next []float64) error

// Product returns that of the operator, on a vector or a panel.
func (o Operator) Product(jobs int) Product {
	return func(ctx context.Context, scale float64, now, next []float64) error {
		return Advance(ctx, jobs, o, Step{Scale: scale}, now, next, now)
	}
}

// Lanczos is the iteration of Lanczos (1950). It keeps two vectors and does not
// reorthogonalise. That is harmless to the first eigenvalue that converges (Paige
// 1980), and to the Gauss rule (Knizhnerman 1996).
type Lanczos struct {
	Tridiagonal
	// Exhausted is set once the start's Krylov space is spanned, and T is exact.
	Exhausted bool

	times Product
	// The last two Lanczos vectors have these lengths: it saves a pass not to scale them.
	now, before             []float64
	nowLength, beforeLength float64
	// except, if set, is an eigenvector of length 1 to keep clear of.
	except []float64
}

// NewLanczos takes over start.
func NewLanczos(times Product, start []float64) *Lanczos {
	return &Lanczos{times: times, now: start, before: make([]float64, len(start)), nowLength: length(start), beforeLength: 1}
}

// Extend steps until T has the given number of rows, or is exact.
func (l *Lanczos) Extend(ctx context.Context, steps int) error {
	for l.Steps() < steps && !l.Exhausted {
		if err := l.step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// step finds β′q′ = Mq − αq − βq₋, where α = qᵀMq.
func (l *Lanczos) step(ctx context.Context) error {
	beta := 1.0
	if k := l.Steps(); k > 0 {
		beta = l.off[k-1]
	}
	next := l.before
	unit := l.beforeLength / beta // next comes out as this times β′q′
	if err := l.times(ctx, unit/l.nowLength, l.now, next); err != nil {
		return err
	}
	along := dot(next, l.now) / l.nowLength
	floats.AddScaled(next, -along/l.nowLength, l.now)
	if l.except != nil {
		floats.AddScaled(next, -dot(next, l.except), l.except)
	}
	size := length(next)
	l.diagonal = append(l.diagonal, along/unit)
	l.off = append(l.off, size/unit)
	l.Exhausted = size <= 1e-14*(math.Abs(along)+l.beforeLength)
	if !l.Exhausted && math.Abs(math.Log10(size)) > 50 {
		floats.Scale(1/size, next)
		size = 1
	}
	l.before, l.beforeLength = l.now, l.nowLength
	l.now, l.nowLength = next, size
	return nil
}

// converge steps until the largest eigenvalue of T has a residual of at most
// tolerance times itself, or else until the limit.
func (l *Lanczos) converge(ctx context.Context, tolerance float64, limit int) (largest float64, converged bool, err error) {
	for !converged && l.Steps() < limit {
		k := l.Steps()
		if err := l.Extend(ctx, min(k+1+k/16, limit)); err != nil {
			return 0, false, err
		}
		k = l.Steps()
		top := l.top(k-1, k)
		largest = top.value
		converged = l.Exhausted || l.off[k-1]*math.Abs(top.entries[0]) <= tolerance*math.Abs(largest)
	}
	return largest, converged, nil
}

// dot sums by halves, so that its round-off does not grow with the length.
func dot(x, y []float64) float64 {
	if half := len(x) / 2; half > 256 {
		return dot(x[:half], y[:half]) + dot(x[half:], y[half:])
	}
	return floats.Dot(x, y)
}

func length(x []float64) float64 { return math.Sqrt(dot(x, x)) }
