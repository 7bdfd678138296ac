package parse

import (
	"bytes"
	"cmp"
	"math"
)

// Nothing in their content tells these two formats from a list of edges.
func showsAdjacencyList(in *input) bool { return in.hint() == "adjlist" }

func showsSIF(in *input) bool { return in.hint() == "sif" && in.Source == "" && in.Target == "" }

// readAdjacencyList reads networkx's adjacency list, or a survey: each row is a
// node and then any number of its neighbours. The setting `from` gives the node's
// column, and `to` the first of the neighbours'.
func readAdjacencyList(in *input, d *draft) error {
	t, err := newSheet(in, nil)
	if err != nil {
		return err
	}
	from, errFrom := t.chosen("from", cmp.Or(in.Source, "1"))
	to, errTo := t.chosen("to", in.Target)
	if err := cmp.Or(errFrom, errTo, t.load(math.MaxInt)); err != nil {
		return err
	}
	d.matrix = true
	for r := range t.records() {
		if from.text(r) == "" {
			return in.errorf(r.line, "the row has no node in %v", from)
		}
		var others [][]byte
		for at, k := range r.keys {
			if at > from.at && (to == nil || at >= to.at) && !t.columns[min(at, len(t.columns)-1)].lacks(k) {
				others = append(others, []byte(t.name(k)))
			}
		}
		d.linkNeighbours([]byte(from.text(r)), others)
	}
	return nil
}

// linkNeighbours links a node to each of some others. It passes over empty names.
func (d *draft) linkNeighbours(node []byte, others [][]byte) {
	u := d.add(node)
	for _, name := range others {
		if len(name) > 0 {
			d.link(u, d.add(name), 1, false)
		}
	}
}

// readSIF reads Cytoscape's simple interaction format. A row is a node alone, or
// a node, a relation and any number of other nodes. Tabs divide them if the file
// has any, and otherwise spaces do.
func readSIF(in *input, d *draft) error {
	text, err := in.all()
	if err != nil {
		return err
	}
	s := rowScanner{dialect: dialect{separator: blanks, tags: in.comments() != "yes"}, block: block{text, 1}}
	if bytes.IndexByte(text, '\t') >= 0 {
		s.separator = '\t'
	}
	d.report.Columns = "from column 1 to column 3 and any after it"
	for s.next() {
		if len(s.fields) == 2 || len(s.fields[0]) == 0 {
			return in.errorf(s.rowLine, "a row of SIF is a node alone, or a node, a relation and other nodes; for a list of edges, set `format: edgelist`")
		}
		d.linkNeighbours(s.fields[0], s.fields[min(2, len(s.fields)):])
		s.err = cmp.Or(in.ctx.Err(), in.hold(0))
	}
	return cmp.Or(in.at(s.rowLine, s.err), d.noSuchWeight(false))
}
