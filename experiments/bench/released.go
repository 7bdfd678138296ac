package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// besideRelease heads the tables whose rows time the last release and the present code.
const besideRelease = "graph | Coterie | last release | ratio | target | ratio of processor times | memory | last release's"

// compare prints a row for a command line, which each build runs in a folder with the given config.
func (t *sheet) compare(graph, target, config string, args ...string) {
	before, after := cold(*release, config, args...), cold(*program, config, args...)
	t.row(graph, seconds(after.seconds), seconds(before.seconds), ratio(before.seconds, after.seconds), target,
		ratio(before.processor, after.processor), size(after.peak), size(before.peak))
}

// cold returns the median run of a command line from an empty cache.
func cold(coterie, config string, args ...string) sample {
	return middle(repeated(func(uint64) sample {
		w := newWorkdir("cold", config)
		defer os.RemoveAll(string(w))
		return once(coterie, slices.Concat(args, []string{"--workdir", string(w)})...)
	}))
}

// releasedConfig returns what the last release's init writes for a file. Both
// builds run that, so that no gain comes from leaving an analysis out.
func releasedConfig(file string) string {
	w := newWorkdir("init", "")
	once(*release, "init", absolute(file), "--name", "mine", "--workdir", string(w))
	text, err := os.ReadFile(filepath.Join(string(w), "configs", "mine.yaml"))
	check(err)
	return string(text)
}

// wholeRuns times `run`, which is what users wait for.
func wholeRuns(t *sheet) {
	for _, c := range []struct {
		target string
		graphs []string
	}{
		{"6×", []string{"amherst"}},
		{"4×", []string{"internet", "star-5000", "wheel-10000", "tree-20000", "weighted-star-50000"}},
		{"2×, in half the memory", []string{"american", "social", "campus", "lfr", "cnr-2000"}},
		{"", []string{"power", "enron"}},
	} {
		t.each("", c.graphs, func(name, file string, _ int) { t.compare(name, c.target, releasedConfig(file), "run") })
	}
	if t.wants("figures") {
		t.compare("the papers' configs", "2×", "", "run")
	}
}

func oslom(t *sheet) {
	t.each("", []string{"internet", "random", "amherst", "enron"}, func(name, file string, _ int) {
		t.compare(name, "3×", "", "detect", file, "--method", "oslom")
	})
}

func classify(t *sheet) {
	t.each("", []string{"pgp"}, func(name, file string, _ int) {
		t.compare(name+", by Leiden", "1×", "", "classify", file, "--method", "leiden")
	})
	for _, c := range []struct {
		name, label string
		count, size int
	}{
		{"small", "20 communities of 30", 20, 30},
		{"many", "100,000 communities of 10", 100_000, 10},
		{"million", "one community of a million", 1, 1_000_000},
	} {
		if !t.wants(c.name) {
			continue
		}
		edges := saveEdges(filepath.Join(*dir, "groups-"+c.name+".txt"), func() *graph.Graph { return graphtest.Planted(c.count, c.size, 2, 1, 1) })
		groups := create(filepath.Join(*dir, "groups-"+c.name+".csv"), func(w io.Writer) {
			fmt.Fprintln(w, "node,community")
			for u := range c.count * c.size {
				fmt.Fprintf(w, "%d,%d\n", u, u/c.size)
			}
		})
		t.compare(c.label, "1×", "", "classify", edges, "--communities", groups)
	}
}
