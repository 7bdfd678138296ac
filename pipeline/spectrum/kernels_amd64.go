//go:build !purego

package spectrum

import (
	"golang.org/x/sys/cpu"

	"github.com/coterie/coterie/pipeline/internal/sparse"
)

func init() {
	switch {
	case cpu.X86.HasAVX512F:
		addInner = addInnerAVX512
		addMixed = addMixedAVX512
	case cpu.X86.HasAVX2 && cpu.X86.HasFMA:
		addInner = addInnerAVX2
		addMixed = addMixedAVX2
	}
}

// addInnerAVX2 is addInnerGo, for at least one row.
//
//go:noescape
func addInnerAVX2(sum *square, x, y sparse.Panel)

// addMixedAVX2 is addMixedGo, for at least one row.
//
//go:noescape
func addMixedAVX2(x, y sparse.Panel, mix *square)

// These give the same bits as the two above, in half the time.

//go:noescape
func addInnerAVX512(sum *square, x, y sparse.Panel)

//go:noescape
func addMixedAVX512(x, y sparse.Panel, mix *square)
