package sparse

import (
	"context"
	"sort"

	"github.com/coterie/coterie/internal/parallel"
)

// Step is one step of a three-term recurrence in an operator 𝓛:
//
//	next ← Self·now + Scale·𝓛·now + Push·source − next
type Step struct{ Self, Scale, Push float64 }

// stepArcs is the number of matrix entries in one call of a kernel, which can
// be neither cancelled nor preempted.
const stepArcs = 1 << 16

// Advance takes the step s on panels, or on single vectors. The source may be now
// itself, but next must be distinct from both.
func Advance[T Float](ctx context.Context, jobs int, o Operator, s Step, now, next, source []T) error {
	n := o.N()
	kernel := panelKernel[T]()
	if len(now) == n {
		kernel = advanceVector[T]
	}
	// The kernels check no bounds.
	if len(now) != n && len(now) != n*WidthOf[T]() || len(next) != len(now) || len(source) != len(now) ||
		len(o.Diagonal) != n || o.Speed != nil && len(o.Speed) != n {
		panic("sparse: a panel does not match the matrix")
	}
	rowAt := func(arc int) int { return sort.Search(n, func(i int) bool { return int(o.Start[i]) >= arc }) }
	return parallel.Chunks(ctx, jobs, len(o.Adj), stepArcs, func(_, lo, hi int) {
		kernel(o, s, now, next, source, rowAt(lo), rowAt(hi))
	})
}

// rowKernel takes a step on the rows from lo up to hi.
type rowKernel[T Float] = func(o Operator, s Step, now, next, source []T, lo, hi int)

// The kernels in use. Faster ones replace them where the processor allows.
var (
	advanceSingle = advancePanel[float32]
	advanceDouble = advancePanel[float64]
)

func panelKernel[T Float]() rowKernel[T] {
	if kernel, ok := any(advanceSingle).(rowKernel[T]); ok {
		return kernel
	}
	return any(advanceDouble).(rowKernel[T])
}

func advanceVector[T Float](o Operator, s Step, now, next, source []T, lo, hi int) {
	for i := lo; i < hi; i++ {
		flow := T(o.Diagonal[i])*now[i] - rowTimes(o.Matrix, int32(i), now)
		next[i] = T(s.Self)*now[i] - next[i] + T(s.Scale*o.speedOf(i))*flow + T(s.Push)*source[i]
	}
}

// advancePanel names the sums one by one, because the compiler keeps no array in registers.
func advancePanel[T Float](o Operator, s Step, now, next, source []T, lo, hi int) {
	width := WidthOf[T]()
	for i := lo; i < hi; i++ {
		diagonal, scale := T(o.Diagonal[i]), T(s.Scale*o.speedOf(i))
		for first := 0; first < width; first += Width {
			var a, b, c, d, e, f, g, h T
			for at := o.Start[i]; at < o.Start[i+1]; at++ {
				w, r := T(o.WeightAt(at)), (*[Width]T)(now[int(o.Adj[at])*width+first:])
				a, b, c, d = a+w*r[0], b+w*r[1], c+w*r[2], d+w*r[3]
				e, f, g, h = e+w*r[4], f+w*r[5], g+w*r[6], h+w*r[7]
			}
			for l, inflow := range [Width]T{a, b, c, d, e, f, g, h} {
				k := i*width + first + l
				next[k] = T(s.Self)*now[k] - next[k] + scale*(diagonal*now[k]-inflow) + T(s.Push)*source[k]
			}
		}
	}
}

// rowTimes returns (Wx)ᵢ.
func rowTimes[T Float](m *Matrix, i int32, x []T) T {
	row := m.Neighbors(i)
	var a, b, c, d T
	if m.Weight != nil {
		w := m.Weight[m.Start[i]:m.Start[i+1]]
		for ; len(row) >= 4 && len(w) >= 4; row, w = row[4:], w[4:] {
			a, b, c, d = a+T(w[0])*x[row[0]], b+T(w[1])*x[row[1]], c+T(w[2])*x[row[2]], d+T(w[3])*x[row[3]]
		}
		for k, j := range row {
			a += T(w[k]) * x[j]
		}
		return (a + b) + (c + d)
	}
	for ; len(row) >= 4; row = row[4:] {
		a, b, c, d = a+x[row[0]], b+x[row[1]], c+x[row[2]], d+x[row[3]]
	}
	for _, j := range row {
		a += x[j]
	}
	return (a + b) + (c + d)
}
