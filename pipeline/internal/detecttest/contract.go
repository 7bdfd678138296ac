// Package detecttest holds every detection method to one contract, and measures
// its results against those of its authors' program.
package detecttest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/agreement"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// Contract checks what every method promises, with the given settings in place
// of its defaults.
func Contract(t *testing.T, m *detect.Method, settings ...detect.Setting) {
	s := subject{m, detect.Request{Seed: 1, Jobs: 2, Settings: settings}}
	t.Run("describes itself", s.describesItself)
	t.Run("any number of jobs", s.ignoresJobs)
	t.Run("any order of lines", s.ignoresLineOrder)
	t.Run("degenerate graphs", s.answersDegenerateGraphs)
	t.Run("planted groups", s.recoversPlantedGroups)
	t.Run("weights", s.treatsWeightsAsDeclared)
	t.Run("cancelled at a check", s.reportsCancellation)
	t.Run("cancelled in a long run", s.stopsPromptly)
	t.Run("memory limit", s.refusesWhatCannotFit)
}

// Run returns the method's result with seed 1, once it is known to be valid.
func Run(t testing.TB, m *detect.Method, g *graph.Graph, settings ...detect.Setting) detect.Result {
	t.Helper()
	return subject{m, detect.Request{Seed: 1, Jobs: 2, Settings: settings}}.run(t, g)
}

// subject is a method under test and the request that it gets.
type subject struct {
	method  *detect.Method
	request detect.Request
}

func (s subject) run(t testing.TB, g *graph.Graph) detect.Result {
	t.Helper()
	result, err := s.method.Detect(t.Context(), g, s.request)
	if err == nil {
		err = validate(s.method, g, result)
	}
	if err != nil {
		t.Fatalf("%s: %v", s.method.Name, err)
	}
	return result
}

// vague returns a graph whose groups are faint enough for any change in the
// random choices to show in the result.
func vague() *graph.Graph { return graphtest.Planted(12, 20, 2, 1, 7) }

func (s subject) describesItself(t *testing.T) {
	m := s.method
	if m.Name == "" || m.Name != strings.ToLower(m.Name) || m.Label == "" || m.Paper.Title == "" {
		t.Errorf("want a lower-case name, a label and a citation; got %q, %q, %q", m.Name, m.Label, m.Paper)
	}
	seen := map[string]bool{}
	for _, p := range m.Params {
		if p.Key == "" || seen[p.Key] || p.Doc == "" || p.Min > p.Max {
			t.Errorf("parameter %+v needs a key of its own, a description and a range", p)
		}
		seen[p.Key] = true
	}
}

func (s subject) ignoresJobs(t *testing.T) {
	// The larger graph spans several of the chunks in which work is shared out.
	for _, g := range []*graph.Graph{vague(), graphtest.Weighted(graphtest.Planted(150, 16, 2, 1, 3), 1, 3, 4)} {
		s.request.Jobs = 1
		want := s.run(t, g)
		for _, s.request.Jobs = range []int{2, 7} {
			if got := s.run(t, g); !reflect.DeepEqual(got, want) {
				t.Errorf("on %d nodes, %d jobs give another result than 1 job", g.N(), s.request.Jobs)
			}
		}
	}
}

func (s subject) ignoresLineOrder(t *testing.T) {
	edges := slices.Collect(graphtest.Weighted(vague(), 1, 3, 5).Edges())
	fromFile := func() ([]string, detect.Result) {
		var text strings.Builder
		for _, e := range edges {
			fmt.Fprintf(&text, "n%d n%d %g\n", e.U, e.V, e.W)
		}
		path := filepath.Join(t.TempDir(), "network.edges")
		if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
			t.Fatal(err)
		}
		network := read(t, path)
		return network.Names, s.run(t, network.Graph)
	}
	wantNames, want := fromFile()
	rng := seeded.Stream(6)
	rng.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	for i := 0; i < len(edges); i += 2 {
		edges[i].U, edges[i].V = edges[i].V, edges[i].U
	}
	if names, got := fromFile(); !slices.Equal(names, wantNames) || !reflect.DeepEqual(got, want) {
		t.Error("shuffling the lines of the file changed the result")
	}
}

func (s subject) answersDegenerateGraphs(t *testing.T) {
	for name, g := range map[string]*graph.Graph{
		"no nodes":                graphtest.Clique(0),
		"one node":                graphtest.Clique(1),
		"no edges":                graph.MustFromEdges(5, nil),
		"one edge":                graphtest.Clique(2),
		"one edge among isolated": graphtest.Where(9, func(u, v int) bool { return u == 3 && v == 7 }),
		"triangle":                graphtest.Clique(3),
		"path":                    graphtest.Path(25),
		"star":                    graphtest.Star(30),
		"bipartite":               graphtest.Bipartite(7, 12),
		"many lone edges":         graphtest.Where(60, func(u, v int) bool { return u/2 == v/2 }),
		"many ragged components":  graphtest.Random(200, 0.006, 8),
	} {
		t.Run(name, func(t *testing.T) { s.run(t, g) })
	}
	t.Run("clique", func(t *testing.T) {
		// Its nodes are all alike, so they belong together or each alone.
		if cover := s.run(t, graphtest.Clique(12)).Cover; len(cover) > 1 && len(cover[1]) > 1 {
			t.Errorf("a clique was divided into %v", cover)
		}
	})
}

func (s subject) recoversPlantedGroups(t *testing.T) {
	const groups, size, isolated = 8, 20, 5
	for name, g := range map[string]*graph.Graph{
		"dense groups, sparsely linked": graphtest.Planted(groups, size, 16, 1, 9),
		"separate cliques and isolated nodes": graphtest.Where(groups*size+isolated, func(u, v int) bool {
			return u/size == v/size && v < groups*size
		}),
	} {
		truth := make([]int32, groups*size)
		for u := range truth {
			truth[u] = int32(u / size)
		}
		found := Partition(g, s.run(t, g).Cover)
		if got := agreement.NMI(found[:len(truth)], truth); got < 0.9 {
			t.Errorf("%s: NMI with the groups is %.3f, want at least 0.9", name, got)
		}
	}
}

func (s subject) treatsWeightsAsDeclared(t *testing.T) {
	plain := vague()
	weighted := graphtest.Weighted(plain, 0.01, 10, 10)
	want := s.run(t, weighted)
	if used := !reflect.DeepEqual(want.Cover, s.run(t, plain).Cover); used != s.method.Weighted {
		t.Errorf("weights changed the cover: %t, but Weighted is %t", used, s.method.Weighted)
	}
	// A power of two changes the unit and leaves every rounding as it was.
	scaled := &graph.Graph{Start: weighted.Start, Adj: weighted.Adj}
	for _, w := range weighted.Weight {
		scaled.Weight = append(scaled.Weight, w*0x1p40)
	}
	if !reflect.DeepEqual(s.run(t, scaled).Cover, want.Cover) {
		t.Error("the unit of the weights changed the cover")
	}
}

func (s subject) refusesWhatCannotFit(t *testing.T) {
	s.request.MemoryLimit = 64
	_, err := s.method.Detect(t.Context(), vague(), s.request)
	var refusal *detect.TooLargeError
	if !errors.As(err, &refusal) {
		t.Fatalf("with 64 bytes allowed, got error %v, want a refusal", err)
	}
	s.request.MemoryLimit = 1 << 28
	s.run(t, vague())
}
