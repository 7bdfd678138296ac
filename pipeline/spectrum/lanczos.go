package spectrum

import (
	"context"
	"math"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// tridiagonal is the matrix T to which Lanczos iteration reduces an operator.
// off[k] joins rows k and k+1; its last entry is the norm of what T leaves out.
type tridiagonal struct{ diagonal, off []float64 }

// first returns T as it was after k steps.
func (t tridiagonal) first(k int) tridiagonal { return tridiagonal{t.diagonal[:k], t.off[:k]} }

// product sets next ← scale·M·now − next, for some symmetric matrix M.
type product func(ctx context.Context, scale float64, now, next sparse.Panel) error

// times is the product of B.
func (p problem) times(ctx context.Context, scale float64, now, next sparse.Panel) error {
	return p.Advance(ctx, p.Jobs, sparse.Step{Scale: scale}, now, next, nil)
}

// randomProbes returns panels of random signs, end to end, with at least the given
// number of entries. A rank then has a standard deviation under n/√(2·entries).
func (p problem) randomProbes(entries int) sparse.Panel {
	panels := 1 + entries/(sparse.Width*p.N())
	probes := make(sparse.Panel, panels*p.N())
	for i := range probes {
		bits := seeded.Mix(p.Seed, uint64(i))
		for l := range sparse.Width {
			probes[i][l] = float64(bits>>l&1)*2 - 1
		}
	}
	return probes
}

// lanczos is the iteration of Lanczos (1950) on all the probes as one long vector,
// so that one T gives the Gauss rule for the sum of their densities. It does not
// reorthogonalise, which leaves that rule sound (Knizhnerman 1996).
type lanczos struct {
	tridiagonal
	times product
	nodes int
	// The last two Lanczos vectors have these lengths: it saves a pass not to scale them.
	now, before             sparse.Panel
	nowLength, beforeLength float64
	// exhausted is set once the probes' Krylov space is spanned, and T is exact.
	exhausted bool
}

func newLanczos(times product, nodes int, probes sparse.Panel) *lanczos {
	return &lanczos{
		times: times, nodes: nodes, now: probes, before: make(sparse.Panel, len(probes)),
		nowLength: math.Sqrt(dot(probes, probes)), beforeLength: 1,
	}
}

// extend steps until T has the given number of rows, or is exact.
func (l *lanczos) extend(ctx context.Context, steps int) error {
	for len(l.off) < steps && !l.exhausted {
		if err := l.step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// staggered returns T as it was at some steps of the last quarter: fewer if it is
// long, since a rule takes time by its square, and none if it is exact.
func (l *lanczos) staggered() (earlier []tridiagonal) {
	steps := len(l.off)
	count := min(max(6000/steps, 4), 12)
	for i := 1; i < count && !l.exhausted; i++ {
		earlier = append(earlier, l.first(steps-steps*i/(4*count)))
	}
	return earlier
}

// step finds β′q′ = Mq − αq − βq₋, where α = qᵀMq.
func (l *lanczos) step(ctx context.Context) error {
	beta := 1.0
	if k := len(l.off); k > 0 {
		beta = l.off[k-1]
	}
	next := l.before
	unit := l.beforeLength / beta // next comes out as this times β′q′
	for lo := 0; lo < len(next); lo += l.nodes {
		if err := l.times(ctx, unit/l.nowLength, l.now[lo:lo+l.nodes], next[lo:lo+l.nodes]); err != nil {
			return err
		}
	}
	along := dot(next, l.now) / l.nowLength
	addScaled(next, -along/l.nowLength, l.now)
	length := math.Sqrt(dot(next, next))
	l.diagonal = append(l.diagonal, along/unit)
	l.off = append(l.off, length/unit)
	l.exhausted = length <= 1e-14*(math.Abs(along)+l.beforeLength)
	if !l.exhausted && math.Abs(math.Log10(length)) > 50 {
		rescale(next, 1/length)
		length = 1
	}
	l.before, l.beforeLength = l.now, l.nowLength
	l.now, l.nowLength = next, length
	return nil
}
