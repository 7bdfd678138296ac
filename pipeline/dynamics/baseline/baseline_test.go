package baseline

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// heavyTailed returns a random graph whose degrees follow a power law, by pairing
// edge ends and dropping loops and repeats.
func heavyTailed(n int, least, exponent float64, seed uint64) *graph.Graph {
	random := seeded.Stream(seed)
	var ends []int32
	for u := range int32(n) {
		degree := min(least*math.Pow(1-random.Float64(), -1/(exponent-1)), 2*math.Sqrt(least*float64(n)))
		ends = append(ends, slices.Repeat([]int32{u}, int(degree))...)
	}
	random.Shuffle(len(ends), func(i, j int) { ends[i], ends[j] = ends[j], ends[i] })
	var edges []graph.Edge
	for i := 1; i < len(ends); i += 2 {
		if ends[i-1] != ends[i] {
			edges = append(edges, graph.Edge{U: ends[i-1], V: ends[i], W: 1})
		}
	}
	return graph.MustFromEdges(n, edges).Unweighted()
}

// analyse returns the cut of g's largest component, and its contrasts with some copies.
func analyse(t *testing.T, g *graph.Graph, o dynamics.Options, count int) (*dynamics.Comparison, []Contrast) {
	t.Helper()
	g, _ = g.Giant()
	results, err := dynamics.SimulateBoth(t.Context(), g, o)
	if err != nil {
		t.Fatal(err)
	}
	compared, err := dynamics.Compare(g, results, o.Scales)
	if err != nil {
		t.Fatal(err)
	}
	copies, err := Rewire(t.Context(), g, results, o, nullmodel.Exactly(count))
	if err != nil || len(copies) != count {
		t.Fatalf("%d copies, and %v", len(copies), err)
	}
	contrasts, err := Contrasts(compared, copies)
	if err != nil {
		t.Fatal(err)
	}
	return compared, contrasts
}

func found(contrasts []Contrast) []Contrast {
	return slices.DeleteFunc(slices.Clone(contrasts), func(c Contrast) bool { return !c.Difference.Found() })
}

func labels(n int, of func(u int) int) graph.Attribute {
	a := graph.Attribute{Values: make([]string, n)}
	for u := range n {
		a.Values[u] = fmt.Sprint(of(u))
	}
	return a
}

func shuffle(t *testing.T, compared *dynamics.Comparison, a graph.Attribute) []Contrast {
	t.Helper()
	contrasts, err := Shuffle(compared, "label", linkage.ByAttribute(a), 1)
	if err != nil {
		t.Fatal(err)
	}
	return contrasts
}

