package parse

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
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

// join records that a node is in a community. An empty one lists the node, in none.
func (s *side) join(node key, community string) {
	s.mentions = append(s.mentions, node)
	s.joined = append(s.joined, s.groups.add([]byte(community)))
}

func (s *side) communities() (c graph.Communities, err error) {
	if err := s.readLayout(); err != nil {
		return c, err
	}
	nodes, err := s.resolve(false)
	if err != nil {
		return c, err
	}
	numbers := s.groups.numbering()
	for i, members := range gather(len(numbers.names), mapped(s.joined, numbers.of), nodes) {
		if len(members) > 0 && numbers.names[i] != "" {
			c.Names, c.Cover = append(c.Names, numbers.names[i]), append(c.Cover, members)
		}
	}
	if c = c.WithoutUnassigned(); len(c.Names) == 0 {
		return c, s.in.errorf(0, "the file puts no node of the network in a community")
	}
	return c, s.in.requireUTF8(c.Names)
}

var (
	cmtyName = regexp.MustCompile(`(?i)\.cmty(\.txt)?$`)
	// infomapPath matches a node's place in Infomap's tree, whose first number is its top module.
	infomapPath = regexp.MustCompile(`^\d+(:\d+)+$`)
)

// readLayout reads the file in the layout that its settings, its name or its form gives.
func (s *side) readLayout() error {
	in, format := s.in, s.in.format()
	if format == "" && !s.headed && cmtyName.MatchString(unpackedName(in.fileName())) {
		format = "cmty"
	}
	tabular := format == "membership" || format == "clu" || format == "" && in.Source+in.Target != ""
	switch line, _ := firstLine(in.head); {
	case format != "" && !slices.Contains(CommunityFormats(), format):
		return in.errorf(0, "`format` is %s, but a file of communities is one of %s", in.Format, strings.Join(CommunityFormats(), ", "))
	case !tabular && s.listsMembers():
		return s.memberLists()
	case format != "cmty" && (pajekPartition.Match(line) || all(s.rows, func(r row) bool { return r.width == 1 })):
		return s.partition()
	case infomapPath.MatchString(s.top.cell(0)): // the links that follow the tree in an .ftree are left out
		text, err := in.all()
		if in.pending, _, _ = bytes.Cut(text, []byte("\n*")); err != nil {
			return err
		}
	case slices.Equal(s.header, []string{"node", "community"}):
		s.literal = s.separator == ',' // coterie detect writes this header, and names may start with anything
	}
	if err := s.load(math.MaxInt); err != nil {
		return err
	}
	if format != "cmty" && (tabular || s.isMembership()) {
		return s.memberships()
	}
	return s.communityLines(format == "")
}

// isMembership reports whether each row gives a node and its communities, rather than the members of one community.
// Such a table has a header or two columns, or else a row for most nodes or a column that holds none.
func (s *side) isMembership() bool {
	foreign := func(c *column) bool { return !c.gaps && s.nodesIn(c) == 0 }
	return s.header != nil || s.widest.width <= 2 || slices.ContainsFunc(s.columns[1:], foreign) ||
		2*s.size > len(s.nodes.Names) && (s.columns[0].unique() || s.narrowest == s.widest.width)
}

var communityHeadings = strings.Fields("community communities cluster module modularityclass membership partition group class block comm com faction")

func isPath(c *column) bool {
	return len(c.texts) > 0 && !c.hasNumbers && all(c.texts, infomapPath.MatchString)
}

// membershipColumns returns the column of nodes and that of their communities. The latter is nil
// if each row lists several after its node, as the LFR benchmark does.
func (s *side) membershipColumns() (node, group *column, err error) {
	if group, err = s.headedAs(communityHeadings...); err != nil {
		return nil, nil, err
	}
	if group == nil && isPath(s.columns[0]) {
		group = s.columns[0]
	}
	ragged := s.narrowest < s.widest.width || s.columns[len(s.columns)-1].gaps
	if node, err = s.nodeColumn(group); err != nil && group == nil && ragged && s.headed {
		lines := reading{"a community in each row", "`format: cmty` `header: yes`"}
		if s.columns[0].isIndex() {
			lines = reading{"a community in each row, after its number", "`format: cmty` `to: 1` `header: yes`"}
		}
		err = s.refuse("the rows differ in length, and no one column holds the nodes", lines)
	}
	if err != nil || s.in.Target != "" {
		return node, group, err
	}
	left := filter(s.unassigned(1, node), func(c *column) bool { return c.kind != amounts || len(s.columns) == 2 })
	several := s.header == nil && node.at == 0 && len(left) > 1 && left[0].kind == left[1].kind
	if group == nil && several && (ragged || s.in.format() == "membership") {
		return node, nil, nil
	}
	if group == nil {
		if group, err = s.onlyColumn("communities", "to", left); err != nil {
			return nil, nil, err
		}
		if s.size >= fewRows && group.unique() && (group.kind == amounts || len(s.columns) > 2) {
			err = s.refuse(fmt.Sprintf("the values of %v never repeat, so they hardly name communities", group), reading{"communities in it", fmt.Sprintf("`to: %d`", group.at+1)})
		}
	}
	return node, group, err
}

func (s *side) memberships() error {
	node, group, err := s.membershipColumns()
	if err != nil || group == node {
		return cmp.Or(err, s.in.errorf(0, "nodes and communities are the same column; check `from` and `to`"))
	}
	groups := s.columns[1:]
	if group != nil {
		groups = []*column{group}
	}
	path, itemsOf := isPath(groups[0]), graph.Lists(groups[0].texts)
	s.mentions, s.joined = slices.Grow(s.mentions, s.size), slices.Grow(s.joined, s.size)
	for r := range s.records() {
		if s.lacksNode(r, node) {
			continue
		}
		if k := r.key(group); k >= 0 { // a plain number, as most are
			s.groups.integers.add(k)
			s.mentions, s.joined = append(s.mentions, r.key(node)), append(s.joined, k)
			continue
		}
		var communities []string
		for _, c := range groups {
			communities = append(communities, itemsOf(c.text(r))...)
		}
		if path {
			communities = strings.Split(groups[0].text(r), ":")[:1]
		}
		if len(communities) == 0 {
			communities = []string{""}
		}
		for _, community := range communities {
			s.join(r.key(node), community)
		}
	}
	return nil
}
