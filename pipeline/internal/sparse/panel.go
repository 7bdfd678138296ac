package sparse

import (
	"context"
	"sort"

	"github.com/coterie/coterie/internal/parallel"
)

// Width is the number of vectors in a panel. A row of them fills one cache
// line, so a product uses every byte that it fetches, and the panel of a
// network of some 10,000 nodes stays in a core's own cache.
const Width = 8

// Lanes holds one entry of each vector in a panel.
type Lanes = [Width]float64

// AddLanes adds factor times y to x. It names each lane, because the compiler
// does not unroll loops.
func AddLanes(x *Lanes, factor float64, y *Lanes) {
	x[0], x[1], x[2], x[3] = x[0]+factor*y[0], x[1]+factor*y[1], x[2]+factor*y[2], x[3]+factor*y[3]
	x[4], x[5], x[6], x[7] = x[4]+factor*y[4], x[5]+factor*y[5], x[6]+factor*y[6], x[7]+factor*y[7]
}

// ScaleLanes multiplies x by factor.
func ScaleLanes(x *Lanes, factor float64) {
	x[0], x[1], x[2], x[3] = x[0]*factor, x[1]*factor, x[2]*factor, x[3]*factor
	x[4], x[5], x[6], x[7] = x[4]*factor, x[5]*factor, x[6]*factor, x[7]*factor
}

// Panel is Width vectors side by side, with a row for each node.
type Panel []Lanes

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
	o.mustMatch(len(now), len(next), len(sum))
	return o.eachRows(ctx, jobs, func(lo, hi int) { advanceRows(o, s, now, next, sum, lo, hi) })
}

// mustMatch guards the kernels, which check no bounds.
func (o Operator) mustMatch(now, next, sum int) {
	n := o.N()
	if now != n || next != n || len(o.Diagonal) != n || sum != 0 && sum != n {
		panic("sparse: a panel does not match the matrix")
	}
}

// eachRows shares out the rows, in ranges of about stepArcs entries.
func (m *Matrix) eachRows(ctx context.Context, jobs int, do func(lo, hi int)) error {
	rowAt := func(arc int) int { return sort.Search(m.N(), func(i int) bool { return int(m.Start[i]) >= arc }) }
	return parallel.Chunks(ctx, jobs, len(m.Adj), stepArcs, func(_, lo, hi int) { do(rowAt(lo), rowAt(hi)) })
}

// The kernels in use. Faster ones replace them where the processor allows.
var (
	advanceRows       = advanceRowsGo
	advanceCoarseRows = advanceCoarseRowsGo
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

// Project takes the part along v, a vector of length 1, out of each lane of x. It
// returns the sum of squares that is left.
func (x Panel) Project(v []float64) (squares float64) {
	var along Lanes
	for i, entry := range v {
		AddLanes(&along, entry, &x[i])
	}
	for i, entry := range v {
		r := &x[i]
		AddLanes(r, -entry, &along)
		squares += (r[0]*r[0] + r[1]*r[1]) + (r[2]*r[2] + r[3]*r[3]) + (r[4]*r[4] + r[5]*r[5]) + (r[6]*r[6] + r[7]*r[7])
	}
	return squares
}
