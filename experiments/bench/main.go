// Command bench times Coterie's command line beside its peers and its last release, and prints the
// results as Markdown tables. `make bench` runs it from the repository's root.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path"
	"regexp"
	"strings"
)

var (
	program = flag.String("coterie", "./coterie", "the program to time")
	python  = flag.String("python", "python3", "a Python with igraph, NetworKit, Infomap and SciPy")
	release = flag.String("release", "data/bench/release/coterie", "the last release's program")
	repeats = flag.Int("repeats", 9, "the most times that a row is run")
	dir     = flag.String("dir", "data/bench", "the folder for generated files")
	only    = flag.String("only", "", "time only the rows whose table and name match this regular expression")
)

// A suite prints one table.
type suite struct {
	name, heading string
	run           func(t *sheet)
}

var suites = []suite{
	{"runs", besideRelease, wholeRuns},
	{"oslom", besideRelease, oslom},
	{"classify", besideRelease, classify},
	{"scaling", "work | graph | nodes | smaller | larger | growth | target", scaling},
	{"features", "work | graph | with | without | ratio | target", features},
	{"peers", "method | graph | edges | Coterie | whole process | peer | ratio | target | Coterie's objective | peer's", againstPeers},
	{"stated", "method | graph | Coterie | baseline | ratio | target", againstStated},
	{"flows", "graph | edges | Coterie | memory | SciPy | ratio", flows},
	{"variance", "Fig. 2 | Coterie | igraph | ratio", variance},
	{"read", "graph | edges | Coterie | `coterie info` | NetworKit | ratio", reading},
	{"formats", "format | small | large | MB/s", formats},
	{"methods", "method | graph | edges | whole process | memory", everyMethod},
	{"commands", "command | small | large | memory", commands},
	{"pipeline", "run | time | memory", pipelineRuns},
	{"large", "network | to the report | memory | ns an edge | bytes an edge", large},
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	filter, err := regexp.Compile(*only)
	check(err)
	check(os.MkdirAll(*dir, 0o777))
	check(os.Setenv("COTERIE_OFFLINE", "1"))
	for _, s := range suites {
		s.run(&sheet{suite: s, filter: filter})
	}
}

// sheet is a table that is being printed.
type sheet struct {
	suite
	filter  *regexp.Regexp
	started bool
}

// wants reports whether the row of the given name is to be timed.
func (t *sheet) wants(name ...string) bool {
	return t.filter.MatchString(path.Join(t.name, path.Join(name...)))
}

func (t *sheet) row(cells ...string) {
	if !t.started {
		t.started = true
		fmt.Printf("\n### %s\n\n| %s |\n|%s\n", t.name, t.heading, strings.Repeat("---|", len(cells)))
	}
	fmt.Println("|", strings.Join(cells, " | "), "|")
}

// check ends the benchmark at an error, since no later figure could be trusted.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
