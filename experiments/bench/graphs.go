package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parse"
)

// published names the files of the real networks. Other graphs are generated.
var published = map[string]string{
	"power": "power.gml.gz", "pgp": "PGPgiantcompo.graph", "ca-hepth": "ca-HepTh.txt.gz", "caltech": "Caltech36.mat",
	"american": "American75.mat", "amherst": "Amherst41.mat",
	"enron": "email-Enron.txt.gz", "cnr-2000": "cnr-2000.txt.gz", "airports": "USairport_2010.txt",
}

// edgeList returns the file of a named graph, in the plain form that every peer
// reads, and its number of edges. The file is "" if the data is not at hand.
func edgeList(name string) (file string, edges int) {
	file = filepath.Join(*dir, name+".txt")
	switch original, isPublished := published[name]; {
	case exists(file):
	case shaped(name) != nil:
		create(file, shaped(name))
	case !isPublished:
		once(*python, "experiments/bench/peers.py", "generate", name, file+".part")
		check(os.Rename(file+".part", file))
	case find(original) == "":
		log.Printf("Skipped %s: put %s in data/raw/ or COTERIE_MIRROR.", name, original)
		return "", 0
	default:
		saveEdges(file, func() *graph.Graph { return load(find(original)) })
	}
	text, err := os.ReadFile(file)
	check(err)
	return file, bytes.Count(text, []byte("\n"))
}

// saveEdges writes a graph unless its file is there.
func saveEdges(file string, build func() *graph.Graph) string {
	return create(file, func(w io.Writer) {
		g := build()
		for e := range g.Edges() {
			fmt.Fprint(w, e.U, e.V)
			if g.Weight != nil {
				fmt.Fprint(w, " ", e.W)
			}
			fmt.Fprintln(w)
		}
	})
}

// each calls row for those of some graphs that are wanted and at hand.
func (t *sheet) each(label string, graphs []string, row func(name, file string, edges int)) {
	for _, name := range graphs {
		if t.wants(label, name) {
			if file, edges := edgeList(name); file != "" {
				row(name, file, edges)
			}
		}
	}
}

func load(file string) *graph.Graph {
	read, err := parse.ReadFile(context.Background(), file, parse.Options{})
	check(err)
	return read.Graph
}

// find returns the path of a data file with the given name, or "".
func find(name string) (found string) {
	for _, root := range []string{"data/bundled", "data/raw", os.Getenv("COTERIE_MIRROR")} {
		_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error { // a missing folder holds nothing
			if filepath.Base(path) == name {
				found = path
			}
			return nil
		})
	}
	return found
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// create writes a file unless it is there.
func create(path string, content func(io.Writer)) string {
	if !exists(path) {
		check(atomicfile.Write(path, func(w io.Writer) error {
			buffered := bufio.NewWriterSize(w, 1<<20) // it keeps its first error
			content(buffered)
			return buffered.Flush()
		}))
	}
	return path
}
