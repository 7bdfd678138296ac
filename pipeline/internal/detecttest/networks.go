package detecttest

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/parse"
)

// Network returns a network of the reference results, without weights: "power",
// "pgp" or "hepth". The last two skip the test where the data sets are absent.
func Network(t testing.TB, name string) *graph.Graph {
	t.Helper()
	var path string
	switch name {
	case "power":
		path = graphtest.InRepository(t, "data/bundled/power.gml.gz")
	case "pgp":
		path = graphtest.Dataset(t, "pgp/PGPgiantcompo.graph")
	case "hepth":
		path = graphtest.Dataset(t, "ca-hepth/ca-HepTh.txt.gz")
	default:
		t.Fatalf("no reference network is called %q", name)
	}
	return read(t, path).Unweighted()
}

// LFR returns the 5,000-node LFR benchmark graph whose mixing is 0.3 or 0.6, and
// each node's planted community.
func LFR(t testing.TB, mixing float64) (g *graph.Graph, truth []int32) {
	t.Helper()
	stem := graphtest.InRepository(t, fmt.Sprintf("testdata/lfr/lfr5000_mu%g", mixing))
	g = read(t, stem+".edges.gz").Graph
	file, err := os.Open(stem + ".truth.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	lines, err := gzip.NewReader(file)
	truth = make([]int32, g.N())
	for err == nil {
		var node, community int32
		if _, err = fmt.Fscanln(lines, &node, &community); err == nil {
			truth[node] = community
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return g, truth
}

func read(t testing.TB, path string) *graph.Network {
	t.Helper()
	result, err := parse.ReadFile(t.Context(), path, parse.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return &result.Network
}
