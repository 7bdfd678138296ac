package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/coterie/coterie/internal/seeded"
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
	if t.wants("many") {
		_, now := builds()
		var files []string
		var apart float64
		t.each("many", []string{"power", "pgp", "ca-hepth", "caltech"}, func(_, file string, _ int) {
			files = append(files, file)
			apart += now.cold("", []string{"init", file}, []string{"run"}).seconds
		})
		together := now.cold("", append([]string{"init"}, files...), []string{"run"})
		row("`init` and `run` on several files, beside each apart", fmt.Sprint(len(files), " networks"), together.seconds, apart, "")
	}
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
