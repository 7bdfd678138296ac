package parse

import (
	"bytes"
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/pipeline/graph"
)

// CommunityFormats returns the names that Options.Format takes for a file of
// communities: a community a line, Pajek's or Infomap's partition, and a table
// with a node and its community in each row.
func CommunityFormats() []string { return []string{"cmty", "clu", "membership"} }

// ReadCommunities reads communities, which may overlap or leave nodes out. They
// come in the order of their names. In a table, Options.Source and Target choose
// the columns of nodes and of communities.
func ReadCommunities(ctx context.Context, path string, nodes graph.Nodes, o Options) (graph.Communities, Match, error) {
	read, match, err := readSide(ctx, path, nodes, o, "a list of communities", (*side).communities)
	match.Assumed = append(match.Assumed, lookalikes("communities", read.Names)...)
	return read, match, err
}

// grouping pairs each mention of a node in a side file with a community or a story.
type grouping struct {
	nameTable
	integers bitset
	groups   []key
}

func (g *grouping) add(name []byte) {
	k := g.key(unescaped(name))
	g.groups = append(g.groups, k)
	if k >= 0 {
		g.integers.add(k)
	}
}

// numbered puts the groups in the order of their names, which it returns.
func (g *grouping) numbered() []string {
	numbers := newNumbering(g.integers, g.texts)
	for i, k := range g.groups {
		g.groups[i] = numbers.of(k)
	}
	return numbers.names
}

// gather returns, for each of n keys, the sorted distinct values paired with it.
// It passes over pairs with a negative member.
func gather(n int, keys, values []int32) [][]int32 {
	sizes, total := make([]int32, n), 0
	for i, k := range keys {
		if k >= 0 && values[i] >= 0 {
			sizes[k]++
			total++
		}
	}
	lists, free := make([][]int32, n), make([]int32, total)
	for k, size := range sizes {
		if size > 0 {
			lists[k], free = free[:0:size], free[size:]
		}
	}
	for i, k := range keys {
		if k >= 0 && values[i] >= 0 {
			lists[k] = append(lists[k], values[i])
		}
	}
	for k, list := range lists {
		slices.Sort(list)
		lists[k] = slices.Compact(list)
	}
	return lists
}

var cmtyName = regexp.MustCompile(`(?i)\.cmty(\.txt)?$`)

func (s *side) communities() (c graph.Communities, err error) {
	var g grouping
	in, t := s.in, s.table()
	line, _ := firstLine(in.head)
	tabular := in.format() == "membership" || in.format() == "clu" || in.Source != "" || in.Target != ""
	switch {
	case in.format() == "cmty" || !tabular && t.width == 0 && cmtyName.MatchString(unpackedName(in.fileName())):
		err = s.communityLines(&g)
	case pajekPartition.Match(line) || slices.Max(append(widths(t.rows), len(t.header))) == 1:
		err = s.partition(&g, t)
	case tabular || t.header != nil || s.isMembership(t.rows):
		err = s.memberships(&g, t)
	default:
		s.Assumed = append(s.Assumed, "Read each line of "+s.File+" as one community; `format: membership` reads a node and then its communities.")
		err = s.communityLines(&g)
	}
	if err != nil {
		return c, err
	}
	nodes, err := s.resolve(false)
	if err != nil {
		return c, err
	}
	names := g.numbered()
	for i, members := range gather(len(names), g.groups, nodes) {
		if len(members) > 0 && names[i] != "" {
			c.Names, c.Cover = append(c.Names, names[i]), append(c.Cover, members)
		}
	}
	if len(c.Names) == 0 {
		return c, in.errorf(0, "the file puts no node of the network in a community")
	}
	return c, in.requireUTF8(c.Names)
}

// isMembership reports whether rows without a header each give a node and its
// communities, rather than the members of one community.
func (s *side) isMembership(rows []row) bool {
	if slices.Max(widths(rows)) == 2 || s.hasFlows(rows) {
		return true
	}
	firsts, later := map[string]bool{}, map[string]bool{}
	for _, r := range rows {
		firsts[r.cell(0)] = true
		for _, c := range r.cells[1:] {
			later[c] = true
		}
	}
	// A table has a row for every node, and names far fewer communities than that.
	return len(firsts) == len(rows) && len(later) < len(rows) && (!s.in.sample().whole || 2*len(rows) > len(s.nodes.Names))
}

