package nullmodel

import (
	"math"
	"math/bits"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/coterie/coterie/internal/seeded"
)

// everyDigraph lists the in-degrees of all digraphs on n nodes, by their number of arcs.
func everyDigraph(n int) [][][]int {
	byArcs := make([][][]int, n*(n-1)+1)
	for arcs := range uint(1) << (n * (n - 1)) {
		degrees := make([]int, n)
		for u := range degrees {
			degrees[u] = bits.OnesCount(arcs >> (u * (n - 1)) % (1 << (n - 1)))
		}
		m := bits.OnesCount(arcs)
		byArcs[m] = append(byArcs[m], degrees)
	}
	return byArcs
}

func arcShape(degrees []int) Shape {
	s := Shape{Size: len(degrees), Directed: true}
	for _, k := range degrees {
		s.Edges += k
		s.SumSquares += k * k
	}
	return s
}

func TestDirectedNullsMatchEveryDigraph(t *testing.T) {
	for n := 3; n <= 4; n++ {
		byArcs := everyDigraph(n)
		for m := 1; m < len(byArcs); m++ {
			s := arcShape(byArcs[m][0])
			p := s.density()
			var exact, fixed float64
			for arcs, digraphs := range byArcs {
				for _, degrees := range digraphs {
					variance := arcShape(degrees).Variance()
					exact += variance * math.Pow(p, float64(arcs)) * math.Pow(1-p, float64(s.possible()-arcs))
					if arcs == m {
						fixed += variance / float64(len(digraphs))
					}
				}
			}
			checkClose(t, Exact.Variance(s), exact, 1e-12, "exact")
			checkClose(t, FixedEdges.Variance(s), fixed, 1e-12, "fixed-edges")
			checkClose(t, MeanDegree.Variance(s), float64(m)/float64(n), 1e-12, "mean-degree")
		}
	}
}

func TestDirectedTestsMatchEveryDigraph(t *testing.T) {
	for _, digraphs := range everyDigraph(4)[1:] {
		each := 1 / float64(len(digraphs))
		var shapes []Shape
		squares, tails := map[int]float64{}, make([]float64, 4)
		for _, degrees := range digraphs {
			s := arcShape(degrees)
			shapes = append(shapes, s)
			squares[s.SumSquares] += each
			for k := range degrees[0] + 1 {
				tails[k] += each
			}
		}
		for k, got := range shapes[0].DegreeTails() {
			checkClose(t, got, tails[k], 1e-12, "a degree's tail")
		}
		for i, got := range tested(t, shapes...) {
			var upper, lower float64
			for value, chance := range squares {
				if value >= shapes[i].SumSquares {
					upper += chance
				}
				if value <= shapes[i].SumSquares {
					lower += chance
				}
			}
			checkClose(t, got.PValue, upper, 1e-12, "the upper tail")
			checkClose(t, got.PLower, lower, 1e-12, "the lower tail")
		}
	}
}

// The cumulants, and the approximation just past where it takes over, against counting.
func TestDirectedApproximationMatchesCounts(t *testing.T) {
	for _, c := range [][2]int{{11, 31}, {11, 55}, {15, 40}, {32, 31}, {40, 45}, {200, 31}, {1000, 40}} {
		s := Shape{Size: c[0], Edges: c[1], Directed: true}
		h := arcWedges(s.Size, s.Edges)
		squares := make([]float64, len(h))
		for wedges := range h {
			squares[wedges] = float64(s.Edges + 2*wedges)
		}
		got := s.cumulants()
		checkClose(t, got.mean/stat.Mean(squares, h), 1, 1e-9, "the mean")
		checkClose(t, got.variance/stat.Moment(2, squares, h), 1, 1e-9, "the variance")
		checkClose(t, got.third/stat.Moment(3, squares, h), 1, 1e-9, "the third cumulant")
		for wedges, weight := range h {
			if weight == 0 {
				continue
			}
			s.SumSquares = int(squares[wedges])
			upper, lower := approximate(s)
			trueUpper, trueLower := h.tails(wedges)
			for _, tail := range [][2]float64{{upper, trueUpper}, {lower, trueLower}} {
				ratio, truth := tail[0]/tail[1], tail[1]
				if ratio < 0.5 || truth > 1e-4 && math.Abs(ratio-1) > 0.25 || truth > 0.01 && math.Abs(ratio-1) > 0.11 {
					t.Errorf("%+v: got %.3g, want %.3g", s, tail[0], truth)
				}
			}
		}
	}
}

func TestFivePercentTestOnRandomDigraphs(t *testing.T) {
	const trials = 3000 // a true 5% then lies within 1.2%, by three standard errors
	for _, c := range []struct {
		n, m  int
		least float64 // Σ degree² takes few values in a small digraph, so its test is cautious
	}{{10, 30, 0.02}, {25, 30, 0.02}, {30, 700, 0.035}, {60, 300, 0.035}, {400, 500, 0.035}} {
		rng := seeded.Stream(1, c.n)
		heads := make([]int, c.n*(c.n-1)) // of every ordered pair
		for i := range heads {
			heads[i] = i % c.n
		}
		shapes := make([]Shape, trials)
		for i := range shapes {
			degrees := make([]int, c.n)
			for arc := range c.m {
				drawn := arc + rng.IntN(len(heads)-arc)
				heads[arc], heads[drawn] = heads[drawn], heads[arc]
				degrees[heads[arc]]++
			}
			shapes[i] = arcShape(degrees)
		}
		var uneven, even float64
		for _, test := range tested(t, shapes...) {
			if Significant(test.PValue) {
				uneven += 1.0 / trials
			}
			if Significant(test.PLower) {
				even += 1.0 / trials
			}
		}
		if min(uneven, even) < c.least || max(uneven, even) > 0.062 {
			t.Errorf("%d nodes, %d arcs: %.3f are called uneven and %.3f even", c.n, c.m, uneven, even)
		}
	}
}

func TestDirectedSimulationTendsToExact(t *testing.T) {
	for _, degrees := range [][]int{{2, 0, 1}, {4, 4, 3, 3, 4}, {9, 1, 1, 0, 0, 2, 0, 0, 1, 3}} {
		s := arcShape(degrees)
		got, err := Baselines(t.Context(), []Shape{s}, Simulation, 100_000, 1, 2)
		if err != nil {
			t.Fatal(err)
		}
		checkClose(t, got[0].VarRand/Exact.Variance(s), 1, 0.01, "the ratio to the exact null")
	}
}
