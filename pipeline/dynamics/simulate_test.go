package dynamics

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/parse"
)

func giant(t testing.TB, path string) *graph.Graph {
	t.Helper()
	network, err := parse.ReadFile(t.Context(), path, parse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	g, _ := network.Giant()
	return g
}

// lollipop returns a clique with a chain hanging from its last node.
func lollipop(clique, chain int) *graph.Graph {
	return graphtest.Where(clique+chain, func(u, v int) bool { return v < clique || v == u+1 })
}

// hubs returns two hubs with leaves of their own and in common, beside a short path.
// Its series is long enough to end in single precision.
func hubs() *graph.Graph {
	return graphtest.Where(36, func(u, v int) bool { return u == 0 && v < 27 || u == 1 && v > 22 && v < 33 || u > 31 && v == u+1 })
}

func reweigh(g *graph.Graph, weight func(graph.Edge) float64) *graph.Graph {
	edges := slices.Collect(g.Edges())
	for i, e := range edges {
		edges[i].W = weight(e)
	}
	return graph.MustFromEdges(g.N(), edges)
}

// distances returns one model's 1 − s for each of g.Edges, at o.Time from o.Runs starts.
func distances(t *testing.T, g *graph.Graph, model Model, o Options) (edges []graph.Edge, floor float64, err error) {
	net, err := newNetwork(t.Context(), g, o)
	if err != nil {
		return nil, 0, err
	}
	s := net.newSimulation(Facts{Model: model, Time: o.Time}, net.flows[min(int(model), len(net.flows)-1)], []int{o.Runs})
	_, space := net.share(1)
	if err := errors.Join(s.probe(t.Context(), space(0)), net.addRound(t.Context(), []*simulation{s})); err != nil {
		return nil, 0, err
	}
	edges = make([]graph.Edge, g.M())
	s.tally.distances(edges, allRuns)
	slices.SortFunc(edges, func(a, b graph.Edge) int { return cmp.Or(cmp.Compare(a.U, b.U), cmp.Compare(a.V, b.V)) })
	return edges, s.tally.floor(), nil
}

// holdToOracle checks the promise of SimulateBoth at the time o.Time: every distance
// is right to accuracy, or else it and the truth both lie under the floor. It
// returns the number of the latter.
func holdToOracle(t *testing.T, g *graph.Graph, model Model, o Options) (unresolved int) {
	t.Helper()
	edges, floor, err := distances(t, g, model, o)
	if err != nil {
		t.Fatal(err)
	}
	for e, want := range oracle(g, model, o.Time, o) {
		if got := edges[e].W; max(got, want) <= floor {
			unresolved++
		} else if !(math.Abs(got/want-1) <= accuracy) {
			t.Errorf("%v, T = %g, edge %d–%d: 1 − s = %g, want %g; the floor is %g", model, o.Time, edges[e].U, edges[e].V, got, want, floor)
		}
	}
	return unresolved
}

func TestEveryDistanceMatchesTheOracle(t *testing.T) {
	karate := giant(t, graphtest.InRepository(t, "data/bundled/karate.gml.gz"))
	for name, c := range map[string]struct {
		g *graph.Graph
		o Options
	}{
		"karate":                 {karate, Options{Time: 2, Runs: 100}},
		"hubs with twins":        {hubs(), Options{Time: 1.5, Runs: 36}},
		"weighted":               {graphtest.Weighted(graphtest.CliqueRing(3, 4), 0.1, 30, 1), Options{Time: 0.1, Runs: 21}},
		"both ways":              {lollipop(5, 6), Options{Time: 0.5, Runs: 12, Direction: Both}},
		"one run":                {graphtest.Bow(), Options{Time: 1, Runs: 1}},
		"an instant":             {graphtest.Bow(), Options{Time: 1e-200, Runs: 5}},
		"triangle":               {graphtest.Clique(3), Options{Time: 3, Runs: 8}},
		"bipartite":              {graphtest.Bipartite(3, 7), Options{Time: 3, Runs: 8}},
		"star":                   {graphtest.Star(12), Options{Time: 6, Runs: 8}},
		"chain":                  {graphtest.Path(14), Options{Time: 40, Runs: 8}},
		"1 − s near 1e-87":       {graphtest.Clique(10), Options{Time: 10, Runs: 8}},
		"long after convergence": {graphtest.Weighted(graphtest.Bow(), 1, 2, 3), Options{Time: 100, Runs: 8}},
		"huge weights":           {graphtest.Weighted(graphtest.Bow(), 1e200, 9e200, 1), Options{Time: 1e-200, Runs: 8}},
		"tiny weights":           {graphtest.Weighted(graphtest.Bow(), 1e-200, 9e-200, 1), Options{Time: 1e200, Runs: 8}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, model := range Models {
				if unresolved := holdToOracle(t, c.g, model, c.o); unresolved > 0 {
					t.Errorf("%v: %d distances lie under the floor", model, unresolved)
				}
			}
		})
	}
}

