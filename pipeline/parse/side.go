package parse

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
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
	*sheet
	Match
	nodes graph.Nodes
	ids   []string // the id attribute, or nil
	// These give one more than the node. The last gives -1 for a spelling of several.
	byName, byID nodeIndex
	bySpelling   [2]map[string]int32
	// mentions has each node as the file names it. joined gives, for each, one of the groups: communities or stories.
	mentions, joined []key
	groups           nameSet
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

func newSide(in *input, nodes graph.Nodes, wanted string) (s *side, err error) {
	if err := in.refuseForeign(wanted); err != nil {
		return nil, err
	}
	if showsMAT(in) || showsGML(in) || showsJSON(in) || otherXML.Match(in.opening()) {
		return nil, in.errorf(0, "the file is GML, XML, JSON or a MAT-file, which Coterie reads as a network and not as %s; save it as CSV", wanted)
	}
	if in.Comments == "" && slices.ContainsFunc(nodes.Names, func(name string) bool { return name != "" && isRemark([]byte(name[:1])) }) {
		in.Comments = "no"
	}
	ids, _ := nodes.Attribute(idAttribute) // there may be none
	s = &side{nodes: nodes, ids: ids.Values, Match: Match{File: in.Name}, byName: indexOf(nodes.Names), byID: indexOf(ids.Values)}
	s.sheet, err = newSheet(in, s.isNode)
	return s, err
}

// nodeIndex gives each name one more than its place, or 0.
type nodeIndex struct {
	numbered []int32 // for small plain integers, which spares hashing them
	others   map[string]int32
}

func indexOf(names []string) nodeIndex {
	x := nodeIndex{make([]int32, 4*len(names)), map[string]int32{}}
	for u, name := range names {
		if k, plain := plainInteger([]byte(name)); plain && int(k) < len(x.numbered) {
			x.numbered[k] = int32(u) + 1
		} else {
			x.others[name] = int32(u) + 1
		}
	}
	return x
}

// place returns one more than the place of a cell's name in an index, or 0.
func (s *side) place(x nodeIndex, k key) int32 {
	if 0 <= k && int(k) < len(x.numbered) {
		return x.numbered[k]
	}
	return x.others[s.name(k)]
}

// respelled returns one more than the one node whose name a cell spells in another way, or 0.
func (s *side) respelled(cell string) int32 {
	// Spellings that start with a digit are indexed apart, so a heading costs no index of a million numbers.
	kind := func(spelling string) int {
		if spelling != "" && '0' <= spelling[0] && spelling[0] <= '9' {
			return 1
		}
		return 0
	}
	wanted := fold(wholeNumber(table.Unescape(cell)))
	index := s.bySpelling[kind(wanted)]
	if index == nil {
		index = map[string]int32{}
		s.bySpelling[kind(wanted)] = index
		for u, name := range s.nodes.Names {
			switch name = fold(strings.TrimSpace(name)); {
			case kind(name) != kind(wanted):
			case index[name] == 0:
				index[name] = int32(u) + 1
			default:
				index[name] = -1
			}
		}
	}
	return max(0, index[wanted])
}

// names reports whether a cell names a node in any way.
func (s *side) names(k key) bool {
	return s.place(s.byName, k) > 0 || s.place(s.byID, k) > 0 && k != empty || k < empty && s.respelled(s.name(k)) > 0
}

// isNode is names for the text of a cell in the first rows.
func (s *side) isNode(cell string) bool {
	return s.byName.others[cell] > 0 || s.byID.others[cell] > 0 || s.respelled(cell) > 0 && !isNodeHeading(cell)
}

// nodesIn counts the values of a column that name nodes.
func (s *side) nodesIn(c *column) int { return count(slices.Collect(c.values.keys()), s.names) }

// lacksNode reports whether a row's node is missing. NA is not, if the network has a node of that name.
func (s *side) lacksNode(r *run, node *column) bool {
	k := r.key(node)
	return k == empty || node.lacks(k) && s.place(s.byName, k) == 0
}

