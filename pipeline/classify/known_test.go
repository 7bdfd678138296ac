package classify

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/parse"
	"github.com/coterie/coterie/pipeline/table"
)

// known classifies the known communities of a network, all under the names that
// the reference table gives them.
func known(t *testing.T, network string, model nullmodel.Model) map[string]Row {
	t.Helper()
	read := func(path string) *parse.Result {
		file, err := parse.ReadFile(t.Context(), path, parse.Options{Giant: strings.Contains(network, "giant")})
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	var file *parse.Result
	var groups graph.Attribute
	switch stem := strings.ToLower(strings.Fields(network)[0]); stem {
	case "dolphins":
		file = read(graphtest.Dataset(t, "dolphins/dolphins.gml"))
		groups = groupsIn(t, graphtest.Dataset(t, "dolphins/dolphins.clusters"), 1, attribute(file, "id").Values)
	case "school6", "school7":
		file = read(graphtest.Dataset(t, "school/comm1.dat"))
		column := slices.Index([]string{"node", "school6", "school7"}, stem)
		groups = groupsIn(t, graphtest.InRepository(t, "data/bundled/school-labels.csv"), column, file.Names)
		for u, grade := range groups.Values {
			if grade != "" {
				groups.Values[u] = strings.Replace("grade0"+grade, "01", "1", 1)
			}
		}
	default:
		file = read(graphtest.InRepository(t, "data/bundled/"+strings.Replace(stem, "word", "adjnoun", 1)+".gml.gz"))
		groups = attribute(file, "group")
	}
	rows := map[string]Row{}
	for _, row := range classified(t, file.Graph, file.Names, groups.Communities(), model) {
		rows[row.Community] = row
	}
	return rows
}

func attribute(file *parse.Result, name string) graph.Attribute {
	return file.Attributes[slices.IndexFunc(file.Attributes, func(a graph.Attribute) bool { return a.Name == name })]
}

// groupsIn returns a column of a file whose lines each begin with a node.
func groupsIn(t *testing.T, path string, column int, nodes []string) graph.Attribute {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	values := make([]string, len(nodes))
	for line := range strings.Lines(strings.ReplaceAll(string(text), ",", " ")) {
		cells := strings.Fields(line)
		if u := slices.Index(nodes, cells[0]); u >= 0 {
			values[u] = cells[column]
		}
	}
	return graph.Attribute{Values: values}
}

// The reference values were computed outside the project, in exact arithmetic.
func TestKnownCommunities(t *testing.T) {
	type reference struct {
		Network       string  `csv:"network"`
		Community     string  `csv:"community"`
		Size          float64 `csv:"size"`
		Edges         float64 `csv:"edges"`
		MeanDegree    float64 `csv:"mean_degree"`
		VarReal       float64 `csv:"var_real"`
		VarRand       float64 `csv:"var_rand"`
		Rho           float64 `csv:"rho"`
		RhoFixedEdges float64 `csv:"rho_gnm"`
		RhoMeanDegree float64 `csv:"rho_mean_degree"`
	}
	references, err := table.LoadRows[reference](graphtest.InRepository(t, "testdata/reference/known-communities.csv"))
	if err != nil || len(references) == 0 {
		t.Fatalf("read %d reference rows: %v", len(references), err)
	}
	for _, want := range references {
		t.Run(want.Network+"/"+want.Community, func(t *testing.T) {
			under := func(model nullmodel.Model) Row { return known(t, want.Network, model)[want.Community] }
			got := under(nullmodel.Exact)
			for column, pair := range map[string][2]float64{
				"size": {float64(got.Size), want.Size}, "edges": {float64(got.Edges), want.Edges},
				"mean_degree": {got.MeanDegree, want.MeanDegree}, "var_real": {got.VarReal, want.VarReal},
				"var_rand": {got.VarRand, want.VarRand}, "rho": {got.Rho, want.Rho},
				"rho_gnm":         {under(nullmodel.FixedEdges).Rho, want.RhoFixedEdges},
				"rho_mean_degree": {under(nullmodel.MeanDegree).Rho, want.RhoMeanDegree},
			} {
				if math.IsNaN(pair[1]) {
					pair[1] = 0 // a clique's 0/0
				}
				if !(math.Abs(pair[0]-pair[1]) < 6e-7) {
					t.Errorf("%s is %v, want %v", column, pair[0], pair[1])
				}
			}
			sampled := under(nullmodel.Simulation)
			if (got.Type == Leader) != (want.Rho > 1) || sampled.Type != got.Type || math.Abs(sampled.VarRand-want.VarRand) > 0.1*want.VarRand {
				t.Errorf("the exact null gives %+v, and simulation %+v", got, sampled)
			}
		})
	}
}

// The ranges allow for the noise in estimates from 20,000 samples, made
// outside the project. Those are too few for the Dolphins, whose ranges are around
// 147 and 10,045 hits in six million G(N, m) graphs drawn by shuffling the pairs.
func TestKnownVerdicts(t *testing.T) {
	for _, c := range []struct {
		network, community string
		low, high          float64
		verdict            Verdict
		leaders            string
	}{
		{"Karate", "Mr. Hi", 0, 1e-4, HubLed, "1"},
		{"Karate", "Officer", 0, 1e-4, HubLed, "34;33"},
		{"Dolphins", "1", 2e-5, 3e-5, Uneven, ""},
		{"Dolphins", "2", 1.5e-3, 1.8e-3, Uneven, ""},
		{"Football", "Conference USA", 1e-4, 6e-4, Uneven, ""},
		{"Football", "Western Athletic", 0, 1e-4, Uneven, ""},
		{"Football", "Independents", 1, 1, TooSmall, ""},
		{"Football", "Big Ten", 1, 1, Uniform, ""},
		{"Football", "Big East", 1, 1, Uniform, ""},
	} {
		t.Run(c.network+"/"+c.community, func(t *testing.T) {
			got := known(t, c.network, nullmodel.Exact)[c.community]
			if got.PValue < c.low || got.PValue > c.high || got.Verdict != c.verdict || got.Leaders != c.leaders {
				t.Errorf("got %+v", got)
			}
			if c.community == "Big Ten" && got.PLower >= 1e-4 {
				t.Errorf("the lower tail is %v", got.PLower)
			}
		})
	}
}
