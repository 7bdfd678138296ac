//go:build !purego

package sparse

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		advanceRows = func(o Operator, s Step, now, next, sum Panel, lo, hi int) {
			advanceRowsAVX2(&s, &o.Start[0], &o.Adj[0], unsafe.SliceData(o.Weight), &o.Diagonal[0],
				&now[0], &next[0], unsafe.SliceData(sum), lo, hi)
		}
		addVersines = func(total []float64, pairs []Pair, x Panel) {
			addVersinesAVX2(total, pairs, &x[0], &sineSeries, turnsPerRadian)
		}
	}
}

// advanceRowsAVX2 is advanceRowsGo. Both weight and sum may be nil.
//
//go:noescape
func advanceRowsAVX2(s *Step, start *uint32, adj *int32, weight, diagonal *float64, now, next, sum *Lanes, lo, hi int)

// addVersinesAVX2 is addVersinesGo.
//
//go:noescape
func addVersinesAVX2(total []float64, pairs []Pair, x *Lanes, series *[8]float64, turns float64)
