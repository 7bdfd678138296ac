package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

// features times direction, a series and many networks beside the same work without them.
func features(t *sheet) {
	row := func(work, graph string, with, without float64, target string) {
		t.row(work, graph, seconds(with), seconds(without), fmt.Sprintf("%.2f", with/without), target)
	}
	graphs := []string{"pgp", "social", "lfr"}
	t.each("direction", graphs, func(name, file string, _ int) {
		with, without := coterie("classify", file, "--method", "leiden", "--directed"), coterie("classify", file, "--method", "leiden")
		row("`classify --directed`, beside undirected", name, with.seconds, without.seconds, "1.2 at most")
	})
	t.each("series", graphs, func(name, file string, _ int) {
		whole, windows := timedFiles(name, file)
		var apart float64
		for _, window := range windows {
			apart += coterie("classify", window, "--method", "leiden").seconds
		}
		together := coterie("classify", whole, "--method", "leiden", "--time-column", "when", "--windows", fmt.Sprint(len(windows)))
		row("`classify --windows 4`, beside its windows apart", name, together.seconds, apart, "1 at most")
	})
	if t.wants("campuses") {
		config := "experiment: leaders\nmethods: [leiden]\nnetworks:\n"
		var apart float64
		for i := range uint64(100) {
			edges, nodes := campus(i)
			config += fmt.Sprintf("  - {source: %s, attributes: [%s]}\n", source(edges), source(nodes))
			apart += once(*program, "classify", edges, "--attributes", nodes, "--method", "leiden").seconds
		}
		row("a study by Leiden, beside `classify` on each", "100 campuses", cold(*program, config, "run").seconds, apart, "about 1")
	}
}

// campus returns the files of a generated college of 1,200 to 6,000 students,
// with about 60 friends each.
func campus(number uint64) (edges, nodes string) {
	const dormSize = 150
	name, dorms := filepath.Join(*dir, fmt.Sprint("campus-", number)), 8+int(number%33)
	edges = saveEdges(name+".txt", func() *graph.Graph { return graphtest.Planted(dorms, dormSize, 18, 14, number) })
	nodes = create(name+".csv", func(w io.Writer) {
		random := seeded.Stream(number)
		fmt.Fprintln(w, "node,dorm,year,gender")
		for u := range dorms * dormSize {
			fmt.Fprintf(w, "%d,dorm %d,%d,%c\n", u, u/dormSize, 2006+random.IntN(4), "fm"[random.IntN(2)])
		}
	})
	return edges, nodes
}

// timedFiles deals a graph's edges into four windows. It returns one file with a
// column of times, and a file for each window.
func timedFiles(name, file string) (whole string, windows []string) {
	const count = 4
	var all strings.Builder
	var parts [count]strings.Builder
	random := seeded.Stream(3)
	for e := range load(file).Edges() {
		window := random.IntN(count)
		fmt.Fprintf(&all, "%d,%d,%d\n", e.U, e.V, 2020+window)
		fmt.Fprintf(&parts[window], "%d,%d\n", e.U, e.V)
	}
	save := func(suffix, header string, rows *strings.Builder) string {
		return create(filepath.Join(*dir, name+"-"+suffix+".csv"), func(w io.Writer) { fmt.Fprint(w, header, "\n", rows.String()) })
	}
	for i := range parts {
		windows = append(windows, save(fmt.Sprint("window-", i+1), "source,target", &parts[i]))
	}
	return save("timed", "source,target,when", &all), windows
}
