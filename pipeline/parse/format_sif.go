package parse

import (
	"bytes"
	"cmp"
	"errors"
)

// A table in this shape under another name is read by what its columns hold.
func showsSIF(in *input) bool { return in.hint() == "sif" && in.Source == "" && in.Target == "" }

// readSIF reads Cytoscape's simple interaction format. A row is a node alone, or
// a node, a relation and any number of other nodes. Tabs divide them if the file
// has any, and otherwise spaces do.
func readSIF(in *input, d *draft) error {
	table := dialect{separator: blanks, hashNames: true, isRow: func(row) bool { return in.comments() != "yes" }}
	if bytes.IndexByte(in.head, '\t') >= 0 {
		table.separator = '\t'
	}
	d.report.Columns = "from column 1 to column 3 and any after it"
	err := in.eachRow(table, 1, func(fields [][]byte, _ int) error {
		if len(fields) == 2 || len(fields[0]) == 0 {
			return errors.New("a row of SIF is a node alone, or a node, a relation and other nodes; for a list of edges, set `format: edgelist`")
		}
		d.linkNeighbours(append(fields[:1], fields[min(2, len(fields)):]...))
		return nil
	})
	return cmp.Or(err, d.noSuchWeight(false))
}
