package parse

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/pipeline/graph"
)

// memberList matches a community's members in brackets or after a colon, and what stands before them.
var memberList = regexp.MustCompile(`^(?:(.*?)[,;: \t]+|\w+\()??([\[{].*[\]}])\)?$|^([^:]+):[ \t]+(.+)$`)

// listedIn returns the items of a row's list, if it has one, and the name before it.
func (s *side) listedIn(cells []string) (name string, items []string) {
	m := memberList.FindStringSubmatch(strings.Join(cells, string(s.separator)))
	switch {
	case m == nil:
		return "", nil
	case m[2] == "" && !strings.ContainsAny(m[4], ",;|"):
		return m[3], strings.Fields(m[4])
	}
	return m[1] + m[3], graph.Items(m[2] + m[4])
}

// listsMembers reports whether each row lists a community's members.
// Lists of a node's communities would hold fewer items than there are rows.
func (s *side) listsMembers() bool {
	var members []string
	for i, r := range s.rows {
		_, items := s.listedIn(r.cells)
		if items == nil && i > len(s.titles) {
			return false
		}
		members = append(members, items...)
	}
	return distinct(members) > len(s.rows)
}

// memberLists reads a list of members in each row. Communities without a name are numbered from 1.
func (s *side) memberLists() error {
	n := 0
	return s.in.eachRow(s.dialect, 1, func(fields [][]byte, line int) error {
		name, items := s.listedIn(cellsOf(fields))
		if items == nil && line > s.top.line {
			return errors.New("this row has no list of members, as the others do")
		}
		n += min(1, len(items))
		for _, item := range items {
			s.join(s.key([]byte(item)), cmp.Or(name, strconv.Itoa(n)))
		}
		return nil
	})
}

// communityLines reads a community a line. Unless a setting says so, a line starts with the community's own name only if that is no node.
func (s *side) communityLines(byShape bool) error {
	first := s.columns[0]
	named := s.in.Target == "1" || s.in.format() == "" && s.nodesIn(first) == 0
	if byShape && !named && s.size > 1 && first.countsRows() {
		return s.refuse("the first cell of each line may be the community's own number, or a member",
			reading{"its number", "`format: cmty` `to: 1`"}, reading{"a member", "`format: cmty`"})
	}
	if byShape {
		s.assume("Read each line of %s as one community; `format: membership` reads a node and then its communities.", s.File)
	}
	n := 0
	for r := range s.records() {
		n++
		name, members := strconv.Itoa(n), r.keys
		if named {
			name, members = strings.TrimSuffix(s.name(members[0]), ":"), members[1:]
		}
		members = filter(members, func(k key) bool { return k >= 0 || !isMissing(s.name(k)) || s.names(k) })
		if byShape && 2*len(slices.Compact(slices.Sorted(slices.Values(members)))) < len(members) {
			return s.refuse(fmt.Sprintf("line %d mostly repeats itself, so it may give each node's community; if so, put one on each line", r.line),
				reading{"the members of one community", "`format: cmty`"})
		}
		for _, k := range members {
			s.join(k, name)
		}
	}
	return nil
}

var pajekPartition = regexp.MustCompile(`(?i)^\*(vertices|partition)`)

// partition reads a community a line for each node in turn, as Pajek and METIS
// write it. The nodes go in the order of their ids if they have any.
func (s *side) partition() error {
	const pajekUnknown = "9999998"
	var communities []string
	err := s.in.eachLine(func(line []byte, number int) error {
		switch text := string(bytes.Trim(line, `"`)); {
		case isRemark(line) || pajekPartition.Match(line) || s.headed && number <= s.top.line:
		case line[0] == '*':
			return errors.New("this section belongs to a network, not to a partition")
		case text == pajekUnknown || isMissing(text):
			communities = append(communities, "")
		default:
			communities = append(communities, wholeNumber(text))
		}
		return nil
	})
	order := s.nodes.Names
	if s.ids != nil && !slices.Contains(s.ids, "") {
		order = s.ids
	}
	if len(communities) == len(order)+1 && isText(communities[0]) && !slices.Contains(communities[1:], communities[0]) {
		communities = communities[1:] // a heading
	}
	positions := mapped(order, func(id string) string { return strings.TrimPrefix(id, "n") }) // igraph's ids are n0, n1, …
	switch n := len(communities); {
	case err != nil:
		return err
	case n != len(order):
		return s.in.errorf(0, "the file gives a community for each of %s in turn, but the network has %d", counted(n, "node"), len(order))
	case !all(positions, looksNumeric):
		return s.in.errorf(0, "the file gives communities by position, but the network's nodes have names and no order; list each node beside its community")
	}
	for i, u := range nameOrder(positions) {
		s.join(s.key([]byte(s.nodes.Names[u])), communities[i])
	}
	return nil
}
