package nullmodel

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/coterie/coterie/internal/seeded"
)

func tested(t testing.TB, shapes ...Shape) []Significance {
	t.Helper()
	results, err := Test(t.Context(), shapes, 2)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func TestExactPValuesMatchEveryGraph(t *testing.T) {
	for n := 3; n <= 6; n++ {
		for _, graphs := range everyGraph(n)[1:] {
			count := map[Shape]float64{}
			for _, degrees := range graphs {
				count[shapeOf(degrees...)] += 1 / float64(len(graphs))
			}
			least, reported := 1.0, 0.0
			for s := range count {
				var upper, lower float64
				for other, share := range count {
					if other.SumSquares >= s.SumSquares {
						upper += share
					}
					if other.SumSquares <= s.SumSquares {
						lower += share
					}
				}
				got := tested(t, s)[0]
				checkClose(t, got.PValue, upper, 1e-11, "upper tail", s)
				checkClose(t, got.PLower, lower, 1e-11, "lower tail", s)
				least, reported = min(least, upper, lower), got.PLeast
			}
			checkClose(t, reported, least, 1e-11, "least p-value", n, graphs[0])
		}
	}
}

func checkCumulants(t *testing.T, got cumulants, values, weights []float64, what ...any) {
	t.Helper()
	checkClose(t, got.mean, stat.Mean(values, weights), 1e-9, "mean", what)
	checkClose(t, got.variance, stat.Moment(2, values, weights), 1e-9, "variance", what)
	checkClose(t, got.third, stat.Moment(3, values, weights), 1e-8, "third cumulant", what)
}

// The count of graphs and the cumulants are derived independently, so each checks the other.
func TestEnumerationMatchesTheCumulants(t *testing.T) {
	counts := enumerator{}
	for _, c := range [][2]int{{7, 10}, {10, 22}, {11, 16}, {17, 16}, {300, 12}, {math.MaxInt32, 16}} {
		n, m := c[0], c[1]
		h := counts.wedges(n, m)
		graphs, squares := 1.0, make([]float64, len(h))
		for i := range m {
			graphs *= float64(pairs(n)-i) / float64(i+1)
		}
		checkClose(t, floats.Sum(h), graphs, 1e-12, "graphs", c)
		for wedges := range squares {
			squares[wedges] = float64(2 * (m + wedges))
		}
		checkCumulants(t, edgeCumulants(n, m), squares, h, c)
	}
}

func TestCumulantsGivenADegreeMatchEveryGraph(t *testing.T) {
	for m, graphs := range everyGraph(6) {
		squares := map[int][]float64{}
		for _, degrees := range graphs {
			squares[degrees[0]] = append(squares[degrees[0]], float64(shapeOf(degrees...).SumSquares))
		}
		for k, values := range squares {
			checkCumulants(t, edgeCumulantsGiven(6, m, k), values, nil, m, k)
		}
	}
}

// Just past the sizes that Test counts, where the approximation is at its worst,
// counting is still possible. These bounds are the ones that the manual states.
func TestApproximationMatchesEnumeration(t *testing.T) {
	counts := enumerator{}
	for _, c := range [][2]int{{11, 17}, {11, 27}, {12, 17}, {12, 33}, {14, 17}, {16, 22}, {21, 20}, {40, 20}, {100, 17}, {1000, 20}} {
		h := counts.wedges(c[0], c[1])
		check := func(got, want float64, s Shape) {
			low, high := 0.5, math.Inf(1)
			switch {
			case want > 1e-2:
				low, high = 0.89, 1.11
			case want > 1e-4:
				low, high = 0.75, 1.25
			}
			if ratio := got / want; !(ratio >= low && ratio <= high) {
				t.Errorf("%v: got %.3g, want %.3g", s, got, want)
			}
		}
		for wedges, weight := range h {
			if weight > 0 {
				s := counted(c[0], c[1], 2*(c[1]+wedges))
				upper, lower := h.tails(wedges)
				got := tested(t, s)[0]
				check(got.PValue, upper, s)
				check(got.PLower, lower, s)
			}
		}
	}
}

// A G(N, p) graph with m edges is a G(N, m) graph, so the sampler gives true nulls.
func TestRandomCommunitiesAreRejectedAtTheStatedRate(t *testing.T) {
	for _, c := range []struct {
		n, graphs int
		degree    float64
	}{
		{10, 20_000, 3}, {10, 20_000, 7}, {14, 20_000, 3}, {20, 20_000, 2}, {20, 20_000, 16}, {50, 8000, 5},
		{100, 4000, 1}, {100, 4000, 50}, {1000, 2000, 0.3}, {1000, 2000, 10}, {1000, 600, 400},
		{10_000, 1000, 12}, {100_000, 600, 0.1}, {100_000, 300, 2},
	} {
		s := newSampler(newGeometric(c.degree/float64(c.n-1)), 1)
		shapes, degrees := make([]Shape, c.graphs), make([]uint32, c.n+c.n/2)
		for i := range shapes {
			shapes[i] = draw(s, c.n, degrees)
		}
		results := tested(t, shapes...)
		for _, level := range []float64{0.05, 0.005, 0.5} {
			var upper, lower float64
			for _, r := range results {
				if r.PValue <= level {
					upper++
				}
				if r.PLower <= level {
					lower++
				}
			}
			// Σ degree² takes few values in a small graph, so even an exact test rejects less.
			expected, usable := level*float64(c.graphs), 0.8
			if c.n <= 20 {
				usable = 0.35
			}
			noise := 3.5 * math.Sqrt(expected*(1-level))
			if max(upper, lower) > expected+noise || min(upper, lower) < usable*expected-noise {
				t.Errorf("%v at %g: rejected %g as uneven and %g as even, of an expected %g", c, level, upper, lower, expected)
			}
			t.Logf("%v at %g: %.4f and %.4f", c, level, upper/float64(c.graphs), lower/float64(c.graphs))
		}
	}
}

// From the most even degrees to far more uneven ones, at sizes up to the limits of a graph.
func TestPValuesAreOrderedAtAnySize(t *testing.T) {
	rng := seeded.Stream(1)
	sizes := [][2]int{{11, 17}, {12, 30}, {60_000, 899_985_000}, {3_000_000, 45_000_000}, {3_000_000, 17}}
	for range 150 {
		n := 11 + rng.IntN(1<<rng.IntN(15))
		sizes = append(sizes, [2]int{n, 17 + rng.IntN(1+(pairs(n)/2-17)>>rng.IntN(12))})
	}
	for _, size := range sizes {
		n, m := size[0], size[1]
		low, extra := 2*m/n, 2*m%n
		even, c := n*low*low+extra*(2*low+1), edgeCumulants(n, m)
		shapes := []Shape{counted(n, m, even), counted(n, m, even+2)}
		for _, z := range []float64{-8, -4, -2, -1, 0, 1, 2, 4, 8, 16, 100} {
			if squares := int(c.mean+z*math.Sqrt(c.variance)) &^ 1; squares > even+2 {
				if s := (counted(n, m, squares)); s.Valid() {
					shapes = append(shapes, s)
				}
			}
		}
		last := Significance{PValue: 1}
		for i, r := range tested(t, shapes...) {
			valid := r.PValue >= MinApproximate && r.PLower >= MinApproximate && r.PValue+r.PLower > 1-1e-9
			if !valid || r.PValue > last.PValue+1e-9*r.PValue || r.PLower < last.PLower-1e-9*r.PLower {
				t.Errorf("%v: %v follows %v", shapes[i], r, last)
			}
			last = r
		}
	}
}

// With a million nodes Σ degree² is normal, and two deviations leave 2.275% in each tail.
func TestHugeCommunitiesReachTheNormalLimit(t *testing.T) {
	const n, m = 1_000_000, 20_000_000
	c := edgeCumulants(n, m)
	at := func(z float64) Shape { return counted(n, m, int(c.mean+z*math.Sqrt(c.variance))&^1) }
	results := tested(t, at(2), at(-2))
	checkClose(t, results[0].PValue, 0.02275, 2e-4, "upper tail")
	checkClose(t, results[1].PLower, 0.02275, 2e-4, "lower tail")
}

func TestTestAtItsLimits(t *testing.T) {
	for _, r := range tested(t, Shape{}, counted(1, 0, 0), counted(2, 1, 2), counted(9, 0, 0)) {
		if !math.IsNaN(r.PValue) || !math.IsNaN(r.PLower) {
			t.Errorf("an undefined community has %v", r)
		}
	}
	const n = 5000
	clique := slices.Repeat([]int{n - 1}, n)
	lessOne := append([]int{n - 2, n - 2}, clique[2:]...)
	for _, r := range tested(t, shapeOf(clique...), shapeOf(lessOne...)) {
		if r != (Significance{1, 1, 1, Counted}) {
			t.Errorf("the only graph of its size has %v", r)
		}
	}
}

func BenchmarkTestSmallCommunities(b *testing.B) {
	var shapes []Shape
	for n := 4; n < 24; n++ {
		s, degrees := newSampler(newGeometric(0.4), 1), make([]uint32, n+n/2)
		for range 5000 {
			shapes = append(shapes, draw(s, n, degrees))
		}
	}
	for b.Loop() {
		tested(b, shapes...)
	}
}
