package nullmodel

import (
	"math"
	"math/big"
	"math/bits"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/coterie/coterie/internal/seeded"
)

func shapeOf(degrees ...int) Shape {
	s := Shape{Size: len(degrees)}
	for _, k := range degrees {
		s.Edges += k
		s.SumSquares += k * k
	}
	s.Edges /= 2
	return s
}

// everyGraph returns the degrees of every graph on n nodes, grouped by their number of edges.
func everyGraph(n int) [][][]int {
	graphs := make([][][]int, pairs(n)+1)
	for set := range uint(1) << pairs(n) {
		degrees, rest := make([]int, n), set
		for u := range n {
			for v := range u {
				degrees[u] += int(rest & 1)
				degrees[v] += int(rest & 1)
				rest >>= 1
			}
		}
		m := bits.OnesCount(set)
		graphs[m] = append(graphs[m], degrees)
	}
	return graphs
}

func checkClose(t *testing.T, got, want, tolerance float64, what ...any) {
	t.Helper()
	if !scalar.EqualWithinAbsOrRel(got, want, tolerance, tolerance) {
		t.Errorf("%v: got %v, want %v", what, got, want)
	}
}

func TestClosedFormsMatchEveryGraph(t *testing.T) {
	for _, n := range []int{5, 6} {
		graphs := everyGraph(n)
		total := make([]float64, len(graphs))
		for m := range graphs {
			for _, degrees := range graphs[m] {
				total[m] += shapeOf(degrees...).Variance()
			}
		}
		for m := range graphs {
			s, p, expected := Shape{Size: n, Edges: m}, float64(m)/float64(pairs(n)), 0.0
			for edges, sum := range total {
				expected += sum * math.Pow(p, float64(edges)) * math.Pow(1-p, float64(pairs(n)-edges))
			}
			checkClose(t, Exact.Variance(s), expected, 1e-11, Exact, s)
			checkClose(t, ExactVariance(n, p), expected, 1e-11, "ExactVariance", s)
			checkClose(t, FixedEdges.Variance(s), total[m]/float64(len(graphs[m])), 1e-11, FixedEdges, s)
			checkClose(t, MeanDegree.Variance(s), 2*float64(m)/float64(n), 1e-11, MeanDegree, s)
		}
	}
}

// The oracle is math/big, at the two values of Σ degree² on either side of ρ = 1.
func TestCompareIsExactAtAnySize(t *testing.T) {
	rng := seeded.Stream(1)
	whole := func(x int) *big.Rat { return big.NewRat(int64(x), 1) }
	times := func(factors ...*big.Rat) *big.Rat {
		product := whole(1)
		for _, factor := range factors {
			product.Mul(product, factor)
		}
		return product
	}
	ties := 0
	for range 3000 {
		n := 3 + rng.IntN(math.MaxInt32>>rng.IntN(30)-2)
		m := 1 + rng.IntN(min(pairs(n), math.MaxInt32))
		p, q := big.NewRat(int64(m), int64(pairs(n))), big.NewRat(int64(pairs(n)-m), int64(pairs(n)))
		perNode := big.NewRat(1, int64(n))
		mean := times(whole(2*m), perNode)
		for model, varRand := range map[Model]*big.Rat{
			Exact:      times(p, q, whole(n-1), whole(n-2), perNode),
			MeanDegree: mean,
			FixedEdges: times(whole(2*m), whole(n*n-n-2*m), perNode, perNode, big.NewRat(1, int64(n+1))),
		} {
			tie := times(whole(n), new(big.Rat).Add(varRand, times(mean, mean)))
			floor := int(new(big.Int).Quo(tie.Num(), tie.Denom()).Int64())
			for _, squares := range []int{floor, floor + 1} {
				s, want := counted(n, m, squares), whole(squares).Cmp(tie)
				if whole(squares).Cmp(times(whole(2*m), mean)) < 0 {
					continue // a negative variance
				}
				if got := model.Compare(s); got != want {
					t.Fatalf("%s.Compare(%v) = %d, want %d", model, s, got, want)
				}
				if want == 0 {
					ties++
				}
			}
		}
	}
	if ties == 0 {
		t.Error("no exact tie was tried")
	}
}

func TestParse(t *testing.T) {
	for _, model := range Models() {
		if got, err := Parse(model.String()); got != model || err != nil {
			t.Errorf("Parse(%q) = %q, %v", model, got, err)
		}
	}
	if _, err := Parse("poisson"); err == nil || !strings.Contains(err.Error(), "fixed-edges") {
		t.Errorf("the error should list the models: %v", err)
	}
}

func TestDegreeTailsMatchEveryGraph(t *testing.T) {
	for n := 1; n <= 6; n++ {
		for m, graphs := range everyGraph(n) {
			for k, got := range (Shape{Size: n, Edges: m}).DegreeTails() {
				count := 0
				for _, degrees := range graphs {
					if degrees[0] >= k {
						count++
					}
				}
				checkClose(t, got, float64(count)/float64(len(graphs)), 1e-13, n, m, k)
			}
		}
	}
}

// A node has all m edges with the chance C(N − 1, m) / C(pairs, m).
func TestDegreeTailsKeepRelativeAccuracy(t *testing.T) {
	const n, m = 100_000, 40
	want := 1.0
	for i := range m {
		want *= float64(n-1-i) / float64(pairs(n)-i)
	}
	checkClose(t, Shape{Size: n, Edges: m}.DegreeTails()[m]/want, 1, 1e-12, "ratio")
}

func counted(size, edges, sumSquares int) Shape {
	return Shape{Size: size, Edges: edges, SumSquares: sumSquares}
}
