//go:build !purego

package spectrum

import (
	"unsafe"

	"golang.org/x/sys/cpu"
	"gonum.org/v1/gonum/floats"

	"github.com/coterie/coterie/pipeline/internal/sparse"
)

func init() {
	dot = func(x, y sparse.Panel) float64 { return floats.Dot(flat(x), flat(y)) }
	addScaled = func(x sparse.Panel, factor float64, y sparse.Panel) { floats.AddScaled(flat(x), factor, flat(y)) }
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		addInner = addInnerAVX2
		addMixed = addMixedAVX2
		relax = func(p *polynomial, push float32, lo, hi int) {
			relaxAVX2(&p.Start[0], &p.Adj[0], p.Ahead(hi), unsafe.SliceData(p.weight), &p.rows[0], &p.source[0], &p.now[0], &p.before[0], lo, hi, push)
		}
	}
}

// flat returns a panel's entries as one slice.
func flat(x sparse.Panel) []float64 { return unsafe.Slice(&x[0][0], len(x)*sparse.Width) }

// addInnerAVX2 is addInnerGo, for at least one row.
//
//go:noescape
func addInnerAVX2(sum *square, x, y sparse.Panel)

// addMixedAVX2 is addMixedGo, for at least one row.
//
//go:noescape
func addMixedAVX2(x, y sparse.Panel, mix *square)

// relaxAVX2 is relaxGo. The weight may be nil.
//
//go:noescape
func relaxAVX2(start *uint32, adj, ahead *int32, weight *float32, rows *rowFactors, source, now, before *narrow, lo, hi int, push float32)