// resolve returns the node of each mention, or -1. It goes by name, unless ids
// fit better. A file that plainly belongs to another network is refused; if it
// is sparse by nature, only one that fits nowhere is.
func (s *side) resolve(sparse bool) ([]int32, error) {
	var mentioned, listed bitset
	for _, k := range s.mentions {
		mentioned.add(slot(k))
	}
	keys := slices.Collect(mentioned.keys())
	if err := s.in.requireUTF8(s.texts); err != nil || len(keys) == 0 {
		return nil, cmp.Or(err, s.in.errorf(0, "the file names no nodes"))
	}
	fit := func(x nodeIndex) int { return count(keys, func(k key) bool { return s.place(x, k) > 0 }) }
	index, own := s.byName, s.nodes.Names
	if s.ByID = s.ids != nil && fit(s.byID) > fit(s.byName); s.ByID {
		index, own = s.byID, s.ids
	}
	respelled := map[key]int32{}
	for _, k := range keys {
		u := s.place(index, k)
		if u == 0 && k < 0 && !s.ByID && s.respelled(s.name(k)) > 0 {
			u = s.respelled(s.name(k))
			respelled[k] = u
		}
		if u > 0 {
			listed.add(u - 1)
		} else {
			s.Examples = append(s.Examples, s.name(k))
		}
	}
	slices.SortFunc(s.Examples, graph.CompareNames)
	s.Unknown, s.Examples = len(s.Examples), atMost(s.Examples, 3)
	if len(respelled) > 0 {
		s.assume("Matched %s in %s to nodes despite letter case, spacing or spelling.", counted(len(respelled), "name"), s.File)
	}
	matched := listed.size()
	s.Rows, s.Unlisted = len(s.mentions), len(own)-matched
	if matched == 0 || !sparse && matched <= min(s.Unknown, s.Unlisted) {
		return nil, s.in.errorf(0, "the file does not fit this network: it names %s that the network lacks, such as %s, and %d that it has; the network's nodes are called %s",
			counted(s.Unknown, "node"), quoteFew(s.Examples), matched, quoteFew(s.nodes.Names))
	}
	// Where one counts from 0 and the other from 1, all rows but one match, and each the wrong node.
	for _, shift := range [][2]key{{0, key(len(own))}, {key(len(own)), 0}} {
		extra, lacking := shift[0], s.place(index, shift[1])
		if s.Unknown == 1 && s.Unlisted == 1 && s.Examples[0] == s.name(extra) && lacking > 0 && !listed.has(lacking-1) {
			return nil, s.in.errorf(0, "the file numbers its nodes from %d, but the network numbers them from %d", min(extra, 1), 1-min(extra, 1))
		}
	}
	return mapped(s.mentions, func(k key) int32 { return max(s.place(index, k), respelled[k]) - 1 }), nil
}

func (s *side) assume(format string, args ...any) {
	s.Assumed = append(s.Assumed, fmt.Sprintf(format, args...))
}

// nodeColumn returns the column that a setting or a heading names, or else the one that names the most nodes.
// Small numbers are often among the ids, so of two columns that name as many, custom takes the first.
func (s *side) nodeColumn(taken *column) (*column, error) {
	if chosen, err := s.chosen("from", s.in.Source); chosen != nil || err != nil {
		return chosen, err
	}
	left := filter(s.columns, func(c *column) bool { return c != taken && (c.at < mostColumns || isNodeHeading(c.heading)) })
	named, most := map[*column]int{}, 0
	for _, c := range left {
		named[c] = s.nodesIn(c)
		most = max(most, named[c])
	}
	// A database's id may just number the rows.
	fit := filter(left, func(c *column) bool {
		serial := c.isIndex() || strings.EqualFold(c.heading, "id") && c.countsRows() && s.size >= fewRows && len(s.columns) > 2
		return isNodeHeading(c.heading) && !serial && 2*named[c] >= most
	})
	if len(fit) == 0 {
		fit = filter(left, func(c *column) bool { return named[c] == most })
	}
	if len(fit) == 0 {
		return nil, s.in.errorf(0, "the table has one column, and so none left for the nodes; check `separator`")
	}
	if most == 0 || fit[0].at == 0 && len(s.columns) == 2 || all(fit[1:], func(c *column) bool { return s.sameNodes(fit[0], c) }) {
		return fit[0], nil
	}
	return s.onlyColumn("nodes", "from", fit)
}

// sameNodes reports whether two columns give the same node in every row, as an id and a label do.
func (s *side) sameNodes(a, b *column) bool {
	for r := range s.records() {
		x, y := r.key(a), r.key(b)
		byName, byID := s.place(s.byName, y), s.place(s.byID, y)
		if x != y && byName+byID > 0 && s.place(s.byName, x) != cmp.Or(byID, byName) && s.place(s.byID, x) != cmp.Or(byName, byID) {
			return false
		}
	}
	return true
}

// onlyColumn returns the one candidate for a role, or refuses none or several.
func (s *side) onlyColumn(role, setting string, candidates []*column) (*column, error) {
	switch len(candidates) {
	case 0:
		return nil, s.in.errorf(s.top.line, "splitting at %s leaves no column for the %s; check `separator`", separatorName(s.separator), role)
	case 1:
		return candidates[0], nil
	}
	return nil, s.refuse("more than one column could hold the "+role, mapped(candidates, func(c *column) reading {
		return reading{fmt.Sprint(role, " in ", c), fmt.Sprintf("`%s: %d`", setting, c.at+1)}
	})...)
}

// headedAs returns the column that `to` chooses, or else the only one with one of some headings, or nil.
func (s *side) headedAs(gists ...string) (*column, error) {
	if named := filter(s.columns, func(c *column) bool { return c.headed(gists...) }); s.in.Target == "" && len(named) == 1 {
		return named[0], nil
	}
	return s.chosen("to", s.in.Target)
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
