package parse

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/table"
)

// ReadAttributes reads a table with a row for each node, and returns every
// column but the nodes' own as an attribute. Options.Source chooses that column.
// Without a header, attributes are called column2, column3 and so on.
func ReadAttributes(ctx context.Context, path string, nodes graph.Nodes, o Options) ([]graph.Attribute, Match, error) {
	return readSide(ctx, path, nodes, o, "a table of nodes", (*side).attributes)
}

// readSide opens a side file for the length of a call to read.
func readSide[T any](ctx context.Context, path string, nodes graph.Nodes, o Options, wanted string, read func(*side) (T, error)) (T, Match, error) {
	var match Match
	content, err := withInput(ctx, path, o, func(in *input) (content T, err error) {
		s, err := newSide(in, nodes, wanted)
		if err == nil {
			content, err = read(s)
			match = s.Match
		}
		return content, err
	})
	return content, match, err
}

func (s *side) attributes() ([]graph.Attribute, error) {
	t := s.table()
	node, err := s.nodeColumn(t)
	if err != nil {
		return nil, err
	}
	var rows []row
	width := len(t.header)
	err = s.eachRow(t, node, func(fields [][]byte, line int) error {
		r := row{line, make([]string, len(fields))}
		for i, f := range fields {
			r.cells[i] = string(unescaped(f))
		}
		rows, width = append(rows, r), max(width, len(fields))
		if width > MaxAttributes {
			return fmt.Errorf("the table has more than the limit of %s", counted(MaxAttributes, "column"))
		}
		return s.in.requireUTF8(r.cells)
	})
	if err = cmp.Or(err, s.in.requireUTF8(t.header)); err != nil {
		return nil, err
	}
	if width < 2 {
		return nil, s.in.errorf(t.first, "splitting at %s gives one column, so there are no attributes; check `separator`", separatorName(t.separator))
	}
	if (width-2)*len(s.nodes.Names) > s.in.taken+10*MaxUnlisted {
		return nil, s.in.tooSparse()
	}
	nodes, err := s.resolve(false)
	if err != nil {
		return nil, err
	}
	var attributes []graph.Attribute
	for column := range width {
		name := table.Unescape((row{cells: t.header}).cell(column))
		if column == node || name == "" && column == 0 {
			continue
		}
		if name == "" || slices.ContainsFunc(attributes, func(a graph.Attribute) bool { return a.Name == name }) {
			name = cmp.Or(name, "column") + strconv.Itoa(column+1)
		}
		a, err := s.attribute(name, rows, column, nodes)
		if err != nil {
			return nil, err
		}
		attributes = append(attributes, a)
	}
	s.Assumed = append(s.Assumed, lookalikeValues(attributes)...)
	return attributes, nil
}

func (s *side) attribute(name string, rows []row, column int, nodes []int32) (graph.Attribute, error) {
	a := graph.Attribute{Name: name, Values: make([]string, len(s.nodes.Names))}
	// Among codes such as EU and SA, NA is a place and not a gap.
	codes := all(rows, func(r row) bool { return isCode(r.cell(column)) || r.cell(column) == "" }) &&
		slices.ContainsFunc(rows, func(r row) bool { return !isMissing(r.cell(column)) })
	for i, r := range rows {
		u, value := nodes[i], r.cell(column)
		if u < 0 || value == "" || isMissing(value) && !codes {
			continue
		}
		if a.Values[u] != "" && a.Values[u] != value {
			return a, s.in.errorf(r.line, "node %s comes again with another %s: %s after %s",
				shown(s.name(s.mentions[i])), shown(name), shown(value), shown(a.Values[u]))
		}
		a.Values[u] = value
	}
	return a, nil
}

func isCode(cell string) bool {
	return len(cell) == 2 && strings.Trim(cell, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}
