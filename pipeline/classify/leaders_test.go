package classify

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/parse"
	"github.com/coterie/coterie/pipeline/table"
)

// referenceNetwork classifies the known communities of a network of leaders.csv.
func referenceNetwork(t *testing.T, name string) *Result {
	t.Helper()
	if name == "email-eu-core-in" {
		network, communities := directedNetwork(t, "email-eu-core")
		return given(t, network, communities, Options{})
	}
	path, grouping := graphtest.InRepository(t, "data/bundled/"+name+".gml.gz"), "group"
	if name == "caltech-dorm" {
		path, grouping = graphtest.Dataset(t, "facebook100/Caltech36.mat"), "dorm"
	}
	file, err := parse.ReadFile(t.Context(), path, parse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return given(t, file.Network, attribute(file, grouping).Communities(), Options{Degree: nullmodel.AllDegree})
}

// The reference values were computed outside the project, with SciPy. Its leaders are those
// before the adjustment.
func TestLeadersMatchTheReference(t *testing.T) {
	type reference struct {
		Network    string  `csv:"network"`
		Community  string  `csv:"community"`
		LeaderP    float64 `csv:"leader_p"`
		Prominence float64 `csv:"prominence"`
		Leaders    string  `csv:"leaders"`
	}
	references, err := table.LoadRows[reference](graphtest.InRepository(t, "testdata/reference/leaders.csv"))
	if err != nil || len(references) == 0 {
		t.Fatalf("read %d reference rows: %v", len(references), err)
	}
	var result *Result
	for i, want := range references {
		if i == 0 || want.Network != references[i-1].Network {
			result = referenceNetwork(t, want.Network)
		}
		row := result.Rows[slices.IndexFunc(result.Rows, func(r Row) bool { return r.Community == want.Community })]
		var passing []string
		for member := range result.Members() {
			if member.Community == want.Community && member.LeaderP <= Level {
				passing = append(passing, member.Node)
			}
		}
		near := math.Abs(row.LeaderP/want.LeaderP-1) < 0.05 && math.Abs(row.Prominence/want.Prominence-1) < 0.005
		if !near || strings.Join(passing, ";") != want.Leaders {
			t.Errorf("got p = %v, prominence %v and %v, want %+v", row.LeaderP, row.Prominence, passing, want)
		}
	}
}

// sideBySide returns a network whose components are the given graphs, each a community.
func sideBySide(parts []*graph.Graph) (graph.Network, graph.Communities) {
	var edges []graph.Edge
	var cover graph.Cover
	first := int32(0)
	for _, part := range parts {
		for e := range part.Edges() {
			edges = append(edges, graph.Edge{U: first + e.U, V: first + e.V, W: e.W})
		}
		var members []int32
		for u := range int32(part.N()) {
			members = append(members, first+u)
		}
		cover, first = append(cover, members), first+int32(part.N())
	}
	return numbered(graph.MustFromEdges(int(first), edges)), cover.Numbered()
}

// gammaDegrees links members in proportion to gamma-distributed activities. Member 0 is
// instead linked to the share of the others that hub gives, unless that is 0.
func gammaDegrees(size int, shape, meanDegree, hub float64, random *rand.Rand) *graph.Graph {
	activity := make([]float64, size)
	for u := range activity {
		activity[u] = distuv.Gamma{Alpha: shape, Beta: shape, Src: random}.Rand()
	}
	order := random.Perm(size)
	return graphtest.Where(size, func(u, v int) bool {
		if u == 0 && hub > 0 {
			return float64(order[v]) < hub*float64(size)
		}
		return random.Float64() < activity[u]*activity[v]*meanDegree/float64(size-1)
	})
}

// lognormalWeights returns a random graph in which member 0 has boost times the weights.
func lognormalWeights(size int, density, boost float64, random *rand.Rand) *graph.Graph {
	var edges []graph.Edge
	for e := range graphtest.Random(size, density, random.Uint64()).Edges() {
		e.W = math.Exp(0.75 * random.NormFloat64())
		if e.U == 0 {
			e.W *= boost
		}
		edges = append(edges, e)
	}
	return graph.MustFromEdges(size, edges)
}

// ledShares classifies 240 communities, in networks of ten, and returns the share that is
// hub-led and the share in which member 0 is named.
func ledShares(t *testing.T, degree nullmodel.Degree, community func(random *rand.Rand) *graph.Graph) (hubLed, named float64) {
	t.Helper()
	const networks, each = 24, 10
	for seed := range uint64(networks) {
		random := seeded.Stream(seed)
		var parts []*graph.Graph
		for range each {
			parts = append(parts, community(random))
		}
		network, communities := sideBySide(parts)
		result := given(t, network, communities, Options{Degree: degree})
		for i, row := range result.Rows {
			if (row.Verdict == HubLed) != (row.LeaderCount > 0) {
				t.Errorf("the verdict and the leaders disagree: %+v", row)
			}
			if row.Verdict == HubLed {
				hubLed++
			}
			if slices.Contains(Leaders(result.Communities[i]), communities.Cover[i][0]) {
				named++
			}
		}
	}
	t.Logf("%v of %d are hub-led, and %v name member 0", hubLed, networks*each, named)
	return hubLed / (networks * each), named / (networks * each)
}

func TestOnlyAPlantedHubLeads(t *testing.T) {
	withHub := func(hub float64) func(*rand.Rand) *graph.Graph {
		return func(random *rand.Rand) *graph.Graph {
			size := 30 + random.IntN(221)
			return gammaDegrees(size, 2+2*random.Float64(), 4+float64(size)*0.05*random.Float64(), hub, random)
		}
	}
	if hubLed, _ := ledShares(t, nullmodel.AllDegree, withHub(0)); hubLed > 0.08 {
		t.Errorf("%.2f of the leaderless communities are hub-led", hubLed)
	}
	if _, named := ledShares(t, nullmodel.AllDegree, withHub(0.8)); named < 0.9 {
		t.Errorf("only %.2f of the hubs are named", named)
	}
}

func TestOnlyAStrongMemberLeadsByStrength(t *testing.T) {
	boosted := func(boost float64) func(*rand.Rand) *graph.Graph {
		return func(random *rand.Rand) *graph.Graph {
			return lognormalWeights(20+random.IntN(41), min(1, 0.2+random.Float64()), boost, random)
		}
	}
	if hubLed, _ := ledShares(t, nullmodel.Strength, boosted(1)); hubLed > 0.05 {
		t.Errorf("%.2f of the leaderless communities are hub-led", hubLed)
	}
	if _, named := ledShares(t, nullmodel.Strength, boosted(6)); named < 0.85 {
		t.Errorf("only %.2f of the strong members are named", named)
	}
	if _, named := ledShares(t, nullmodel.AllDegree, boosted(6)); named > 0.02 {
		t.Errorf("%.2f of them are named by degree, which cannot see them", named)
	}
}

// With 199 scatters, one community among 2,000 could not pass the adjustment.
func TestOneStrongMemberAmongThousandsOfCommunities(t *testing.T) {
	random := seeded.Stream(1)
	parts := []*graph.Graph{lognormalWeights(14, 1, 12, random)}
	for range 2000 {
		parts = append(parts, lognormalWeights(8, 0.6, 1, random))
	}
	network, communities := sideBySide(parts)
	one := given(t, network, communities, Options{Degree: nullmodel.Strength})
	if row := one.Rows[0]; row.Verdict != HubLed || row.Leaders != "1" {
		t.Errorf("got %+v", row)
	}
	three := given(t, network, communities, Options{Degree: nullmodel.Strength, Request: detect.Request{Seed: 7, Jobs: 3}})
	if diff := cmp.Diff(one.Rows, three.Rows, approximately); diff != "" {
		t.Errorf("the seed or the cores changed the table: %s", diff)
	}
}

// With equal weights, scattering them is G(N, m).
func TestRhoByStrengthIsFixedEdgesForEqualWeights(t *testing.T) {
	whole, _ := runs(1, 40)
	g := graphtest.Random(40, 0.2, 1)
	want := given(t, numbered(g), whole, Options{Null: nullmodel.FixedEdges}).Rows[0]
	for _, g := range []*graph.Graph{g, graphtest.Weighted(g, 7, 7, 1)} {
		got := given(t, numbered(g), whole, Options{Degree: nullmodel.Strength}).Rows[0]
		if math.Abs(got.Rho/want.Rho-1) > 1e-12 || got.Type != want.Type || math.Abs(got.PValue-want.PValue) > 0.1 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestCommunitiesThatCannotPassStayOutOfTheAdjustment(t *testing.T) {
	parts := []*graph.Graph{graphtest.Star(5)}
	for range 100 {
		parts = append(parts, graphtest.Star(4), graphtest.Clique(6))
	}
	network, communities := sideBySide(parts)
	rows := given(t, network, communities, Options{}).Rows
	if rows[0].Verdict != HubLed || rows[0].LeaderQ != rows[0].LeaderP || !math.IsNaN(rows[1].LeaderQ) || !math.IsNaN(rows[2].LeaderQ) {
		t.Errorf("got %+v", rows[:3])
	}
}

// By its definition, prominence is near 1 wherever the top member is just the highest of N draws.
func TestProminenceComparesAcrossSizes(t *testing.T) {
	for _, size := range []int{12, 60, 600} {
		random := seeded.Stream(uint64(size))
		var parts []*graph.Graph
		for range 41 {
			parts = append(parts, gammaDegrees(size, 3, 4, 0, random))
		}
		network, communities := sideBySide(parts)
		var values []float64
		for _, row := range given(t, network, communities, Options{}).Rows {
			values = append(values, row.Prominence)
		}
		if median := slices.Sorted(slices.Values(values))[20]; median < 0.88 || median > 1.12 {
			t.Errorf("%d members: the median prominence is %v", size, median)
		}
	}
}
