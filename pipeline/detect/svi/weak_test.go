package svi

import (
	"reflect"
	"testing"

	"github.com/coterie/coterie/pipeline/agreement"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/internal/detecttest"
)

// By hand. Nodes 0 to 5 and 6 to 11 are cliques, 5 is also linked to all of the
// second, 0 to node 6 alone, and 12 is a leaf of 0.
func TestDropWeakKeepsTrueOverlapAndLeaves(t *testing.T) {
	g := graphtest.Where(13, func(u, v int) bool {
		return v < 12 && (u/6 == v/6 || u == 5) || u == 0 && (v == 6 || v == 12)
	})
	got := dropWeak(g, graph.Cover{{0, 1, 2, 3, 4, 5, 6, 12}, {0, 5, 6, 7, 8, 9, 10, 11}})
	if want := (graph.Cover{{0, 1, 2, 3, 4, 5, 12}, {5, 6, 7, 8, 9, 10, 11}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The planted groups are random graphs, so their degrees are uneven only by chance.
func TestLeaderlessGroupsGetNoLeaders(t *testing.T) {
	for seed := range uint64(3) {
		g := graphtest.Planted(40, 30+10*int(seed), 7, 3, seed)
		if share := detecttest.UnevenShare(t, g, detecttest.Run(t, Method, g).Cover); share > 0.1 {
			t.Errorf("seed %d: %.0f%% are significantly uneven", seed, 100*share)
		}
		if share := detecttest.UnevenShare(t, g, detecttest.Run(t, Method, g, asSvinet).Cover); share < 0.5 {
			t.Errorf("seed %d: with weak memberships only %.0f%% are significantly uneven", seed, 100*share)
		}
	}
}

func TestRecoversLFRCommunitiesAsACover(t *testing.T) {
	g, truth := detecttest.LFR(t, 0.3)
	if got := agreement.OverlappingNMI(g.N(), graph.FromLabels(truth), detecttest.Run(t, Method, g).Cover); got < 0.65 {
		t.Errorf("the overlapping NMI is %.2f", got)
	}
}
