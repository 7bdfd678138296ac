package multilevel

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// varied returns a random graph with loose groups, weighted for odd seeds. Every
// tenth is large enough to be shared among cores.
func varied(seed uint64) *graph.Graph {
	r := rand.New(rand.NewPCG(seed, 0))
	groups := 2 + r.IntN(12)
	if seed%10 < 2 {
		groups = 600
	}
	g := graphtest.Planted(groups, 5+r.IntN(20), 1+r.IntN(4), 1+r.IntN(2), seed)
	if seed%2 == 1 {
		return graphtest.Weighted(g, 0.01, 50, seed)
	}
	return g
}

// constantPotts is the definition of the Constant model, over pairs of nodes.
func constantPotts(g *graph.Graph, label []int32, resolution float64) (quality float64) {
	for e := range g.Edges() {
		if label[e.U] == label[e.V] {
			quality += e.W
		}
	}
	quality /= g.TotalWeight()
	for _, members := range graph.FromLabels(label) {
		quality -= resolution * float64(len(members)*(len(members)-1)/2) / float64(g.M())
	}
	return quality
}

// codeLength is Eq. 1 of Rosvall & Bergstrom (2008), as entropies.
func codeLength(g *graph.Graph, label []int32) float64 {
	weighed := func(flows []float64) (bits float64) { // their sum times their entropy
		total := 0.0
		for _, f := range flows {
			total += f
		}
		for _, f := range flows {
			if f > 0 {
				bits -= f * math.Log2(f/total)
			}
		}
		return bits
	}
	exits := make([]float64, g.N())
	for e := range g.Edges() {
		if label[e.U] != label[e.V] {
			exits[label[e.U]] += e.W
			exits[label[e.V]] += e.W
		}
	}
	length := weighed(exits)
	for _, members := range graph.FromLabels(label) {
		flows := []float64{exits[label[members[0]]]}
		for _, u := range members {
			flows = append(flows, g.Strength(u))
		}
		length += weighed(flows)
	}
	return length / (2 * g.TotalWeight())
}

func TestObjectivesEqualTheirDefinitionsOnAnyCores(t *testing.T) {
	for seed := range uint64(24) {
		g := varied(seed)
		modularity := func(label []int32) float64 { return detect.Modularity(g, label, 1.5) }
		for name, c := range map[string]struct {
			find   func(jobs int) (Partition, error)
			define func(label []int32) float64
		}{
			"Louvain": {func(jobs int) (Partition, error) {
				return NewSearch(t.Context(), g, Configuration, jobs).Louvain(1.5, seed)
			}, modularity},
			"Leiden": {func(jobs int) (Partition, error) {
				return NewSearch(t.Context(), g, Configuration, jobs).Leiden(1.5, 2, seed)
			}, modularity},
			"CPM": {
				func(jobs int) (Partition, error) {
					return NewSearch(t.Context(), g, Constant, jobs).Leiden(0.1, 2, seed)
				},
				func(label []int32) float64 { return constantPotts(g, label, 0.1) },
			},
			"Infomap": {func(jobs int) (Partition, error) {
				return Infomap{Trials: 1 + int(seed%12), Seed: seed, Plan: Plan{Lanes: (jobs + 1) / 2, Cores: jobs}}.Run(t.Context(), g)
			}, func(label []int32) float64 { return codeLength(g, label) }},
		} {
			one, err := c.find(1)
			if want := c.define(one.Labels); err != nil || math.Abs(one.Objective-want) > 1e-9 {
				t.Errorf("seed %d: %s reports %v and %v; recomputed, %v", seed, name, one.Objective, err, want)
			}
			if several, _ := c.find(3); !slices.Equal(one.Labels, several.Labels) {
				t.Errorf("seed %d: %s depends on the number of cores", seed, name)
			}
		}
	}
}

// Traag, Waltman & van Eck (2019) guarantee this.
func TestLeidenCommunitiesAreConnected(t *testing.T) {
	for seed := range uint64(300) {
		g := varied(seed%8 + 2 + 10*seed)
		for _, model := range []Model{Configuration, Constant} {
			found, _ := NewSearch(t.Context(), g, model, 1).Leiden(0.05+float64(seed%5)/4, 1+int(seed%2), seed)
			for _, members := range graph.FromLabels(found.Labels) {
				if parts := g.Induced(members).Components(); len(parts) > 1 {
					t.Fatalf("seed %d, model %d: a community of %d has %d parts", seed, model, len(members), len(parts))
				}
			}
		}
	}
}

// By hand, the bow's triangles beat one community above γ = 2/7 and γ = 1/9.
func TestBowSplitsAtTheResolutionsOfTheory(t *testing.T) {
	for model, threshold := range map[Model]float64{Configuration: 2.0 / 7, Constant: 1.0 / 9} {
		for factor, want := range map[float64]int{0.99: 1, 1.01: 2} {
			found, _ := NewSearch(t.Context(), graphtest.Bow(), model, 1).Leiden(factor*threshold, 2, 1)
			if got := len(graph.FromLabels(found.Labels)); got != want {
				t.Errorf("model %d at γ = %v: %d communities, want %d", model, factor*threshold, got, want)
			}
		}
	}
}

func TestLambdaTable(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		x := 1 + r.Int64N(1<<r.IntN(60))
		if got, want := lambda().of(x), float64(x)*math.Log2(float64(x)); math.Abs(got-want) > 1e-14*max(want, 1) {
			t.Fatalf("Λ(%d) = %v, want %v", x, got, want)
		}
	}
}

// large returns a graph whose first level is shared among cores, with isolated nodes at its end.
func large(seed uint64) *graph.Graph {
	planted := graphtest.Planted(700, 40, 8, 3, seed)
	g := graph.MustFromEdges(planted.N()+100, slices.Collect(planted.Edges())).Unweighted()
	if seed%2 == 1 {
		return graphtest.Weighted(g, 0.5, 2, seed)
	}
	return g
}

func TestALargeSearchIsTheSameOnAnyCoresAndBeatsThePlantedGroups(t *testing.T) {
	for seed := range uint64(2) {
		g := large(seed)
		planted := make([]int32, g.N())
		for u := range planted {
			planted[u] = int32(u / 40)
		}
		one, _ := NewSearch(t.Context(), g, Configuration, 1).Leiden(1, 2, seed)
		if want := detect.Modularity(g, one.Labels, 1); math.Abs(one.Objective-want) > 1e-9 {
			t.Errorf("seed %d: modularity %v; recomputed, %v", seed, one.Objective, want)
		}
		if least := detect.Modularity(g, planted, 1); one.Objective < least {
			t.Errorf("seed %d: modularity %v, below the planted groups' %v", seed, one.Objective, least)
		}
		for _, jobs := range []int{2, 3, 8} {
			several, _ := NewSearch(t.Context(), g, Configuration, jobs).Leiden(1, 2, seed)
			if !slices.Equal(one.Labels, several.Labels) {
				t.Errorf("seed %d: the result on %d cores is not that on one", seed, jobs)
			}
		}
	}
}

// countdown is a context that is cancelled once it has been asked so many times.
type countdown struct {
	context.Context
	left atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestALargeSearchEndsWhereverItIsCancelled(t *testing.T) {
	g := large(0)
	for asked := int64(0); asked < 100; asked += 1 + asked/8 {
		ctx := &countdown{Context: t.Context()}
		ctx.left.Store(asked)
		if _, err := NewSearch(ctx, g, Configuration, 4).Leiden(1, 2, 1); err == nil {
			t.Errorf("no error when cancelled after %d checks", asked)
		}
	}
}
