//go:build !purego

package multilevel

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// best is bestPortable, with the same results. It keeps the comparisons in the vector
// unit, which Go cannot do without a branch, and takes half the time.
func best[W amount](cells []cell[W], met []int32, price float64) (winner int32, most float64) {
	first := unsafe.Pointer(unsafe.SliceData(cells))
	switch {
	case !cpu.X86.HasAVX:
		return bestPortable(cells, met, price)
	case unsafe.Sizeof(W(0)) == 4:
		return bestNarrow(first, met, price)
	default:
		return bestWide(first, met, price)
	}
}

//go:noescape
func bestNarrow(cells unsafe.Pointer, met []int32, price float64) (winner int32, most float64)

//go:noescape
func bestWide(cells unsafe.Pointer, met []int32, price float64) (winner int32, most float64)
