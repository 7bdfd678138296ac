package history

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/leiden"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

const windowCount = 4

// found runs Leiden, with or without the test of support.
func found(t *testing.T, g *graph.Graph, seed uint64, tested bool) Window {
	t.Helper()
	request := detect.Request{Seed: seed, Jobs: 1}
	result, err := leiden.Method.Detect(t.Context(), g, request)
	if err != nil {
		t.Fatal(err)
	}
	n := named(g)
	if !tested {
		return given(t, n, result.Cover)
	}
	r, err := classify.Found(t.Context(), n, leiden.Method, result, classify.Options{Request: request})
	if err != nil {
		t.Fatal(err)
	}
	return Window{n.Nodes, r.Communities, r.Rows, n.Graph}
}

func persistenceOf(t *testing.T, draw func(window int) Window) Persistence {
	t.Helper()
	windows := make([]Window, windowCount)
	for i := range windows {
		windows[i] = draw(i)
	}
	return followed(t, windows...).Persistence
}

// heavyTailed returns the edge ends of n nodes whose degrees follow a power law.
func heavyTailed(n int, random *rand.Rand) (ends []int32) {
	for u := range int32(n) {
		for range min(int(3/math.Pow(1-random.Float64(), 0.6)), n/10) {
			ends = append(ends, u)
		}
	}
	return ends
}

// paired is the configuration model, without its loops and repeats.
func paired(n int, ends []int32, random *rand.Rand) *graph.Graph {
	random.Shuffle(len(ends), func(i, j int) { ends[i], ends[j] = ends[j], ends[i] })
	var edges []graph.Edge
	for i := 1; i < len(ends); i += 2 {
		if ends[i-1] != ends[i] {
			edges = append(edges, graph.Edge{U: ends[i-1], V: ends[i], W: 1})
		}
	}
	return graph.MustFromEdges(n, edges).Unweighted()
}

func blocks(count, size int) graph.Cover {
	labels := make([]int32, count*size)
	for u := range labels {
		labels[u] = int32(u / size)
	}
	return graph.FromLabels(labels)
}

// Without the test of support these series have leaders, and with fixed degrees the
// hubs do lead again and again. Only the comparison by degree then stands in the way.
func TestLeadersDoNotLastInRandomSeries(t *testing.T) {
	const n = 600
	for seed := range uint64(12) {
		random := seeded.Stream(seed)
		fresh := seeded.Stream(^seed)
		tested := seed < 2
		fixed := heavyTailed(n, random)
		for name, draw := range map[string]func(window int) *graph.Graph{
			"Erdős–Rényi":   func(window int) *graph.Graph { return graphtest.Random(n, 0.01, seeded.Mix(seed, uint64(window))) },
			"fresh degrees": func(int) *graph.Graph { return paired(n, heavyTailed(n, fresh), fresh) },
			"fixed degrees": func(int) *graph.Graph { return paired(n, fixed, random) },
		} {
			p := persistenceOf(t, func(window int) Window { return found(t, draw(window), seed, tested) })
			if p.Finding == Lasting {
				t.Errorf("%s, seed %d: leaders last: %+v", name, seed, p)
			}
			if name == "fixed degrees" && !tested && p.All.P > Level {
				t.Errorf("seed %d: the hubs should outlast members of any degree: %+v", seed, p)
			}
		}
	}
}

// With hundreds of leaders, the least bias would show.
func TestLeadersDoNotLastInALargeConfigurationModel(t *testing.T) {
	const count, size = 10, 3000
	random := seeded.Stream(1)
	ends := heavyTailed(count*size, random)
	p := persistenceOf(t, func(int) Window { return given(t, named(paired(count*size, ends, random)), blocks(count, size)) })
	if p.Finding != LikeDegree || p.Alike.Leaders < 150 {
		t.Errorf("%+v", p)
	}
}

