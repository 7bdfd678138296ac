package parse_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/coterie/coterie/internal/parsetest"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/parse"
)

func save(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func contentOf(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func mustRead(t testing.TB, path string, o parse.Options) *parse.Result {
	t.Helper()
	read, err := parse.ReadFile(t.Context(), path, o)
	if err != nil {
		t.Fatal(err)
	}
	return read
}

// edges spells a network as "a-b:2 b-c:1".
func edges(r *parse.Result) string {
	var parts []string
	for e := range r.Edges() {
		parts = append(parts, fmt.Sprintf("%s-%s:%g", r.Names[e.U], r.Names[e.V], e.W))
	}
	return strings.Join(parts, " ")
}

func TestEveryRowOfExpected(t *testing.T) {
	dir := graphtest.InRepository(t, "testdata/inputs")
	causes := map[string]string{
		"gml_cut_short.gml": "ends before", "edges_negative_weight.txt": "line 3: .*negative",
		"csv_missing_weight.csv": "line 3: .*NA.* not a number", "download_is_web_page.txt.gz": "HTML",
	}
	rows := strings.Split(strings.TrimSpace(contentOf(t, filepath.Join(dir, "expected.tsv"))), "\n")[1:]
	for _, row := range rows {
		want := strings.Split(row, "\t")
		read, err := parse.ReadFile(t.Context(), filepath.Join(dir, want[0]), parse.Options{})
		switch {
		case want[1] == "-":
			if err == nil || !strings.Contains(err.Error(), want[0]) || !regexp.MustCompile(causes[want[0]]).MatchString(err.Error()) {
				t.Errorf("%s: got %v, want %s", want[0], err, want[3])
			}
		case err != nil:
			t.Error(err)
		case fmt.Sprint(read.N(), read.M(), read.TotalWeight()) != strings.Join(want[1:4], " "):
			t.Errorf("%s: got %d %d %g, want %v", want[0], read.N(), read.M(), read.TotalWeight(), want[1:4])
		}
	}
}

// The counts are those that the data's publishers state, or that networkx finds.
func TestPublishedNetworksHaveTheirStatedCounts(t *testing.T) {
	for file, want := range map[string][2]int{
		"adjnoun/adjnoun.gml": {112, 425}, "ca-hepth/ca-HepTh.txt.gz": {9877, 25973}, "dolphins/dolphins.gml": {62, 159},
		"facebook100/American75.mat": {6386, 217662}, "facebook100/Caltech36.mat": {769, 16656},
		"football/football-pre2014.gml": {115, 613}, "football/football.zip": {115, 613}, "karate/karate.gml": {34, 78},
		"large/cnr-2000.txt.gz": {325557, 2738969}, "large/email-Enron.txt.gz": {36692, 183831},
		"pgp/PGPgiantcompo.graph": {10680, 24316}, "polblogs/polblogs.gml": {1490, 16715}, "polbooks/polbooks.zip": {105, 441},
		"power/power.gml": {4941, 6594}, "school/comm1.dat": {71, 220},
		"usairport/USAir97.net": {332, 2126}, "usairport/USairport500.txt": {500, 2980}, "usairport/USairport_2010.txt": {1574, 17215},
	} {
		if read := mustRead(t, graphtest.Dataset(t, file), parse.Options{}); [2]int{read.N(), read.M()} != want {
			t.Errorf("%s has %d nodes and %d edges, want %v", file, read.N(), read.M(), want)
		}
	}
}

// The sample's counts, and its 1.7614 co-votes an edge, were found independently.
func TestDiggSample(t *testing.T) {
	read := mustRead(t, graphtest.Dataset(t, "digg2009/digg_friends_subset.csv.gz"), parse.Options{Source: "3", Target: "4", Weight: "none", Mutual: true, Giant: true})
	votes, match, err := parse.ReadVotes(t.Context(), graphtest.Dataset(t, "digg2009/digg_votes_subset.csv.gz"), read.Nodes, parse.Options{Source: "2", Target: "3"})
	if err != nil {
		t.Fatal(err)
	}
	shared := 0
	for e := range read.Edges() {
		shared += len(slices.DeleteFunc(slices.Clone(votes[e.U]), func(story int32) bool { return !slices.Contains(votes[e.V], story) }))
	}
	if got := fmt.Sprintf("%d %d %d %d %.4f", read.Report.Rows, match.Rows, read.N(), read.M(), float64(shared)/float64(read.M())); got != "127556 222030 3593 12302 1.7614" {
		t.Errorf("got %s", got)
	}
}

// sample returns a connected graph, weighted for odd seeds. Seed 0's takes several blocks to read.
func sample(seed uint64) *graph.Graph {
	g, _ := graphtest.Planted(2+int(seed), 9, 2, 1, seed).Giant()
	switch {
	case seed == 0:
		g, _ = graphtest.Planted(200, 100, 4, 1, 0).Giant()
	case seed%2 == 1:
		g = graphtest.Weighted(g, 1e-3, 1e3, seed)
	}
	return g
}

func written(t testing.TB, f parsetest.Format, g *graph.Graph) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "network."+f.Ending)
	if err := f.Save(path, g); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEveryFormatReadsBackWhatWasWritten(t *testing.T) {
	for seed := range uint64(8) {
		g := sample(seed)
		for _, f := range parsetest.Formats {
			if f.Dense && seed == 0 {
				continue
			}
			read := mustRead(t, written(t, f, g), parse.Options{Jobs: 1 + int(seed+2)%3})
			if !reflect.DeepEqual(read.Graph, g) || read.Names[g.N()-1] != fmt.Sprint(g.N()) {
				t.Errorf("seed %d, %s: read another graph, of %d nodes and %d edges", seed, f.Ending, read.N(), read.M())
			}
		}
	}
}

func TestTheOrderOfLinesDoesNotMatter(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var lines []string
	for range 500 {
		name := func() string { return fmt.Sprint([]string{"", "0", "n", "é"}[r.IntN(4)], r.IntN(30)) }
		lines = append(lines, fmt.Sprintln(name(), name(), 1+r.IntN(9)))
	}
	want := edges(mustRead(t, save(t, "a.txt", strings.Join(lines, "")), parse.Options{Merge: "mean", Header: "no"}))
	for range 10 {
		r.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		if got := edges(mustRead(t, save(t, "a.txt", strings.Join(lines, "")), parse.Options{Merge: "mean", Header: "no"})); got != want {
			t.Fatal("another order gave another network")
		}
	}
}

// These formats state their size or mark their end, so any cut must be noticed.
func TestAFileCutShortIsNeverASmallerGraph(t *testing.T) {
	g := sample(2)
	for _, f := range parsetest.Formats {
		if slices.Contains([]string{"txt", "csv", "net", "dl"}, f.Ending) {
			continue
		}
		whole := contentOf(t, written(t, f, g))
		for cut := len(whole) / 3; cut < len(whole); cut += 7 {
			if read, err := parse.ReadFile(t.Context(), save(t, "a."+f.Ending, whole[:cut]), parse.Options{}); err == nil && edges(read) != edges(mustRead(t, save(t, "a."+f.Ending, whole), parse.Options{})) {
				t.Fatalf("%s cut at %d of %d bytes has %d edges", f.Ending, cut, len(whole), read.M())
			}
		}
	}
}

// FuzzReaders reads any bytes as any format, and as each kind of side file.
func FuzzReaders(f *testing.F) {
	formats := append([]string{""}, parse.Formats()...)
	inputs, _ := filepath.Glob(graphtest.InRepository(f, "testdata/inputs") + "/*")
	tables, _ := filepath.Glob("testdata/tables/*")
	inputs = append(inputs, tables...)
	for _, format := range parsetest.Formats {
		inputs = append(inputs, written(f, format, graphtest.Bow()))
	}
	for i, path := range inputs {
		f.Add([]byte(contentOf(f, path)), uint8(0))
		f.Add([]byte(contentOf(f, path)), uint8(i))
	}
	nodes := graph.Nodes{Names: []string{"1", "2", "3", "a", "b"}}
	f.Fuzz(func(t *testing.T, content []byte, format uint8) {
		if regexp.MustCompile(`\d{6}`).Match(content) && !bytes.HasPrefix(content, []byte("MATLAB")) {
			t.Skip("a header may claim millions of nodes, which is allowed but slow")
		}
		path := save(t, "input", string(content))
		read, err := parse.ReadFile(t.Context(), path, parse.Options{Format: formats[int(format)%len(formats)], Jobs: 1})
		if err == nil && (len(read.Names) != read.N() || !slices.IsSortedFunc(read.Names, graph.CompareNames) || len(slices.Compact(slices.Clone(read.Names))) != read.N()) {
			t.Errorf("%d nodes have the names %q", read.N(), read.Names)
		}
		_, _, err1 := parse.ReadAttributes(t.Context(), path, nodes, parse.Options{})
		_, _, err2 := parse.ReadCommunities(t.Context(), path, nodes, parse.Options{})
		_, _, err3 := parse.ReadVotes(t.Context(), path, nodes, parse.Options{})
		_, _, err4 := parse.ReadWindows(t.Context(), path, parse.Options{Time: "1"}, parse.Windows{"2"})
		for _, err := range []error{err, err1, err2, err3, err4} {
			if _, named := errors.AsType[*parse.Error](err); err != nil && !named {
				t.Errorf("an error without its file: %v", err)
			}
		}
	})
}
