package history

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

func named(g *graph.Graph) graph.Network {
	n := graph.Network{Graph: g}
	for u := range g.N() {
		n.Names = append(n.Names, strconv.Itoa(u))
	}
	return n
}

// given classifies communities without a test of support.
func given(t *testing.T, n graph.Network, cover graph.Cover) Window {
	t.Helper()
	r, err := classify.Given(t.Context(), n, cover.Numbered(), classify.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return Window{n.Nodes, r.Communities, r.Rows, n.Graph}
}

func followed(t *testing.T, windows ...Window) *History {
	t.Helper()
	h, err := Follow(windows)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

// stars makes a window of a star for each list of names, about the first. Nodes are
// numbered as they come, and so differently in each window.
func stars(t *testing.T, groups ...[]int) Window {
	t.Helper()
	var n graph.Network
	var edges []graph.Edge
	cover := make(graph.Cover, len(groups))
	for c, group := range groups {
		for i, name := range group {
			u := int32(len(n.Names))
			n.Names = append(n.Names, strconv.Itoa(name))
			cover[c] = append(cover[c], u)
			if i > 0 {
				edges = append(edges, graph.Edge{U: cover[c][0], V: u, W: 1})
			}
		}
	}
	n.Graph = graph.MustFromEdges(len(n.Names), edges)
	return given(t, n, cover)
}

func span(from, to int) (names []int) {
	for name := from; name < to; name++ {
		names = append(names, name)
	}
	return names
}

func TestEventsAreThoseThatWerePlanted(t *testing.T) {
	h := followed(t,
		stars(t, span(0, 10), span(10, 22), span(30, 50), span(50, 60), span(60, 80), span(100, 120), span(200, 202)),
		// Two merge and one splits. One loses and gains most of its members, one keeps only two, and one is gone.
		stars(t, span(300, 310), span(0, 22), span(30, 42), span(42, 50), slices.Concat(span(60, 68), span(400, 412)), slices.Concat(span(100, 102), span(500, 518))),
	)
	want := []string{
		"1/1 line 1: [] merge [2]", "1/2 line 2: [] merge [2]", "1/3 line 3: [] split [3;4]", "1/4 line 4: [] end []",
		"1/5 line 5: [] continues [5]", "1/6 line 6: [] end []",
		"2/1 line 7: [] birth []", "2/2 line 2: [2;1] merge []", "2/3 line 3: [3] split []", "2/4 line 8: [3] split []",
		"2/5 line 5: [5] continues []", "2/6 line 9: [] birth []",
	}
	var got []string
	for _, c := range h.Communities {
		got = append(got, fmt.Sprintf("%d/%s line %d: [%s] %s [%s]", c.Window, c.Name, c.Lineage, c.From, c.Origin+c.Fate, c.To))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if want := (Turnover{Communities: 6, Standing: 6, Continued: 1, Births: 2, Merges: 1, Splits: 1, Ends: 2}); h.Turnover[1] != want {
		t.Errorf("the turnover is %+v, want %+v", h.Turnover[1], want)
	}
	if last, want := h.Links[len(h.Links)-1], (Link{1, "6", "6", 2, 2.0 / 38, false}); last != want {
		t.Errorf("the last link is %+v, want %+v", last, want)
	}
}

func TestAnEmptyWindowEndsEveryCommunity(t *testing.T) {
	star := stars(t, span(0, 20))
	h := followed(t, star, Window{}, star, star)
	want := []Turnover{{Communities: 1, Standing: 1}, {Ends: 1}, {Communities: 1, Standing: 1, Births: 1}, {Communities: 1, Standing: 1, Continued: 1}}
	if !slices.Equal(h.Turnover, want) {
		t.Errorf("the turnover is %+v, want %+v", h.Turnover, want)
	}
	p := h.Persistence
	if p.Cases != 2 || p.Absent != 1 || p.All.Leaders != 1 || p.All.Again != 1 || p.Finding != TooFew {
		t.Errorf("the persistence is %+v", p)
	}
	if want := (Role{"0", "0", 3, Leader, "1", 19, 3}); len(h.Roles) != 3 || h.Roles[1] != want {
		t.Errorf("the roles are %+v, want three with %+v second", h.Roles, want)
	}
}

func TestUnsupportedCommunitiesAloneHaveNoEventsAndNoMembers(t *testing.T) {
	noise := stars(t, span(0, 20), span(20, 40))
	for i := range noise.Communities {
		noise.Communities[i].Support.Tested = true
		noise.Communities[i].Support.Q = 1
		noise.Rows[i].Verdict = classify.Unsupported
	}
	h := followed(t, stars(t, span(0, 20)), noise, noise)
	if h.Turnover[1] != (Turnover{Communities: 2, Continued: 1}) || h.Turnover[2] != (Turnover{Communities: 2}) {
		t.Errorf("the turnover is %+v", h.Turnover)
	}
	if p := h.Persistence; p.Cases != 1 || p.Outside != 1 || p.All.Leaders != 0 {
		t.Errorf("the persistence is %+v", p)
	}
	if role := h.Roles[1]; role.Part != Outside || !math.IsNaN(role.Degree) {
		t.Errorf("the leader becomes %+v", role)
	}
}

func TestAnEventCountsWhicheverOfItsCommunitiesIsSupported(t *testing.T) {
	for supported := range 3 {
		parts := stars(t, span(0, 10), span(10, 20))
		whole := stars(t, span(0, 20))
		for i, row := range []*classify.Row{&parts.Rows[0], &parts.Rows[1], &whole.Rows[0]} {
			if i != supported {
				row.Verdict = classify.Unsupported
			}
		}
		h := followed(t, parts, whole, parts)
		if h.Turnover[1].Merges != 1 || h.Turnover[2].Splits != 1 {
			t.Errorf("with community %d supported, the turnover is %+v", supported, h.Turnover)
		}
	}
}

func TestACommunityContinuesWithMostOfItsSurvivors(t *testing.T) {
	// Of 80 members 20 are left, and 13 of those stay together among many newcomers.
	h := followed(t,
		stars(t, span(0, 80), span(100, 140)),
		stars(t, slices.Concat(span(0, 13), span(200, 260)), slices.Concat(span(100, 140), span(13, 20))))
	if c := h.Communities[0]; c.Fate != Continues || c.To != "1" {
		t.Errorf("the community is %+v", c)
	}
}

func TestFollowRefusesWhatDoesNotFit(t *testing.T) {
	w := given(t, named(graphtest.Star(9)), graph.Cover{{0, 1, 2, 3}})
	for name, windows := range map[string][]Window{
		"no windows": nil,
		"no rows":    {{Nodes: w.Nodes, Communities: w.Communities}},
		"no names":   {{Communities: w.Communities, Rows: w.Rows}},
	} {
		if _, err := Follow(windows); err == nil {
			t.Errorf("%s: there is no error", name)
		}
	}
}
