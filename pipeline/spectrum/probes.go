package spectrum

import (
	"context"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// probe starts Lanczos iteration from random signs: blocks of the given length, each a
// vector or a panel, with at least the given number of entries in all. They go as one long
// vector, so that one T gives the Gauss rule for the sum of their densities. A rank then
// has a standard deviation under n/√(2·entries).
func (p problem) probe(times sparse.Product, block, entries int) *sparse.Lanczos {
	signs := make([]float64, (entries+block-1)/block*block)
	for i := range signs {
		signs[i] = float64(seeded.Mix(p.Seed, uint64(i/sparse.Width))>>(i%sparse.Width)&1)*2 - 1
	}
	return sparse.NewLanczos(func(ctx context.Context, scale float64, now, next []float64) error {
		for lo := 0; lo < len(now); lo += block {
			if err := times(ctx, scale, now[lo:lo+block], next[lo:lo+block]); err != nil {
				return err
			}
		}
		return nil
	}, signs)
}

// staggeredRules returns the Gauss rules of some of the last quarter of the given steps, which put
// their points between each other's. There are fewer if T is long, since a rule takes time
// by its square, and there is one if it is exact.
func staggeredRules(l *sparse.Lanczos, steps int) (rules [][]sparse.Point) {
	count := min(max(1200/steps, 4), 12)
	if l.Exhausted && steps == l.Steps() {
		count = 1
	}
	for i := range count {
		rules = append(rules, l.After(steps-steps*i/(4*count)).GaussRule())
	}
	return rules
}
