package config

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/coterie/coterie/data"
	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/parse"
)

// Network is one network, with the files that describe its nodes.
type Network struct {
	Name     string `yaml:"name" doc:"Its name in the cache and in file names. By default, that of its file."`
	Dataset  string `yaml:"dataset" short:"true" doc:"A built-in data set, whose keys this network starts from."`
	Label    string `yaml:"label" doc:"Its name in figures."`
	Citation string `yaml:"citation" doc:"The credit for the data, shown in the report."`
	Optional bool   `yaml:"optional" doc:"Skip the network, rather than fail, if it cannot be downloaded."`
	File
	Files      []Location    `yaml:"series" doc:"In place of source: a file for each window of time, in order."`
	Format     Format        `yaml:"format" doc:"The file's format. By default it is found from the content."`
	Options    parse.Options `inline:"all"`
	Windows    []string      `yaml:"windows" doc:"Makes the file a series: a number of equal spans from the first time to the last, or a list of boundaries."`
	MinWeights []float64     `yaml:"min_weight" min:"0" doc:"Drop the edges that weigh less, negative ones among them. A list of values is swept."`
	Expect     Counts        `yaml:"expect" doc:"What the file must hold, before giant is applied."`

	Attributes   []NodeTable `yaml:"attributes" doc:"Tables of node attributes, added to those in the network's own file."`
	Communities  []Grouping  `yaml:"communities" doc:"Known communities: each a node attribute or a file."`
	Partitions   []Grouping  `yaml:"partitions" doc:"Communities that another tool found, shown beside the methods."`
	Cohesiveness []string    `yaml:"cohesiveness" doc:"The node attributes by which whiskers are judged."`
	Votes        Votes       `yaml:"votes" doc:"A table of who voted for what, by which whiskers are judged."`

	// Origin is the label of the network as the config lists it. The windows of a series
	// share it, and so do the networks that a list under min_weight gives.
	Origin string
}

// Format is the name of a file format.
type Format string

// Choices lists the formats.
func (Format) Choices() []string { return parse.Formats() }

// Counts identify a file whose checksum is unknown. Zero means any number.
type Counts struct {
	Nodes int `yaml:"nodes" min:"1" doc:"The number of nodes."`
	Edges int `yaml:"edges" min:"1" doc:"The number of edges, once repeats are merged."`
	Rows  int `yaml:"rows" min:"1" doc:"The number of edge rows in the file."`
}

// Datasets returns the built-in data sets.
var Datasets = sync.OnceValue(func() []Network {
	var catalog struct {
		Networks []Network `yaml:"networks"`
	}
	if err := strict.Decode("data/datasets.yaml", "the catalog", data.Catalog, &catalog); err != nil {
		panic(err) // the file is compiled in, and a test reads it
	}
	return catalog.Networks
})

// Prepare starts from the built-in data set that the network names, if any.
func (n *Network) Prepare(at strict.Place) {
	named, ok := at.Lookup("dataset")
	if !ok {
		return
	}
	var names []string
	for _, d := range Datasets() {
		names = append(names, d.Name)
		if strict.Fold(d.Name) == strict.Fold(named.Text()) {
			*n = d
			return
		}
	}
	named.Failf("no data set is called %q%s", named.Text(), strict.Suggest(named.Text(), names))
}

// isFile reports whether the lone value at a place names a file.
func isFile(at strict.Place) bool {
	info, err := os.Stat(absolutePath(at.File(), at.Text()))
	return err == nil && !info.IsDir()
}

// Check names the network, and tests its files.
func (n *Network) Check(at strict.Place) {
	if n.Dataset != "" && n.Source == nil && n.Files == nil {
		return // Prepare has said why
	}
	n.Options.Format = string(n.Format)
	if n.Files == nil {
		n.check(at, n.Options, n.Expect != Counts{}, ", or else the counts to expect, as in expect: {nodes: 62, edges: 159}")
	}
	n.checkSeries(at)
	n.Name = cmp.Or(n.Name, n.name(), (&File{Source: n.Files}).name())
	if n.Name != "" {
		checkName(at.At("name"), n.Name)
	}
	n.Label = cmp.Or(n.Label, n.Name)
	n.MinWeights = lists.Distinct(n.MinWeights)
	n.Cohesiveness = lists.Distinct(n.Cohesiveness)
	checkUnique(at.At("communities"), "sets of communities", slices.Concat(n.Communities, n.Partitions), func(g Grouping) string { return g.Name })
}

// checkSeries tests the keys that make a network a series.
func (n *Network) checkSeries(at strict.Place) {
	_, badWindows := parse.Windows(n.Windows).Count()
	switch {
	case n.Files != nil && (n.Source != nil || n.Windows != nil || n.SHA256 != "" || n.Expect != Counts{}):
		at.At("series").Failf("series lists a file for each window, so it takes no source, windows, sha256 or expect")
	case n.Files != nil && len(n.Files) < 2:
		at.At("series").Failf("series needs two files or more; one file goes under source")
	case n.Files != nil:
		checkOptions(at, n.Options)
		for i, l := range n.Files {
			if l.URL != "" && l.SHA256 == "" {
				at.At("series").Item(i).Failf("a URL needs its sha256")
			}
		}
	case n.Windows == nil:
	case badWindows != nil:
		at.At("windows").Failf("%v", badWindows)
	case n.Options.Time == "" && at.Clean:
		at.At("windows").Failf("windows needs time_column, the column that says when each edge happened")
	}
}

// WindowCount returns the number of networks in a series, or 0 for a single network.
func (n *Network) WindowCount() int {
	if n.Windows == nil {
		return len(n.Files)
	}
	count, _ := parse.Windows(n.Windows).Count() // Check has reported any error
	return count
}

// WindowName returns the name of one network of a series, counted from 1.
func (n *Network) WindowName(window int) string { return fmt.Sprintf("%s-window-%d", n.Name, window) }
