package dynamics

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// grown joins each node v but the first to the nodes that earlier names, if they exist.
func grown(n int, earlier func(v int) []int) *graph.Graph {
	var edges []graph.Edge
	for v := 1; v < n; v++ {
		for _, u := range earlier(v) {
			if u >= 0 && u < v {
				edges = append(edges, graph.Edge{U: int32(u), V: int32(v), W: 1})
			}
		}
	}
	return graph.MustFromEdges(n, edges)
}

// circle joins each of n nodes to the next few.
func circle(n, reach int) *graph.Graph {
	return graphtest.Where(n, func(u, v int) bool { return min(v-u, n+u-v) <= reach })
}

func compare(t *testing.T, g *graph.Graph, o Options) (Results, *Comparison) {
	t.Helper()
	results, err := SimulateBoth(t.Context(), g, o)
	if err != nil {
		t.Fatal(err)
	}
	c, err := Compare(g, results, o.Scales)
	if err != nil {
		t.Fatal(err)
	}
	return results, c
}

// A star of 10 nodes with weights of 5 has λ_max = 50, α = 15 and a mean strength of 9.
func TestTimes(t *testing.T) {
	g := reweigh(graphtest.Star(10), func(graph.Edge) float64 { return 5 })
	for _, c := range []struct {
		o    Options
		time float64
	}{
		{Options{}, 8.0 / 9},
		{Options{Iterations: 4}, 4.0 / 50},
		{Options{Time: 0.01}, 0.01},
	} {
		results, _ := compare(t, g, c.o)
		for _, r := range results {
			if math.Abs(r.Time-c.time)+math.Abs(r.Alpha-15) > 1e-10 {
				t.Errorf("%+v: got %+v", c.o, r.Facts)
			}
		}
	}
}

// With every strength k, D − W and αI − W are both kI − W.
func TestOnRegularGraphsTheModelsAreOne(t *testing.T) {
	tenths := reweigh(circle(60, 3), func(graph.Edge) float64 { return 0.1 })
	for _, g := range []*graph.Graph{circle(300, 1), tenths, graphtest.Clique(12), graphtest.Bipartite(9, 9)} {
		_, c := compare(t, g, Options{Runs: 20})
		if !reflect.DeepEqual(c.Cuts[Conservative], c.Cuts[NonConservative]) || slices.ContainsFunc(c.Rows, func(r ScaleRow) bool { return r.Overlap != 1 }) {
			t.Errorf("%d nodes: %+v", g.N(), c.Rows)
		}
	}
}

func TestTheDefaultTimeAnswersAwkwardNetworks(t *testing.T) {
	random := seeded.Stream(3)
	pareto := func(shape float64) func(graph.Edge) float64 {
		return func(graph.Edge) float64 { return math.Pow(1-random.Float64(), -1/shape) }
	}
	heavyFirst := func(e graph.Edge) float64 { return max(1, 1e8*float64(2-e.U-e.V)) }
	faintBridge := func(e graph.Edge) float64 {
		if e.U == 2 {
			return 1e-320
		}
		return float64(e.V)
	}
	// Like branches lie so far apart that they tie for α in all its digits.
	river := grown(6020, func(v int) []int {
		if v < 6000 {
			return []int{v - 1}
		}
		return []int{150 + 290*(v-6000) + v%7}
	})
	grid := grown(90*90, func(v int) []int { return []int{v - 90, v - min(v%90, 1)} })
	tree := grown(2000, func(v int) []int { return []int{random.IntN(v)} })
	social := graphtest.Planted(5, 100, 8, 2, 1)
	for _, c := range []struct {
		name   string
		g      *graph.Graph
		halved bool
	}{
		{"three nodes", graphtest.Path(3), false},
		{"clique", graphtest.Clique(30), false},
		{"star", graphtest.Star(200), false},
		{"star of 40,000", grown(40_000, func(int) []int { return []int{0} }), true},
		{"bipartite", graphtest.Bipartite(20, 50), false},
		{"path of 40,000", grown(40_000, func(v int) []int { return []int{v - 1} }), false},
		{"river", river, false},
		{"binary tree", grown(4095, func(v int) []int { return []int{(v - 1) / 2} }), false},
		{"grid", grid, false},
		{"clique ring", graphtest.CliqueRing(30, 6), false},
		{"lollipop", lollipop(40, 400), true},
		{"barbell", graphtest.Where(140, func(u, v int) bool { return v < 20 || u >= 120 || v == u+1 }), true},
		{"faint bridge", reweigh(graphtest.Bow(), faintBridge), false},
		{"ring with a weight of 1e8", reweigh(circle(1000, 1), heavyFirst), true},
		{"Pareto weights", reweigh(social, pareto(0.5)), true},
		{"tree with Pareto weights", reweigh(tree, pareto(0.3)), true},
	} {
		t.Run(c.name, func(t *testing.T) {
			results, compared := compare(t, c.g, Options{Runs: 12, Jobs: 2})
			if text := fmt.Sprint(compared.Rows); strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
				t.Error(text)
			}
			usual := 8 * float64(c.g.N()) / (2 * c.g.TotalWeight())
			for _, r := range results {
				if math.Abs(math.Ldexp(r.Time, r.Halvings)/usual-1) > 1e-12 || r.Time != results[0].Time || r.Halvings > 0 != c.halved {
					t.Errorf("the usual time is %g; got %+v", usual, r.Facts)
				}
			}
		})
	}
}

