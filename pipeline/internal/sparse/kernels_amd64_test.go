//go:build !purego

package sparse

import (
	"slices"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// Machines with AVX2 and with AVX-512 share a cache, so their kernels must agree in every bit.
func TestBothWidthsGiveTheSameBits(t *testing.T) {
	if !cpu.X86.HasAVX512F {
		t.Skip("the processor has no AVX-512")
	}
	large := graphtest.Planted(90, 100, 6, 2, 1) // whose rows are fetched early
	for _, g := range []*graph.Graph{graphtest.Random(90, 0.1, 1), large, graphtest.Weighted(large, 0.1, 9, 1)} {
		o := matrixOf(t, g).Laplacian()
		o.Speed = randomVector(o.N())
		checkSameBits(t, o, o.singles, advanceSingleAVX2, advanceSingleAVX512)
		checkSameBits(t, o, o.Weight, advanceDoubleAVX2, advanceDoubleAVX512)
	}
}

func checkSameBits[T Float](t *testing.T, o Operator, weights []T, kernels ...assembledRows[T]) {
	t.Helper()
	step, now := Step{Self: 0.3, Scale: -0.02, Push: 0.7}, randomPanel[T](o.N(), 1, 1)
	var got [2][]T
	for i, kernel := range kernels {
		got[i] = randomPanel[T](o.N(), 2, 1)
		onRows(kernel, func(*Matrix) []T { return weights })(o, step, now, got[i], now, 0, o.N())
	}
	want := randomPanel[T](o.N(), 2, 1)
	advancePanel(o, step, now, want, now, 0, o.N())
	if gap := largestGap(got[0], want); !slices.Equal(got[0], got[1]) || !(gap < 100*EpsilonOf[T]()) {
		t.Errorf("on %d nodes the kernels differ from each other, or by %g from the portable one", o.N(), gap)
	}
}
