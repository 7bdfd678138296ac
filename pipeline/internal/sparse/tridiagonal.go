package sparse

import (
	"cmp"
	"math"
	"slices"
)

// Tridiagonal is the matrix T to which Lanczos iteration reduces an operator.
// off[k] joins rows k and k+1; its last entry is the norm of what T leaves out.
type Tridiagonal struct{ diagonal, off []float64 }

// Steps returns the number of rows.
func (t Tridiagonal) Steps() int { return len(t.diagonal) }

// After returns T as it was after k steps.
func (t Tridiagonal) After(k int) Tridiagonal { return Tridiagonal{t.diagonal[:k], t.off[:k]} }

// Point is a point of a quadrature rule: the share Weight of the eigenvalues lies
// at or near Value.
type Point struct{ Value, Weight float64 }

// GaussRule returns T's eigenvalues in rising order, weighted by the square of their
// eigenvectors' first entries (Golub & Welsch 1969).
func (t Tridiagonal) GaussRule() []Point {
	rule := make([]Point, t.Steps())
	for i, pair := range t.eigen(0, 1) {
		rule[i] = Point{pair.value, pair.entries[0] * pair.entries[0]}
	}
	return rule
}

// eigenpair is an eigenvalue of T, with some entries of its vector.
type eigenpair struct {
	value   float64
	entries []float64
}

// top returns the largest eigenvalue, with the entries from lo up to hi of its vector.
func (t Tridiagonal) top(lo, hi int) eigenpair { return t.eigen(lo, hi)[t.Steps()-1] }

// eigen returns the eigenvalues in rising order, with the entries from lo up to hi of their
// vectors. It is the QR algorithm with Wilkinson's shift, and takes O(k²) time for each entry.
// gonum's Dsteqr finds all the entries or none, and its Dbdsqr is eight times slower.
func (t Tridiagonal) eigen(lo, hi int) []eigenpair {
	pairs := make([]eigenpair, t.Steps())
	entries := make([]float64, len(pairs)*(hi-lo))
	for i, d := range t.diagonal {
		pairs[i] = eigenpair{d, entries[i*(hi-lo):][:hi-lo]}
		if lo <= i && i < hi {
			pairs[i].entries[i-lo] = 1
		}
	}
	off := slices.Clone(t.off)
	negligible := Epsilon * (max(slices.Max(t.diagonal), -slices.Min(t.diagonal)) + slices.Max(off))
	for last := len(pairs) - 1; last > 0; {
		first := last
		for first > 0 && math.Abs(off[first-1]) > negligible {
			first--
		}
		if first == last {
			last--
			continue
		}
		sweep(pairs[first:last+1], off[first:last])
	}
	slices.SortFunc(pairs, func(a, b eigenpair) int { return cmp.Compare(a.value, b.value) })
	return pairs
}

// sweep takes one QR step on a block, whose diagonal is in the values of its rows. Each
// rotation folds the bulge, which the last one left below the band, into x.
func sweep(rows []eigenpair, off []float64) {
	last := len(off)
	half, corner := (rows[last-1].value-rows[last].value)/2, off[last-1]
	shift := rows[last].value - corner*corner/(half+math.Copysign(math.Hypot(half, corner), half))
	x, bulge := rows[0].value-shift, off[0]
	for i := range off {
		a, b := &rows[i], &rows[i+1]
		r := math.Sqrt(x*x + bulge*bulge)
		c, s := 1.0, 0.0
		if r > 0 {
			c, s = x/r, bulge/r
		}
		if i > 0 {
			off[i-1] = r
		}
		mix := s*(b.value-a.value) + 2*c*off[i]
		a.value += s * mix
		b.value -= s * mix
		off[i] = c*mix - off[i]
		for k, entry := range a.entries {
			a.entries[k], b.entries[k] = c*entry+s*b.entries[k], c*b.entries[k]-s*entry
		}
		if i+1 < last {
			x, bulge = off[i], s*off[i+1]
			off[i+1] *= c
		}
	}
}
