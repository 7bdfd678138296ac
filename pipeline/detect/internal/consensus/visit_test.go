package consensus_test

import (
	"fmt"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/detect/internal/consensus"
)

// Pearson's χ² test over all n! orders, for an even and an odd n.
func TestShuffleIsUniform(t *testing.T) {
	const each = 400
	for n, orders := range map[int]int{4: 24, 5: 120} {
		seen, order := map[string]float64{}, make([]int32, n)
		for i := range uint64(each * orders) {
			consensus.Shuffle(order, seeded.Mix(1, i))
			if !slices.Equal(slices.Sorted(slices.Values(order)), []int32{0, 1, 2, 3, 4}[:n]) {
				t.Fatalf("%v is no permutation", order)
			}
			seen[fmt.Sprint(order)]++
		}
		var chi2 float64
		for _, count := range seen {
			chi2 += (count - each) * (count - each) / each
		}
		if p := (distuv.ChiSquared{K: float64(orders - 1)}).Survival(chi2); len(seen) != orders || p < 1e-3 {
			t.Errorf("n = %d: %d of %d orders seen, p = %g", n, len(seen), orders, p)
		}
	}
}
