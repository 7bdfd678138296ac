package classify

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/table"
)

var approximately = cmp.Options{cmpopts.EquateApprox(1e-12, 0), cmpopts.EquateNaNs()}

// measured returns communities and their null-model rows.
func measured(t *testing.T, g *graph.Graph, cover graph.Cover, model nullmodel.Model) ([]nullmodel.Community, []nullmodel.Row) {
	t.Helper()
	communities, err := nullmodel.Measure(t.Context(), g, cover, false, 2)
	if err != nil {
		t.Fatal(err)
	}
	null, err := nullmodel.Table(t.Context(), nullmodel.Shapes(communities), model, nullmodel.DefaultSamples, 1, 2)
	if err != nil {
		t.Fatal(err)
	}
	return communities, null
}

func classified(t *testing.T, g *graph.Graph, nodes []string, c graph.Communities, model nullmodel.Model) []Row {
	t.Helper()
	communities, null := measured(t, g, c.Cover, model)
	rows, err := Table(communities, null, c.Names, nodes)
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// runs returns count communities of consecutive nodes, and names the nodes from 1.
func runs(count, size int) (graph.Communities, []string) {
	cover := make(graph.Cover, count)
	for u := range count * size {
		cover[u/size] = append(cover[u/size], int32(u))
	}
	return cover.Numbered(), make(graph.Cover, count*size).Numbered().Names
}

func TestSmallGraphs(t *testing.T) {
	for name, c := range map[string]struct {
		g           *graph.Graph
		kind, older Type
		verdict     Verdict
		leaders     string
	}{
		"nobody":          {graphtest.Path(0), Undefined, Undefined, TooSmall, ""},
		"one node":        {graphtest.Path(1), Undefined, Undefined, TooSmall, ""},
		"one edge":        {graphtest.Path(2), Undefined, Undefined, TooSmall, ""},
		"no edges":        {graphtest.Random(20, 0, 1), Undefined, Undefined, TooSmall, ""},
		"triangle":        {graphtest.Clique(3), SelfOrganizing, SelfOrganizing, Complete, ""},
		"star of 4":       {graphtest.Star(4), Leader, SelfOrganizing, TooSmall, ""},
		"star of 5":       {graphtest.Star(5), Leader, Leader, HubLed, "1"},
		"star of 500":     {graphtest.Star(500), Leader, Leader, HubLed, "1"},
		"short chain":     {graphtest.Path(6), SelfOrganizing, SelfOrganizing, Chance, ""},
		"chain":           {graphtest.Path(30), SelfOrganizing, SelfOrganizing, Uniform, ""},
		"seven hubs":      {graphtest.Bipartite(7, 60), Leader, Leader, HubLed, "1;2;3;4;5"},
		"clique less one": {graphtest.Where(10, func(_, v int) bool { return v > 1 }), Leader, SelfOrganizing, TooSmall, ""},
		"an outsider":     {graphtest.Where(12, func(u, _ int) bool { return u > 0 }), Leader, Leader, Uneven, ""},
	} {
		whole, nodes := runs(1, c.g.N())
		row := classified(t, c.g, nodes, whole, nullmodel.Exact)[0]
		if row.Type != c.kind || row.OlderType != c.older || row.Verdict != c.verdict || row.Leaders != c.leaders {
			t.Errorf("%s: got %+v", name, row)
		}
		if undefined := c.kind == Undefined; math.IsNaN(row.Rho) != undefined || math.IsNaN(row.QValue) != undefined {
			t.Errorf("%s: ρ = %v and q = %v", name, row.Rho, row.QValue)
		}
	}
}

// All graphs with one edge are alike, so each has just the variance that G(N, m) expects.
func TestTiesAreNeither(t *testing.T) {
	for _, n := range []int{3, 5, 7, 1000, math.MaxInt32} {
		if rho, kind := Rho(nullmodel.Shape{Size: n, Edges: 1, SumSquares: 2}, nullmodel.FixedEdges); rho != 1 || kind != Neither {
			t.Errorf("N = %d: ρ = %v, %s", n, rho, kind)
		}
	}
}

func TestSimulatedRhoUsesTheSample(t *testing.T) {
	star := nullmodel.Shape{Size: 4, Edges: 3, SumSquares: 12} // VAR_real = 0.75
	for varRand, want := range map[float64]Type{0.5: Leader, 0.75: Neither, 1: SelfOrganizing, 0: Undefined} {
		if _, got := baselineRho(nullmodel.Baseline{Shape: star, Model: nullmodel.Simulation, VarRand: varRand}); got != want {
			t.Errorf("VAR_rand = %v: got %s, want %s", varRand, got, want)
		}
	}
}

// The values are worked by hand from the definition.
func TestQValues(t *testing.T) {
	nan := math.NaN()
	for _, c := range [][2][]float64{
		{nil, nil},
		{{0.01, 0.04, 0.03, 0.005}, {0.02, 0.04, 0.04, 0.02}},
		{{0.9, nan, 0.01, 0.01, 0.6}, {0.9, nan, 0.02, 0.02, 0.8}},
		{{0.6, 0.7, 1}, {1, 1, 1}},
	} {
		if got := nullmodel.QValues(c[0]); !cmp.Equal(got, c[1], approximately) {
			t.Errorf("QValues(%v) = %v, want %v", c[0], got, c[1])
		}
	}
}

func TestOneStarStandsOutOfThousandsOfRandomCommunities(t *testing.T) {
	const count, size = 5000, 20
	var edges []graph.Edge
	for c := range int32(count) {
		part := graphtest.Random(size, 0.2, uint64(c))
		if c == 0 {
			part = graphtest.Star(size)
		}
		for e := range part.Edges() {
			edges = append(edges, graph.Edge{U: c*size + e.U, V: c*size + e.V, W: 1})
		}
	}
	g := graph.MustFromEdges(count*size, edges)
	communities, nodes := runs(count, size)
	rows := classified(t, g, nodes, communities, nullmodel.Exact)
	if rows[0].Verdict != HubLed || rows[0].QValue > 1e-6 {
		t.Errorf("the star is %+v", rows[0])
	}
	highRho := slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return r.Type != Leader })
	if got := LeaderShare(g, communities.Cover, nullmodel.Exact); got != float64(len(highRho))/count {
		t.Errorf("the share is %v, but %d of %d rows have ρ > 1", got, len(highRho), count)
	}
	if flagged := slices.DeleteFunc(rows[1:], func(r Row) bool { return r.Verdict == Chance }); len(flagged) > 2 {
		t.Errorf("%d random communities were not put down to chance", len(flagged))
	}
}

