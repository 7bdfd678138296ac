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
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/internal/sparse"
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

// distances returns one model's 1 − s for each of g.Edges, at o.Time from o.Runs starts,
// by one of its methods, counted from the most careful.
func distances(t *testing.T, g *graph.Graph, model Model, o Options, quicker int) (edges []graph.Edge, floor float64) {
	t.Helper()
	net, err := newNetwork(t.Context(), g, o)
	if err != nil {
		t.Fatal(err)
	}
	f := net.flows[min(int(model), len(net.flows)-1)]
	methods := slices.Collect(f.methods(o.Time*net.w.Unit, net.w))
	m, facts := methods[len(methods)-1-quicker], Facts{Model: model, Time: o.Time, Runs: o.Runs}
	net.tally.start(f, o.Direction == Both && model == NonConservative)
	if m.single {
		takeRuns(t, newSimulation[float32](net, facts, m))
	} else {
		takeRuns(t, newSimulation[float64](net, facts, m))
	}
	edges = slices.SortedFunc(net.tally.edges(allRuns, math.Inf(1)), func(a, b graph.Edge) int {
		return cmp.Or(cmp.Compare(a.U, b.U), cmp.Compare(a.V, b.V))
	})
	return edges, net.tally.floor(m.accuracy)
}

// takeRuns goes on even if the probe finds the floor too high.
func takeRuns[T sparse.Float](t *testing.T, s *simulation[T]) {
	t.Helper()
	if err := s.probe(t.Context(), s.Runs); s.net.tally.runs == 0 {
		t.Fatal(err)
	}
	if err := s.addRuns(t.Context()); err != nil {
		t.Fatal(err)
	}
}

// holdToOracle checks the promise of SimulateBoth at the time o.Time: every distance
// is right to accuracy, or else it and the truth both lie under the floor. It
// returns the number of the latter.
func holdToOracle(t *testing.T, g *graph.Graph, model Model, o Options) (unresolved int) {
	t.Helper()
	edges, floor := distances(t, g, model, o, 0)
	for e, want := range oracle(g, model, o.Time, o) {
		if got := edges[e].W; max(got, want) <= floor {
			unresolved++
		} else if !(math.Abs(got/want-1) <= carefulAccuracy) {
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
	edges, floor := distances(t, lollipop(10, 1000), NonConservative, o, 0)
	if floor > 0 {
		t.Fatalf("the floor is %g", floor)
	}
	// Opinions depend on the node's number alone, so the two chains start alike.
	short := lollipop(10, 22)
	for e, want := range oracle(short, NonConservative, o.Time, o)[:short.M()-10] {
		if math.Abs(edges[e].W/want-1) > carefulAccuracy {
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

// withHubs returns a network with leaves, hubs and a rich club.
func withHubs() *graph.Graph {
	random := seeded.Stream(5)
	return grown(4000, func(v int) []int {
		few := func() int { return int(float64(v) * math.Pow(random.Float64(), 5)) }
		return []int{few(), few(), few(), few(), v - 1, v - 2}[:1+v%6]
	}).Unweighted()
}

// These networks are beyond the oracle's reach. The careful method, which it checks, is
// the reference here.
func TestQuickMethodsKeepTheirAccuracy(t *testing.T) {
	heavyPair := func(e graph.Edge) float64 {
		if e.U == 2001 && e.V == 2002 {
			return 300
		}
		return 1
	}
	for name, g := range map[string]*graph.Graph{
		"groups":            graphtest.Planted(20, 100, 12, 3, 1),
		"hubs":              withHubs(),
		"weighted hubs":     graphtest.Weighted(withHubs(), 0.1, 10, 1),
		"a heavy pair":      reweigh(circle(2500, 2), heavyPair),
		"wheel":             graphtest.Where(1500, func(u, v int) bool { return u == 0 || v == u+1 }),
		"two hubs in a fan": graphtest.Where(1500, func(u, v int) bool { return u < 2 && v > 1 || v == u+1 && u%2 == 0 && u > 0 }),
	} {
		o := Options{Time: min(4*float64(g.N())/g.TotalWeight(), 0.5), Runs: 36}
		for _, model := range Models {
			careful, carefulFloor := distances(t, g, model, o, 0)
			for quicker := 1; quicker <= 2; quicker++ {
				quick, floor := distances(t, g, model, o, quicker)
				var gaps []float64
				for e, want := range careful {
					if got := quick[e].W; max(got, want.W) > max(floor, carefulFloor) {
						gaps = append(gaps, math.Abs(got/want.W-1))
					}
				}
				slices.Sort(gaps)
				if len(gaps) < g.M()/2 {
					t.Errorf("%s, %v, method %d: only %d edges lie above the floor", name, model, quicker, len(gaps))
				} else if median, worst := gaps[len(gaps)/2], gaps[len(gaps)-1]; !(worst <= quickAccuracy && median <= quickAccuracy/10) {
					t.Errorf("%s, %v, method %d: the median error is %.2g, and the worst %.2g", name, model, quicker, median, worst)
				}
			}
		}
	}
}

func TestSlowingHubsShortensTheSeries(t *testing.T) {
	net, err := newNetwork(t.Context(), withHubs(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if f := net.flows[Conservative]; f.slowHubs(0.015, 2).high > f.high/3 {
		t.Errorf("the largest rate falls only from %g to %g", f.high, f.slowHubs(0.015, 2).high)
	}
}

// The quick method keeps nearly all of each core, where another seed changes a tenth or more.
func TestQuickCoresAreThoseOfTheCarefulMethod(t *testing.T) {
	for _, name := range []string{"polblogs", "power"} {
		g := giant(t, graphtest.InRepository(t, "data/bundled/"+name+".gml.gz")).Undirected()
		o := Options{Time: 4 * float64(g.N()) / g.TotalWeight(), Runs: 100, Seed: 1}
		quick, _ := compare(t, g, o)
		for _, model := range Models {
			edges, floor := distances(t, g, model, o, 0)
			careful := new(linkage.Spanner).Span(g.N(), slices.Values(edges), floor)
			for _, share := range defaultShares {
				var cores [2]half
				for side, f := range []*linkage.Forest{&quick[model].Forest, careful} {
					mu, _ := f.Threshold(share)
					cores[side].core = f.Core(mu)
				}
				if jaccard := stability(g.N(), cores); !(jaccard >= 0.98) {
					t.Errorf("%s, %v, share %g: the cores have a Jaccard index of %.3f", name, model, share, jaccard)
				}
			}
		}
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
