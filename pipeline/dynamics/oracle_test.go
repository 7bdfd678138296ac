package dynamics

import (
	"math"
	"math/big"

	"gonum.org/v1/gonum/mat"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
)

// The oracle follows the paper's formulas to the letter, with dense matrices and
// 150 digits. It shares only the starting opinions with the package.

func exact(x float64) *big.Float { return new(big.Float).SetPrec(512).SetFloat64(x) }

type bigMatrix [][]*big.Float

func newBig(rows, columns int, entry func(i, j int) *big.Float) bigMatrix {
	m := make(bigMatrix, rows)
	for i := range m {
		for j := range columns {
			m[i] = append(m[i], entry(i, j))
		}
	}
	return m
}

func (a bigMatrix) times(b bigMatrix) bigMatrix {
	term := exact(0)
	return newBig(len(a), len(b[0]), func(i, j int) *big.Float {
		sum := exact(0)
		for k, x := range a[i] {
			if x.Sign() != 0 {
				sum.Add(sum, term.Mul(x, b[k][j]))
			}
		}
		return sum
	})
}

// affine returns scale·a + diag(diagonal).
func (a bigMatrix) affine(scale *big.Float, diagonal func(i int) *big.Float) bigMatrix {
	return newBig(len(a), len(a), func(i, j int) *big.Float {
		x := exact(0).Mul(scale, a[i][j])
		if i == j {
			x.Add(x, diagonal(i))
		}
		return x
	})
}

// exp returns exp(t·a) for a norm of a up to bound, by scaling and squaring.
func (a bigMatrix) exp(t, bound float64) bigMatrix {
	squarings := max(0, math.Ilogb(math.Abs(t)*bound)+8)
	one := func(int) *big.Float { return exact(1) }
	e := a.affine(exact(0), one)
	for k := 40; k > 0; k-- {
		e = a.times(e).affine(exact(0).Quo(exact(math.Ldexp(t, -squarings)), exact(float64(k))), one)
	}
	for range squarings {
		e = e.times(e)
	}
	return e
}

// solve returns a⁻¹b for a positive definite a. It destroys both.
func (a bigMatrix) solve(b bigMatrix) bigMatrix {
	term := exact(0)
	for k := range a {
		for i := range a {
			if i != k && a[i][k].Sign() != 0 {
				factor := exact(0).Quo(a[i][k], a[k][k])
				for j := k; j < len(a); j++ {
					a[i][j].Sub(a[i][j], term.Mul(factor, a[k][j]))
				}
				b[i][0].Sub(b[i][0], term.Mul(factor, b[k][0]))
			}
		}
	}
	return newBig(len(b), 1, func(i, _ int) *big.Float { return exact(0).Quo(b[i][0], a[i][i]) })
}

// oracle returns 1 − s for each of g.Edges at the given time.
func oracle(g *graph.Graph, model Model, time float64, o Options) []float64 {
	n := g.N()
	dense := mat.NewSymDense(n, nil)
	for e := range g.Edges() {
		dense.SetSym(int(e.U), int(e.V), e.W)
	}
	w := newBig(n, n, func(i, j int) *big.Float { return exact(dense.At(i, j)) })
	steady := newBig(n, 1, func(_, _ int) *big.Float { return exact(1) })
	if model == NonConservative { // inverse iteration
		var eigen mat.EigenSym
		dense.ScaleSym(1/g.TotalWeight(), dense)
		eigen.Factorize(dense, false)
		above := exact(eigen.RawValues()[n-1] * g.TotalWeight() * (1 + 1e-14))
		for range 12 {
			steady = w.affine(exact(-1), func(int) *big.Float { return above }).solve(steady)
		}
	}
	// Either diagonal is (Wθˢ)ᵢ/θˢᵢ: the strength, or α.
	inflow := w.times(steady)
	operator := w.affine(exact(-1), func(i int) *big.Float { return exact(0).Quo(inflow[i][0], steady[i][0]) })
	theta := operator.exp(-time, 2*g.TotalWeight()).times(newBig(n, o.Runs, func(i, run int) *big.Float {
		return exact(opinion(seeded.Mix(o.Seed, uint64(run)), int32(i)))
	}))

	dissimilarity := func(i, j int32) (mean float64) {
		ratio := exact(0).Quo(steady[i][0], steady[j][0])
		for run := range o.Runs {
			x, _ := exact(0).Sub(theta[i][run], exact(0).Mul(ratio, theta[j][run])).Float64()
			mean += 2 * math.Sin(x/2) * math.Sin(x/2) / float64(o.Runs)
		}
		return mean
	}
	var distances []float64
	for e := range g.Edges() {
		low, high := e.U, e.V
		if steady[low][0].Cmp(steady[high][0]) > 0 {
			low, high = high, low
		}
		distance := dissimilarity(low, high)
		if o.Direction == Both {
			distance = max(distance, dissimilarity(high, low))
		}
		distances = append(distances, distance)
	}
	return distances
}
