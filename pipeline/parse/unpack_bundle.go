package parse

import (
	"cmp"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/coterie/coterie/pipeline/graph"
)

// openMember opens the member of an archive that is wanted. Unless a setting
// chose that, a lone table of nodes in the same folder is kept to go with it.
func (in *input) openMember(names []string, open func(i int) (io.Reader, error)) (io.Reader, error) {
	chosen, err := in.choose(names)
	if err != nil {
		return nil, err
	}
	tables := filter(names, func(name string) bool {
		return name != in.member && path.Dir(name) == path.Dir(in.member) && in.rank(name) > 1 && nodesNamed.MatchString(path.Base(name))
	})
	if len(tables) == 1 && in.Member == "" {
		in.nodeTable = func() (*input, error) {
			table := &input{ctx: in.ctx, member: tables[0], size: in.size, wanted: nodesNamed, workbook: in.workbook}
			table.Options = Options{Name: in.Name, Encoding: in.Encoding, Missing: in.Missing, Jobs: 1, Memory: in.Memory}
			content, err := open(slices.Index(names, tables[0]))
			if err != nil {
				return nil, table.failed(err)
			}
			return table, table.open(&unpacking{in: table, r: content})
		}
	}
	return open(chosen)
}

// addNodeTable declares the nodes of the table that came in one archive with the edges, if one did.
func (d *draft) addNodeTable() error {
	if d.in.nodeTable == nil {
		return nil
	}
	err := d.declareFromTable()
	if fault, ok := errors.AsType[*Error](err); ok {
		cause, _, _ := strings.Cut(fault.Cause, "\n  For ") // those settings would apply to the edges
		fault.Cause = cause + "\n  To read the edges without this table, set `member: " + d.in.member + "`"
	}
	return err
}

func (d *draft) declareFromTable() error {
	in, err := d.in.nodeTable()
	if err != nil {
		return err
	}
	s, err := newSide(in, graph.Nodes{Names: d.numbering().names}, "a table of nodes")
	if err != nil {
		return err
	}
	rows, columns, err := s.nodeRows()
	if err != nil {
		return err
	}
	if _, err := s.resolve(true); err != nil {
		return err
	}
	for i, r := range rows {
		declared, err := d.declare(d.add([]byte(s.name(s.mentions[i]))))
		for _, c := range columns {
			err = cmp.Or(err, d.set(declared, c.heading, c.text(&r)))
		}
		if err != nil {
			return in.at(r.line, err)
		}
	}
	d.assume("Took the nodes and their attributes from %s.", quote(in.member))
	return nil
}
