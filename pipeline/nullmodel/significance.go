package nullmodel

import (
	"context"
	"math"

	"github.com/coterie/coterie/internal/parallel"
)

// Method is the way in which a p-value was found.
type Method string

// The methods. A community that is not Defined has none.
const (
	Counted      Method = "exact"
	Approximated Method = "approximate"
	Sampled      Method = "sampled" // by strength
)

// Significance is the outcome of testing a community's Σ degree² against
// G(N, m). The p-values are NaN for a community that is not Defined.
type Significance struct {
	// PValue is the chance of degrees at least as uneven, and PLower of degrees at least as even.
	PValue float64 `csv:"p_value"`
	PLower float64 `csv:"p_lower"`
	// PLeast is the least p-value that any graph of this N and m has in either
	// tail. It is 0 where the graphs are too many to count, and it is then tiny.
	PLeast float64 `csv:"p_least"`
	Method Method  `csv:"p_method"`
}

func undefined() Significance { return Significance{PValue: math.NaN(), PLower: math.NaN(), PLeast: 1} }

// Test returns the significance of each shape. It serves all the null models.
// Small communities get exact p-values and the rest an approximation, so a
// result depends on the shape alone. Equal shapes share their work. A shape by
// strength has none: its test needs the weights, and is Community.Scattered.
func Test(ctx context.Context, shapes []Shape, jobs int) ([]Significance, error) {
	if err := checkShapes(shapes); err != nil {
		return nil, err
	}
	results := make([]Significance, len(shapes))
	groups := groupByCounts(shapes)
	counts := make([]enumerator, max(jobs, 1))
	err := parallel.For(ctx, jobs, len(groups), func(worker, g int) {
		if counts[worker] == nil {
			counts[worker] = enumerator{}
		}
		test := newTest(shapes[groups[g][0]], counts[worker])
		known := map[int]Significance{}
		for _, i := range groups[g] {
			s := shapes[i]
			if _, done := known[s.SumSquares]; !done {
				known[s.SumSquares] = test(s.sparser())
			}
			results[i] = known[s.SumSquares]
		}
	})
	return results, err
}

// newTest returns the test for the shapes that have the N and m of like.
func newTest(like Shape, counts enumerator) func(Shape) Significance {
	if !like.Defined() || like.ByStrength() {
		return func(Shape) Significance { return undefined() }
	}
	if h := counts.exact(like.sparser()); h != nil {
		least := h.least()
		return func(s Shape) Significance {
			upper, lower := h.tails(s.wedges())
			return Significance{upper, lower, least, Counted}
		}
	}
	return func(s Shape) Significance {
		upper, lower := approximate(s)
		return Significance{upper, lower, 0, Approximated}
	}
}
