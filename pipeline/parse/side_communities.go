package parse

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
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
	read, match, err := readSide(ctx, path, nodes, o, communitiesNamed, "a list of communities", (*side).communities)
	match.Assumed = append(match.Assumed, lookalikes("communities", read.Names)...)
	return read, match, err
}

// join records that a node is in a community, or voted for a story.
func (s *side) join(node, group []byte) {
	s.mention(node)
	s.joined = append(s.joined, s.groups.add(group))
}

// gather returns, for each of n keys, the sorted distinct values paired with it.
// It passes over pairs with a negative member.
func gather(n int, keys, values []int32) [][]int32 {
	lists := make([][]int32, n)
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
	in := s.in
	line, _ := firstLine(in.head)
	tabular := in.format() == "membership" || in.format() == "clu" || in.Source != "" || in.Target != ""
	switch {
	case in.format() != "" && !slices.Contains(CommunityFormats(), in.format()):
		err = in.errorf(0, "`format` is %s, but a file of communities is one of %s", in.Format, strings.Join(CommunityFormats(), ", "))
	case in.format() == "cmty" || !tabular && (!s.headed && cmtyName.MatchString(unpackedName(in.fileName())) || s.listsMembers() > 0):
		err = s.communityLines()
	case pajekPartition.Match(line) || len(s.columns) == 1:
		err = s.partition()
	case tabular || s.header != nil || s.isMembership():
		err = s.memberships()
	default:
		s.Assumed = append(s.Assumed, "Read each line of "+s.File+" as one community; `format: membership` reads a node and then its communities.")
		err = s.communityLines()
	}
	if err != nil {
		return c, err
	}
	nodes, err := s.resolve(false)
	if err != nil {
		return c, err
	}
	numbers := s.groups.numbering()
	names := numbers.names
	for i, members := range gather(len(names), mapped(s.joined, numbers.of), nodes) {
		if len(members) > 0 && names[i] != "" {
			c.Names, c.Cover = append(c.Names, names[i]), append(c.Cover, members)
		}
	}
	c = c.WithoutUnassigned()
	if len(c.Names) == 0 {
		return c, in.errorf(0, "the file puts no node of the network in a community")
	}
	return c, in.requireUTF8(c.Names)
}

// isMembership reports whether rows without a header each give a node and its
// communities, rather than the members of one community.
func (s *side) isMembership() bool {
	later := s.usesAfterFirst()
	// A table has a row for most nodes, or a column that holds none. It names fewer communities than it has rows.
	foreign := func(c *column) bool { return c.filled == len(s.body) && !slices.ContainsFunc(c.cells, s.isNode) }
	return len(s.columns) == 2 || slices.ContainsFunc(s.columns[1:], foreign) ||
		len(s.columns[0].uses) == len(s.body) && len(later) <= len(s.body)+len(s.columns) && (!s.whole || 2*len(s.body) > len(s.nodes.Names)) ||
		all(s.body, func(r row) bool { return len(r.cells) == len(s.columns) }) && len(s.body) >= len(s.nodes.Names)
}

var (
	communityHeadings = strings.Fields("community communities cluster module modularityclass membership partition group class block comm com faction")
	// infomapPath matches a node's place in Infomap's tree, whose first number is its top module.
	infomapPath = regexp.MustCompile(`^\d+(:\d+)+$`)
)

// isPath reports whether a column is the paths of Infomap's output, where the flows come next.
func (s *side) isPath(c *column) bool {
	return c.at+1 < len(s.columns) && s.columns[c.at+1].numbers > 0 && all(c.cells, infomapPath.MatchString)
}

// membershipColumns returns the column of nodes, and those of their communities.
func (s *side) membershipColumns() (node *column, groups []*column, err error) {
	group, err := s.chosen("to", s.in.Target)
	if err != nil {
		return nil, nil, err
	}
	named := filter(s.columns, func(c *column) bool { return c.headed(communityHeadings...) || s.isPath(c) })
	if group == nil && len(named) == 1 {
		group = named[0]
	}
	sizes := widths(s.body)
	if node, err = s.nodeColumn(group); err != nil {
		if group == nil && s.headed && slices.Min(sizes) < slices.Max(sizes) && s.isIndex(s.columns[0]) {
			err = s.refuse("the rows differ in length, and no one column holds the nodes",
				reading{"a community in each row, after its number", "`format: cmty` `to: 1` `header: yes`"})
		}
		return nil, nil, err
	}
	left := s.candidates(1, node)
	if repeating := filter(left, func(c *column) bool { return !c.countsRows() }); len(repeating) > 0 {
		left = repeating
	}
	ragged := slices.Min(sizes) < slices.Max(sizes) && s.separator != ',' && s.separator != ';'
	alikeAfterNode := s.header == nil && node.at == 0 && len(left) > 1 && left[0].kind == left[1].kind
	switch {
	case group != nil:
	case len(named) > 1:
		group, err = s.onlyColumn("communities", named)
	case alikeAfterNode && (ragged || s.in.format() == "membership"):
		return node, s.columns[1:], nil // as the LFR benchmark lists overlaps
	default:
		group, err = s.onlyColumn("communities", left)
	}
	if err != nil {
		return nil, nil, err
	}
	return node, []*column{group}, cmp.Or(s.refuseUnfitGroups(node, group), s.refuseNumberedHeader(node))
}

