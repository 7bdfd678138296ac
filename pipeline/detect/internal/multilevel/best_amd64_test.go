//go:build !purego

package multilevel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
)

func TestBestEqualsItsPortableForm(t *testing.T) {
	if !cpu.X86.HasAVX {
		t.Skip("without AVX the portable form is the only one")
	}
	t.Run("int32", testBest[int32])
	t.Run("int64", testBest[int64])
}

func testBest[W amount](t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		cells, met := make([]cell[W], 8), make([]int32, r.IntN(12))
		unit := W(1) << r.IntN(24)
		for i := range met {
			met[i] = r.Int32N(8)
			cells[met[i]].link += unit
			cells[met[i]].total = unit * W(r.IntN(4)) // few values, for many ties
		}
		other, price := slices.Clone(cells), float64(r.IntN(8))/3
		winner, most := best(cells, met, price)
		wantWinner, wantMost := bestPortable(other, met, price)
		if winner != wantWinner || most != wantMost || !slices.Equal(cells, other) {
			t.Fatalf("best gives %d and %v, want %d and %v", winner, most, wantWinner, wantMost)
		}
	}
}
