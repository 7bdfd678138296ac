package sparse

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/internal/detecttest"
)

func matrixOf(t testing.TB, g *graph.Graph) *Matrix {
	t.Helper()
	giant, _ := g.Giant()
	m, err := NewMatrix(giant)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func randomPanel[T Float](n int, seed uint64, size float64) []T {
	x := make([]T, n*WidthOf[T]())
	for i := range x {
		x[i] = T(size * Uniform(seed, i))
	}
	return x
}

func largestGap[T Float](x, y []T) (gap float64) {
	for i := range x {
		gap = max(gap, math.Abs(float64(x[i]-y[i])))
	}
	return gap
}

func TestStepsMatchTheirFormula(t *testing.T) {
	t.Run("single", checkSteps[float32])
	t.Run("double", checkSteps[float64])
}

func checkSteps[T Float](t *testing.T) {
	for seed := range uint64(20) {
		g := graphtest.Random(5+7*int(seed), 0.3, seed)
		if seed%2 == 0 {
			g = graphtest.Weighted(g, 0.1, 9, seed)
		}
		o := matrixOf(t, g).Laplacian()
		n, width, step := o.N(), WidthOf[T](), Step{Self: 0.3, Scale: -0.02, Push: 0.7}
		if seed%3 == 0 {
			o.Speed = randomVector(n)
		}
		now, next, source := randomPanel[T](n, 1, 1), randomPanel[T](n, 2, 1), randomPanel[T](n, 3, 1)
		want := make([]T, len(now))
		for k := range want {
			i := k / width
			flow := o.Diagonal[i] * float64(now[k])
			for at := o.Start[i]; at < o.Start[i+1]; at++ {
				flow -= o.WeightAt(at) * float64(now[int(o.Adj[at])*width+k%width])
			}
			want[k] = 0.3*now[k] - T(0.02*o.speedOf(i)*flow) + 0.7*source[k] - next[k]
		}
		portable := slices.Clone(next)
		advancePanel(o, step, now, portable, source, 0, n)
		if err := Advance(t.Context(), 2, o, step, now, next, source); err != nil {
			t.Fatal(err)
		}
		if gap := largestGap(next, want) + largestGap(portable, want); !(gap < 100*EpsilonOf[T]()) {
			t.Fatalf("seed %d: a kernel is off by %g", seed, gap)
		}
	}
}

// The expected values are 2 sin²(x/2) from package math, down to where 1 − cos x is 0.
func TestVersinesKeepTheirPrecision(t *testing.T) {
	t.Run("single", checkVersines[float32])
	t.Run("double", checkVersines[float64])
}

func checkVersines[T Float](t *testing.T) {
	x, width := randomPanel[T](60, 4, 1), WidthOf[T]()
	pairs := make([]Pair, 59)
	for i := range pairs {
		pairs[i] = Pair{int32(i), int32(i + 1), 1 / float64(1+i)}
	}
	for _, unit := range []float64{1e-100, 1e-3, 3, 1e3} {
		inUse, portable := make([][2]float64, len(pairs)), make([][2]float64, len(pairs))
		addVersines(portable, pairs, x, unit/(2*math.Pi))
		if err := AddVersines(t.Context(), 1, inUse, pairs, x, unit); err != nil {
			t.Fatal(err)
		}
		for e, p := range pairs {
			var want [2]float64
			for l := range width {
				angle := unit * (float64(x[int(p.I)*width+l]) - p.Ratio*float64(x[int(p.J)*width+l]))
				want[l%2] += 2 * math.Pow(math.Sin(angle/2), 2)
			}
			for _, got := range [][2]float64{inUse[e], portable[e]} {
				if !(math.Abs(got[0]/want[0]-1)+math.Abs(got[1]/want[1]-1) < 1e-9) {
					t.Fatalf("a kernel gives %g for %g", got, want)
				}
			}
		}
	}
}

// Gauss–Chebyshev quadrature of the second kind has the points 2 cos θ and the weights
// 2 sin²θ/(k + 1), at θ = πi/(k + 1).
func TestGaussRuleMatchesTheory(t *testing.T) {
	for _, k := range []int{1, 2, 7, 300} {
		for i, p := range (Tridiagonal{make([]float64, k), slices.Repeat([]float64{1}, k)}).GaussRule() {
			sin, cos := math.Sincos(math.Pi * float64(k-i) / float64(k+1))
			if !(math.Abs(p.Value-2*cos)+math.Abs(p.Weight-2*sin*sin/float64(k+1)) < 1e-13) {
				t.Fatalf("point %d of %d is %v", i, k, p)
			}
		}
	}
}

// checkPerron tests Wv = αv in every entry, relative to that entry. By the theorem
// of Perron and Frobenius, only the leading eigenvector is positive.
func checkPerron(t *testing.T, m *Matrix) *Perron {
	t.Helper()
	v, err := m.Perron(t.Context(), 2)
	if err != nil {
		t.Fatal(err)
	}
	for i := range int32(m.N()) {
		sum := 0.0
		for at := m.Start[i]; at < m.Start[i+1]; at++ {
			sum += m.WeightAt(at) * v.Ratio(m.Adj[at], i)
		}
		if !(math.Abs(sum/v.Alpha-1) < 1e-11 && v.Ratio(i, m.Adj[m.Start[i]]) > 0) {
			t.Fatalf("entry %d of %d: (Wv)/v = %v, and α = %v", i, m.N(), sum, v.Alpha)
		}
	}
	return v
}

// An independent calculation by shifted power steps gave a least entry of 1.7e-32,
// where ARPACK returned 1,599 entries that were not positive.
func TestPowerGridEigenvector(t *testing.T) {
	if least := slices.Min(checkPerron(t, matrixOf(t, detecttest.Network(t, "power"))).Vector()); math.Abs(least/1.7e-32-1) > 0.05 {
		t.Errorf("the least entry is %g", least)
	}
}

// K(a, b) has the eigenvalues ±√(ab).
func TestBipartiteGraphGivesThePositiveEigenvalue(t *testing.T) {
	if v := checkPerron(t, matrixOf(t, graphtest.Bipartite(4, 9))); math.Abs(v.Alpha-6) > 1e-14 {
		t.Errorf("α = %v", v.Alpha)
	}
}

func TestEigenvectorsOfChainsAndSparseGraphs(t *testing.T) {
	for seed := range 60 {
		clique := 3 + seed%12
		checkPerron(t, matrixOf(t, graphtest.Where(clique+25*seed, func(u, v int) bool { return v < clique || v == u+1 })))
		checkPerron(t, matrixOf(t, graphtest.Weighted(graphtest.Random(400, 0.006, uint64(seed)), 0.01, 10, uint64(seed))))
	}
}

// grid returns a lattice whose node i·columns + j lies in row i and column j.
func grid(rows, columns int) *graph.Graph {
	var edges []graph.Edge
	for v := range int32(rows * columns) {
		if v%int32(columns) > 0 {
			edges = append(edges, graph.Edge{U: v - 1, V: v, W: 1})
		}
		if v >= int32(columns) {
			edges = append(edges, graph.Edge{U: v - int32(columns), V: v, W: 1})
		}
	}
	return graph.MustFromEdges(rows*columns, edges)
}

// A path of n nodes has α = 2 cos(π/(n+1)) and vᵢ = sin(πi/(n+1)). A grid's α is the
// sum of its two paths', and its v their product. Lanczos alone would not get there.
func TestPathsAndGridsMatchTheory(t *testing.T) {
	for _, size := range [][2]int{{1, 40_000}, {3, 5000}, {120, 150}} {
		m := matrixOf(t, grid(size[0], size[1]))
		v := checkPerron(t, m)
		down, across := math.Pi/float64(size[0]+1), math.Pi/float64(size[1]+1)
		if want := 2*math.Cos(down) + 2*math.Cos(across); math.Abs(v.Alpha-want) > 1e-14 {
			t.Errorf("%v: α = %v, want %v", size, v.Alpha, want)
		}
		entry := func(i int32) float64 {
			u := int(m.Node[i])
			return math.Sin(down*float64(u/size[1]+1)) * math.Sin(across*float64(u%size[1]+1))
		}
		for e := range m.Edges() {
			if got, want := v.Ratio(e.U, e.V), entry(e.U)/entry(e.V); math.Abs(got/want-1) > 1e-9 {
				t.Fatalf("%v: a ratio is %v, want %v", size, got, want)
			}
		}
	}
}

// Each leaf on a long path has the eigenvalue √(2 + √5) to itself, and they all tie.
func TestDistantPartsThatTie(t *testing.T) {
	for _, gap := range []int32{30, 100, 1000} {
		edges := slices.Collect(grid(1, 20*int(gap)).Edges())
		for leaf := range int32(19) {
			edges = append(edges, graph.Edge{U: gap*(leaf+1) + leaf%3, V: 20*gap + leaf, W: 1})
		}
		v := checkPerron(t, matrixOf(t, graph.MustFromEdges(20*int(gap)+19, edges)))
		if want := math.Sqrt(2 + math.Sqrt(5)); math.Abs(v.Alpha-want) > 1e-12+math.Exp(-0.24*float64(gap)) {
			t.Errorf("%d apart: α = %v, want %v", gap, v.Alpha, want)
		}
	}
}

// Groups in shuffled order come back together: most edges span less than a window.
func TestRowsAreArrangedByCommunity(t *testing.T) {
	const n = 30_000
	edges := slices.Collect(graphtest.Planted(n/100, 100, 10, 2, 1).Edges())
	for i, e := range edges {
		edges[i].U, edges[i].V = e.U*7919%n, e.V*7919%n
	}
	m := matrixOf(t, graph.MustFromEdges(n, edges))
	near := 0
	for e := range m.Edges() {
		if e.V-e.U < window {
			near++
		}
	}
	if share := float64(near) / float64(m.M()); share < 0.5 {
		t.Errorf("%.2f of the edges are short; 0.83 lie within groups, and 0.13 would be short by chance", share)
	}
}

func TestDisconnectedGraphIsRefused(t *testing.T) {
	if _, err := NewMatrix(graphtest.Where(6, func(u, v int) bool { return u/3 == v/3 })); err == nil {
		t.Error("two triangles were taken for one network")
	}
}

// BenchmarkAdvance reports the traffic of the product, in which each entry of W
// fetches one row of the panel. Its limit is a plain scan of the panel.
func BenchmarkAdvance(b *testing.B) {
	for name, groups := range map[string]int{"6400 nodes": 64, "1000000 nodes": 10000} {
		b.Run(name, func(b *testing.B) {
			o := matrixOf(b, graphtest.Planted(groups, 100, 20, 14, 1)).Laplacian()
			now, next := randomPanel[float32](o.N(), 1, 1), randomPanel[float32](o.N(), 2, 1)
			b.SetBytes(int64(len(o.Adj)) * (8*Width + 4))
			for b.Loop() {
				if err := Advance(b.Context(), 1, o, Step{Scale: 1e-3}, now, next, now); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(o.Adj)), "ns/entry")
		})
		b.Run(name+", scanned", func(b *testing.B) {
			panel := bytes.Repeat([]byte{1}, groups*100*8*Width)
			b.SetBytes(int64(len(panel)))
			for b.Loop() {
				bytes.IndexByte(panel, 0)
			}
		})
	}
}
