package parse

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/table"
)

// Match says how the nodes that a side file names fitted those of the network.
type Match struct {
	File string `json:"file"`
	// ByID is set if they were matched to the nodes' id attribute and not their names.
	ByID bool `json:"by_id"`
	// Rows counts the mentions of a node: rows, memberships or votes.
	Rows int `json:"rows"`
	// Unknown counts the distinct names that the network lacks, and Examples holds the first few.
	Unknown  int      `json:"unknown_nodes"`
	Examples []string `json:"examples,omitempty"`
	// Unlisted counts the network's nodes that the file never names.
	Unlisted int      `json:"unlisted_nodes"`
	Assumed  []string `json:"assumed,omitempty"`
}

// Notes returns plain sentences on what was assumed and what did not match.
func (m Match) Notes() []string {
	notes := slices.Clone(m.Assumed)
	if m.ByID {
		notes = append(notes, fmt.Sprintf("Matched %s to the nodes by their ids.", m.File))
	}
	if m.Unknown > 0 {
		notes = append(notes, fmt.Sprintf("Skipped %s in %s that the network lacks, such as %s.", counted(m.Unknown, "node"), m.File, quoteFew(m.Examples)))
	}
	if m.Unlisted > 0 {
		notes = append(notes, fmt.Sprintf("%s leaves out %s of the network.", m.File, counted(m.Unlisted, "node")))
	}
	return notes
}

// side is a side file that is being read.
type side struct {
	nodes graph.Nodes
	ids   []string // the id attribute, or nil
	Match
	nameTable
	mentions []key
	// joined gives, for each mention, one of the groups: communities or stories.
	joined []key
	groups nameSet
	// present gives, for each cell of the sample, one more than the node that it names, or 0.
	present  map[string]int
	oddNames []string // the network's names that could be missing values, such as NA
	nameless int      // rows without a node
	*sheet
}

func newSide(in *input, nodes graph.Nodes, wanted string) (s *side, err error) {
	s = &side{nodes: nodes, Match: Match{File: in.Name}, present: map[string]int{}, oddNames: filter(nodes.Names, isMissing)}
	if i := slices.IndexFunc(nodes.Attributes, func(a graph.Attribute) bool { return a.Name == idAttribute }); i >= 0 {
		s.ids = nodes.Attributes[i].Values
	}
	if err := in.refuseForeign(wanted); err != nil {
		return nil, err
	}
	if showsMAT(in) || showsRoot("graphml")(in) || showsRoot("gexf")(in) || showsGML(in) || showsJSON(in) {
		return nil, in.errorf(0, "the file is GML, XML, JSON or a MAT-file, which Coterie reads as a network and not as %s; save it as CSV", wanted)
	}
	if in.Comments == "" && slices.ContainsFunc(nodes.Names, func(name string) bool { return name != "" && isRemark([]byte(name[:1])) }) {
		in.Comments = "no"
	}
	for _, r := range in.sample().rows {
		for _, c := range r.cells {
			for _, name := range append(partsOf(c), c) {
				s.present[plainName(name)] = 0
			}
		}
	}
	for _, names := range [][]string{s.ids, nodes.Names} {
		for u, name := range names {
			if _, sampled := s.present[plainName(name)]; sampled && name != "" {
				s.present[plainName(name)] = u + 1
			}
		}
	}
	s.sheet, err = newSheet(in, s.isNode)
	return s, err
}

// partsOf returns what lies between the spaces, brackets and the like in a cell.
func partsOf(cell string) []string {
	return strings.FieldsFunc(cell, func(c rune) bool { return strings.ContainsRune(" ,;|[]{}()'", c) })
}

// plainName returns a name without the differences that matching overlooks.
func plainName(name string) string {
	return fold(string((&column{kind: integers}).value([]byte(table.Unescape(name)))))
}

func (s *side) isNode(cell string) bool { return s.present[plainName(cell)] > 0 }

func (s *side) sameNode(a, b string) bool { return s.present[plainName(a)] == s.present[plainName(b)] }

