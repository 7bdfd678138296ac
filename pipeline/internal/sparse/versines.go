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

// AddVersines adds to total[e], for each pair e of rows that lie in x and for
// each half of the lanes,
//
//	Σ over lanes of 1 − cos(x[I] − Ratio·x[J])
//
// Each term is found as 2 sin²(·/2), so the smallest keep their precision.
func AddVersines(ctx context.Context, jobs int, total [][2]float64, pairs []Pair, x Panel) error {
	return parallel.Chunks(ctx, jobs, len(pairs), stepArcs, func(_, lo, hi int) {
		addVersines(total[lo:hi], pairs[lo:hi], x)
	})
}

var addVersines = addVersinesGo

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

func addVersinesGo(total [][2]float64, pairs []Pair, x Panel) {
	c := &sineSeries
	for e, p := range pairs {
		a, b := &x[p.I], &x[p.J]
		var sum [2]float64
		for l := range Width {
			t := (a[l] - p.Ratio*b[l]) * turnsPerRadian
			t -= math.RoundToEven(t)
			u := t * t
			s := t * (c[0] + u*(c[1]+u*(c[2]+u*(c[3]+u*(c[4]+u*(c[5]+u*(c[6]+u*c[7])))))))
			sum[l/(Width/2)] += s * s
		}
		total[e][0] += sum[0]
		total[e][1] += sum[1]
	}
}