func TestMistakesAreErrors(t *testing.T) {
	compared, _ := analyse(t, graphtest.Bow(), dynamics.Options{Runs: 4}, 0)
	_, tooMany := Shuffle(compared, "label", linkage.ByAttribute(labels(7, func(int) int { return 0 })), 1)
	_, otherScales := Contrasts(compared, []Copy{{Scales: compared.Rows[:2]}})
	_, _, noRoles := LeaderDepths(graphtest.Bow(), dynamics.Conservative, make([]float64, 6), nil, compared.Rows)
	for name, err := range map[string]error{"labels of more nodes": tooMany, "copies at other scales": otherScales, "no roles": noRoles} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestNothingIsFoundOnRandomGraphs(t *testing.T) {
	stable := 0
	for seed := range uint64(3) {
		for name, g := range map[string]*graph.Graph{
			"small":        graphtest.Random(40, 0.15, seed),
			"sparse":       graphtest.Random(400, 0.008, seed),
			"dense":        graphtest.Random(200, 0.1, seed),
			"heavy-tailed": heavyTailed(500, 2, 2.4, seed),
			"weighted":     graphtest.Weighted(heavyTailed(300, 3, 2.8, seed), 0.1, 10, seed),
		} {
			compared, contrasts := analyse(t, g, dynamics.Options{Seed: seed, Runs: 260}, 10)
			random := seeded.Stream(seed, 1)
			noise := labels(compared.Nodes, func(int) int { return random.IntN(4) })
			contrasts = append(contrasts, shuffle(t, compared, noise)...)
			if wrong := found(contrasts); len(wrong) > 0 {
				t.Errorf("%s, seed %d: %+v", name, seed, wrong)
			}
			for _, c := range contrasts {
				if c.Difference == Within {
					stable++
				}
			}
		}
	}
	if stable < 200 {
		t.Errorf("only %d contrasts were stable enough to be tested", stable)
	}
}

func TestCopiesAreBudgetedByTheirWork(t *testing.T) {
	g := graphtest.Planted(20, 50, 8, 2, 1)
	taking := func(work float64) dynamics.Results {
		r := &dynamics.Result{Facts: dynamics.Facts{Runs: 1000, Work: work}}
		return dynamics.Results{r, r}
	}
	quick, _ := automaticCopies(g, taking(1e3))
	slow, most := automaticCopies(g, taking(1e6))
	weighted, _ := automaticCopies(graphtest.Weighted(g, 1, 9, 1), taking(1e6))
	if quick != 10 || slow != 1 || most != 10 || weighted != 10 {
		t.Errorf("%d quick copies, %d to %d slow ones, and %d with weights", quick, slow, most, weighted)
	}
}

// Counting alone gives cores of 100 a deviation of 0.05. So the spread is 0.28 beside
// one copy, and 0.21 beside ten.
func TestCopiesAreAddedWhileTheyCouldChangeAFinding(t *testing.T) {
	scale := func(overlap float64) []dynamics.ScaleRow {
		return []dynamics.ScaleRow{{
			Scale: 1, CoreConservative: 100, CoreNonConservative: 100, Overlap: overlap, StabilityConservative: 1, StabilityNonConservative: 1,
		}}
	}
	for overlap, want := range map[float64]bool{0.15: false, 0.25: true, 0.35: false} {
		compared := &dynamics.Comparison{Nodes: 1000, Rows: scale(overlap), Halves: [][2]dynamics.Half{{{Overlap: overlap}, {Overlap: overlap}}}}
		if got := undecided(compared, []Copy{{Nodes: 1000, Scales: scale(0)}}, 10); got != want {
			t.Errorf("an overlap of %g beside 0: undecided is %v", overlap, got)
		}
	}
}

// Opinions agree within tight groups long before they agree between them, so the
// groups are whiskers. Rewiring destroys them, and shuffling their labels.
func TestPlantedGroupsAreFound(t *testing.T) {
	const groups, size = 40, 20
	g := graphtest.Planted(groups, size, 12, 1, 1)
	compared, contrasts := analyse(t, g, dynamics.Options{Seed: 1, Runs: 260}, 4)
	if !slices.ContainsFunc(contrasts, func(c Contrast) bool { return c.Measure == InWhiskers && c.Difference == Above }) {
		t.Errorf("no more whiskers than in the copies: %+v", contrasts)
	}
	group := shuffle(t, compared, labels(groups*size, func(u int) int { return u / size }))
	alike := found(group)
	if len(alike) == 0 || slices.ContainsFunc(alike, func(c Contrast) bool { return c.Difference != Above || c.Value < 2*c.Baseline }) {
		t.Errorf("by group: %+v", group)
	}
	if _, again := analyse(t, g, dynamics.Options{Seed: 1, Runs: 260, Jobs: 3}, 4); !reflect.DeepEqual(again, contrasts) {
		t.Error("the contrasts depend on the number of jobs")
	}
}

// A core of 780 among 1,000 nodes overlaps any other by 78%, and leaves few for whiskers.
func TestACoreThatOvershootsIsNoFinding(t *testing.T) {
	scale := func(core int, overlap float64, whiskerNodes int) dynamics.ScaleRow {
		return dynamics.ScaleRow{
			Scale: 1, CoreConservative: 400, CoreNonConservative: core, Overlap: overlap, OverlapChance: float64(core) / 1000,
			WhiskersNonConservative: whiskerNodes / 3, WhiskerNodesNonConservative: whiskerNodes,
			StabilityConservative: 1, StabilityNonConservative: 1,
		}
	}
	copies := slices.Repeat([]Copy{{Nodes: 1000, Scales: []dynamics.ScaleRow{scale(400, 0.4, 300)}}}, 10)
	for core, want := range map[int]int{400: 2, 780: 0} {
		half := dynamics.Half{Overlap: 0.78, WhiskerNodes: [2]int{0, 30}}
		compared := &dynamics.Comparison{Nodes: 1000, Rows: []dynamics.ScaleRow{scale(core, 0.78, 30)}, Halves: [][2]dynamics.Half{{half, half}}}
		if contrasts, err := Contrasts(compared, copies); err != nil || len(found(contrasts)) != want {
			t.Errorf("a core of %d: %+v, and %v", core, contrasts, err)
		}
	}
}

func TestDifferences(t *testing.T) {
	for _, c := range []struct {
		name          string
		value         float64
		halves        []float64
		baseline      float64
		stable        bool
		wantedOutcome Difference
	}{
		{"far above", 0.7, []float64{0.68, 0.72}, 0.5, true, Above},
		{"far below", 0.3, []float64{0.28, 0.32}, 0.5, true, Below},
		{"a hair below", 0.9495, nil, 0.95, true, Within},
		{"one half falls short", 0.7, []float64{0.55, 0.8}, 0.5, true, Within},
		{"unstable", 0, nil, 0.5, false, Unstable},
		{"no copies", 0.7, nil, math.NaN(), true, Untested},
		{"no whiskers", math.NaN(), nil, 0.5, true, Untested},
	} {
		contrast := Contrast{Value: c.value, Baseline: c.baseline, Spread: 0.1}
		if got := contrast.decide(c.stable, c.halves...).Difference; got != c.wantedOutcome {
			t.Errorf("%s: %s, want %s", c.name, got, c.wantedOutcome)
		}
	}
}

// Three nodes that draw from two equal classes are all alike with a chance near 1/4,
// and otherwise two are. So shuffling gives 1/4 + 3/4 · 2/3 = 3/4.
func TestShuffledLabelsGiveTheirExpectedValue(t *testing.T) {
	const n = 3000
	var cut linkage.Cut
	for u := int32(0); u < n; u += 3 {
		cut.Whiskers = append(cut.Whiskers, []int32{u, u + 1, u + 2})
	}
	compared := &dynamics.Comparison{
		Nodes: n, Rows: []dynamics.ScaleRow{{Scale: 1, StabilityConservative: 0.8, StabilityNonConservative: 0.79}},
		Cuts: [2][]linkage.Cut{{cut}, {cut}},
	}
	got := shuffle(t, compared, labels(n, func(u int) int { return u / 3 % 2 }))
	if c := got[0]; c.Value != 1 || math.Abs(c.Baseline-0.75) > 0.003 || c.Difference != Above || got[1].Difference != Unstable {
		t.Errorf("%+v", got)
	}
}

// By hand: of the three pairs in 3, 1, 2, two fall and one rises.
func TestTrends(t *testing.T) {
	seed := func(model string, values ...float64) (contrasts []Contrast) {
		for k, value := range values {
			contrasts = append(contrasts, Contrast{Measure: "dorm", Model: model, Scale: k + 1, Value: value, Baseline: float64(k)})
		}
		return contrasts
	}
	gap := math.NaN()
	trends := Trends([][]Contrast{
		slices.Concat(seed("a", 6, 0, gap, 2), seed("b", 1, gap, gap, 0)),
		slices.Concat(seed("a", 0, 2, gap, gap), seed("b", 1, gap, gap, 0)),
	})
	if len(trends) != 2 || trends[0] != (TrendRow{"dorm", "a", 1.0 / 3, -1}) || !math.IsNaN(trends[1].Tau) {
		t.Errorf("%+v", trends)
	}
}

func TestLeadersAreSetBesideMembersOfLikeDegree(t *testing.T) {
	g := heavyTailed(2000, 3, 2.5, 1)
	random := seeded.Stream(2)
	stable := []dynamics.ScaleRow{{StabilityConservative: 1}}
	for _, c := range []struct {
		name   string
		bonus  float64
		scales []dynamics.ScaleRow
		want   Difference
	}{
		{"deep by their degree alone", 0, stable, Within},
		{"deeper", 0.2, stable, Above},
		{"shallower", -0.2, stable, Below},
		{"unstable", 0.2, []dynamics.ScaleRow{{}}, Unstable},
	} {
		depths, roles := make([]float64, g.N()), make([]Role, g.N())
		for u := range roles {
			degree := float64(g.Degree(int32(u)))
			depths[u] = math.Log1p(degree)/8 + 0.2*random.Float64()
			roles[u] = Member
			if random.Float64() < degree/60 {
				roles[u] = Leader
				depths[u] += c.bonus
			}
		}
		_, got, err := LeaderDepths(g, dynamics.Conservative, depths, roles, c.scales)
		if err != nil || got.Difference != c.want || math.Abs(got.Value-got.Baseline-c.bonus) > 0.03 {
			t.Errorf("%s: %+v, and %v", c.name, got, err)
		}
	}
}
