package classify

import (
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

func isSignificant(v Verdict) bool { return v == HubLed || v == Uneven || v == Uniform }

func TestNoiseEarnsNoVerdict(t *testing.T) {
	for _, method := range methods.All {
		t.Run(method.Name, func(t *testing.T) {
			significant, all := 0, 0
			for seed := range uint64(3) {
				for _, g := range []*graph.Graph{
					graphtest.Random(150, 0.07, seed), graphtest.Random(250, 0.012, seed),
					configurationModel(200, seed), randomTwoMode(150, 50, 0.06, seed),
				} {
					result := foundBy(t, method.Method, g, Options{Request: detect.Request{Seed: seed}})
					for i, row := range result.Rows {
						if row.Size >= 3 {
							all++
						}
						if isSignificant(row.Verdict) {
							significant++
						}
						if row.Verdict == Unsupported && (row.LeaderCount > 0 || Leaders(result.Communities[i]) != nil) {
							t.Errorf("an unsupported community has leaders: %+v", row)
						}
					}
				}
			}
			t.Logf("%d of %d", significant, all)
			if 100*significant > 3*all {
				t.Errorf("%d of %d communities have a significant verdict", significant, all)
			}
		})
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

// These networks are connected by construction, which no free rewiring of them is.
func TestBranchesOfRandomTreesAreNotSupported(t *testing.T) {
	supported, all := 0, 0
	for seed := range uint64(5) {
		giant, _ := graphtest.Random(2000, 1.4/2000, seed).Giant()
		for _, g := range []*graph.Graph{preferentialTree(1000, seed), giant} {
			for _, row := range foundBy(t, leiden.Method, g, Options{Request: detect.Request{Seed: seed}}).Rows {
				all++
				if row.Verdict != Unsupported {
					supported++
				}
			}
		}
	}
	if 100*supported > 3*all {
		t.Errorf("%d of %d communities are supported", supported, all)
	}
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
			if row.Size >= 15 && row.Verdict != row.VerdictBeforeSupport {
				t.Errorf("%s: a planted group lost its verdict: %+v", method.Name, row)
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
	if !slices.ContainsFunc(result.Rows, func(r Row) bool { return r.VerdictBeforeSupport == HubLed }) {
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
			if math.Abs(row.Support-score) > 5e-6 || !math.IsNaN(row.SupportQ) || row.Verdict != row.VerdictBeforeSupport {
				t.Errorf("got %+v, want a support of %v", row, score)
			}
		}
	}
}

func TestCompleteNetwork(t *testing.T) {
	for name, g := range map[string]*graph.Graph{
		"complete": graphtest.Weighted(graphtest.Clique(30), 0.01, 1, 1),
		"nearly":   graphtest.Weighted(graphtest.Random(30, 0.99, 1), 0.01, 1, 1),
	} {
		for _, row := range foundBy(t, leiden.Method, g, Options{}).Rows {
			if row.Size >= 3 && row.Verdict != Complete {
				t.Errorf("%s: got %+v", name, row)
			}
		}
	}
	halves, _ := runs(2, 15)
	if got := given(t, numbered(graphtest.Clique(30)), halves, Options{}).Rows[0].Verdict; got != Complete {
		t.Errorf("a known community is %s", got)
	}
}

func TestCentralizationDoesNotGrowWithSize(t *testing.T) {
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
		"fewer copies than none": {bow, triangles.Cover, Options{Copies: -1}},
	} {
		if _, err := Found(t.Context(), c.network, leiden.Method, detect.Result{Cover: c.cover}, c.o); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	if _, err := Found(t.Context(), bow, nil, detect.Result{}, Options{}); err == nil {
		t.Error("no method was accepted")
	}
	impossible := nullmodel.Shape{Size: 5, Edges: 4, SumSquares: 2}
	if _, err := nullmodel.Test(t.Context(), []nullmodel.Shape{impossible}, 1); err == nil {
		t.Error("an impossible shape was tested")
	}
	if rho, kind := Rho(impossible, nullmodel.Exact); !math.IsNaN(rho) || kind != Undefined {
		t.Errorf("an impossible shape has ρ = %v and is %s", rho, kind)
	}
}
