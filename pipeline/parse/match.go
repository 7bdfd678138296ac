package parse

import (
	"fmt"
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
		notes = append(notes, fmt.Sprintf("Skipped %s in %s that the network lacks, such as %s.", counted(m.Unknown, "node"), m.File, some(m.Examples)))
	}
	if m.Unlisted > 0 {
		notes = append(notes, fmt.Sprintf("%s leaves out %s of the network.", m.File, counted(m.Unlisted, "node")))
	}
	return notes
}

// side is a side file that is being read.
type side struct {
	in    *input
	nodes graph.Nodes
	ids   []string // the id attribute, or nil
	Match
	nameTable
	mentions []key
	present  map[string]bool // which cells of the sample name a node
}

func newSide(in *input, nodes graph.Nodes, wanted string) (*side, error) {
	s := &side{in: in, nodes: nodes, Match: Match{File: in.Name}, present: map[string]bool{}}
	if i := slices.IndexFunc(nodes.Attributes, func(a graph.Attribute) bool { return a.Name == idAttribute }); i >= 0 {
		s.ids = nodes.Attributes[i].Values
	}
	if err := in.refuseForeign(wanted); err != nil {
		return nil, err
	}
	for _, f := range formats {
		if slices.Contains([]string{"mat", "graphml", "gexf", "gml"}, f.name) && f.shows(in) {
			return nil, in.errorf(0, "the file is a network in the %s format, not %s", f.name, wanted)
		}
	}
	if len(in.sample().rows) == 0 {
		return nil, in.errorf(0, "the file holds only comments and empty rows")
	}
	for _, r := range in.sample().rows {
		for _, c := range r.cells {
			s.present[fold(table.Unescape(c))] = false
		}
	}
	for _, names := range [][]string{nodes.Names, s.ids} {
		for _, name := range names {
			if _, sampled := s.present[fold(name)]; sampled && name != "" {
				s.present[fold(name)] = true
			}
		}
	}
	return s, nil
}

func (s *side) isNode(cell string) bool { return s.present[fold(table.Unescape(cell))] }

// unescaped returns a field without the apostrophe that kept a spreadsheet from evaluating it.
func unescaped(field []byte) []byte {
	if len(field) > 0 && field[0] == '\'' {
		return field[len(field)-len(table.Unescape(string(field))):]
	}
	return field
}

func (s *side) mention(name []byte) { s.mentions = append(s.mentions, s.key(unescaped(name))) }

// lookUp returns the node of each mention among the given names, or -1, and how many it found.
func (s *side) lookUp(names []string) (nodes []int32, found int) {
	nodeOf := make(map[key]int32, len(names))
	for _, trim := range []bool{true, false} { // a field loses the blanks around it
		for u, name := range names {
			if trim {
				name = strings.TrimSpace(name)
				if name == names[u] {
					continue
				}
			}
			k, known := plainInteger([]byte(name))
			if !known {
				k, known = s.keys[name]
			}
			if known {
				nodeOf[k] = int32(u) + 1
			}
		}
	}
	nodes = make([]int32, len(s.mentions))
	for i, k := range s.mentions {
		nodes[i] = nodeOf[k] - 1
		if nodes[i] >= 0 {
			found++
		}
	}
	return nodes, found
}