// The ends of an edge inside the lollipop's clique have the same neighbours, and
// differ by e^−8T while the chain's nodes still differ by about 1.
func TestRoundOffStaysUnderTheFloor(t *testing.T) {
	for _, time := range []float64{2, 3, 4, 5, 20} {
		unresolved := holdToOracle(t, lollipop(8, 5), Conservative, Options{Time: time, Runs: 8})
		if want := 7 * 6 / 2; unresolved > want || time >= 4 && unresolved != want {
			t.Errorf("T = %g: %d distances lie under the floor, and there are %d such edges", time, unresolved, want)
		}
	}
}

const trials = 40

func TestRandomNetworksMatchTheOracle(t *testing.T) {
	var edges, unresolved int
	for trial := range trials {
		rng := seeded.Stream(7, trial)
		g, _ := graphtest.Random(6+rng.IntN(8), 0.15+0.7*rng.Float64(), rng.Uint64()).Giant()
		if g.N() < 3 {
			continue
		}
		if decades := []float64{0, 1, 4, 12}[trial%4]; decades > 0 {
			g = reweigh(g, func(graph.Edge) float64 { return math.Pow(10, -decades*rng.Float64()) })
		}
		o := Options{Time: math.Pow(10, 2.3*rng.Float64()-1), Runs: 1 + rng.IntN(24), Seed: rng.Uint64()}
		if trial%3 == 0 {
			o.Direction = Both
		}
		t.Run(fmt.Sprint(trial), func(t *testing.T) {
			for _, model := range Models {
				unresolved += holdToOracle(t, g, model, o)
				edges += g.M()
			}
		})
	}
	if unresolved > edges/10 {
		t.Errorf("%d of %d distances lie under the floor", unresolved, edges)
	}
}

// Far down a chain, vᵢ₊₁/vᵢ is the smaller root r of r + 1/r = α, although v is
// below 1e-600. The opinions there have not heard of the clique, so the middle of
// a short chain, which the oracle can reach, has the same distances on average.
func TestChainOnWhichTheSteadyStateUnderflows(t *testing.T) {
	o := Options{Time: 0.5, Runs: 20}
	edges, floor, err := distances(t, lollipop(10, 1000), NonConservative, o)
	if err != nil || floor > 0 {
		t.Fatalf("floor %g, error %v", floor, err)
	}
	// Opinions depend on the node's number alone, so the two chains start alike.
	short := lollipop(10, 22)
	for e, want := range oracle(short, NonConservative, o.Time, o)[:short.M()-10] {
		if math.Abs(edges[e].W/want-1) > accuracy {
			t.Errorf("edge %d: 1 − s = %g, want %g", e, edges[e].W, want)
		}
	}
	mean := func(edges []graph.Edge) (sum float64) {
		for _, e := range edges {
			sum += e.W / float64(len(edges))
		}
		return sum
	}
	if near, far := mean(edges[60:300]), mean(edges[700:1000]); !(math.Abs(far/near-1) < 0.1) {
		t.Errorf("the mean 1 − s is %g where v is a float64 and %g where it is not", near, far)
	}
}

// Networks beyond the oracle's reach take longer stages and shorter series. The
// careful route, which the oracle checks, is the reference here.
func TestQuickRoutesKeepTheirAccuracy(t *testing.T) {
	random := seeded.Stream(5)
	withHubs := grown(4000, func(v int) []int { // with leaves, and a rich club
		few := func() int { return int(float64(v) * math.Pow(random.Float64(), 4)) }
		return []int{few(), few(), few(), few(), v - 1, v - 2}[:1+v%6]
	}).Unweighted()
	var shortened, coarse, lengthened bool
	for i, g := range []*graph.Graph{graphtest.Planted(20, 100, 12, 3, 1), graphtest.Weighted(withHubs, 0.1, 10, 1), withHubs} {
		net, err := newNetwork(t.Context(), g, Options{})
		if err != nil {
			t.Fatal(err)
		}
		facts, _ := net.firstFacts(t.Context())
		facts.Time *= float64(1 + i)
		p := plan{rounds: [2][]int{{20}, {20}}}
		quick, errQuick := net.probe(t.Context(), facts, p)
		careful, errCareful := net.probe(t.Context(), facts, p)
		for _, s := range careful {
			s.route = route{time: s.route.time, rate: s.flow.rate}
			errCareful = errors.Join(errCareful, s.takeProbe(t.Context(), net.spaces[0]))
		}
		if err := errors.Join(errQuick, errCareful, net.addRound(t.Context(), slices.Concat(quick, careful))); err != nil {
			t.Fatal(err)
		}
		for model, s := range quick {
			floor := max(s.tally.floor(), careful[model].tally.floor())
			for e := range s.tally.pairs {
				if got, want := s.tally.distance(e), careful[model].tally.distance(e); max(got, want) > floor && !(math.Abs(got/want-1) <= accuracy) {
					t.Fatalf("%v: 1 − s = %g, want %g; the floor is %g", s.Model, got, want, floor)
				}
			}
			series := newSeries(s.flow.op, s.flow.low, s.flow.high, s.route.time, s.route.tolerance)
			shortened = shortened || s.route.tolerance > 0
			coarse = coarse || s.route.tolerance > 0 && series.coarseFrom < len(series.c)
			lengthened = lengthened || s.route.tolerance == 0 && s.route.stages() < careful[model].route.stages()
		}
	}
	if !shortened || !coarse || !lengthened {
		t.Errorf("not every route was taken: a short series %v, single precision %v, long stages %v", shortened, coarse, lengthened)
	}
}

