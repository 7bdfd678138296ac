package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/coterie/coterie/internal/parsetest"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/methods"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

var (
	// reference are the networks for which the authors' programs have stated times.
	reference = []string{"power", "pgp", "ca-hepth"}
	medium    = []string{"power", "pgp", "ca-hepth", "small-world", "enron", "american"}
	big       = []string{"lfr", "cnr-2000", "hyperbolic", "rmat"}
	weighted  = []string{"airports"}
)

func againstPeers(t *sheet) {
	for _, c := range []struct {
		label, method, peer, target string
		graphs                      []string
		settings                    []detect.Setting
	}{
		{"BGLL / PLM", "bgll", "plm", "2×", slices.Concat(medium, weighted), nil},
		{"BGLL / PLM", "bgll", "plm", "4×", big, nil},
		{"Leiden / igraph", "leiden", "leiden", "8×", slices.Concat(medium, weighted, big), nil},
		{"RB / igraph scan", "rb", "rb", "5×", medium, nil},
		{"CPM / igraph scan", "cpm", "cpm", "5×", medium, nil},
		{"Infomap, 10 trials", "infomap", "infomap-10", "8×", slices.Concat(medium, weighted), nil},
		{"Infomap, 1 trial", "infomap", "infomap-1", "8×", slices.Concat(reference, big[:3]), []detect.Setting{{Key: "trials", Value: 1}}},
	} {
		t.each(c.method, c.graphs, func(name, file string, edges int) {
			theirs := peer(c.peer, file)
			ours, args := detection(load(file), c.method, c.settings), []string{"detect", file, "--method", c.method}
			for _, s := range c.settings {
				args = append(args, fmt.Sprint("--set=", s.Key, "=", s.Value))
			}
			whole := coterie(args...)
			digits := func(x float64) string { return fmt.Sprintf("%.6g", x) }
			t.row(c.label, name, count(edges), seconds(ours.seconds), seconds(whole.seconds), seconds(theirs.seconds),
				ratio(theirs.seconds, ours.seconds), c.target, digits(ours.objective), digits(theirs.objective))
		})
	}
}

func detection(g *graph.Graph, name string, settings []detect.Setting) call {
	method, _ := methods.Find(name)
	return timed(func(seed uint64) float64 {
		found, err := method.Detect(context.Background(), g, detect.Request{Seed: seed, Jobs: runtime.NumCPU(), Settings: settings})
		check(err)
		return found.Measures[0].Value
	})
}

// againstStated uses the times in testdata/reference/peers.csv of programs that
// no registry serves. OSLOM's is ten times that of one run.
func againstStated(t *sheet) {
	for _, c := range []struct {
		method, target string
		seconds        []float64
	}{
		{"scluster", "10×", []float64{3.3, 42, 41}},
		{"uvcluster", "10×", []float64{0.32, 1.0, 1.3}},
		{"oslom", "10×", []float64{19, 95, 65}},
		{"svi", "10×", []float64{9.8, 45, 83}},
		{"copra", "50×", []float64{3.1, 3.1, 4.6}},
	} {
		t.each(c.method, reference, func(name, file string, _ int) {
			whole := coterie("detect", file, "--method", c.method)
			stated := c.seconds[slices.Index(reference, name)]
			t.row(c.method, name, seconds(whole.seconds), seconds(stated), ratio(stated, whole.seconds), c.target)
		})
	}
}

// everyMethod times the methods that have no library peer on other kinds of graph.
func everyMethod(t *sheet) {
	for _, name := range []string{"scluster", "uvcluster", "oslom", "svi", "copra"} {
		graphs := []string{"airports", "caltech", "small-world"}
		if m, _ := methods.Find(name); m.TimePerEdge < 20*time.Microsecond {
			graphs = append(graphs, "enron", "lfr")
		}
		t.each(name, graphs, func(graph, file string, edges int) {
			whole := coterie("detect", file, "--method", name)
			t.row(name, graph, count(edges), seconds(whole.seconds), size(whole.peak))
		})
	}
}

func flows(t *sheet) {
	t.each("", []string{"caltech", "american", "enron", "small-world", "lfr", "cnr-2000"}, func(name, file string, edges int) {
		ours := coterie("flows", file, "--iterations", "100", "--runs", "100")
		theirs, speed := "", ""
		if edges < 1e6 {
			scipy := once(*python, "experiments/bench/flows_scipy.py", file).seconds
			theirs, speed = seconds(scipy), ratio(scipy, ours.seconds)
		}
		t.row(name, count(edges), seconds(ours.seconds), size(ours.peak), theirs, speed)
	})
}

// variance gives igraph a fiftieth of the graphs, and multiplies its time.
func variance(t *sheet) {
	if t.wants() {
		text, err := os.ReadFile("configs/leaders-variance.yaml")
		check(err)
		w := newWorkdir("variance", regexp.MustCompile(`seeds:.*`).ReplaceAllString(string(text), ""))
		ours, theirs := w.once("run").seconds, 50*peer("variance", "20").seconds
		t.row("1,000 graphs a point, with the figure", seconds(ours), seconds(theirs), ratio(theirs, ours))
	}
}

func reading(t *sheet) {
	t.each("", slices.Concat([]string{"enron"}, big), func(name, file string, edges int) {
		ours, theirs := timed(func(uint64) float64 { return float64(load(file).M()) }).seconds, peer("read", file).seconds
		t.row(name, count(edges), seconds(ours), seconds(coterie("info", file).seconds), seconds(theirs), ratio(theirs, ours))
	})
}

// formats reads graphs of about 10,000 and 2,000,000 edges; as a dense matrix,
// the large one has 4,000 nodes.
func formats(t *sheet) {
	for _, f := range parsetest.Formats {
		if !t.wants(f.Ending) {
			continue
		}
		read := func(g *graph.Graph) (time, megabytes float64) {
			file := filepath.Join(*dir, "format."+f.Ending)
			check(f.Save(file, g))
			defer os.Remove(file)
			info, err := os.Stat(file)
			check(err)
			return coterie("info", file).seconds, float64(info.Size()) / 1e6
		}
		small, _ := read(graphtest.Planted(10, 100, 8, 2, 1))
		groups := 2000
		if f.Dense {
			groups = 40
		}
		large, megabytes := read(graphtest.Planted(groups, 100, 8, 2, 1))
		t.row(f.Ending, seconds(small), seconds(large), strconv.Itoa(int(megabytes/large)))
	}
}
