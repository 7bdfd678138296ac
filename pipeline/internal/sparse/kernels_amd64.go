//go:build !purego

package sparse

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

const pairsAhead = 48

func init() {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return
	}
	advanceRows = func(o Operator, s Step, now, next, sum Panel, lo, hi int) {
		advanceRowsAVX2(&s, &o.Start[0], &o.Adj[0], o.Ahead(hi), unsafe.SliceData(o.Weight), &o.Diagonal[0],
			&now[0], &next[0], unsafe.SliceData(sum), lo, hi)
	}
	advanceCoarseRows = func(o Operator, s Step, now, next, sum CoarsePanel, lo, hi int) {
		advanceCoarseRowsAVX2(&s, &o.Start[0], &o.Adj[0], o.Ahead(hi), unsafe.SliceData(o.Weight), &o.Diagonal[0],
			&now[0], &next[0], unsafe.SliceData(sum), lo, hi)
	}
	addVersines = func(total [][2]float64, pairs []Pair, x Panel) {
		// The rows of a pair are fetched some pairs early, but for the last of them.
		early := max(len(pairs)-pairsAhead, 0)
		addVersinesAVX2(total[:early], pairs[:early], &pairs[min(pairsAhead, len(pairs)-1)], &x[0], &sineSeries, turnsPerRadian)
		addVersinesAVX2(total[early:], pairs[early:], &pairs[early], &x[0], &sineSeries, turnsPerRadian)
	}
}

// Ahead returns the entries whose rows a kernel fetches early, up to row hi. The
// larger the panel, the further from the core it lies, and the earlier the fetch:
// at 200,000 nodes that takes 45% off a product.
func (m *Matrix) Ahead(hi int) *int32 {
	distance := min(max(m.N()/1024, 24), 256)
	return &m.Adj[min(distance, len(m.Adj)-int(m.Start[hi]), len(m.Adj)-1)]
}

// advanceRowsAVX2 is advanceRowsGo. Both weight and sum may be nil.
//
//go:noescape
func advanceRowsAVX2(s *Step, start *uint32, adj, ahead *int32, weight, diagonal *float64, now, next, sum *Lanes, lo, hi int)

// advanceCoarseRowsAVX2 is advanceCoarseRowsGo.
//
//go:noescape
func advanceCoarseRowsAVX2(s *Step, start *uint32, adj, ahead *int32, weight, diagonal *float64, now, next, sum *CoarseLanes, lo, hi int)

// addVersinesAVX2 is addVersinesGo.
//
//go:noescape
func addVersinesAVX2(total [][2]float64, pairs []Pair, ahead *Pair, x *Lanes, series *[8]float64, turns float64)
