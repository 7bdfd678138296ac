package sparse

import (
	"context"
	"math"

	"github.com/coterie/coterie/internal/parallel"
)

// Pair names the difference x[I] − Ratio·x[J] between two rows of a panel x.
type Pair struct {
	I, J  int32
	Ratio float64
}

// AddVersines adds to total[e], for each pair e of rows of the panel x, and for the even
// lanes and the odd ones apart,
//
//	Σ over lanes of 1 − cos(unit·(x[I] − Ratio·x[J]))
//
// Each term is found as 2 sin²(·/2), so the smallest keep their precision.
func AddVersines[T Float](ctx context.Context, jobs int, total [][2]float64, pairs []Pair, x []T, unit float64) error {
	turns := unit / (2 * math.Pi)
	return parallel.Chunks(ctx, jobs, len(pairs), stepArcs, func(_, lo, hi int) {
		switch x := any(x).(type) {
		case []float32:
			addSingleVersines(total[lo:hi], pairs[lo:hi], x, turns)
		case []float64:
			addDoubleVersines(total[lo:hi], pairs[lo:hi], x, turns)
		}
	})
}

// The kernels in use. They take the turns in a unit of x.
var (
	addSingleVersines = addVersines[float32]
	addDoubleVersines = addVersines[float64]
)

// sineSeries holds the Taylor coefficients of √2·sin(πt)/t in powers of t². For
// |t| ≤ ½ the terms left out come to less than 1e-11 of the sum.
var sineSeries = func() (c [8]float64) {
	c[0] = math.Sqrt2 * math.Pi
	for k := 1; k < len(c); k++ {
		c[k] = -c[k-1] * math.Pi * math.Pi / float64(2*k*(2*k+1))
	}
	return c
}()

func addVersines[T Float](total [][2]float64, pairs []Pair, x []T, turns float64) {
	c, width := &sineSeries, WidthOf[T]()
	for e, p := range pairs {
		a, b := x[int(p.I)*width:][:width], x[int(p.J)*width:][:width]
		for l := range a {
			t := (float64(a[l]) - p.Ratio*float64(b[l])) * turns
			t -= math.RoundToEven(t)
			u := t * t
			s := t * (c[0] + u*(c[1]+u*(c[2]+u*(c[3]+u*(c[4]+u*(c[5]+u*(c[6]+u*c[7])))))))
			total[e][l%2] += s * s
		}
	}
}
