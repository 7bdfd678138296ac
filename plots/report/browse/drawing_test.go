package browse

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
)

// plainTop is connectedTop as its comment defines it.
func plainTop(g *graph.Graph, members []int32) []int32 {
	var chosen []int32
	near := map[int32]bool{}
	for len(chosen) < min(maxDrawn, len(members)) {
		next := -1
		for place, u := range slices.Backward(members) {
			if !slices.Contains(chosen, int32(place)) && (next < 0 || near[u] || !near[members[next]]) {
				next = place
			}
		}
		chosen = append(chosen, int32(next))
		for _, v := range g.Neighbors(members[next]) {
			near[v] = true
		}
	}
	slices.Sort(chosen)
	return chosen
}

func TestDrawingHasTheArcsAmongAConnectedTop(t *testing.T) {
	const n = 400
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		arcs := make([]graph.Edge, 100<<random.IntN(8))
		isArc := map[[2]int32]bool{}
		for i := range arcs {
			arcs[i] = graph.Edge{U: random.Int32N(n), V: random.Int32N(n), W: 1}
			isArc[[2]int32{arcs[i].U, arcs[i].V}] = arcs[i].U != arcs[i].V
		}
		g, err := graph.FromArcs(n, arcs)
		if err != nil {
			t.Fatal(err)
		}
		var members []int32
		for _, u := range random.Perm(n)[:1+random.IntN(n)] {
			members = append(members, int32(u))
		}

		d := draw(g, members)
		places := plainTop(g, members)
		if len(members) > maxDrawn && !slices.Equal(d.Places, places) {
			t.Fatalf("seed %d: drew %v, want %v", seed, d.Places, places)
		}
		for i, from := range places {
			for j, to := range places {
				bit := i*len(places) + j
				drawn := d.Arcs[bit/8]>>(bit%8)&1 == 1
				if drawn != isArc[[2]int32{members[from], members[to]}] {
					t.Fatalf("seed %d: the arc from place %d to %d is drawn: %v", seed, from, to, drawn)
				}
			}
		}
	}
}
