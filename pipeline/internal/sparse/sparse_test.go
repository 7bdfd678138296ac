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

func randomPanel(n int, seed uint64, size float64) Panel {
	x := make(Panel, n)
	for i := range n * Width {
		x[i/Width][i%Width] = size * Uniform(seed, i)
	}
	return x
}

func TestKernelsInUseMatchThePureGoOnes(t *testing.T) {
	for seed := range uint64(20) {
		g := graphtest.Random(5+7*int(seed), 0.3, seed)
		if seed%2 == 0 {
			g = graphtest.Weighted(g, 0.1, 9, seed)
		}
		o := matrixOf(t, g).Laplacian()
		n, step := o.N(), Step{0.3, -0.02, 0.7, 1.1}
		now, next, sum := randomPanel(n, 1, 1), randomPanel(n, 2, 1), randomPanel(n, 3, 1)
		wantNext, wantSum := slices.Clone(next), slices.Clone(sum)
		advanceRowsGo(o, step, now, wantNext, wantSum, 0, n)
		for _, kernel := range []func(Operator, Step, CoarsePanel, CoarsePanel, CoarsePanel, int, int){advanceCoarseRows, advanceCoarseRowsGo} {
			side := int(seed/2) % 2
			coarse := func(x Panel) CoarsePanel {
				c := make(CoarsePanel, n)
				c.Put(side, x)
				return c
			}
			coarseSum, got := coarse(sum), make(Panel, n)
			kernel(o, step, coarse(now), coarse(next), coarseSum, 0, n)
			coarseSum.AddTo(side, got)
			if gap := largestGap(got, wantSum); gap > 1e-5 {
				t.Fatalf("seed %d: single precision is off by %g", seed, gap)
			}
		}
		if err := o.Advance(t.Context(), 2, step, now, next, sum); err != nil {
			t.Fatal(err)
		}
		if gap := largestGap(next, wantNext) + largestGap(sum, wantSum); gap > 1e-12 {
			t.Fatalf("seed %d: the kernel is off by %g", seed, gap)
		}
	}
}

func largestGap(x, y Panel) (gap float64) {
	for i := range x {
		for l := range Width {
			gap = max(gap, math.Abs(x[i][l]-y[i][l]))
		}
	}
	return gap
}

// The expected values are 2 sin²(x/2) from package math, down to where 1 − cos x is 0.
func TestVersinesKeepTheirPrecision(t *testing.T) {
	for _, size := range []float64{1e-12, 1e-3, 3, 1e3} {
		x := randomPanel(50, 4, size)
		pairs := make([]Pair, 49)
		for i := range pairs {
			pairs[i] = Pair{int32(i), int32(i + 1), 1 / float64(1+i)}
		}
		for name, kernel := range map[string]func([][2]float64, []Pair, Panel){"in use": addVersines, "pure Go": addVersinesGo} {
			got := make([][2]float64, len(pairs))
			kernel(got, pairs, x)
			for e, p := range pairs {
				var want [2]float64
				for l := range Width {
					want[l/4] += 2 * math.Pow(math.Sin((x[p.I][l]-p.Ratio*x[p.J][l])/2), 2)
				}
				if math.Abs(got[e][0]/want[0]-1)+math.Abs(got[e][1]/want[1]-1) > 1e-9 {
					t.Fatalf("the kernel %s gives %g for %g", name, got[e], want)
				}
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
			now, next, sum := randomPanel(o.N(), 1, 1), make(Panel, o.N()), make(Panel, o.N())
			b.SetBytes(int64(len(o.Adj)) * (8*Width + 4))
			for b.Loop() {
				if err := o.Advance(b.Context(), 1, Step{Scale: 1e-3}, now, next, sum); err != nil {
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
