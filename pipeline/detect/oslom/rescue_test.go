package oslom

import (
	"math"
	"testing"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// hubbed returns a random graph in which node u's degree falls as 1/(u+1).
func hubbed(n int, seed uint64) *graph.Graph {
	random := seeded.Stream(seed)
	return graphtest.Where(n, func(u, _ int) bool { return random.Float64() < 0.4/float64(u+1) })
}

// The reference draws a random score for every neighbour, as the definition does.
func TestLeapingPicksEachNeighbourAsOftenAsAFullSearch(t *testing.T) {
	const draws = 20_000
	s := newSearch(t.Context(), hubbed(400, 1), detect.Request{Seed: 1})
	f := &s.frontier
	f.start(s.g, s.mark)
	for _, u := range []int32{2, 5, 9, 30} {
		f.join(u)
	}
	leaping, full := map[int32]float64{}, map[int32]float64{}
	for range draws {
		leaping[f.best(&s.scores, &s.random)]++
		best, lowest := int32(0), math.Inf(1)
		for v, x := range s.mark {
			if x <= 0 {
				continue
			}
			if r := s.scores.rough(s.g.Degree(int32(v)), int(x), f.boundary).at(s.random.uniform()); r < lowest {
				best, lowest = int32(v), r
			}
		}
		full[best]++
	}
	for v := range int32(s.g.N()) {
		if a, b := leaping[v], full[v]; math.Abs(a-b) > 4.5*math.Sqrt(a+b) {
			t.Errorf("node %d is picked %v times, and %v times by the full search", v, a, b)
		}
	}
	if len(full) < 5 {
		t.Errorf("only %d nodes ever win, which tests little", len(full))
	}
}

func TestANeighbourThatIsLeftOutCouldNeverJoin(t *testing.T) {
	g := hubbed(6000, 2)
	s := newSearch(t.Context(), g, detect.Request{Seed: 2})
	set := []int32{0, 1, 7, 50, 900}
	s.peeler.load(g, set, true, s.mark)
	loaded := map[int32]bool{}
	for _, v := range s.peeler.nodes {
		loaded[v] = true
	}
	left := 0
	for subset := 1; subset < 1<<len(set); subset++ {
		var part []int32
		links := map[int32]int{}
		for i, u := range set {
			if subset>>i&1 == 1 {
				part = append(part, u)
				for _, v := range g.Neighbors(u) {
					links[v]++
				}
			}
		}
		b := s.boundaryOf(part)
		for v, x := range links {
			if loaded[v] {
				continue
			}
			left++
			if r := s.scores.of(g.Degree(v), x, b).r; r <= highestCeiling(g.N()-len(part)) {
				t.Fatalf("node %d scores %v against %v", v, r, part)
			}
		}
	}
	if left == 0 {
		t.Error("no neighbour was left out")
	}
}

func TestRulingOutAgreesWithTheFullScore(t *testing.T) {
	scores, random := newScorer(newLogFactorials(100_000)), stream{seed: 3}
	for range 50_000 {
		k, ceiling := 1+random.below(100), 0.1*random.uniform()
		b := boundary{out: 100 + random.below(5000), rest: 6000 + random.below(50_000)}
		x := 1 + random.below(k)
		if _, ok := scores.atMost(ceiling, k, x, b); ok != (scores.of(k, x, b).r <= ceiling) {
			t.Fatalf("k = %d, x = %d, %+v, ceiling %v", k, x, b, ceiling)
		}
	}
}

func TestOnlyFaintCommunitiesGetManyRuns(t *testing.T) {
	plain, faint := graphtest.Planted(8, 40, 6, 1, 1), graphtest.Planted(6, 150, 4, 3, 1)
	for name, c := range map[string]struct {
		g           *graph.Graph
		asked, want int
	}{
		"clear":           {plain, 0, fewRuns},
		"faint":           {faint, 0, manyRuns},
		"faint, as asked": {faint, 2, 2},
	} {
		if got := len(newSearch(t.Context(), c.g, detect.Request{Seed: 1}).allRuns(c.asked)); got != c.want {
			t.Errorf("%s: %d runs, want %d", name, got, c.want)
		}
	}
}

// A tolerance of 0.1 lets a few small groups pass by chance.
func TestNoiseLeavesNearlyEveryNodeHomeless(t *testing.T) {
	for _, g := range []*graph.Graph{graphtest.Planted(1, 1000, 10, 0, 1), hubbed(3000, 3)} {
		found, err := Method.Detect(t.Context(), g, detect.Request{Seed: 1, Jobs: 1})
		if err != nil {
			t.Fatal(err)
		}
		if homeless := found.Measures[0].Value; homeless < 0.97*float64(g.N()) {
			t.Errorf("%v of %d nodes are homeless", homeless, g.N())
		}
	}
}
