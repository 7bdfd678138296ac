package classify

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/leiden"
	"github.com/coterie/coterie/pipeline/detect/methods"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

func numbered(g *graph.Graph) graph.Network {
	_, names := runs(1, g.N())
	return graph.Network{Graph: g, Nodes: graph.Nodes{Names: names}}
}

func foundBy(t *testing.T, method *detect.Method, g *graph.Graph, o Options) *Result {
	t.Helper()
	found, err := method.Detect(t.Context(), g, o.Request)
	if err != nil {
		t.Fatal(err)
	}
	result, err := Found(t.Context(), numbered(g), method, found, o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// configurationModel pairs the ends of power-law degrees at random, and drops loops and repeats.
func configurationModel(n int, seed uint64) *graph.Graph {
	rng := seeded.Stream(seed)
	var ends []int32
	for u := range int32(n) {
		degree := min(int(2*math.Pow(1-rng.Float64(), -1/1.5)), n/4)
		ends = append(ends, slices.Repeat([]int32{u}, degree)...)
	}
	rng.Shuffle(len(ends), func(i, j int) { ends[i], ends[j] = ends[j], ends[i] })
	var edges []graph.Edge
	for i := 1; i < len(ends); i += 2 {
		edges = append(edges, graph.Edge{U: ends[i-1], V: ends[i], W: 1})
	}
	return graph.MustFromEdges(n, edges)
}

func randomTwoMode(people, events int, p float64, seed uint64) *graph.Graph {
	rng := seeded.Stream(seed)
	return graphtest.Where(people+events, func(u, v int) bool { return u < people && v >= people && rng.Float64() < p })
}

// noise returns networks that have nothing but their degrees and independent weights. The trees and
// the sparse component are connected by construction, which no free rewiring of them is.
func noise(seed uint64) []*graph.Graph {
	giant, _ := graphtest.Random(400, 1.4/400, seed).Giant()
	return []*graph.Graph{
		graphtest.Random(150, 0.07, seed), graphtest.Random(250, 0.012, seed), graphtest.Random(40, 0.5, seed), giant,
		configurationModel(200, seed), preferentialTree(200, seed), randomTwoMode(150, 50, 0.06, seed),
		lognormalWeights(120, 0.08, 1, seeded.Stream(seed)),
	}
}

// supported counts the communities that are tested, and those that pass.
type supported struct{ passed, tested int }

func (s *supported) add(t *testing.T, result *Result) {
	t.Helper()
	for _, row := range result.Rows {
		if row.Size >= 3 {
			s.tested++
		}
		if row.SupportQ <= Level {
			s.passed++
		}
		if row.Verdict == Unsupported && row.LeaderCount > 0 {
			t.Errorf("an unsupported community has leaders: %+v", row)
		}
	}
}

func (s supported) checkRare(t *testing.T) {
	t.Helper()
	t.Logf("%d of %d are supported", s.passed, s.tested)
	if s.tested < 34 || 100*s.passed > 3*s.tested {
		t.Errorf("%d of %d communities are supported", s.passed, s.tested)
	}
}

// OSLOM finds nothing in noise at its own level of significance, so here it is made to accept more.
func TestNoiseIsNotSupported(t *testing.T) {
	settings := map[string][]detect.Setting{"oslom": {{Key: "tolerance", Value: 0.95}, {Key: "runs", Value: 2}}}
	for _, method := range methods.All {
		t.Run(method.Name, func(t *testing.T) {
			var count supported
			for seed := uint64(0); seed < 2 || seed < 10 && count.tested < 34; seed++ {
				for _, g := range noise(seed) {
					count.add(t, foundBy(t, method.Method, g, Options{Request: detect.Request{Seed: seed, Settings: settings[method.Name]}}))
				}
			}
			count.checkRare(t)
		})
	}
}

// Another tool's communities may have any size. In a large network the scores of noise are
// nearly equal, and a sparse one has many small components.
func TestPartitionsOfNoiseAreNotSupported(t *testing.T) {
	for name, g := range map[string]*graph.Graph{"random": graphtest.Random(3000, 0.003, 1), "sparse": graphtest.Random(12000, 3.0/12000, 1), "hubs": configurationModel(12000, 1)} {
		for _, resolution := range []float64{1, 7, 90} {
			t.Run(fmt.Sprint(name, " ", resolution), func(t *testing.T) {
				var count supported
				for seed := uint64(0); count.tested < 34; seed++ {
					found, err := leiden.Method.Detect(t.Context(), g, detect.Request{Seed: seed, Settings: []detect.Setting{{Key: "resolution", Value: resolution}}})
					if err != nil {
						t.Fatal(err)
					}
					count.add(t, partitioned(t, g, found.Cover))
				}
				count.checkRare(t)
			})
		}
	}
}

func partitioned(t *testing.T, g *graph.Graph, cover graph.Cover) *Result {
	t.Helper()
	result, err := Partition(t.Context(), numbered(g), cover.Numbered(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// Alone, a small community needs only the first resolutions of the pool.
func TestASetOfNodesHasOnePValue(t *testing.T) {
	g := graphtest.Random(600, 0.01, 1)
	var cover graph.Cover
	for _, resolution := range []float64{1, 30} {
		found, err := leiden.Method.Detect(t.Context(), g, detect.Request{Settings: []detect.Setting{{Key: "resolution", Value: resolution}}})
		if err != nil {
			t.Fatal(err)
		}
		cover = append(cover, found.Cover...)
	}
	together := partitioned(t, g, cover).Rows
	for i := 0; i < len(cover); i += 9 {
		if alone := partitioned(t, g, cover[i:i+1]).Rows[0]; !cmp.Equal(alone.SupportP, together[i].SupportP, approximately) {
			t.Errorf("%d members: p = %v alone, and %v among others", alone.Size, alone.SupportP, together[i].SupportP)
		}
	}
}

// Four groups of 30 differ from the rest only in that their inner weights are ten times as heavy.
func TestGroupsInTheWeightsAloneAreSupported(t *testing.T) {
	for _, density := range []float64{0.25, 0.5, 1} {
		var edges []graph.Edge
		for e := range lognormalWeights(120, density, 1, seeded.Stream(1)).Edges() {
			if e.U/30 == e.V/30 {
				e.W *= 10
			}
			edges = append(edges, e)
		}
		g := graph.MustFromEdges(120, edges)
		var count supported
		count.add(t, foundBy(t, leiden.Method, g, Options{}))
		if count.passed < 4 || count.passed < count.tested {
			t.Errorf("density %v: %d of %d are supported", density, count.passed, count.tested)
		}
		groups, _ := runs(4, 30)
		count = supported{}
		if count.add(t, partitioned(t, g.Unweighted(), groups.Cover)); count.passed > 0 {
			t.Errorf("density %v: %d are supported without the weights", density, count.passed)
		}
	}
}

// Where each weight is the product of its ends' activities, a group of active nodes has heavy edges and nothing more.
func TestActiveNodesAreNoGroup(t *testing.T) {
	for _, g := range []*graph.Graph{graphtest.Random(120, 0.3, 1), graphtest.Path(120), preferentialTree(120, 1)} {
		var edges []graph.Edge
		for e := range g.Edges() {
			e.W = float64((1 + e.U) * (1 + e.V))
			edges = append(edges, e)
		}
		groups, _ := runs(4, 30)
		plain := given(t, numbered(g), groups, Options{}).Rows
		for i, row := range given(t, numbered(graph.MustFromEdges(120, edges)), groups, Options{}).Rows {
			if row.Support > plain[i].Support+0.01 {
				t.Errorf("the weights raised the support from %v to %v", plain[i].Support, row.Support)
			}
		}
	}
}

// preferentialTree links each new node to an old one, chosen in proportion to its degree.
func preferentialTree(n int, seed uint64) *graph.Graph {
	rng := seeded.Stream(seed)
	ends := []int32{0}
	var edges []graph.Edge
	for u := int32(1); u < int32(n); u++ {
		old := ends[rng.IntN(len(ends))]
		edges = append(edges, graph.Edge{U: u, V: old, W: 1})
		ends = append(ends, u, old)
	}
	return graph.MustFromEdges(n, edges)
}

// Each of ten groups of 20 has a hub that is linked to all its members.
func TestPlantedCommunitiesKeepTheirVerdict(t *testing.T) {
	rng := seeded.Stream(1)
	g := graphtest.Where(200, func(u, v int) bool {
		if u/20 != v/20 {
			return rng.Float64() < 0.008
		}
		return u%20 == 0 || rng.Float64() < 0.3
	})
	for _, method := range methods.All {
		hubLed := 0
		for _, row := range foundBy(t, method.Method, g, Options{Copies: 2, Request: detect.Request{Seed: 1}}).Rows {
			if row.Size >= 15 && row.Verdict == Unsupported {
				t.Errorf("%s: a planted group is unsupported: %+v", method.Name, row)
			}
			if row.Verdict == HubLed {
				hubLed++
			}
		}
		if hubLed < 8 {
			t.Errorf("%s: only %d of the ten groups are hub-led", method.Name, hubLed)
		}
	}
}

// As in a network of retweets, nearly every edge has a hub at one end. The few others
// are what sets the groups apart from those of any connected graph with such degrees.
func TestSparseStarsKeepTheirVerdict(t *testing.T) {
	rng := seeded.Stream(1)
	g := graphtest.Where(400, func(u, v int) bool {
		if u/40 != v/40 {
			return u%40 == 0 && rng.Float64() < 0.01
		}
		return u%40 == 0 || rng.Float64() < 0.01
	})
	for _, row := range foundBy(t, leiden.Method, g, Options{Request: detect.Request{Seed: 1}}).Rows {
		if row.Size >= 20 && row.Verdict != HubLed {
			t.Errorf("got %+v", row)
		}
	}
}

func TestUnsupportedMembersDoNotLead(t *testing.T) {
	result := foundBy(t, leiden.Method, configurationModel(500, 1), Options{})
	if !slices.ContainsFunc(result.Rows, func(r Row) bool { return r.LeaderQ <= Level }) {
		t.Fatal("no community has a hub")
	}
	for member := range result.Members() {
		if member.Leader {
			t.Errorf("got %+v", member)
		}
	}
}

// The scores were computed outside the project.
func TestKnownCommunitiesAreScoredButNotTested(t *testing.T) {
	triangles, _ := runs(2, 3)
	bow := given(t, numbered(graphtest.Bow()), triangles, Options{}).Rows
	karate := known(t, "Karate", nullmodel.Exact)
	for score, rows := range map[float64][]Row{0.83656: bow, 1.19783: {karate["Mr. Hi"], karate["Officer"]}} {
		for _, row := range rows {
			if math.Abs(row.Support-score) > 5e-6 || !math.IsNaN(row.SupportQ) || row.Verdict == Unsupported {
				t.Errorf("got %+v, want a support of %v", row, score)
			}
		}
	}
}

func TestCompleteNetwork(t *testing.T) {
	halves, _ := runs(2, 15)
	if got := given(t, numbered(graphtest.Clique(30)), halves, Options{}).Rows[0].Verdict; got != Complete {
		t.Errorf("a known community is %s", got)
	}
}

func TestCentralizationOfStarsAndRings(t *testing.T) {
	for _, n := range []int{3, 10, 1000} {
		whole, _ := runs(1, n)
		star := given(t, numbered(graphtest.Star(n)), whole, Options{}).Rows[0].Centralization
		ring := given(t, numbered(graphtest.CliqueRing(n, 1)), whole, Options{}).Rows[0].Centralization
		if star != 1 || ring != 0 {
			t.Errorf("%d nodes: a star has %v and a ring %v", n, star, ring)
		}
	}
}

func TestSupportIsTheSameOnAnyCores(t *testing.T) {
	g := graphtest.Weighted(graphtest.Planted(500, 10, 2, 2, 1), 1, 2, 1)
	one := foundBy(t, leiden.Method, g, Options{Copies: 2, Request: detect.Request{Jobs: 1}})
	three := foundBy(t, leiden.Method, g, Options{Copies: 2, Request: detect.Request{Jobs: 3}})
	if diff := cmp.Diff(one.Rows, three.Rows, approximately); diff != "" {
		t.Error(diff)
	}
}

func TestDegenerateNetworksGetAnAnswer(t *testing.T) {
	for name, g := range map[string]*graph.Graph{
		"no nodes": graphtest.Path(0), "no edges": graphtest.Random(5, 0, 1), "one edge": graphtest.Path(2), "star": graphtest.Star(50),
	} {
		for _, row := range foundBy(t, leiden.Method, g, Options{}).Rows {
			if row.Verdict != TooSmall && row.Verdict != Unsupported {
				t.Errorf("%s: got %+v", name, row)
			}
		}
	}
}

func TestMistakesAreErrors(t *testing.T) {
	bow := numbered(graphtest.Bow())
	triangles, _ := runs(2, 3)
	for name, c := range map[string]struct {
		network graph.Network
		cover   graph.Cover
		o       Options
	}{
		"no graph":               {graph.Network{}, triangles.Cover, Options{}},
		"no names":               {graph.Network{Graph: bow.Graph}, triangles.Cover, Options{}},
		"a member out of range":  {bow, graph.Cover{{0, 1, 6}}, Options{}},
		"a negative member":      {bow, graph.Cover{{-1, 1, 2}}, Options{}},
		"a repeated member":      {bow, graph.Cover{{0, 1, 1}}, Options{}},
		"an unknown null model":  {bow, triangles.Cover, Options{Null: 7}},
		"an unknown degree":      {bow, triangles.Cover, Options{Degree: 7}},
		"fewer samples than one": {bow, triangles.Cover, Options{Null: nullmodel.Simulation, Samples: -1}},
		"fewer copies than none": {bow, triangles.Cover, Options{Copies: -2}},
	} {
		if _, err := Found(t.Context(), c.network, leiden.Method, detect.Result{Cover: c.cover}, c.o); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	impossible := nullmodel.Shape{Size: 5, Edges: 4, SumSquares: 2}
	if _, err := nullmodel.Test(t.Context(), []nullmodel.Shape{impossible}, 1); err == nil {
		t.Error("an impossible shape was tested")
	}
	if rho, kind := Rho(impossible, nullmodel.Exact); !math.IsNaN(rho) || kind != Undefined {
		t.Errorf("an impossible shape has ρ = %v and is %s", rho, kind)
	}
}
