package parse

import (
	"cmp"
	"context"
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

// nodeRows reads a table of nodes, and mentions the node of each row. It returns those rows,
// and the columns that are attributes, each under a heading of its own.
func (s *side) nodeRows() (rows []run, columns []*column, err error) {
	s.addColumns(widest(s.rows))
	if err := s.load(maxAttributes + 1); err != nil {
		return nil, nil, err
	}
	if len(s.columns) > maxAttributes {
		return nil, nil, s.in.errorf(0, "the table has more than the limit of %s", counted(maxAttributes, "column"))
	}
	node, err := s.nodeColumn(nil)
	if err != nil {
		return nil, nil, err
	}
	for r := range s.records() {
		if !s.lacksNode(r, node) {
			rows, s.mentions = append(rows, *r), append(s.mentions, r.key(node))
		}
	}
	if len(rows) < s.size {
		s.assume("Skipped %s without a node in %s.", counted(s.size-len(rows), "row"), s.File)
	}
	taken := map[string]bool{"": true}
	for _, c := range s.columns {
		if c == node || c.heading == "" && (c.at == 0 && s.header != nil || c.kind == nothing) {
			continue
		}
		if c.heading = table.Unescape(c.heading); taken[c.heading] {
			c.heading = cmp.Or(c.heading, "column") + strconv.Itoa(c.at+1)
		}
		taken[c.heading], columns = true, append(columns, c)
	}
	return rows, columns, cmp.Or(s.in.requireUTF8(s.header), s.in.requireUTF8(s.texts))
}

func (s *side) attributes() (attributes []graph.Attribute, err error) {
	rows, columns, err := s.nodeRows()
	switch {
	case err != nil:
		return nil, err
	case len(columns) == 0:
		return nil, s.in.errorf(s.top.line, "splitting at %s gives one column, so there are no attributes; check `separator`", separatorName(s.separator))
	case (len(columns)-1)*len(s.nodes.Names) > s.in.taken+10*maxUnlisted:
		return nil, s.in.tooSparse()
	}
	nodes, err := s.resolve(false)
	if err != nil {
		return nil, err
	}
	for _, c := range columns {
		a := graph.Attribute{Name: c.heading, Values: make([]string, len(s.nodes.Names))}
		for i, r := range rows {
			u, value := nodes[i], c.text(&r)
			if u < 0 || value == "" {
				continue
			}
			if a.Values[u] != "" && a.Values[u] != value {
				return nil, s.in.errorf(r.line, "node %s comes again with another %s: %s after %s",
					quote(s.name(s.mentions[i])), quote(a.Name), quote(value), quote(a.Values[u]))
			}
			a.Values[u] = value
		}
		attributes = append(attributes, a)
	}
	s.Assumed = append(s.Assumed, lookalikeValues(attributes)...)
	return attributes, nil
}
