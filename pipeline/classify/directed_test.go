package classify

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/parse"
	"github.com/coterie/coterie/pipeline/table"
)

func given(t *testing.T, network graph.Network, communities graph.Communities, o Options) *Result {
	t.Helper()
	result, err := Given(t.Context(), network, communities, o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// directedNetwork reads a network of the reference table, with its known communities.
func directedNetwork(t *testing.T, name string) (graph.Network, graph.Communities) {
	t.Helper()
	path := map[string]string{"polblogs": "polblogs/polblogs.gml", "email-eu-core": "directed/email-Eu-core.txt.gz"}[name]
	file, err := parse.ReadFile(t.Context(), graphtest.Dataset(t, path), parse.Options{Directed: new(true)})
	if err != nil {
		t.Fatal(err)
	}
	if name == "polblogs" {
		file.Names = file.DisplayNames()
		return file.Network, attribute(file, "value").Communities()
	}
	return file.Network, groupsIn(t, graphtest.Dataset(t, "directed/email-Eu-core-department-labels.txt"), 1, file.Names).Communities()
}

// The reference values were computed outside the project, in exact arithmetic.
func TestDirectedCommunities(t *testing.T) {
	type reference struct {
		Network     string  `csv:"network"`
		Community   string  `csv:"community"`
		Degree      string  `csv:"degree"`
		Size        int     `csv:"size"`
		Arcs        int     `csv:"arcs"`
		VarReal     float64 `csv:"var_real"`
		Exact       float64 `csv:"var_rand_exact"`
		FixedEdges  float64 `csv:"var_rand_fixed_edges"`
		Rho         float64 `csv:"rho"`
		LeaderCount int     `csv:"leader_count"`
		TopDegree   int32   `csv:"top_degree"`
		TopLeaders  string  `csv:"top_leaders"`
	}
	references, err := table.LoadRows[reference](graphtest.InRepository(t, "testdata/reference/directed-communities.csv"))
	if err != nil || len(references) == 0 {
		t.Fatalf("read %d reference rows: %v", len(references), err)
	}
	var network graph.Network
	var communities graph.Communities
	for i, want := range references {
		if i == 0 || want.Network != references[i-1].Network {
			network, communities = directedNetwork(t, want.Network)
		}
		degree, err := nullmodel.ParseDegree(want.Degree)
		if err != nil {
			t.Fatal(err)
		}
		at := slices.Index(communities.Names, want.Community)
		result := given(t, network, graph.Communities{Names: []string{want.Community}, Cover: communities.Cover[at : at+1]}, Options{Degree: degree})
		row, c := result.Rows[0], result.Communities[0]
		var top []string
		// The reference's leaders are those who beat chance, whether or not they stand clear of the rest.
		beatChance := 0
		for member := range result.Members() {
			if float64(row.Size)*member.P > Level {
				break
			}
			beatChance++
			if member.Rank == 1 {
				top = append(top, member.Node)
			}
		}
		got := reference{
			want.Network, row.Community, row.Degree, row.Size, row.Edges, row.VarReal, row.VarRand,
			nullmodel.FixedEdges.Variance(c.Shape), row.Rho, beatChance, slices.Max(c.Degrees), strings.Join(top, ";"),
		}
		if math.IsNaN(want.Rho) {
			want.Rho = 0 // a clique's 0/0
		}
		tenDigits := cmp.Comparer(func(a, b float64) bool { return math.Abs(a-b) <= 1e-9*a })
		if diff := cmp.Diff(want, got, tenDigits); diff != "" {
			t.Error(diff)
		}
	}
}

// Eleven voters each vote for the candidate, and the busybody votes for everyone.
func TestDegreeChoosesTheLeader(t *testing.T) {
	const candidate, busybody, n = 0, 1, 13
	arcs := []graph.Edge{{U: busybody, V: candidate, W: 1}}
	for voter := int32(2); voter < n; voter++ {
		arcs = append(arcs, graph.Edge{U: voter, V: candidate, W: 1}, graph.Edge{U: busybody, V: voter, W: 1})
	}
	g, err := graph.FromArcs(n, arcs)
	if err != nil {
		t.Fatal(err)
	}
	whole, names := runs(1, n)
	network := graph.Network{Graph: g, Nodes: graph.Nodes{Names: names}}
	for degree, leaders := range map[nullmodel.Degree]string{nullmodel.InDegree: "1", nullmodel.OutDegree: "2", nullmodel.AllDegree: "1;2"} {
		row := given(t, network, whole, Options{Degree: degree}).Rows[0]
		if row.Leaders != leaders || row.Degree != degree.String() {
			t.Errorf("%s: got %+v", degree, row)
		}
	}
	// The candidate has 12 votes, the busybody none and each voter one.
	if got, want := given(t, network, whole, Options{}).Rows[0].Centralization, (12+11*11)/144.0; got != want {
		t.Errorf("the centralization is %v, want %v", got, want)
	}
	// Nobody lacks a neighbour, so nobody is dropped.
	if got := given(t, network, whole, Options{DropIsolated: true}).Rows[0].Size; got != n {
		t.Errorf("%d members are left", got)
	}
	all := given(t, network, whole, Options{Degree: nullmodel.AllDegree}).Rows
	network.Graph = g.Undirected()
	if diff := cmp.Diff(given(t, network, whole, Options{}).Rows, all, approximately); diff != "" {
		t.Errorf("all differs from the undirected network: %s", diff)
	}
}
