package consensus

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/detect/internal/surprise"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// counts is a full matrix of how often the nodes of a graph were together.
type counts struct {
	g        *graph.Graph
	together [][]int64
}

// randomCounts returns counts on most edges and on some other pairs. Few
// distinct values make many ties.
func randomCounts(seed uint64) counts {
	rng := seeded.Stream(seed)
	g := graphtest.Planted(1+rng.IntN(6), 2+rng.IntN(7), 1+rng.IntN(3), rng.IntN(2), seed)
	c, values := counts{g, make([][]int64, g.N())}, int64(2)<<(4*rng.IntN(3))
	for u := range c.together {
		c.together[u] = make([]int64, g.N())
		for v := range u {
			if c.edges(u, v) == 1 || rng.IntN(20) == 0 {
				c.together[u][v] = rng.Int64N(values)
				c.together[v][u] = c.together[u][v]
			}
		}
	}
	return c
}

func (c counts) edges(u, v int) int32 {
	if slices.Contains(c.g.Neighbors(int32(u)), int32(v)) {
		return 1
	}
	return 0
}

func (c counts) rows() [][]Link {
	rows := make([][]Link, c.g.N())
	for u := range rows {
		for v, together := range slices.Backward(c.together[u]) {
			if together > 0 || c.edges(u, v) > 0 {
				rows[u] = append(rows[u], Link{int32(v), c.edges(u, v), uint64(together)})
			}
		}
	}
	return rows
}

// plainUPGMA recounts every pair of clusters at every step. It returns the
// merges, and the labels before the first and after each.
func (c counts) plainUPGMA() (merges []merge, levels [][]int32) {
	members, label := make([][]int, c.g.N()), make([]int32, c.g.N())
	for u := range members {
		members[u], label[u] = []int{u}, int32(u)
	}
	for {
		levels = append(levels, slices.Clone(label))
		best, bestSum := merge{pairs: 1}, int64(0)
		for a := range members {
			for b := a + 1; b < len(members); b++ {
				step, sum := merge{first: int32(a), second: int32(b)}, int64(0)
				for _, u := range members[a] {
					for _, v := range members[b] {
						step.pairs++
						step.edges += int64(c.edges(u, v))
						sum += c.together[u][v]
					}
				}
				if sum*best.pairs > bestSum*step.pairs {
					best, bestSum = step, sum
				}
			}
		}
		if bestSum == 0 {
			return merges, levels
		}
		best.together = uint64(bestSum)
		merges = append(merges, best)
		for _, v := range members[best.second] {
			label[v] = best.first
		}
		members[best.first], members[best.second] = append(members[best.first], members[best.second]...), nil
	}
}

func TestTreeAndCutEqualThoseOfAMatrix(t *testing.T) {
	for seed := range uint64(300) {
		c := randomCounts(seed)
		wantMerges, levels := c.plainUPGMA()
		if got := newTree(c.rows()).merges(t.Context()); !slices.Equal(got, wantMerges) {
			t.Fatalf("seed %d: merges are\n%v, want\n%v", seed, got, wantMerges)
		}
		best, bestS := levels[0], 0.0
		for _, label := range levels {
			if S := surprise.OfPartition(c.g, label); S > bestS {
				best, bestS = label, S
			}
		}
		got, err := Cut(t.Context(), c.g, c.rows())
		if want := graph.FromLabels(best); err != nil || !reflect.DeepEqual(got.Cover, want) || got.Measures[0].Value != bestS {
			t.Fatalf("seed %d: got %v and error %v, want %v with S = %v", seed, got, err, want, bestS)
		}
	}
}

func TestCompareFractionsIsExact(t *testing.T) {
	const large = math.MaxInt64
	for _, c := range []struct {
		a, b, c, d uint64
		sign       int64
	}{
		{1, 3, 2, 6, 0},
		{1, 1, 0, 1, 1},
		{large, large - 1, large - 1, large - 2, -1}, // the products differ by 1
		{1 << 32, 1, 0, 1 << 31, 1},                  // by 2⁶³
		{1 << 32, 1, 0, 1 << 32, 1},                  // by 2⁶⁴
	} {
		forth, back := compareFractions(c.a, c.b, c.c, c.d), compareFractions(c.c, c.d, c.a, c.b)
		if max(-1, min(forth, 1)) != c.sign || max(-1, min(back, 1)) != -c.sign {
			t.Errorf("%+v: got %d, and %d the other way", c, forth, back)
		}
	}
}