func TestSharesLeaveOutSmallCommunities(t *testing.T) {
	g := graphtest.Where(24, func(u, v int) bool { return u == 0 && v < 10 || u >= 10 && v < 20 || u == 20 })
	tens, _ := runs(2, 10)
	if got := LeaderShare(g, append(tens.Cover, []int32{20, 21, 22, 23}), nullmodel.Exact); got != 0.5 {
		t.Errorf("a star, a clique and a small star give %v, want 0.5", got)
	}
	if got := LeaderShare(g, nil, nullmodel.Exact); !math.IsNaN(got) {
		t.Errorf("no communities give %v", got)
	}
}

// Of the 210 graphs with 5 nodes and 4 edges, 15 leave a given node out and 1 gives it all the edges.
func TestMembers(t *testing.T) {
	communities, _ := measured(t, graphtest.Bipartite(4, 1), graph.Cover{{0, 1, 2, 3, 4}, {}, {2}}, nullmodel.Exact)
	nan := math.NaN()
	// The fit is a binomial of four trials. SciPy gives it the mean 0.2761, and the mean maximum 2.159.
	want := []Member{{"star", "hub", 4, 1, 1.0 / 210, true, 1, 4, 1, "all", nan, 5 * math.Pow(0.2761, 4), 4 / 2.159, 2}}
	nodes := strings.Fields("a b c d hub")
	for i, expected := range []float64{1, 1, 1, 0} {
		want = append(want, Member{"star", nodes[i], 1, 0.25, 195.0 / 210, false, 2, 1, 1, "all", nan, 1, 1 / 2.159, expected})
	}
	want = append(want, Member{"alone", "c", 0, 0, 1, false, 1, 1, 0, "all", nan, nan, nan, nan})
	got := slices.Collect(Members(communities, []string{"star", "empty", "alone"}, nodes))
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(5e-3, 0), cmpopts.EquateNaNs()); diff != "" {
		t.Error(diff)
	}
}

func TestTableRefusesRowsOfOtherCommunities(t *testing.T) {
	communities, null := measured(t, graphtest.Bow(), graph.Cover{{0, 1, 2}, {2, 3, 4}}, nullmodel.Exact)
	for _, wrong := range [][]nullmodel.Row{null[:1], {null[1], null[0]}} {
		if _, err := Table(communities, wrong, []string{"a", "b"}, nil); err == nil {
			t.Errorf("%v was accepted", wrong)
		}
	}
}

// Outside scripts rely on these columns.
func TestColumns(t *testing.T) {
	var header strings.Builder
	if err := table.From([]Row{}).WriteCSV(&header); err != nil {
		t.Fatal(err)
	}
	got := header.String()
	if !strings.HasPrefix(got, "community,size,edges,mean_degree,var_real,var_rand,rho,type,") ||
		!strings.HasSuffix(got, ",verdict,p_value,q_value,leaders\n") {
		t.Errorf("got %s", got)
	}
}