// resolve returns the node of each mention, or -1. It goes by name, unless ids
// fit better. A file that plainly belongs to another network is refused; if it
// is sparse by nature, only one that fits nowhere is.
func (s *side) resolve(sparse bool) ([]int32, error) {
	s.Rows = len(s.mentions)
	if s.Rows == 0 {
		return nil, s.in.errorf(0, "the file names no nodes")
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
			counted(s.Unknown, "node"), some(s.Examples), matched, some(s.nodes.Names))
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

// sideTable is the layout of a side file with a node in each row.
type sideTable struct {
	dialect
	header []string // nil if there is none
	rows   []row    // the first below it
	first  int      // their line
}

// table finds a side file's header: a row above the first known node that reads like one.
func (s *side) table() sideTable {
	in, all := s.in, s.in.sample()
	rows, at := all.rows, -1
	for len(rows) > 1 && len(rows[0].cells) == 1 && !s.isNode(rows[0].cell(0)) && !looksNumeric(rows[0].cell(0)) && commonWidth(rows[1:]) > 1 {
		rows = rows[1:] // a title
	}
	own := slices.Equal(rows[0].cells, []string{"node", "community"}) // as coterie detect writes it
	for i, r := range rows[:min(len(rows), mostTitles)] {
		if own || r.namesAny(in.Source, in.Target) {
			at = i
			break
		}
		if s.isNode(r.cell(0)) || looksNumeric(r.cell(0)) || r.cell(0) != "" && s.isNode(r.cell(1)) && !looksNumeric(r.cell(1)) {
			break
		}
		named := slices.ContainsFunc(r.cells, isHeading) || r.cell(0) == ""
		repeats := slices.ContainsFunc(rows[i+1:], func(below row) bool { return below.cell(1) == r.cell(1) })
		if (at < 0 || named || len(rows[at].cells) != commonWidth(rows[i:])) && !repeats && (!looksNumeric(r.cell(1)) || named && len(r.cells) > 2 || r.cell(0) == "") {
			at = i
		}
	}
	if in.header() == "yes" {
		at = max(at, 0)
	}
	t := sideTable{dialect: all.dialect, rows: rows, first: rows[0].line}
	if at >= 0 && in.header() != "no" {
		t.header, t.rows, t.first = withRowNames(rows[at].cells, rows[at+1:]), rows[at+1:], rows[at].line+1
		t.noComments = own
		if t.separator != blanks {
			t.width = len(t.header)
		}
	} else if h := all.commentedHeader(commonWidth(rows)); len(h) > 1 && (slices.Contains(nodeHeadings, gist(h[0])) || (row{cells: h}).namesAny(in.Source, in.Target)) {
		t.header = h
	}
	return t
}

// nodeHeadings are the gists of the usual names for a column of nodes. That of
// node, id, name and label is empty.
var nodeHeadings = []string{"", "voter", "user", "member", "key"}

// column resolves a choice of column. With none made, it takes the first whose
// heading has one of some gists, or returns -1.
func (t sideTable) column(in *input, role, choice string, gists []string) (int, error) {
	if choice != "" {
		return in.column(t.header, slices.Max(append(widths(t.rows), 0)), "the column of "+role, choice)
	}
	for _, g := range gists {
		if i := slices.IndexFunc(t.header, func(c string) bool { return c != "" && gist(c) == g }); i >= 0 {
			return i, nil
		}
	}
	return -1, nil
}

// nodeColumn returns the column that was chosen, or else the likeliest: of those
// with a fitting heading and the first, the one that holds the most nodes.
func (s *side) nodeColumn(t sideTable) (int, error) {
	if s.in.Source != "" {
		return t.column(s.in, "nodes", s.in.Source, nil)
	}
	var candidates []int
	for i, c := range t.header {
		if c != "" && slices.Contains(nodeHeadings, gist(c)) {
			candidates = append(candidates, i)
		}
	}
	candidates = append(candidates, 0)
	if len(t.header) > 2 && t.header[0] == "" {
		candidates = append(candidates, 1)
	}
	nodesIn := func(column int) int {
		distinct := map[string]bool{}
		for _, r := range t.rows {
			if s.isNode(r.cell(column)) {
				distinct[r.cell(column)] = true
			}
		}
		return len(distinct)
	}
	return slices.MaxFunc(candidates, func(a, b int) int { return nodesIn(a) - nodesIn(b) }), nil
}

// eachRow mentions the node in a column of each row, and visits the row.
func (s *side) eachRow(t sideTable, node int, visit func(fields [][]byte, line int) error) error {
	return s.in.eachRow(t.dialect, t.first, func(fields [][]byte, line int) error {
		switch {
		case len(field(fields, node)) == 0:
			return fmt.Errorf("column %d names no node in %s", node+1, shownRow(fields))
		case t.header != nil && len(fields) > len(t.header):
			return tooWide(len(fields), len(t.header))
		}
		s.mention(fields[node])
		return visit(fields, line)
	})
}

// field returns a row's text in a column, which is empty past its end.
func field(fields [][]byte, column int) []byte {
	if column >= len(fields) {
		return nil
	}
	return fields[column]
}
