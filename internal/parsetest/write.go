// Package parsetest writes a graph in each format that package parse reads, for
// tests and benchmarks. Node u is called u+1.
package parsetest

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/coterie/coterie/pipeline/graph"
)

// Format is one way to write a graph.
type Format struct {
	// Ending follows the last dot but one of a packed file's name, or else the last.
	Ending string
	// Dense formats take space in step with the square of the nodes.
	Dense bool
	write func(w io.Writer, g *graph.Graph)
}

// Formats lists the ways.
var Formats = []Format{
	{"txt", false, list("# An edge list\n", "", "%d %d %g\n", "")},
	{"txt.gz", false, list("", "", "%d\t%d\t%g\n", "")},
	{"csv", false, list("Source,Target,Weight\r\n", "", "\"%d\",\"%d\",%g\r\n", "")},
	{"gml", false, list("graph [\n", "  node [ id %[1]d label \"%[1]d\" ]\n", "  edge [ source %d target %d weight %g ]\n", "]\n")},
	{"graphml", false, list(
		`<graphml><key id="w" for="edge" attr.name="weight" attr.type="double"/><graph edgedefault="undirected">`+"\n",
		`<node id="%d"/>`+"\n", `<edge source="%d" target="%d"><data key="w">%g</data></edge>`+"\n", "</graph></graphml>\n")},
	{"gexf", false, func(w io.Writer, g *graph.Graph) {
		list(`<gexf version="1.3"><graph defaultedgetype="undirected"><nodes>`, `<node id="%[1]d" label="%[1]d"/>`+"\n", "", "</nodes>")(w, g)
		list("<edges>", "", `<edge source="%d" target="%d" weight="%g"/>`+"\n", "</edges></graph></gexf>\n")(w, g)
	}},
	{"net", false, func(w io.Writer, g *graph.Graph) {
		list(fmt.Sprintf("*Vertices %d\n", g.N()), "%[1]d \"%[1]d\"\n", "", "")(w, g)
		list("*Edges\n", "", "%d %d %g\n", "")(w, g)
	}},
	{"mtx", false, func(w io.Writer, g *graph.Graph) {
		list(fmt.Sprintf("%%%%MatrixMarket matrix coordinate real symmetric\n%d %[1]d %d\n", g.N(), g.M()), "", "%[2]d %[1]d %[3]g\n", "")(w, g)
	}},
	{"dl", false, func(w io.Writer, g *graph.Graph) {
		list(fmt.Sprintf("DL n=%d\nformat = edgelist1\ndata:\n", g.N()), "", "%d %d %g\n", "")(w, g)
	}},
	{"graph", false, metis},
	{"mat", false, mat},
	{"tsv", true, matrix},
}

// Save writes g to a file.
func (f Format) Save(path string, g *graph.Graph) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	var out io.WriteCloser = file
	if strings.HasSuffix(f.Ending, ".gz") {
		defer file.Close()
		out = gzip.NewWriter(file)
	}
	w := bufio.NewWriter(out) // it keeps its first error
	f.write(w, g)
	return errors.Join(w.Flush(), out.Close())
}

// list returns a writer of a line for each node and each edge, where those have a layout.
func list(head, node, edge, tail string) func(io.Writer, *graph.Graph) {
	return func(w io.Writer, g *graph.Graph) {
		fmt.Fprint(w, head)
		for u := 0; u < g.N() && node != ""; u++ {
			fmt.Fprintf(w, node, u+1)
		}
		for e := range g.Edges() {
			if edge != "" {
				fmt.Fprintf(w, edge, e.U+1, e.V+1, e.W)
			}
		}
		fmt.Fprint(w, tail)
	}
}

func metis(w io.Writer, g *graph.Graph) {
	fmt.Fprintln(w, g.N(), g.M(), 1)
	for u := range g.N() {
		for i := g.Start[u]; i < g.Start[u+1]; i++ {
			fmt.Fprintf(w, "%d %g ", g.Adj[i]+1, g.WeightAt(i))
		}
		fmt.Fprintln(w)
	}
}

func matrix(w io.Writer, g *graph.Graph) {
	for u := range g.N() {
		fmt.Fprint(w, "\t", u+1)
	}
	for u := range g.N() {
		row := make([]float64, g.N())
		for i := g.Start[u]; i < g.Start[u+1]; i++ {
			row[g.Adj[i]] = g.WeightAt(i)
		}
		fmt.Fprint(w, "\n", u+1)
		for _, weight := range row {
			fmt.Fprint(w, "\t", weight)
		}
	}
	fmt.Fprintln(w)
}
