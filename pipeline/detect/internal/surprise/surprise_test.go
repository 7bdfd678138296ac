package surprise_test

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/detect/internal/surprise"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

func Example() {
	triangles := []int32{0, 0, 0, 1, 1, 1}
	fmt.Printf("%.4f\n", surprise.OfPartition(graphtest.Bow(), triangles))
	// Output: 2.8543
}

// The expected values are the defining sum in high precision: for the large
// graphs, mpmath at 60 digits.
func TestKnownValues(t *testing.T) {
	million, hundredMillion := surprise.Pairs(1e6), surprise.Pairs(1e8)
	for _, c := range []struct {
		name            string
		F, M, m, p      int64
		want, tolerance float64
	}{
		{"the bow's triangles", 15, 6, 7, 6, 2.8543060418, 1e-10},
		{"two of the bow's edges", 15, 2, 7, 2, 0.6989700043, 1e-10},
		{"above the mean", 561, 272, 78, 67, 12.7911773869, 1e-10},
		{"below the mean", 561, 100, 78, 10, 0.0342363025, 1e-10},
		{"a tail that underflows", 499500, 20000, 5000, 4000, 4699.125337, 1e-6},
		{"n = 10⁶, strong communities", million, 5e7, 1e7, 7e6, 25570636.082689459, 1e-7},
		{"n = 10⁶, just above the mean", million, 5e7, 1e7, 1100, 3.0167733215144746, 1e-7},
		{"n = 10⁶, at the mean", million, 5e7, 1e7, 1000, 0.29738112359792316, 1e-7},
		{"n = 10⁶, below the mean", million, 5e7, 1e7, 900, 0.00027026748838181551, 1e-10},
		{"n = 10⁶, half the pairs", million, million / 2, 1e7, 5003000, 1.5389610584247958, 1e-7},
		{"n = 10⁸, strong communities", hundredMillion, 1e10, 1e9, 8e8, 4356137722.331262, 1e-5},
		{"n = 10⁸, one edge inside", hundredMillion, 1, 1e9, 1, 6.698969999993074, 1e-5},
		{"n = 10⁸, one node outside", hundredMillion, surprise.Pairs(1e8 - 1), 1e9, 1e9, 8.6858905935130389, 1e-5},
	} {
		if got := surprise.Of(c.F, c.M, c.m, c.p); !(math.Abs(got-c.want) <= c.tolerance) {
			t.Errorf("%s: S = %.17g, want %.17g", c.name, got, c.want)
		}
	}
}

// exactly evaluates the definition in integers.
func exactly(F, M, m, p int64) float64 {
	ways := new(big.Int)
	for j := p; j <= min(M, m); j++ {
		inside, outside := new(big.Int).Binomial(M, j), new(big.Int).Binomial(F-M, m-j)
		ways.Add(ways, inside.Mul(inside, outside))
	}
	tail, _ := new(big.Rat).SetFrac(ways, new(big.Int).Binomial(F, m)).Float64()
	return -math.Log10(tail)
}

func TestMatchesIntegerArithmetic(t *testing.T) {
	rng := seeded.Stream(1)
	for range 2000 {
		F := 1 + rng.Int64N(200)
		M, m := rng.Int64N(F+1), rng.Int64N(F+1)
		least := max(0, m-(F-M))
		p := least + rng.Int64N(min(M, m)-least+1)
		if got, want := surprise.Of(F, M, m, p), exactly(F, M, m, p); !(math.Abs(got-want) <= 1e-12) || math.Signbit(got) {
			t.Fatalf("S(%d, %d, %d, %d) = %v, want %v", F, M, m, p, got, want)
		}
	}
}

func TestOfPartition(t *testing.T) {
	bow := graphtest.Bow()
	for _, c := range []struct {
		name  string
		g     *graph.Graph
		label []int32
		want  float64
	}{
		{"singletons", bow, []int32{0, 1, 2, 3, 4, 5}, 0},
		{"one community", bow, make([]int32, 6), 0},
		{"a complete graph", graphtest.Clique(4), []int32{0, 0, 1, 1}, 0},
		{"no edges", graph.MustFromEdges(3, nil), []int32{0, 0, 1}, 0},
		{"no nodes", graph.MustFromEdges(0, nil), nil, 0},
		{"unlabelled nodes are alone", bow, []int32{5, 5, 5, -1, -1, -1}, exactly(15, 3, 7, 3)},
		{"weights play no part", graphtest.Weighted(bow, 1, 9, 1), []int32{0, 0, 0, 0, 1, 1}, exactly(15, 7, 7, 5)},
	} {
		if got := surprise.OfPartition(c.g, c.label); !(math.Abs(got-c.want) <= 1e-12) {
			t.Errorf("%s: S = %v, want %v", c.name, got, c.want)
		}
	}
}

func BenchmarkOf(b *testing.B) {
	for b.Loop() {
		surprise.Of(surprise.Pairs(10680), 150000, 24316, 19000)
	}
}
