package parse

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/table"
)

// ReadAttributes reads a table with a row for each node, and returns every
// column but the nodes' own as an attribute. Options.Source chooses that column.
// Without a header, attributes are called column2, column3 and so on.
func ReadAttributes(ctx context.Context, path string, nodes graph.Nodes, o Options) ([]graph.Attribute, Match, error) {
	return readSide(ctx, path, nodes, o, nodesNamed, "a table of nodes", (*side).attributes)
}

// readSide opens a side file for the length of a call to read.
func readSide[T any](ctx context.Context, path string, nodes graph.Nodes, o Options, members *regexp.Regexp, wanted string, read func(*side) (T, error)) (T, Match, error) {
	var match Match
	content, err := withInput(ctx, path, o, members, func(in *input) (content T, err error) {
		s, err := newSide(in, nodes, wanted)
		if err == nil {
			content, err = read(s)
			match = s.Match
		}
		return content, err
	})
	return content, match, err
}

// nodeRows reads the rows of a table of nodes, and mentions the node of each.
func (s *side) nodeRows() (node *column, rows []row, err error) {
	if node, err = s.nodeColumn(nil); err != nil {
		return nil, nil, err
	}
	err = s.eachRow(node, func(name []byte, fields [][]byte, line int) error {
		if len(fields) > maxAttributes {
			return fmt.Errorf("the table has more than the limit of %s", counted(maxAttributes, "column"))
		}
		s.mention(name)
		r := row{line: line, cells: mapped(fields, func(f []byte) string { return string(asSeen(unescaped(f))) })}
		rows = append(rows, r)
		return s.in.requireUTF8(r.cells)
	})
	return node, rows, cmp.Or(err, s.in.requireUTF8(s.header))
}

// attributeColumns returns the columns of all the rows that are attributes, each under a heading of its own.
func (s *side) attributeColumns(node *column, rows []row) (columns []*column) {
	for at := range slices.Max(append(widths(rows), len(s.header))) {
		name := table.Unescape(row{cells: s.header}.cell(at))
		if at == node.at || name == "" && at == 0 && s.header != nil {
			continue
		}
		if name == "" || slices.ContainsFunc(columns, func(c *column) bool { return c.heading == name }) {
			name = cmp.Or(name, "column") + strconv.Itoa(at+1)
		}
		columns = append(columns, &column{at: at, heading: name, missing: s.in.missingAmong(rows, at)})
	}
	return columns
}

func (s *side) attributes() ([]graph.Attribute, error) {
	node, rows, err := s.nodeRows()
	if err != nil {
		return nil, err
	}
	columns := s.attributeColumns(node, rows)
	if len(columns) == 0 {
		return nil, s.in.errorf(s.first, "splitting at %s gives one column, so there are no attributes; check `separator`", separatorName(s.separator))
	}
	if (len(columns)-1)*len(s.nodes.Names) > s.in.taken+10*maxUnlisted {
		return nil, s.in.tooSparse()
	}
	nodes, err := s.resolve(false)
	if err != nil {
		return nil, err
	}
	var attributes []graph.Attribute
	for _, c := range columns {
		a := graph.Attribute{Name: c.heading, Values: make([]string, len(s.nodes.Names))}
		for i, r := range rows {
			u, value := nodes[i], r.cell(c.at)
			if u < 0 || c.lacks([]byte(value)) {
				continue
			}
			if a.Values[u] != "" && a.Values[u] != value {
				return nil, cmp.Or(s.refuseNumberedHeader(node), s.in.errorf(r.line, "node %s comes again with another %s: %s after %s",
					quote(s.name(s.mentions[i])), quote(a.Name), quote(value), quote(a.Values[u])))
			}
			a.Values[u] = value
		}
		attributes = append(attributes, a)
	}
	s.Assumed = append(s.Assumed, lookalikeValues(attributes)...)
	return attributes, nil
}

// refuseNumberedHeader stops at a first row of 0, 1 whose node comes again.
// pandas writes that above columns without names.
func (s *side) refuseNumberedHeader(node *column) error {
	top := s.body[0]
	if s.headed || s.in.header() != auto || top.cell(0) != "0" || !isCounting(top.cells) || s.separator == blanks || node.uses[node.cells[0]] == 1 {
		return nil
	}
	return s.refuseFirstRow(pandasHeader)
}
