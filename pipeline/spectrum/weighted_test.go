package spectrum

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/coterie/coterie/internal/quantile"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// grown returns a network in which each new node joins up to links older ones,
// chosen by their degree.
func grown(n, links int, seed uint64, weight func(*rand.Rand) float64) *graph.Graph {
	random := seeded.Stream(seed)
	var edges []graph.Edge
	ends := []int32{0}
	for u := int32(1); int(u) < n; u++ {
		older := len(ends)
		for range 1 + random.IntN(links) {
			v := ends[random.IntN(older)]
			edges = append(edges, graph.Edge{U: u, V: v, W: weight(random)})
			ends = append(ends, u, v)
		}
	}
	return graph.MustFromEdges(n, edges)
}

func twelveOrders(r *rand.Rand) float64 { return math.Pow(10, 12*r.Float64()-6) }

// byGonum returns an operator's eigenvalues from gonum's dense solver.
func byGonum(t *testing.T, g *graph.Graph, which Operator) []float64 {
	t.Helper()
	matrix := mat.NewSymDense(g.N(), nil)
	for e := range g.Edges() {
		matrix.SetSym(int(e.U), int(e.V), -e.W)
	}
	for u := range g.N() {
		if which == Laplacian {
			matrix.SetSym(u, u, g.Strength(int32(u)))
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(matrix, false) {
		t.Fatal("the dense solver failed")
	}
	values := eigen.Values(nil)
	least := values[0]
	for k := range values {
		values[k] -= least
	}
	return values
}

func TestHeavyTailedWeightsMatchADenseSolver(t *testing.T) {
	if testing.Short() {
		t.Skip("a dense solver is slow under the race detector")
	}
	const n = DenseLimit + 80 // some nodes are twins
	for name, g := range map[string]*graph.Graph{
		"Pareto counts":             grown(n, 5, 1, func(r *rand.Rand) float64 { return math.Floor(math.Pow(1-r.Float64(), -1.25)) }),
		"twelve orders":             grown(n, 4, 2, twelveOrders),
		"a tree over twelve orders": grown(n, 1, 3, twelveOrders),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, which := range Operators {
				if got := check(t, g, which, byGonum(t, g, which), 2); got[n/2].Exact {
					t.Errorf("the %s went to the dense solver itself", which)
				}
			}
		})
	}
}

// Two rigid parts of a and b nodes, joined by a faint edge w, have the eigenvalue
// w·(1/a + 1/b). It is far below the round-off of a dense solver.
func TestAFaintBridgeGivesTheLeastPositiveValue(t *testing.T) {
	const faint = 1e-9
	for _, n := range []int{200, 2000} {
		a := n / 4
		random := seeded.Stream(4)
		edges := []graph.Edge{{U: 0, V: int32(a), W: faint}}
		for u := 1; u < n; u++ {
			first := min(u/a, 1) * a // of its part
			if u != a {
				edges = append(edges, graph.Edge{U: int32(u), V: int32(first + random.IntN(u-first)), W: math.Pow(10, 3+3*random.Float64())})
			}
		}
		got, err := Smallest(t.Context(), graph.MustFromEdges(n, edges), Laplacian, Options{Count: 2})
		want := faint * (1/float64(a) + 1/float64(n-a))
		if err != nil || !got[1].Exact || math.Abs(got[1].Value/want-1) > 1e-5 {
			t.Errorf("%d nodes: got %v and %v, want %g", n, got, err, want)
		}
	}
}

