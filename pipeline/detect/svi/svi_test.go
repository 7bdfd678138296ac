package svi

import (
	"reflect"
	"runtime"
	"testing"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/internal/detecttest"
)

func set(p detect.Param, value float64) detect.Setting {
	return detect.Setting{Key: p.Key, Value: value}
}

var asSvinet = set(weakMemberships, 1)

func TestContract(t *testing.T) { detecttest.Contract(t, Method) }

// By hand: in a clique all nodes come to the smallest label, and the two sides of
// a bipartite graph swap their smallest for ever.
func TestFindK(t *testing.T) {
	for name, c := range map[string]struct {
		g    *graph.Graph
		want int
	}{
		"clique":           {graphtest.Clique(12), 1},
		"separate cliques": {graphtest.Where(63, func(u, v int) bool { return u/12 == v/12 && v < 60 }), 5},
		"bipartite":        {graphtest.Bipartite(7, 12), 1},
	} {
		if got, err := findK(t.Context(), c.g, 2); got != c.want || err != nil {
			t.Errorf("%s: got %d and error %v, want %d", name, got, err, c.want)
		}
	}
}

func TestGraphsWithoutPartsStayWhole(t *testing.T) {
	for n := 2; n <= 12; n++ {
		for name, g := range map[string]*graph.Graph{
			"clique": graphtest.Clique(n), "star": graphtest.Star(n), "bipartite": graphtest.Bipartite(n/2, n-n/2),
		} {
			if got := detecttest.Run(t, Method, g).Cover; !reflect.DeepEqual(got, g.Components()) {
				t.Errorf("%s of %d nodes: got %v", name, n, got)
			}
		}
	}
}

func TestCommunitiesStayWithinComponentsAndDiffer(t *testing.T) {
	// Communities 0 and 1 are both the whole 4-clique, and 0 also has the edge 4–5.
	g := graphtest.Where(6, func(u, v int) bool { return u/4 == v/4 })
	owner := []int32{0, 1, -1, -1, -1, 1, -1, -1, 0, -1, -1, -1, 0, -1}
	if got, want := communitiesOf(g, g, owner, 3), (graph.Cover{{0, 1, 2, 3}, {4, 5}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSettingsWidenOrNarrowTheCover(t *testing.T) {
	g := detecttest.Network(t, "power")
	count := func(settings ...detect.Setting) (covered, memberships int) {
		cover := detecttest.Run(t, Method, g, append(settings, asSvinet)...).Cover
		for _, c := range cover.Labels(g.N()) {
			if c >= 0 {
				covered++
			}
		}
		for _, members := range cover {
			memberships += len(members)
		}
		return covered, memberships
	}
	covered, memberships := count()
	// svinet leaves 26% of these nodes out.
	detecttest.CheckWithin(t, "the percentage left out", 100-100*float64(covered)/float64(g.N()), 26, 8)
	if memberships <= covered {
		t.Error("no communities overlap")
	}
	if all, _ := count(set(allEdges, 1), set(threshold, 0)); all != g.N() {
		t.Errorf("all edges at threshold 0 cover %d of %d nodes", all, g.N())
	}
	if _, strict := count(set(threshold, 0.99)); strict >= memberships {
		t.Errorf("threshold 0.99 gives %d memberships, and 0.5 gives %d", strict, memberships)
	}
}

func TestMoreCommunitiesThanEdges(t *testing.T) {
	for _, g := range []*graph.Graph{graphtest.Clique(2), graphtest.Clique(20), graphtest.Star(40), graphtest.Bipartite(7, 12)} {
		if k := detecttest.Run(t, Method, g, set(communities, 1e6)).Measures[0]; k.Value != float64(g.M()) {
			t.Errorf("got %v on %d edges", k, g.M())
		}
	}
}

func TestMemoryEstimate(t *testing.T) {
	for name, g := range map[string]*graph.Graph{
		"sparse": graphtest.Planted(300, 10, 1, 0, 1),
		"dense":  graphtest.Planted(100, 30, 10, 5, 1),
	} {
		r := detect.Request{Jobs: 2, Settings: []detect.Setting{set(communities, 300)}}
		if used, estimate := detecttest.Allocated(t, Method, g, r), memory(g, r); used > estimate || used < estimate/3 {
			t.Errorf("%s: allocated %d bytes against an estimate of %d", name, used, estimate)
		}
	}
}

// The references here and below are from svinet.
func TestRecoversLFRCommunities(t *testing.T) {
	for _, c := range []struct{ mixing, k, nmi float64 }{{0.3, 95, 0.9651}, {0.6, 104, 0.4964}} {
		g, truth := detecttest.LFR(t, c.mixing)
		cover := detecttest.Run(t, Method, g, set(communities, c.k), asSvinet).Cover
		detecttest.CheckNoWorse(t, "NMI", detecttest.NMI(g, cover, truth), c.nmi, 0.05)
	}
}

func TestLeaderShares(t *testing.T) {
	for name, want := range map[string]struct {
		k      float64
		shares detecttest.Shares
	}{
		"power": {469, detecttest.Shares{Exact: 17, MeanDegree: 8}},
		"pgp":   {670, detecttest.Shares{Exact: 63, MeanDegree: 50}},
		"hepth": {971, detecttest.Shares{Exact: 71, MeanDegree: 51}},
	} {
		t.Run(name, func(t *testing.T) {
			g := detecttest.Network(t, name)
			got := detecttest.Run(t, Method, g, asSvinet)
			detecttest.CheckLeaderShares(t, g, got.Cover, want.shares, 15)
			// findk's count depends on how ties are broken.
			detecttest.CheckWithin(t, "K", got.Measures[0].Value, want.k, 0.12*want.k)
		})
	}
}

func BenchmarkNetworks(b *testing.B) {
	for _, name := range []string{"power", "pgp", "hepth"} {
		b.Run(name, func(b *testing.B) {
			g := detecttest.Network(b, name)
			for b.Loop() {
				if _, err := Method.Detect(b.Context(), g, detect.Request{Seed: 1, Jobs: runtime.GOMAXPROCS(0)}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