// refuseUnfitGroups stops where the best column still holds something other than a community in each cell.
func (s *side) refuseUnfitGroups(node, group *column) (err error) {
	neverRepeats := group.filled >= fewRows && len(group.uses) == group.filled && len(s.columns) > 2
	switch {
	case group == node:
		return s.in.errorf(0, "nodes and communities are both column %d", node.at+1)
	case s.in.Target != "":
	case group.kind == amounts && group.varied(), neverRepeats && !s.isPath(group) && !group.headed(communityHeadings...):
		err = s.refuse(fmt.Sprintf("the values of %v seldom repeat, so they hardly name communities", group), reading{"communities in it", fmt.Sprintf("`to: %d`", group.at+1)})
	case node.list(node) != "" || !slices.ContainsFunc(group.cells, isBracketed) && group.list(group) != "":
		err = s.refuse(fmt.Sprintf("a cell lists several values, as in %s; give each membership a row of its own", quote(cmp.Or(node.list(node), group.list(group)))),
			reading{"one name in each cell", fmt.Sprintf("`to: %d`", group.at+1)})
	}
	return err
}

func (s *side) memberships() error {
	node, groups, err := s.membershipColumns()
	if err != nil {
		return err
	}
	group := groups[0]
	if slices.Equal(s.header, []string{"node", "community"}) && s.separator == ',' {
		s.noComments = true // coterie detect writes this header, and names may start with anything
	}
	path := s.isPath(group)
	lists := all(group.cells, func(cell string) bool { return cell == "" || isBracketed(cell) })
	// A row may list more communities than any in the sample.
	several := len(groups) > 1 || s.header == nil && s.in.Target == "" && len(s.columns) == 2 && node.at == 0
	return s.eachRow(node, func(name []byte, fields [][]byte, _ int) error {
		communities := [][]byte{group.valueIn(fields)}
		switch {
		case path:
			communities[0], _, _ = bytes.Cut(communities[0], []byte(":"))
		case lists && len(listed(string(communities[0]))) == 0:
			communities[0] = nil
		case lists:
			communities = fieldsOf(listed(string(communities[0])))
		case several:
			communities = append(communities, mapped(fields[min(2, len(fields)):], group.value)...)
		}
		for _, community := range communities { // an empty one lists the node, in no community
			s.join(name, community)
		}
		return nil
	})
}

var pajekPartition = regexp.MustCompile(`(?i)^\*(vertices|partition)`)

// partition reads a community a line for each node in turn, as Pajek and METIS
// write it. The nodes go in the order of their ids if they have any.
func (s *side) partition() error {
	const pajekUnknown = "9999998"
	var communities [][]byte
	stated, first := -1, s.first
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
			communities = append(communities, nil)
		case line[0] != '*':
			communities = append(communities, slices.Clone(s.columns[0].value(bytes.Trim(line, `"`))))
		}
		return nil
	})
	order := s.nodes.Names
	if s.ids != nil && !slices.Contains(s.ids, "") {
		order = s.ids
	}
	positions := mapped(order, func(id string) string { return strings.TrimPrefix(id, "n") }) // igraph's ids are n0, n1, …
	switch n := len(communities); {
	case err != nil:
		return err
	case stated >= 0 && n != stated:
		return s.in.errorf(s.in.line-1, "the header says %d vertices, but the file lists %d", stated, n)
	case n != len(order):
		return s.in.errorf(0, "the file gives a community for each of %s in turn, but the network has %d", counted(n, "node"), len(order))
	case !all(positions, func(id string) bool { _, ok := natural(id); return ok }):
		return s.in.errorf(0, "the file gives communities by position, but the network's nodes have names and no order; list each node beside its community")
	}
	for i, u := range nameOrder(positions) {
		s.join([]byte(s.nodes.Names[u]), communities[i])
	}
	return nil
}
