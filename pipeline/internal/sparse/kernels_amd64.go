//go:build !purego

package sparse

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

func init() {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return
	}
	single, double := advanceSingleAVX2, advanceDoubleAVX2
	if cpu.X86.HasAVX512F {
		single, double = advanceSingleAVX512, advanceDoubleAVX512
	}
	advanceSingle = onRows(single, func(m *Matrix) []float32 { return m.singles })
	advanceDouble = onRows(double, func(m *Matrix) []float64 { return m.Weight })
	projectSingle = projectSingleAVX2
	addSingleVersines = fetchingEarly(addSingleVersinesAVX2)
	addDoubleVersines = fetchingEarly(addDoubleVersinesAVX2)
}

// assembledRows is advancePanel in assembly. Any of ahead, weight and speed may be nil.
type assembledRows[T Float] = func(s *Step, start *uint32, adj, ahead *int32, weight *T, diagonal, speed *float64, now, next, source *T, lo, hi int)

func onRows[T Float](kernel assembledRows[T], weights func(*Matrix) []T) rowKernel[T] {
	return func(o Operator, s Step, now, next, source []T, lo, hi int) {
		kernel(&s, &o.Start[0], &o.Adj[0], o.ahead(hi), unsafe.SliceData(weights(o.Matrix)), &o.Diagonal[0], unsafe.SliceData(o.Speed),
			&now[0], &next[0], &source[0], lo, hi)
	}
}

// ahead returns the entries whose rows a kernel fetches early, up to row hi. The
// larger the panel, the further from the core it lies, and the earlier the fetch:
// at 200,000 nodes that takes 45% off a product.
func (m *Matrix) ahead(hi int) *int32 {
	if m.N() <= cachedRows {
		return nil
	}
	distance := min(max(m.N()/1024, 24), 256)
	return &m.Adj[min(distance, len(m.Adj)-int(m.Start[hi]), len(m.Adj)-1)]
}

// fetchingEarly has a kernel fetch the rows of a pair some pairs early, but for the last of them.
func fetchingEarly[T Float](kernel func([][2]float64, []Pair, *Pair, *T, *[8]float64, float64)) func([][2]float64, []Pair, []T, float64) {
	const distance = 48
	return func(total [][2]float64, pairs []Pair, x []T, turns float64) {
		early := max(len(pairs)-distance, 0)
		kernel(total[:early], pairs[:early], &pairs[min(distance, len(pairs)-1)], &x[0], &sineSeries, turns)
		kernel(total[early:], pairs[early:], &pairs[early], &x[0], &sineSeries, turns)
	}
}

//go:noescape
func advanceSingleAVX2(s *Step, start *uint32, adj, ahead *int32, weight *float32, diagonal, speed *float64, now, next, source *float32, lo, hi int)

//go:noescape
func advanceDoubleAVX2(s *Step, start *uint32, adj, ahead *int32, weight, diagonal, speed, now, next, source *float64, lo, hi int)

//go:noescape
func advanceSingleAVX512(s *Step, start *uint32, adj, ahead *int32, weight *float32, diagonal, speed *float64, now, next, source *float32, lo, hi int)

//go:noescape
func advanceDoubleAVX512(s *Step, start *uint32, adj, ahead *int32, weight, diagonal, speed, now, next, source *float64, lo, hi int)

// projectSingleAVX2 is project, for at least one row.
//
//go:noescape
func projectSingleAVX2(x []float32, v []float64) (squares float64)

// These are addVersines.

//go:noescape
func addSingleVersinesAVX2(total [][2]float64, pairs []Pair, ahead *Pair, x *float32, series *[8]float64, turns float64)

//go:noescape
func addDoubleVersinesAVX2(total [][2]float64, pairs []Pair, ahead *Pair, x *float64, series *[8]float64, turns float64)
