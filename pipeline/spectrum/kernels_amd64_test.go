//go:build !purego

package spectrum

import (
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
	"gonum.org/v1/gonum/floats"

	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// Machines with AVX2 and with AVX-512 share a cache, so their kernels must agree in every bit.
func TestKernelsAgree(t *testing.T) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		t.Skip("the processor has no AVX2")
	}
	run := func(inner func(*square, sparse.Panel, sparse.Panel), mixed func(sparse.Panel, sparse.Panel, *square)) sparse.Panel {
		x, y := make(sparse.Panel, 37*sparse.Width), make(sparse.Panel, 37*sparse.Width)
		for i := range x {
			x[i], y[i] = sparse.Uniform(1, i), sparse.Uniform(2, i)
		}
		var sum square
		inner(&sum, x, y)
		mixed(x, y, &sum)
		return x
	}
	got := run(addInnerAVX2, addMixedAVX2)
	if !floats.EqualApprox(got, run(addInnerGo, addMixedGo), 1e-13) {
		t.Error("the AVX2 kernels differ from the portable ones")
	}
	if cpu.X86.HasAVX512F && !slices.Equal(got, run(addInnerAVX512, addMixedAVX512)) {
		t.Error("the AVX-512 kernels differ from the AVX2 ones")
	}
}
