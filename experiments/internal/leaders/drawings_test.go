package leaders

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

func TestExtremesAreWhatTheirPanelsSay(t *testing.T) {
	row := func(name string, size int, rho, prominence float64, verdict classify.Verdict) classify.Row {
		return classify.Row{Community: name, Size: size, Rho: rho, Prominence: prominence, Verdict: verdict, Type: classify.Leader}
	}
	rows := []classify.Row{
		row("large ρ", 110, 30, 0.3, classify.HubLed),
		row("star", 12, 6, 0.9, classify.HubLed),
		row("even", 40, 9, 0.1, classify.Uneven),
		row("small", 6, 0, 0, classify.Uniform),
		row("huge", 900, 80, 0.95, classify.HubLed),
		row("noise", 30, 8, 0.99, classify.Unsupported),
	}
	chosen := chooseExtremes(rows, 10)
	if len(chosen) != 2 || chosen[0].Community != "star" || chosen[1].Community != "even" || !strings.HasSuffix(chosen[1].subtitle, "lowest of 3 with N = 12–110") {
		t.Errorf("chose %+v", chosen)
	}
	if chosen := chooseExtremes(rows[5:], 10); chosen != nil {
		t.Errorf("in noise, chose %+v", chosen)
	}
}

// The expected counts come from trying every edge against every pair of communities.
func TestLinksCountTheEdgesBetweenCommunities(t *testing.T) {
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 0))
		const n = 25
		var edges []graph.Edge
		for u := range int32(n) {
			for v := range u {
				if r.IntN(5) == 0 {
					edges = append(edges, graph.Edge{U: v, V: u, W: 1})
				}
			}
		}
		s := scene{graph: graph.MustFromEdges(n, edges)}
		s.Communities = make([]nullmodel.Community, 5)
		for c := range s.Communities { // which overlap, and leave some nodes out
			for u := range int32(n) {
				if r.IntN(4) == 0 {
					s.Communities[c].Members = append(s.Communities[c].Members, u)
				}
			}
		}
		drawn := []int{3, 0, 4, 1}
		has := func(disc int, u int32) bool { return slices.Contains(s.Communities[drawn[disc]].Members, u) }
		links := s.linksBetween(drawn)
		for b := range drawn {
			for a := range b {
				want := len(lists.Where(edges, func(e graph.Edge) bool { return has(a, e.U) && has(b, e.V) || has(a, e.V) && has(b, e.U) }))
				if slices.Contains(links, discLink{a, b, want}) != (want > 0) {
					t.Fatalf("seed %d: discs %d and %d have %d edges between them, but the links are %v", seed, a, b, want, links)
				}
			}
		}
	}
}

func TestAMapSaysWhatItLeavesOut(t *testing.T) {
	const count = 100_000
	var edges []graph.Edge
	var s scene
	var communities []classify.Row
	for i := range int32(count) {
		edges = append(edges, graph.Edge{U: i, V: i + 1, W: 1})
		s.Communities = append(s.Communities, nullmodel.Community{Members: []int32{i}})
		communities = append(communities, classify.Row{Community: strconv.Itoa(int(i)), Size: 1, Verdict: classify.TooSmall})
	}
	s.graph = graph.MustFromEdges(count+1, edges)
	rows, note := s.mapRows(communities)
	if len(rows) != 2*maxDiscs-1 {
		t.Errorf("a path of %d discs has %d rows", maxDiscs, len(rows))
	}
	for _, want := range []string{"1,000 largest of 100,000 communities", "99,000 too-small", fmt.Sprint("Only ", maxMapNames)} {
		if !strings.Contains(note, want) {
			t.Errorf("the note %q does not say %q", note, want)
		}
	}
}