// A path's Laplacian has the eigenvalues 2 − 2cos(πk/n), and its W has 2cos(πk/(n+1)).
func TestALongPathMatchesTheory(t *testing.T) {
	const n = 40_000
	var edges []graph.Edge
	for u := range int32(n - 1) {
		edges = append(edges, graph.Edge{U: u, V: u + 1, W: 1})
	}
	fall := func(k, n int) float64 { return 4 * math.Pow(math.Sin(math.Pi*float64(k)/float64(2*n)), 2) }
	for _, which := range Operators {
		got, err := Smallest(t.Context(), graph.MustFromEdges(n, edges), which, Options{Count: endCount})
		if err != nil {
			t.Fatal(err)
		}
		for k, v := range got {
			want := fall(k, n)
			if which == Replicator {
				want = fall(k+1, n+1) - fall(1, n+1)
			}
			if !v.Exact || math.Abs(v.Value-want) > 1e-8*want+4e-13 {
				t.Errorf("got %+v, want %g", v, want)
			}
		}
	}
}

// A star of n nodes has the eigenvalues 0, 1, … 1, n, and its W has ±√(n − 1) and zeros.
func TestAStarKeepsItsRepeatedValue(t *testing.T) {
	const n = 200_000
	edges := make([]graph.Edge, n-1)
	for i := range edges {
		edges[i] = graph.Edge{V: int32(i + 1), W: 1}
	}
	for which, repeated := range map[Operator][2]float64{Laplacian: {1, n}, Replicator: {math.Sqrt(n - 1), 2 * math.Sqrt(n-1)}} {
		want := make([]float64, n)
		for k := 1; k < n-1; k++ {
			want[k] = repeated[0]
		}
		want[n-1] = repeated[1]
		got := check(t, graph.MustFromEdges(n, edges), which, want, 0)
		if slices.ContainsFunc(got, func(v Eigenvalue) bool { return !v.Exact }) {
			t.Errorf("some of the %s's values are estimates", which)
		}
	}
}

func TestWeightsOfTooWideARangeAreNamed(t *testing.T) {
	g := grown(2500, 3, 7, func(r *rand.Rand) float64 { return math.Pow(10, 250*r.Float64()-125) })
	if _, err := Smallest(t.Context(), g, Laplacian, Options{Count: 10}); err == nil || !strings.Contains(err.Error(), "too wide a range") {
		t.Errorf("error %v", err)
	}
}

func TestJobsDoNotChangeTheValues(t *testing.T) {
	g := grown(3*stretch/sparse.Width, 6, 5, func(*rand.Rand) float64 { return 1 })
	for _, which := range Operators {
		one, err := Smallest(t.Context(), g, which, Options{Jobs: 1})
		if err != nil {
			t.Fatal(err)
		}
		if three, err := Smallest(t.Context(), g, which, Options{Jobs: 3}); err != nil || !reflect.DeepEqual(one, three) {
			t.Errorf("the %s differs with three jobs; error %v", which, err)
		}
	}
}

// Asking for the low part alone takes another route, past the hubs.
func TestTheLowPartOfANetworkWithHubs(t *testing.T) {
	const n = 4 * DenseLimit
	g := grown(n, 4, 6, func(*rand.Rand) float64 { return 1 })
	whole := problem{Operator: laplacianOf(t, g), Options: Options{Count: n / 3}}
	limit := whole.hubLimit(whole.Diagonal)
	if whole.slowHubs(limit).Matrix == whole.Matrix || limit >= quantile.Of(1-hubShare, whole.Diagonal) {
		t.Fatal("the network has too few hubs to slow")
	}
	all, err := Smallest(t.Context(), g, Laplacian, Options{Count: n})
	if err != nil {
		t.Fatal(err)
	}
	low, err := Smallest(t.Context(), g, Laplacian, Options{Count: n / 3})
	if err != nil {
		t.Fatal(err)
	}
	for k, v := range low {
		if below, above := all[max(k-n/100, 0)].Value, all[k+n/100].Value; v.Value < 0.997*below || v.Value > 1.003*above {
			t.Fatalf("value %d is %g, outside %g to %g", v.Rank, v.Value, below, above)
		}
	}
}

func laplacianOf(t *testing.T, g *graph.Graph) sparse.Operator {
	t.Helper()
	w, err := sparse.NewMatrix(g)
	if err != nil {
		t.Fatal(err)
	}
	return w.Laplacian()
}