// unescaped returns a field without the apostrophe that kept a spreadsheet from evaluating it.
func unescaped(field []byte) []byte {
	if slices.Contains(field, '\'') {
		return []byte(table.Unescape(string(field)))
	}
	return field
}

func (s *side) mention(name []byte) { s.mentions = append(s.mentions, s.key(name)) }

// lookUp returns the node of each mention among the given names, or -1, and how many it found.
func (s *side) lookUp(names []string) (nodes []int32, found int) {
	nodeOf := make(map[key]int32, len(names)) // one more than the node
	for u, name := range names {
		// A field loses the blanks around it, unless it is in quotes.
		if k, known := s.find([]byte(strings.TrimSpace(name))); known && nodeOf[k] == 0 {
			nodeOf[k] = int32(u) + 1
		}
		if k, known := s.find([]byte(name)); known {
			nodeOf[k] = int32(u) + 1
		}
	}
	nodes = mapped(s.mentions, func(k key) int32 { return nodeOf[k] - 1 })
	return nodes, count(nodes, func(u int32) bool { return u >= 0 })
}

// resolve returns the node of each mention, or -1. It goes by name, unless ids
// fit better. A file that plainly belongs to another network is refused; if it
// is sparse by nature, only one that fits nowhere is.
func (s *side) resolve(sparse bool) ([]int32, error) {
	s.Rows = len(s.mentions)
	if s.Rows == 0 {
		return nil, s.in.errorf(0, "the file names no nodes")
	}
	if s.nameless > 0 {
		s.Assumed = append(s.Assumed, fmt.Sprintf("Skipped %s without a node in %s.", counted(s.nameless, "row"), s.File))
	}
	names := s.nodes.Names
	nodes, found := s.lookUp(names)
	if found < len(nodes) && s.ids != nil {
		if byID, n := s.lookUp(s.ids); n > found {
			nodes, names, s.ByID = byID, s.ids, true
		}
	}
	if len(s.texts) > 0 && slices.Contains(nodes, -1) {
		if n := s.respell(nodes, names); n > 0 {
			s.Assumed = append(s.Assumed, fmt.Sprintf("Matched %s in %s to nodes despite letter case, spacing or spelling.", counted(n, "name"), s.File))
		}
	}
	var listed, strangers bitset
	s.Unlisted = len(names)
	for i, u := range nodes {
		if k := s.mentions[i]; u < 0 && !strangers.has(slot(k)) {
			strangers.add(slot(k))
			if s.Unknown < 3 {
				s.Examples = append(s.Examples, s.name(k))
			}
			s.Unknown++
		} else if u >= 0 && !listed.has(u) {
			listed.add(u)
			s.Unlisted--
		}
	}
	if err := s.in.requireUTF8(s.texts); err != nil {
		return nil, err
	}
	if matched := len(names) - s.Unlisted; matched == 0 || !sparse && matched <= s.Unknown && matched <= s.Unlisted {
		return nil, s.in.errorf(0, "the file does not fit this network: it names %s that the network lacks, such as %s, and %d that it has; the network's nodes are called %s",
			counted(s.Unknown, "node"), quoteFew(s.Examples), matched, quoteFew(s.nodes.Names))
	}
	return nodes, s.refuseShift(names, listed)
}

// refuseShift stops at a file that counts nodes from 0 where the network counts
// from 1, or the reverse. All but one of its rows would match the wrong node.
func (s *side) refuseShift(names []string, listed bitset) error {
	if s.Unknown != 1 || s.Unlisted != 1 {
		return nil
	}
	u := int32(0)
	for listed.has(u) {
		u++
	}
	n := strconv.Itoa(len(names))
	switch extra, missing := s.Examples[0], names[u]; {
	case extra == "0" && missing == n:
		return s.in.errorf(0, "the file numbers its nodes from 0, but the network numbers them from 1")
	case extra == n && missing == "0":
		return s.in.errorf(0, "the file numbers its nodes from 1, but the network numbers them from 0")
	}
	return nil
}

