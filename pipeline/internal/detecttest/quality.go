package detecttest

import (
	"math"
	"testing"

	"github.com/coterie/coterie/pipeline/agreement"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// Partition reduces a cover by agreement.Labels, as the reference results do, to
// labels from 0 to g.N()−1. A node in no community is alone.
func Partition(g *graph.Graph, cover graph.Cover) []int32 {
	// A community takes the number of its first node, since a cover may have
	// more communities than nodes.
	label, first := make([]int32, g.N()), map[int32]int32{}
	for u, c := range agreement.Labels(g, cover) {
		if _, named := first[c]; c < 0 || !named {
			first[c] = int32(u)
		}
		label[u] = first[c]
	}
	return label
}

// NMI returns the normalised mutual information between the cover's Partition
// and the true labels.
func NMI(g *graph.Graph, cover graph.Cover, truth []int32) float64 {
	return agreement.NMI(Partition(g, cover), truth)
}

// Shares are the percentages of leader communities among those of 10 nodes or
// more, under the exact null model and with ⟨k⟩ in its place.
type Shares struct{ Exact, MeanDegree float64 }

// LeaderShares classifies the cover's communities of 10 nodes or more.
func LeaderShares(g *graph.Graph, cover graph.Cover) Shares {
	return Shares{
		Exact:      100 * classify.LeaderShare(g, cover, nullmodel.Exact),
		MeanDegree: 100 * classify.LeaderShare(g, cover, nullmodel.MeanDegree),
	}
}

// CheckLeaderShares fails the test unless both of the cover's shares are within
// the given number of percentage points of the reference.
func CheckLeaderShares(t testing.TB, g *graph.Graph, cover graph.Cover, reference Shares, points float64) {
	t.Helper()
	got := LeaderShares(g, cover)
	CheckWithin(t, "leader share under the exact null", got.Exact, reference.Exact, points)
	CheckWithin(t, "leader share with ⟨k⟩", got.MeanDegree, reference.MeanDegree, points)
}

// CheckWithin fails the test unless got is within tolerance of the reference.
func CheckWithin(t testing.TB, what string, got, reference, tolerance float64) {
	t.Helper()
	check(t, math.Abs(got-reference) <= tolerance, what, got, reference, tolerance)
}

// CheckNoWorse fails the test if got, of which more is better, falls short of
// the reference by more than tolerance.
func CheckNoWorse(t testing.TB, what string, got, reference, tolerance float64) {
	t.Helper()
	check(t, got >= reference-tolerance, what, got, reference, tolerance)
}

func check(t testing.TB, ok bool, what string, got, reference, tolerance float64) {
	t.Helper()
	report := t.Logf
	if !ok {
		report = t.Errorf
	}
	report("%s is %.6g; the reference is %.6g and the tolerance %.3g", what, got, reference, tolerance)
}

// UnevenShare returns the fraction of the cover's communities whose degrees are
// significantly more uneven than chance, before any correction for their number.
func UnevenShare(t testing.TB, g *graph.Graph, cover graph.Cover) float64 {
	t.Helper()
	communities, err := nullmodel.Measure(t.Context(), g, cover, false, 1)
	if err != nil {
		t.Fatal(err)
	}
	tests, err := nullmodel.Test(t.Context(), nullmodel.Shapes(communities), 1)
	if err != nil {
		t.Fatal(err)
	}
	uneven := 0
	for _, test := range tests {
		if test.PValue <= classify.Level {
			uneven++
		}
	}
	return float64(uneven) / float64(len(tests))
}