func TestTheDefaultTimeAnswersRandomWeightedNetworks(t *testing.T) {
	for trial := range 150 {
		random := seeded.Stream(11, trial)
		reach := 1 + random.IntN(1<<random.IntN(9))
		g := grown(3+random.IntN(200), func(v int) (earlier []int) {
			for range 1 + random.IntN(1+trial%4) {
				earlier = append(earlier, v-1-random.IntN(min(reach, v)))
			}
			return earlier
		})
		decades := []float64{0, 1, 3, 12, 100}[trial%5]
		g = reweigh(g, func(graph.Edge) float64 { return math.Pow(10, math.Round(decades*math.Pow(random.Float64(), 4))) })
		t.Run(fmt.Sprint(trial), func(t *testing.T) { compare(t, g, Options{Runs: 6}) })
	}
}

// The halves are those of the even and of the odd starts, so with two starts the
// first half is the forest of one.
func TestStabilityIsTheJaccardOfTheHalves(t *testing.T) {
	g := graphtest.Planted(4, 50, 8, 2, 1)
	_, one := compare(t, g, Options{Runs: 1})
	results, two := compare(t, g, Options{Runs: 2})
	for _, model := range Models {
		for k, share := range defaultShares {
			var cores [2][]int32
			for side, half := range results[model].Halves {
				mu, _ := half.Threshold(share)
				cores[side] = half.Cut(mu).Core
			}
			union := len(slices.Compact(slices.Sorted(slices.Values(slices.Concat(cores[:]...)))))
			want := float64(len(cores[0])+len(cores[1])-union) / float64(union)
			if got := two.Rows[k].Of(model).Stability; got != want || !slices.Equal(cores[0], one.Cuts[model][k].Core) {
				t.Errorf("%v, scale %d: the stability is %v, want %v", model, k+1, got, want)
			}
			if alone := one.Rows[k].Of(model); !math.IsNaN(alone.Stability) || alone.Stable() {
				t.Errorf("one start has a stability of %v", alone.Stability)
			}
		}
	}
}

func TestStartsAreAddedUntilTheScalesAreStable(t *testing.T) {
	// Every edge of a ring is alike, so its cores are noise at any number of starts.
	// But two cores of 95% have a Jaccard of at least 0.9.
	coarse := Scales{Shares: []float64{0.95}}
	for _, c := range []struct {
		o    Options
		want int
	}{
		{Options{}, 1000},
		{Options{Scales: coarse}, 100},
		{Options{Runs: 30}, 30},
	} {
		if results, _ := compare(t, circle(400, 1), c.o); results[Conservative].Runs != c.want {
			t.Errorf("%+v: %d starts, want %d", c.o, results[Conservative].Runs, c.want)
		}
	}
	g := giant(t, graphtest.InRepository(t, "data/bundled/karate.gml.gz"))
	results, _ := compare(t, g, Options{Seed: 1})
	for _, r := range results {
		fixed, compared := compare(t, g, Options{Seed: 1, Runs: r.Runs})
		stable := !slices.ContainsFunc(compared.Rows, func(row ScaleRow) bool { return !row.Of(r.Model).Stable() })
		if !reflect.DeepEqual(fixed[r.Model], r) || !stable && r.Runs < 1000 {
			t.Errorf("%v stopped at %d starts, which asked for give %+v", r.Model, r.Runs, compared.Rows)
		}
	}
	for edges, want := range map[int][]int{50_000: {100, 260, 500, 1000}, 100_000: {100, 244}, 200_000: {100}} {
		if got := roundsFor(edges); !slices.Equal(got, want) {
			t.Errorf("%d edges: %v starts, want %v", edges, got, want)
		}
	}
}

// No number of starts makes a wheel stable, and its hub makes each one slow.
func TestSlowStartsAreFewer(t *testing.T) {
	wheel := grown(12_000, func(v int) []int { return []int{0, v - 1} }).Unweighted()
	results, _ := compare(t, wheel, Options{Scales: Scales{Shares: []float64{0.1}}, Jobs: 2})
	if r := results[NonConservative]; r.Runs == 1000 || float64(r.Runs)*r.Work > mostWork {
		t.Errorf("%d starts of %g each", r.Runs, r.Work)
	}
}

func TestMistakesAreErrors(t *testing.T) {
	results, _ := compare(t, graphtest.Bow(), Options{Runs: 4})
	_, other := Compare(graphtest.Path(9), results, Scales{})
	_, none := Compare(graphtest.Bow(), Results{}, Scales{})
	_, swapped := Compare(graphtest.Bow(), Results{results[1], results[0]}, Scales{})
	_, likeNone := SimulateLike(t.Context(), graphtest.Bow(), Results{}, Options{})
	for name, err := range map[string]error{"another graph": other, "no results": none, "swapped models": swapped, "like nothing": likeNone} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
