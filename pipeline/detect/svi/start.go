package svi

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mathext"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
)

// The random streams of a run.
const (
	holdOutStream = iota
	startStream
)

// start makes the first iteration, from a random γ drawn on the whole graph g.
// That γ is dense, and so small that exp ψ(γ) underflows. So for this iteration
// alone the rows hold ψ(γ) in place of the lifts, and
//
//	φ_ijk ∝ exp[ψ(γ_ik) + ψ(γ_jk)]
func (m *model) start(ctx context.Context, g *graph.Graph, seed uint64) error {
	err := m.eachBlock(ctx, func(w *worker, b *block) {
		b.lift = make([]float32, int(b.hi-b.lo)*m.width)
		for i := b.lo; i < b.hi; i++ {
			psi := b.lift[int(i-b.lo)*m.width:][:m.width]
			m.addStartingGamma(psi, w.own, g, i, seed)
			digamma(psi[:m.k])
			for k := m.k; k < m.width; k++ {
				psi[k] = float32(math.Inf(-1))
			}
			m.rows[i].lift = psi
		}
	})
	if err != nil {
		return err
	}
	return m.update(ctx, true, func(w *worker, i int32) {
		for _, j := range m.g.Neighbors(i) {
			vec.expSum(w.own, m.rows[i].lift, m.rows[j].lift)
			m.addNormalised(w.sum, w.own)
		}
	})
}

// addStartingGamma adds to gamma, for each edge of node i, K uniform numbers
// scaled to sum to 1. Both ends of an edge draw the same numbers.
func (m *model) addStartingGamma(gamma, scratch []float32, g *graph.Graph, i int32, seed uint64) {
	seed = seeded.Mix(seed, startStream)
	for _, j := range g.Neighbors(i) {
		vec.uniform(scratch, uint32(seeded.Mix(seed, uint64(min(i, j))<<32|uint64(max(i, j)))))
		m.addNormalised(gamma, scratch)
	}
}

// addNormalised adds x, scaled to sum to 1 over the K communities, to sum.
func (m *model) addNormalised(sum, x []float32) { vec.addScaled(sum, x, 1/vec.dot(x, m.present)) }

// digamma replaces each x by ψ(x). Nearly all are small, and for those
//
//	ψ(x) = −1/x − γ + ζ(2)·x − ζ(3)·x² + ζ(4)·x³ − …
//
// with Euler's γ (DLMF 5.7.4) is as accurate as a float32.
func digamma(values []float32) {
	for k, x := range values {
		if x < 1.0/16 {
			values[k] = -1/x - 0.57721566 + x*(1.6449341-x*(1.2020569-x*1.02))
		} else {
			values[k] = float32(mathext.Digamma(float64(x)))
		}
	}
}