func TestRefusals(t *testing.T) {
	faint := reweigh(lollipop(4, 5), func(e graph.Edge) float64 { return math.Pow(1e-20, float64(e.U/3)) })
	for name, c := range map[string]struct {
		g    *graph.Graph
		o    Options
		want string
	}{
		"no nodes":         {graphtest.Path(0), Options{}, "needs 3 connected nodes"},
		"one node":         {graphtest.Path(1), Options{}, "needs 3 connected nodes"},
		"one edge":         {graphtest.Path(2), Options{}, "needs 3 connected nodes"},
		"no edges":         {graph.MustFromEdges(5, nil), Options{}, "no edges"},
		"disconnected":     {graphtest.Where(6, func(u, v int) bool { return u/3 == v/3 }), Options{}, "giant component"},
		"underflow":        {graphtest.Clique(20), Options{Time: 100}, "shorter `time`"},
		"round-off":        {lollipop(30, 3), Options{Iterations: 100}, "fewer `iterations`"},
		"endless":          {graphtest.Bow(), Options{Time: 1e300}, "shorter `time`"},
		"steep both ways":  {faint, Options{Time: 1, Direction: Both}, "`direction: either`"},
		"absurd weights":   {graphtest.Weighted(graphtest.Bow(), 1e307, 1e308, 1), Options{}, "rescale the weights"},
		"two times":        {graphtest.Bow(), Options{Time: 1, Iterations: 1}, "give one of them"},
		"negative time":    {graphtest.Bow(), Options{Time: -1}, "`time` must be"},
		"time not a value": {graphtest.Bow(), Options{Time: math.NaN()}, "`time` must be"},
		"negative steps":   {graphtest.Bow(), Options{Iterations: -1}, "`iterations` must be"},
		"negative runs":    {graphtest.Bow(), Options{Runs: -1}, "`runs` must be"},
		"a share of 2":     {graphtest.Bow(), Options{Scales: Scales{Shares: []float64{2}}}, "at most 1"},
		"direction":        {graphtest.Bow(), Options{Direction: "up"}, "`direction` must be"},
	} {
		c.o.Jobs = 3
		_, err := SimulateBoth(t.Context(), c.g, c.o)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: error %v, want one with %q", name, err, c.want)
		} else if errors.Is(err, ErrTooLong) != strings.Contains(err.Error(), "shorter") {
			t.Errorf("%s: error %v is of the wrong kind", name, err)
		}
	}
}

func TestResultsDoNotDependOnJobs(t *testing.T) {
	g := graphtest.Planted(45, 200, 6, 2, 1) // large enough to be renumbered, and for several calls of a kernel
	o := Options{Iterations: 30, Runs: 40, Seed: 5}
	want, err := SimulateBoth(t.Context(), g, o)
	if err != nil {
		t.Fatal(err)
	}
	for _, o.Jobs = range []int{2, 16} {
		if got, err := SimulateBoth(t.Context(), g, o); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("the results differ with %d jobs; error %v", o.Jobs, err)
		}
	}
	o.Seed++
	if other, err := SimulateBoth(t.Context(), g, o); err != nil || reflect.DeepEqual(other, want) {
		t.Errorf("the seed has no effect; error %v", err)
	}
}

// Left alone, this simulation would take hours.
func TestCancellingStopsTheWork(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 30e6)
	defer cancel()
	_, err := SimulateBoth(ctx, graphtest.Path(1000), Options{Time: 10_000, Runs: 100_000, Jobs: 4})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("error %v", err)
	}
}

func BenchmarkSimulateBoth(b *testing.B) {
	for _, name := range []string{"facebook100/American75.mat", "large/email-Enron.txt.gz"} {
		b.Run(filepath.Base(name), func(b *testing.B) {
			g := giant(b, graphtest.Dataset(b, name))
			for b.Loop() {
				if _, err := SimulateBoth(b.Context(), g, Options{Runs: 100, Jobs: 2}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
