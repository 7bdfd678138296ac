package sparse

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// eigenvalues returns an operator's, in rising order, from gonum's dense solver.
func eigenvalues(o Operator) []float64 {
	dense := mat.NewSymDense(o.N(), nil)
	for i, d := range o.Diagonal {
		dense.SetSym(i, i, d)
	}
	for e := range o.Edges() {
		dense.SetSym(int(e.U), int(e.V), -e.W)
	}
	var eigen mat.EigenSym
	eigen.Factorize(dense, false)
	return eigen.Values(nil)
}

func TestFoldingKeepsTheSpectrum(t *testing.T) {
	folded := 0
	for seed := range uint64(30) {
		edges := slices.Collect(graphtest.Random(60, 0.03, seed).Edges())
		for i := range edges {
			edges[i].W = float64(1 + uint64(i)*seed%2) // leaves of unlike weights are no twins
		}
		m := matrixOf(t, graph.MustFromEdges(60, edges))
		twins := m.Twins()
		quotient := twins.Quotient(m.Laplacian())
		got := eigenvalues(quotient)
		for class, size := range twins.Size {
			got = append(got, slices.Repeat([]float64{quotient.Diagonal[class]}, int(size)-1)...)
		}
		slices.Sort(got)
		if !slices.EqualFunc(got, eigenvalues(m.Laplacian()), func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
			t.Errorf("seed %d: the spectrum has changed", seed)
		}
		folded += m.N() - quotient.N()

		want := randomPanel[float64](m.N(), seed, 1)
		x, classes := slices.Clone(want), make(Panel, Width*quotient.N())
		Fold(twins, x, classes)
		Unfold(twins, x, slices.Repeat([]float64{1}, quotient.N()), classes, 1)
		if gap := largestGap(x, want); gap > 1e-15 {
			t.Errorf("seed %d: unfolding is off by %g", seed, gap)
		}
	}
	if folded < 20 {
		t.Errorf("only %d nodes were folded", folded)
	}
}

func TestBoundsHoldTheSpectrum(t *testing.T) {
	for seed := range uint64(20) {
		m := matrixOf(t, graphtest.Weighted(graphtest.Random(10+8*int(seed), 0.15, seed), 0.1, 9, seed))
		want := slices.Max(eigenvalues(m.Laplacian()))
		largest, err := m.Laplacian().Largest(t.Context(), 1)
		if bound := m.Laplacian().Bound(); err != nil || math.Abs(largest/want-1) > 1e-9 || bound < want*(1-1e-12) || bound > 2*want {
			t.Errorf("seed %d: λ_max = %v; got %v, the bound %v, and %v", seed, want, largest, bound, err)
		}
		v := checkPerron(t, m)
		rest := eigenvalues(m.Shifted(v.Alpha))[1:]
		low, high, err := m.Shifted(v.Alpha).Range(t.Context(), 1, v.Vector())
		if width := slices.Max(rest) - rest[0]; err != nil || low > rest[0] || high < slices.Max(rest) || high-low > 1.11*width {
			t.Errorf("seed %d: the spectrum runs from %v to %v; got %v, %v and %v", seed, rest[0], slices.Max(rest), low, high, err)
		}
	}
}
