package classify

import (
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/nullmodel"
)

// centralization returns the degree centralization of Freeman (1978,
// doi:10.1016/0378-8733(78)90021-7),
//
//	Σ (k_max − k) / ((N − 1)(N − 2)),
//
// or the same sum over (N − 1)² for in- or out-degrees. It runs from 0 for equal degrees
// to 1 for a star, and falls with size in random graphs. It is NaN under three members.
func centralization(c *nullmodel.Community) float64 {
	n := len(c.Degrees)
	if n < 3 {
		return math.NaN()
	}
	top := slices.Max(c.Degrees)
	shortfall := 0
	for _, k := range c.Degrees {
		shortfall += int(top - k)
	}
	inStar := (n - 1) * (n - 2)
	if c.Directed {
		inStar = (n - 1) * (n - 1)
	}
	return float64(shortfall) / float64(inStar)
}
