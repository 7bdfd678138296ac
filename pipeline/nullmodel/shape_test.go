package nullmodel

import (
	"slices"
	"testing"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// The oracle looks at every pair of members. Node 0 is a hub, whose row is searched and not read.
func TestMeasureMatchesPairByPair(t *testing.T) {
	const n = 600
	rng := seeded.Stream(1)
	g := graphtest.Weighted(graphtest.Where(n, func(u, v int) bool { return u == 0 && v%5 > 0 || rng.IntN(30) == 0 }), 1, 9, 1)
	cover := make(graph.Cover, 200)
	for i := range cover {
		for u := range int32(n) {
			if u == 0 && i%2 == 1 || rng.IntN(n) < i/4 {
				cover[i] = append(cover[i], u)
			}
		}
	}
	for _, drop := range []bool{true, false} {
		communities, err := Measure(t.Context(), g, cover, drop, 3)
		if err != nil {
			t.Fatal(err)
		}
		for i, c := range communities {
			var members []int32
			var degrees []int
			for _, u := range cover[i] {
				strangers := func(v int32) bool { return !slices.Contains(g.Neighbors(u), v) }
				if k := len(slices.DeleteFunc(slices.Clone(cover[i]), strangers)); k > 0 || !drop {
					members, degrees = append(members, u), append(degrees, k)
				}
			}
			same := slices.EqualFunc(c.Degrees, degrees, func(a int32, b int) bool { return int(a) == b })
			if !same || !slices.Equal(c.Members, members) || c.Shape != shapeOf(degrees...) {
				t.Fatalf("drop %v: got %v, want members %v of degrees %v", drop, c, members, degrees)
			}
		}
	}
}
