package copra

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/internal/detecttest"
)

func upTo(v float64) detect.Setting { return detect.Setting{Key: memberships.Key, Value: v} }

func TestContract(t *testing.T) {
	t.Run("v=1", func(t *testing.T) { detecttest.Contract(t, Method) })
	t.Run("v=3", func(t *testing.T) { detecttest.Contract(t, Method, upTo(3)) })
}

// By hand: neighbours {1:1}, {1:1}, {1:½, 2:½} and {3:1} average to 5/8, 1/8 and 2/8.
func TestUpdateKeepsLabelsOfAtLeastOneInV(t *testing.T) {
	for v, want := range map[int]map[int32]float64{2: {1: 1}, 4: {1: 5.0 / 7, 3: 2.0 / 7}} {
		from, tally := ownLabels(5, v), newTally(5)
		for u, held := range [][]int32{{1}, {1}, {1, 2}, {3}} {
			tally.label, tally.coefficient = held, slices.Repeat([]float64{1 / float64(len(held))}, len(held))
			tally.store(from, int32(u+1))
		}
		tally.update(graphtest.Star(5), from, ownLabels(5, v), 0, 0)
		got := map[int32]float64{}
		for i, c := range tally.label {
			got[c] = tally.coefficient[i]
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("v = %d: got %v, want %v", v, got, want)
		}
	}
}

func TestTiesAreDrawnUniformly(t *testing.T) {
	const leaves, draws = 3, 3000
	g, from, tally := graphtest.Star(leaves+1), ownLabels(leaves+1, 1), newTally(leaves+1)
	chosen := make([]float64, leaves+1)
	for i := range uint64(draws) {
		tally.update(g, from, ownLabels(leaves+1, 1), 0, seeded.Mix(1, i))
		chosen[tally.label[0]]++
	}
	for _, count := range chosen[1:] {
		// Four standard deviations of the binomial distribution.
		detecttest.CheckWithin(t, "a leaf's count", count, draws/leaves, 4*math.Sqrt(draws*2/9.0))
	}
}

// By hand: each node takes the other two labels, then its own, then the other two again.
func TestTriangleEndsAsItsEdges(t *testing.T) {
	got := detecttest.Run(t, Method, graphtest.Clique(3), upTo(2))
	if want := (graph.Cover{{0, 1}, {0, 2}, {1, 2}}); !reflect.DeepEqual(got.Cover, want) {
		t.Errorf("got %v, want %v", got.Cover, want)
	}
	if want := (detect.Measure{Name: "iterations", Value: 3}); !slices.Contains(got.Measures, want) {
		t.Errorf("got %v, want %v among them", got.Measures, want)
	}
}

func TestLoneEdgeOscillatesAndEndsAsSingletons(t *testing.T) {
	if got := detecttest.Run(t, Method, graphtest.Clique(2)).Cover; len(got) != 2 {
		t.Errorf("got %v, want two singletons", got)
	}
}

func TestMaximal(t *testing.T) {
	got := maximal(graph.Cover{{1, 2}, {0, 1, 2}, {2, 3}, {3}, {2, 1, 0}, {1, 3}, {4}}, 5)
	if want := (graph.Cover{{0, 1, 2}, {2, 3}, {1, 3}, {4}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// By hand. In the second cover node 2 counts half: the communities hold 2 and 3.5
// of the 7 edges, and their null terms are 9/70 and 22/70.
func TestOverlapModularityOfTheBow(t *testing.T) {
	for want, cover := range map[float64]graph.Cover{
		6.0/7 - 0.08:                  {{0, 1, 2}, {3, 4, 5}},
		5.5/7 - (9*9+22*22)/(70*70.0): {{0, 1, 2}, {2, 3, 4, 5}},
	} {
		detecttest.CheckWithin(t, "overlap modularity", overlapModularity(graphtest.Bow(), cover), want, 1e-10)
	}
}

func TestExtremeWeights(t *testing.T) {
	plain := graphtest.Planted(8, 12, 3, 1, 1)
	want := detecttest.Run(t, Method, plain, upTo(3)).Cover
	for _, w := range []float64{math.SmallestNonzeroFloat64, math.MaxFloat64} {
		g := &graph.Graph{Start: plain.Start, Adj: plain.Adj, Weight: slices.Repeat([]float64{w}, len(plain.Adj))}
		if got := detecttest.Run(t, Method, g, upTo(3)).Cover; !reflect.DeepEqual(got, want) {
			t.Errorf("weights of %g give another cover than weights of 1", w)
		}
	}
}

// propagatePlainly updates every node, and counts every label, in every iteration.
func propagatePlainly(g *graph.Graph, v int, seed uint64) (*labelling, int) {
	n := g.N()
	from, tally := ownLabels(n, v), newTally(n)
	var lows map[int32]int
	for iteration := 1; ; iteration++ {
		to, holders := ownLabels(n, v), map[int32]int{}
		for u := range int32(n) {
			if g.Degree(u) > 0 {
				tally.update(g, from, to, u, seeded.Mix(seed, uint64(iteration)))
			}
			labels, _ := to.of(u)
			for _, c := range labels {
				holders[c]++
			}
		}
		from = to
		if len(holders) != len(lows) {
			lows = holders
			continue
		}
		fell := false
		for c, count := range holders {
			if count < lows[c] {
				lows[c], fell = count, true
			}
		}
		if !fell {
			return to, iteration
		}
	}
}

// At v = 1 this also holds updateSingle to update.
func TestSkippingNodesChangesNothing(t *testing.T) {
	for seed := range uint64(60) {
		g, v := graphtest.Random(150, 0.01+0.001*float64(seed), seed), 1+int(seed%4)
		if seed%5 == 0 {
			g = graphtest.Planted(60, 20, 3, 2, seed)
		}
		if seed%3 == 0 {
			g = scaled(graphtest.Weighted(g, 1, 4, seed))
		}
		got, iterations, err := propagate(t.Context(), g, v, seed, 2)
		if err != nil {
			t.Fatal(err)
		}
		want, wantIterations := propagatePlainly(g, v, seed)
		if iterations != wantIterations || !reflect.DeepEqual(communities(g, got), communities(g, want)) {
			t.Errorf("seed %d: another cover than the plain loop's, or %d iterations for its %d", seed, iterations, wantIterations)
		}
	}
}

// The references here and below are from copra.jar 1.25.
func TestRecoversLFRCommunities(t *testing.T) {
	for _, c := range []struct{ mixing, v, nmi float64 }{{0.3, 1, 1}, {0.6, 1, 0.9754}, {0.3, 4, 1}} {
		g, truth := detecttest.LFR(t, c.mixing)
		detecttest.CheckNoWorse(t, "NMI", detecttest.NMI(g, detecttest.Run(t, Method, g, upTo(c.v)).Cover, truth), c.nmi, 0.02)
	}
}

func TestLeaderShares(t *testing.T) {
	for name, want := range map[string]detecttest.Shares{
		"power": {Exact: 57, MeanDegree: 37},
		"pgp":   {Exact: 99, MeanDegree: 90},
		"hepth": {Exact: 97, MeanDegree: 82},
	} {
		t.Run(name, func(t *testing.T) {
			g := detecttest.Network(t, name)
			detecttest.CheckLeaderShares(t, g, detecttest.Run(t, Method, g).Cover, want, 15)
		})
	}
}