// hasFlows reports whether a third column holds fractions, as in Infomap's output.
func (s *side) hasFlows(rows []row) bool {
	return numericColumn(rows, 2) && slices.ContainsFunc(rows, func(r row) bool { return strings.Contains(r.cell(2), ".") && !s.isNode(r.cell(2)) })
}

// communityLines reads a community a line, and numbers them from 1.
func (s *side) communityLines(g *grouping) error {
	n := 0
	return s.in.eachRow(s.in.sample().dialect, s.in.sample().rows[0].line, func(fields [][]byte, _ int) error {
		n++
		name := strconv.AppendInt(nil, int64(n), 10)
		for _, member := range fields {
			if len(member) > 0 {
				s.mention(member)
				g.add(name)
			}
		}
		return nil
	})
}

var communityHeadings = strings.Fields("community communities cluster module modularityclass membership partition group class block comm com faction")

func (s *side) memberships(g *grouping, t sideTable) error {
	group, err := t.column(s.in, "communities", s.in.Target, communityHeadings)
	if err != nil {
		return err
	}
	node, err := s.nodeColumn(t)
	if err != nil {
		return err
	}
	if node == group && len(t.header) == 2 && s.in.Source == "" {
		node = 1 - group
	}
	several := group < 0 && t.header == nil && !s.hasFlows(t.rows) && node == 0 // as the LFR benchmark lists overlaps
	switch {
	case group >= 0:
	case len(t.header) > node+2:
		return s.in.errorf(t.first-1, "any of the columns %s could hold the communities; choose one, or read the file as attributes", some(t.header[node+1:]))
	case node == 1 && len(t.header) < 3:
		group = 0
	default:
		group = node + 1
	}
	return s.eachRow(t, node, func(fields [][]byte, _ int) error {
		name := field(fields, group)
		if isMissing(string(name)) && !t.noComments {
			name = nil // the node is listed, but in no community
		}
		g.add(name)
		for i := group + 1; several && i < len(fields); i++ {
			s.mention(fields[node])
			g.add(fields[i])
		}
		return nil
	})
}

var pajekPartition = regexp.MustCompile(`(?i)^\*(vertices|partition)`)

// partition reads a community a line for each node in turn, as Pajek and METIS
// write it. The nodes go in the order of their ids if they have any.
func (s *side) partition(g *grouping, t sideTable) error {
	const pajekUnknown = "9999998"
	stated, first := -1, t.first
	if line, _ := firstLine(s.in.head); pajekPartition.Match(line) {
		first = 1
	}
	err := s.in.eachLine(func(line []byte, number int) error {
		name, rest := word(line)
		switch {
		case isRemark(line) || number < first:
		case is(name, "*vertices"):
			size, _ := word(rest)
			stated, _ = natural(size)
		case line[0] == '*' && !is(name, "*partition"):
			return errors.New("this section belongs to a network, not to a partition")
		case string(line) == pajekUnknown || isMissing(string(line)):
			g.add(nil)
		case line[0] != '*':
			g.add(bytes.Trim(line, `"`))
		}
		return nil
	})
	order := s.nodes.Names
	if s.ids != nil && !slices.Contains(s.ids, "") {
		order = s.ids
	}
	switch n := len(g.groups); {
	case err != nil:
		return err
	case stated >= 0 && n != stated:
		return s.in.errorf(s.in.line-1, "the header says %d vertices, but the file lists %d", stated, n)
	case n != len(order):
		return s.in.errorf(0, "the file gives a community for each of %s in turn, but the network has %d", counted(n, "node"), len(order))
	case !all(order, func(name string) bool { _, ok := natural(strings.TrimPrefix(name, "n")); return ok }):
		return s.in.errorf(0, "the file gives communities by position, but the network's nodes have names and no order; list each node beside its community")
	}
	position := func(u int32) int { n, _ := natural(strings.TrimPrefix(order[u], "n")); return n } // igraph's ids are n0, n1, …
	nodes := make([]int32, len(order))
	for u := range nodes {
		nodes[u] = int32(u)
	}
	slices.SortStableFunc(nodes, func(u, v int32) int { return position(u) - position(v) })
	for _, u := range nodes {
		s.mentions = append(s.mentions, s.key([]byte(s.nodes.Names[u])))
	}
	return nil
}
