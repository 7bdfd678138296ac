// Package parse reads networks, and the files of attributes, communities and
// votes that go with them, in the forms that tools and people write.
//
// A file passes through four steps: it is unpacked (unpack.go), its format is
// recognised (format.go), that format's reader lists its nodes and links in a
// draft (draft.go), and the draft becomes a simple undirected graph whose nodes
// are numbered by name. A table is loaded whole before its columns get their roles
// (table.go), so that neither the order nor the number of its rows changes how it is
// read. Its content may veto a reading, but never chooses among several. The files
// that go with a network are tables too (side.go). docs/formats.md is the user's reference.
package parse

import (
	"context"
	"fmt"

	"github.com/coterie/coterie/pipeline/graph"
)

// Limits on input, far above real use. A file past one of them is refused.
const (
	// maxNodes is the most nodes that a header may claim.
	maxNodes = 100_000_000
	// maxUnlisted is how many more nodes a header may claim than its file has bytes.
	maxUnlisted = 10_000_000
	// maxDepth is how deeply GML lists, XML elements and MAT structures may nest.
	maxDepth = 100
	// maxLayers is how many archives and compressions may wrap a file.
	maxLayers = 4
	// maxLine is the longest line, in bytes, of a format that goes by lines.
	maxLine = 64 << 20
	// maxAttributes is the most attributes that nodes may have.
	maxAttributes = 10_000
	// A file may unpack to maxUnpacked bytes, or to maxRatio times its size if that is more.
	maxUnpacked = 1 << 30
	maxRatio    = 200
)

// Result is a network and an account of how its file was read.
type Result struct {
	graph.Network
	Report Report
	// First holds the first few links in the order of the file.
	First []Link
	// Implied has the columns that a table's shape gave, where no setting or heading named them.
	Implied Options
}

// Link is a link as a file gives it.
type Link struct {
	From   string  `json:"from"`
	To     string  `json:"to"`
	Weight float64 `json:"weight"`
}

// ReadFile reads the network in a file, which may be compressed or archived. The
// path "-" stands for standard input.
// A fault in the file's content is an [*Error].
func ReadFile(ctx context.Context, path string, o Options) (*Result, error) {
	r, err := withInput(ctx, path, o, edgesNamed, readNetwork)
	if err == nil && o.Giant {
		r.KeepGiant()
	}
	return r, err
}

func readNetwork(in *input) (*Result, error) {
	f, err := recognise(in)
	if err != nil {
		return nil, err
	}
	if f.name != "edgelist" && (in.Time != "" || in.twoMode() && f.name != "matrix") {
		return nil, in.errorf(0, "`time_column` and `two_mode` apply to a table with a row for each edge, but the file's format is %s", f.name)
	}
	d := newDraft(in, f.name)
	if f.name != "edgelist" && f.name != "adjlist" && (in.Source != "" || in.Target != "") {
		d.assume("The %s format has no columns, so `from` and `to` were not used.", f.name)
	}
	if err := f.read(in, d); err != nil {
		return nil, err
	}
	return d.finish()
}

// KeepGiant reduces r to its largest component, as Options.Giant does, and
// returns the former number of each node kept. Calling it after the side files
// are read lets them be checked against the whole network.
func (r *Result) KeepGiant() []int32 {
	giant, kept := r.Giant()
	if giant.N() < r.N() {
		r.Report.NodesOutsideGiant += r.N() - giant.N()
		r.Report.EdgesOutsideGiant += r.M() - giant.M()
		r.Network = graph.Network{Graph: giant, Nodes: r.Subset(kept)}
	}
	return kept
}

// Error is a fault in a file.
type Error struct {
	// File is the file's name, followed by the member's if it is an archive.
	File string
	// Line counts from 1. It is 0 for a fault of the file as a whole.
	Line  int
	Cause string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Cause
	}
	return fmt.Sprintf("%s: line %d: %s", e.File, e.Line, e.Cause)
}

// quote quotes text from a file for a message, cutting it if it is long.
func quote[Text string | []byte](text Text) string {
	const most = 60
	if len(text) > most {
		return fmt.Sprintf("%.*q…", most, text)
	}
	return fmt.Sprintf("%q", text)
}