// Some nodes have heavier edges than the rest in every window, whoever they meet. They lead by
// strength again and again, and among members of like degree alone they would seem to last.
func TestLeadersByStrengthDoNotLastWhereStrengthsAreFixed(t *testing.T) {
	const count, size = 100, 40
	random := seeded.Stream(1)
	activity := make([]float64, count*size)
	for u := range activity {
		activity[u] = math.Pow(1-random.Float64(), -0.7)
	}
	p := persistenceOf(t, func(int) Window {
		order := random.Perm(count * size)
		var edges []graph.Edge
		labels := make([]int32, len(order))
		for i, u := range order {
			labels[u] = int32(i / size)
			for _, v := range order[i-i%size : i] {
				if random.Float64() < 0.4 {
					edges = append(edges, graph.Edge{U: int32(u), V: int32(v), W: activity[u] + activity[v]})
				}
			}
		}
		n := named(graph.MustFromEdges(len(order), edges))
		r, err := classify.Given(t.Context(), n, graph.FromLabels(labels).Numbered(), classify.Options{Degree: nullmodel.Strength})
		if err != nil {
			t.Fatal(err)
		}
		return Window{n.Nodes, r.Communities, r.Rows, n.Graph}
	})
	if p.All.P > Level || p.Alike.Leaders < 30 || p.Finding == Lasting {
		t.Errorf("%+v", p)
	}
}

// planted has groups in which one member is linked to most others. Two more have as
// many edges, but spend them outside the group.
func planted(size int, leaders []int, random *rand.Rand) *graph.Graph {
	count := len(leaders)
	return graphtest.Where(count*size, func(u, v int) bool {
		leads := func(u int) bool { return u%size == leaders[u/size] }
		roams := func(u int) bool { return u%size >= size-2 }
		chance := 0.025 / float64(count)
		switch same := u/size == v/size; {
		case same && (leads(u) || leads(v)):
			chance = 0.9
		case same:
			chance = 0.25
		case roams(u) || roams(v):
			chance = 0.65 / float64(count-1)
		}
		return random.Float64() < chance
	})
}

func TestPlantedLeadersLastOnlyIfTheyStay(t *testing.T) {
	const count, size = 12, 25
	for seed := range uint64(3) {
		for want, moves := range map[Finding]int{Lasting: 0, Fleeting: 1} {
			random := seeded.Stream(seed)
			p := persistenceOf(t, func(window int) Window {
				return found(t, planted(size, slices.Repeat([]int{moves * window}, count), random), seed, true)
			})
			if p.Finding != want {
				t.Errorf("seed %d: want %q, got %+v", seed, want, p)
			}
		}
	}
}

// By chance, one leader in 23 is drawn again. Those alone keep a high degree, so that
// by the degrees of both windows they would seem to last.
func TestLeadersDrawnAnewDoNotLast(t *testing.T) {
	const count, size = 60, 25
	random := seeded.Stream(1)
	p := persistenceOf(t, func(int) Window {
		leaders := make([]int, count)
		for group := range leaders {
			leaders[group] = random.IntN(size - 2)
		}
		return given(t, named(planted(size, leaders, random)), blocks(count, size))
	})
	if p.Finding != Fleeting || p.AlikeInBoth.P > Level {
		t.Errorf("%+v", p)
	}
}

func TestHubsWithoutMembersOfLikeDegreeOnlyRecur(t *testing.T) {
	w := stars(t, span(0, 20), span(20, 40), span(40, 60), span(60, 80))
	p := persistenceOf(t, func(int) Window { return w })
	if p.All.Again != 12 || p.Alike.Leaders != 0 || p.Finding != Recurring {
		t.Errorf("%+v", p)
	}
}

// The chances are from counting the tables. One stratum is Fisher's tea tasting.
func TestTheStratifiedTestIsExact(t *testing.T) {
	for _, c := range []struct {
		strata []stratum
		want   float64
	}{
		{nil, 1},
		{[]stratum{{4, 4, 4, 0}}, 1.0 / 70},
		{[]stratum{{4, 3, 4, 1}}, 17.0 / 70},
		{[]stratum{{4, 0, 4, 4}}, 1},
		{[]stratum{{1, 1, 1, 0}, {1, 1, 2, 0}, {5, 0, 5, 0}}, 1.0 / 6},
		{[]stratum{{1, 0, 1, 1}, {1, 1, 2, 0}}, 1 - 1.0/2*2/3},
		{[]stratum{{5000, 5000, 5000, 0}}, leastP},
	} {
		if got := contrast(c.strata).P; math.Abs(got-c.want) > 1e-9*c.want {
			t.Errorf("%v: p = %g, want %g", c.strata, got, c.want)
		}
	}
}
