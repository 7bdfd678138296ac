package agreement

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-12 }

func labelled(n int32, label func(u int32) int32) []int32 {
	labels := make([]int32, n)
	for u := range n {
		labels[u] = label(u)
	}
	return labels
}

// The values are scikit-learn 1.9's normalized_mutual_info_score and adjusted_rand_score.
func TestPartitionsMatchScikitLearn(t *testing.T) {
	for name, c := range map[string]struct {
		a, b     []int32
		nmi, ari float64
	}{
		"halves and thirds": {[]int32{0, 0, 0, 1, 1, 1}, []int32{0, 0, 1, 1, 2, 2}, 0.5158037429793889, 0.24242424242424243},
		"crossed":           {[]int32{0, 0, 1, 1}, []int32{0, 1, 0, 1}, 0, -0.5},
		"one and all":       {[]int32{0, 0, 0, 0}, []int32{0, 1, 2, 3}, 0, 0},
		"both whole":        {[]int32{0, 0, 0}, []int32{5, 5, 5}, 1, 1},
		"both apart":        {[]int32{0, 1, 2}, []int32{-1, -1, 1}, 1, 1},
		"blurred": {
			labelled(1000, func(u int32) int32 { return u / 50 }),
			labelled(1000, func(u int32) int32 { return (u + u*u%23) / 70 }), 0.8075599587248399, 0.594737391508642,
		},
		"pairs past 32 bits": {
			labelled(300_000, func(u int32) int32 { return u / 100_000 }),
			labelled(300_000, func(u int32) int32 { return u / 70_000 }), 0.6396965211362361, 0.5309051106967628,
		},
	} {
		if nmi, ari := NMI(c.a, c.b), ARI(c.b, c.a); !near(nmi, c.nmi) || !near(ari, c.ari) {
			t.Errorf("%s: NMI %v and ARI %v, want %v and %v", name, nmi, ari, c.nmi, c.ari)
		}
	}
}

// windows returns runs of the given width among 1,000 nodes, one from every step-th node.
func windows(step, width int) (cover graph.Cover) {
	nodes := labelled(1000, func(u int32) int32 { return u })
	for lo := 0; lo < len(nodes); lo += step {
		cover = append(cover, nodes[lo:min(len(nodes), lo+width)])
	}
	return cover
}

// The values are 1 less NetworKit 11.2's OverlappingNMIDistance.
func TestCoversMatchNetworKit(t *testing.T) {
	for name, c := range map[string]struct {
		n    int
		a, b graph.Cover
		want float64
	}{
		"shared middle":   {6, graph.Cover{{0, 1, 2}, {3, 4, 5}}, graph.Cover{{0, 1, 2, 3}, {2, 3, 4, 5}}, 0.459147917027245},
		"nodes left out":  {10, graph.Cover{{0, 1, 2, 3}, {3, 4, 5, 6}}, graph.Cover{{0, 1, 2}, {5, 6, 7}, {8, 9}}, 0.26083900789593395},
		"complements":     {4, graph.Cover{{0, 1}}, graph.Cover{{2, 3}}, 0},
		"whole, halves":   {4, graph.Cover{{0, 1, 2, 3}}, graph.Cover{{0, 1}, {2, 3}}, 0},
		"like windows":    {1000, windows(50, 70), windows(30, 45), 0.5524836228051507},
		"large and small": {1000, windows(400, 700), windows(10, 10), 0.041139738989344976},
	} {
		if got := OverlappingNMI(c.n, c.a, c.b); !near(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func randomCover(n int, rng *rand.Rand) graph.Cover {
	cover := make(graph.Cover, 1+rng.IntN(8))
	for i := range cover {
		for _, u := range rng.Perm(n)[:1+rng.IntN(n)] {
			cover[i] = append(cover[i], int32(u))
		}
	}
	return cover.Canonical()
}

func TestRandomCovers(t *testing.T) {
	const n = 20
	g, rng := graphtest.Random(n, 0.3, 1), seeded.Stream(1)
	for range 500 {
		a, b := randomCover(n, rng), randomCover(n, rng)
		if self := Compare(g, a, a); self.NMI != 1 || self.ARI != 1 || !near(self.OverlappingNMI, 1) {
			t.Fatalf("%v against itself scores %v", a, self)
		}
		ab, ba := Compare(g, a, b), Compare(g, b, a)
		symmetric := near(ab.NMI, ba.NMI) && near(ab.ARI, ba.ARI) && near(ab.OverlappingNMI, ba.OverlappingNMI)
		if !symmetric || min(ab.NMI, ab.OverlappingNMI) < 0 || max(ab.NMI, ab.ARI, ab.OverlappingNMI) > 1 {
			t.Fatalf("%v and %v score %v one way and %v the other", a, b, ab, ba)
		}
		var want []Pair
		for i, x := range a {
			for j, y := range b {
				shared := len(slices.DeleteFunc(slices.Clone(x), func(u int32) bool { return !slices.Contains(y, u) }))
				if float64(shared)/float64(min(len(x), len(y))) > 0.7 {
					want = append(want, Pair{i, j, shared})
				}
			}
		}
		if got := Similar(n, a, b); !slices.Equal(got, want) {
			t.Fatalf("%v and %v: similar pairs %v, want %v", a, b, got, want)
		}
	}
}

func TestLabelsFollowTheNeighbours(t *testing.T) {
	got := Labels(graphtest.Bow(), graph.Cover{{1, 2, 3}, {2, 3, 4, 5}})
	if want := []int32{-1, 0, 0, 1, 1, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCompareKnownIgnoresOtherNodes(t *testing.T) {
	found := graph.Cover{{0, 1, 2}, {3, 4}, {5}}
	got := CompareKnown(graphtest.Bow(), graph.Cover{{0, 2}, {3, 4}}, found)
	if got.Nodes != 4 || got.NMI != 1 || got.ARI != 1 || !near(got.OverlappingNMI, 1) {
		t.Errorf("got %v, want full agreement on 4 nodes", got)
	}
	if got := CompareKnown(graphtest.Bow(), nil, found); got.Nodes != 0 || !math.IsNaN(got.NMI) {
		t.Errorf("got %v with nothing to compare", got)
	}
}