// distinctNodes counts the values of a column that name nodes.
func (s *side) distinctNodes(c *column) int {
	return count(slices.Collect(maps.Keys(c.uses)), s.isNode)
}

// nodeColumn returns the column that was chosen, or else the one that holds the nodes.
func (s *side) nodeColumn(taken *column) (*column, error) {
	if chosen, err := s.chosen("from", s.in.Source); chosen != nil || err != nil {
		return chosen, err
	}
	fit := filter(s.columns, func(c *column) bool { return c != taken })
	if len(fit) == 0 {
		return nil, s.in.errorf(0, "the table has one column, and so none left for the nodes; check `separator`")
	}
	most := slices.Max(mapped(fit, s.distinctNodes))
	// A heading counts for most, unless the column under it holds few nodes.
	named := func(c *column) bool {
		return isNodeHeading(c.heading) && !s.isIndex(c) && 2*count(c.cells, s.isNode) > c.filled && 4*s.distinctNodes(c) >= most
	}
	if i := slices.IndexFunc(fit, named); i >= 0 {
		// A database's id may just number the rows, beside a column that has as many nodes.
		serial := strings.EqualFold(fit[i].heading, "id") && fit[i].countsRows() && len(s.body) >= fewRows && len(s.columns) > 2
		fit = filter(fit, func(c *column) bool { return named(c) || serial && !s.isIndex(c) && s.distinctNodes(c) == most })
	} else if s.distinctNodes(fit[0]) == most && (len(s.columns) == 2 || s.isUsersOwn(fit[0])) {
		return fit[0], nil
	}
	best := slices.MaxFunc(fit, func(a, b *column) int { return s.distinctNodes(a) - s.distinctNodes(b) })
	most = s.distinctNodes(best)
	rivals := filter(fit, func(c *column) bool {
		return 10*s.distinctNodes(c) >= 7*most && !slices.EqualFunc(c.cells, best.cells, s.sameNode)
	})
	if len(rivals) == 0 || most == 0 {
		return best, nil
	}
	return nil, s.refuseColumns("nodes", "from", append(rivals, best))
}

// isUsersOwn reports whether a column has a heading, and is no row numbers that a program added.
func (t *sheet) isUsersOwn(c *column) bool {
	return c.heading != "" && !t.isIndex(c) && (!c.countsRows() || isHeading(c.heading))
}

// onlyColumn returns the one candidate for a role that `to` chooses, or refuses several.
func (t *sheet) onlyColumn(role string, candidates []*column) (*column, error) {
	switch len(candidates) {
	case 0:
		return nil, t.in.errorf(t.first, "splitting at %s leaves no column for the %s; check `separator`", separatorName(t.separator), role)
	case 1:
		return candidates[0], nil
	}
	return nil, t.refuseColumns(role, "to", candidates)
}

func (t *sheet) refuseColumns(role, setting string, candidates []*column) error {
	return t.refuse("more than one column could hold the "+role, mapped(candidates, func(c *column) reading {
		return reading{fmt.Sprint(role, " in ", c), fmt.Sprintf("`%s: %d`", setting, c.at+1)}
	})...)
}

// eachRow visits the rows that name a node, with that name.
func (s *side) eachRow(node *column, visit func(name []byte, fields [][]byte, line int) error) error {
	d := s.dialect
	if s.headed && s.separator != blanks { // a CSV file has no comments below its header
		d.isRow = func(r row) bool { return r.width == len(s.header) || s.isRow(r) }
	}
	return s.in.eachRow(d, s.first, func(fields [][]byte, line int) error {
		name := node.valueIn(fields)
		if text := field(fields, node.at); name == nil && slices.Contains(s.oddNames, string(text)) {
			name = text
		}
		switch {
		case s.headed && len(fields) > len(s.header):
			return tooWide(len(fields), len(s.header))
		case name == nil:
			s.nameless++
			return nil
		}
		return visit(name, fields, line)
	})
}

// field returns a row's text in a column, which is empty past its end.
func field(fields [][]byte, column int) []byte {
	if column >= len(fields) {
		return nil
	}
	return fields[column]
}
