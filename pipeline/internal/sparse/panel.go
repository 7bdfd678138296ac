package sparse

import (
	"context"
	"math"
	"sort"

	"github.com/coterie/coterie/internal/parallel"
)

// Width is the number of vectors in a panel. A row of them fills one cache
// line, so a product uses every byte that it fetches, and the panel of a
// network of some 10,000 nodes stays in a core's own cache.
const Width = 8

// Lanes holds one entry of each vector in a panel.
type Lanes = [Width]float64

// Panel is Width vectors side by side, with a row for each node. Its methods
// name each lane, because the compiler does not unroll loops.
type Panel []Lanes

// Dot returns the inner product of x and y in each lane.
func (x Panel) Dot(y Panel) Lanes {
	var a, b, c, d, e, f, g, h float64
	for i := range x {
		r, s := &x[i], &y[i]
		a, b, c, d = a+r[0]*s[0], b+r[1]*s[1], c+r[2]*s[2], d+r[3]*s[3]
		e, f, g, h = e+r[4]*s[4], f+r[5]*s[5], g+r[6]*s[6], h+r[7]*s[7]
	}
	return Lanes{a, b, c, d, e, f, g, h}
}

// Subtract takes factor times y from x, lane by lane.
func (x Panel) Subtract(factor Lanes, y Panel) {
	f := &factor
	for i := range x {
		r, s := &x[i], &y[i]
		r[0], r[1], r[2], r[3] = r[0]-f[0]*s[0], r[1]-f[1]*s[1], r[2]-f[2]*s[2], r[3]-f[3]*s[3]
		r[4], r[5], r[6], r[7] = r[4]-f[4]*s[4], r[5]-f[5]*s[5], r[6]-f[6]*s[6], r[7]-f[7]*s[7]
	}
}

// Scale multiplies each lane of x by its factor.
func (x Panel) Scale(factor Lanes) {
	f := &factor
	for i := range x {
		r := &x[i]
		r[0], r[1], r[2], r[3] = r[0]*f[0], r[1]*f[1], r[2]*f[2], r[3]*f[3]
		r[4], r[5], r[6], r[7] = r[4]*f[4], r[5]*f[5], r[6]*f[6], r[7]*f[7]
	}
}

// Step is one step of a three-term recurrence on panels, and of a series in it:
//
//	next ← Self·now + Scale·𝓛·now − next
//	sum  ← sum + OfNow·now + OfNext·next
type Step struct {
	Self, Scale   float64
	OfNow, OfNext float64
}

// stepArcs is the number of matrix entries in one call of a kernel, which can
// be neither cancelled nor preempted.
const stepArcs = 1 << 16

// Advance takes the step s. The panels are distinct, and sum may be nil.
func (o Operator) Advance(ctx context.Context, jobs int, s Step, now, next, sum Panel) error {
	n := o.N()
	if len(now) != n || len(next) != n || len(o.Diagonal) != n || sum != nil && len(sum) != n {
		panic("sparse: a panel does not match the matrix")
	}
	rowAt := func(arc int) int { return sort.Search(n, func(i int) bool { return int(o.Start[i]) >= arc }) }
	return parallel.Chunks(ctx, jobs, len(o.Adj), stepArcs, func(_, lo, hi int) {
		advanceRows(o, s, now, next, sum, rowAt(lo), rowAt(hi))
	})
}

// Pair names the difference x[I] − Ratio·x[J] between two rows of a panel x.
type Pair struct {
	I, J  int32
	Ratio float64
}

// AddVersines adds to total[e], for each pair e of rows that lie in x,
//
//	Σ over lanes of 1 − cos(x[I] − Ratio·x[J])
//
// Each term is found as 2 sin²(·/2), so the smallest keep their precision.
func AddVersines(ctx context.Context, jobs int, total []float64, pairs []Pair, x Panel) error {
	return parallel.Chunks(ctx, jobs, len(pairs), stepArcs, func(_, lo, hi int) {
		addVersines(total[lo:hi], pairs[lo:hi], x)
	})
}

// The kernels in use. Faster ones replace them where the processor allows.
var (
	advanceRows = advanceRowsGo
	addVersines = addVersinesGo
)

func advanceRowsGo(o Operator, s Step, now, next, sum Panel, lo, hi int) {
	for i := lo; i < hi; i++ {
		flow := o.rowTimesPanel(int32(i), now)
		x, y, d := &now[i], &next[i], o.Diagonal[i]
		for l := range Width {
			y[l] = s.Self*x[l] - y[l] + s.Scale*(d*x[l]-flow[l])
		}
		if sum != nil {
			z := &sum[i]
			for l := range Width {
				z[l] += s.OfNow*x[l] + s.OfNext*y[l]
			}
		}
	}
}

// rowTimesPanel returns (Wx)ᵢ. The sums are named one by one because the
// compiler keeps no array in registers.
func (m *Matrix) rowTimesPanel(i int32, x Panel) Lanes {
	var a, b, c, d, e, f, g, h float64
	for at := m.Start[i]; at < m.Start[i+1]; at++ {
		w, r := m.WeightAt(at), &x[m.Adj[at]]
		a, b, c, d = a+w*r[0], b+w*r[1], c+w*r[2], d+w*r[3]
		e, f, g, h = e+w*r[4], f+w*r[5], g+w*r[6], h+w*r[7]
	}
	return Lanes{a, b, c, d, e, f, g, h}
}

// sineSeries holds the Taylor coefficients of √2·sin(πt)/t in powers of t². For
// |t| ≤ ½ the terms left out come to less than 1e-11 of the sum.
var sineSeries = func() (c [8]float64) {
	c[0] = math.Sqrt2 * math.Pi
	for k := 1; k < len(c); k++ {
		c[k] = -c[k-1] * math.Pi * math.Pi / float64(2*k*(2*k+1))
	}
	return c
}()

const turnsPerRadian = 1 / (2 * math.Pi)

func addVersinesGo(total []float64, pairs []Pair, x Panel) {
	c := &sineSeries
	for e, p := range pairs {
		a, b := &x[p.I], &x[p.J]
		var sum float64
		for l := range Width {
			t := (a[l] - p.Ratio*b[l]) * turnsPerRadian
			t -= math.RoundToEven(t)
			u := t * t
			s := t * (c[0] + u*(c[1]+u*(c[2]+u*(c[3]+u*(c[4]+u*(c[5]+u*(c[6]+u*c[7])))))))
			sum += s * s
		}
		total[e] += sum
	}
}
