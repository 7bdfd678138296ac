package spectrum

import (
	"cmp"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// point is a point of a quadrature rule: the share weight of the eigenvalues lies
// at or near value.
type point struct{ value, weight float64 }

func byValue(a, b point) int { return cmp.Compare(a.value, b.value) }

// gaussRules returns the eigenvalues of each matrix in rising order, weighted by the
// square of their eigenvectors' first entries (Golub & Welsch 1969).
//
// A rotation waits on the square root in the one before it. Taking the matrices
// in turn gives the processor other work meanwhile.
func gaussRules(matrices ...tridiagonal) [][]point {
	solvers := make([]*qr, len(matrices))
	for m, t := range matrices {
		solvers[m] = newQR(t)
	}
	for busy := slices.Clone(solvers); len(busy) > 0; busy = slices.DeleteFunc(busy, (*qr).finished) {
		rotations := math.MaxInt
		for _, q := range busy {
			rotations = min(rotations, q.hi-q.at)
		}
		for range rotations {
			for _, q := range busy {
				q.rotate()
			}
		}
	}
	rules := make([][]point, len(solvers))
	for m, q := range solvers {
		for _, r := range q.rows {
			rules[m] = append(rules[m], point{r.diagonal, r.first * r.first})
		}
		slices.SortFunc(rules[m], byValue)
	}
	return rules
}

// qr is the QR algorithm with Wilkinson's shift. It rotates only the first entry
// of each eigenvector, which takes O(k²) time for k rows, where gonum's solver
// would take O(k³) for the whole eigenvectors.
type qr struct {
	rows       []qrRow
	negligible float64
	// A sweep runs from row lo to row hi, and has come to row at. Its next rotation
	// folds bulge, which the last one left below the band, into x.
	lo, at, hi int
	x, bulge   float64
}

type qrRow struct{ diagonal, off, first float64 }

func newQR(t tridiagonal) *qr {
	k := len(t.diagonal)
	q := &qr{rows: make([]qrRow, k), at: k - 1, hi: k - 1}
	q.negligible = sparse.Epsilon * (max(slices.Max(t.diagonal), -slices.Min(t.diagonal)) + slices.Max(t.off))
	for i, d := range t.diagonal {
		q.rows[i] = qrRow{diagonal: d, off: t.off[i]}
	}
	q.rows[0].first = 1
	return q
}

// finished reports whether the matrix is diagonal. If it is not, and no sweep is
// under way, it starts one.
func (q *qr) finished() bool {
	if q.at < q.hi {
		return false
	}
	for ; q.hi > 0; q.hi-- {
		lo := q.hi
		for lo > 0 && math.Abs(q.rows[lo-1].off) > q.negligible {
			lo--
		}
		if lo < q.hi {
			above, last := q.rows[q.hi-1], q.rows[q.hi].diagonal
			half := (above.diagonal - last) / 2
			shift := last - above.off*above.off/(half+math.Copysign(math.Hypot(half, above.off), half))
			q.lo, q.at, q.x, q.bulge = lo, lo, q.rows[lo].diagonal-shift, q.rows[lo].off
			return false
		}
	}
	return true
}

// rotate moves the bulge down one row.
func (q *qr) rotate() {
	i := q.at
	a, b := &q.rows[i], &q.rows[i+1]
	r := math.Sqrt(q.x*q.x + q.bulge*q.bulge)
	c, s := 1.0, 0.0
	if r > 0 {
		c, s = q.x/r, q.bulge/r
	}
	if i > q.lo {
		q.rows[i-1].off = r
	}
	mix := s*(b.diagonal-a.diagonal) + 2*c*a.off
	a.diagonal, b.diagonal, a.off = a.diagonal+s*mix, b.diagonal-s*mix, c*mix-a.off
	a.first, b.first = c*a.first+s*b.first, c*b.first-s*a.first
	q.at++
	if q.at < q.hi {
		q.x, q.bulge, b.off = a.off, s*b.off, c*b.off
	}
}
