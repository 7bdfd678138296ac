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
