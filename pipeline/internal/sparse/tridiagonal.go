package sparse

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack/gonum"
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
	values, first := t.eigen(0, 1)
	rule := make([]Point, len(values))
	for i, value := range values {
		rule[len(rule)-1-i] = Point{value, first[i] * first[i]}
	}
	return rule
}

// eigen returns T's eigenvalues in falling order, and the entries from lo up to hi of
// one eigenvector after another.
//
// They come from the singular values and vectors of the bidiagonal B for which
// BᵀB = T + σI. That solver finds just the entries that are asked for, in O(k²) time
// each, where the tridiagonal one takes O(k³) for them all.
func (t Tridiagonal) eigen(lo, hi int) (values, entries []float64) {
	k, columns := t.Steps(), hi-lo
	sigma := max(0, 2.01*slices.Max(t.off)-slices.Min(t.diagonal)) // by Gershgorin's theorem
	values = make([]float64, k)
	above := make([]float64, k)
	var carried float64
	for i, d := range t.diagonal {
		values[i] = math.Sqrt(d + sigma - carried*carried)
		carried = t.off[i] / values[i]
		above[i] = carried
	}
	entries = make([]float64, k*columns)
	for c := range columns {
		entries[(lo+c)*columns+c] = 1
	}
	gonum.Implementation{}.Dbdsqr(blas.Upper, k, columns, 0, 0, values, above, entries, columns, nil, 1, nil, 1, make([]float64, 4*k))
	for i, singular := range values {
		values[i] = singular*singular - sigma
	}
	return values, entries
}
