package parse

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// memberList matches a community's members in brackets or after a colon, and what stands before them.
var memberList = regexp.MustCompile(`^(?:(.*?)[,;: \t]+|\w+\()??([\[{].*[\]}])\)?$|^([^:]+):[ \t]+(.+)$`)

// listedIn returns the items of a row's list, if it has one, and the name before it.
func (s *side) listedIn(cells []string) (name string, items []string) {
	m := memberList.FindStringSubmatch(strings.Join(cells, string(s.separator)))
	if m == nil {
		return "", nil
	}
	return m[1] + m[3], listed(m[2] + m[4])
}

// listsMembers returns the line from which each row lists a community's members, or
// 0. Lists of a node's communities would hold fewer items than there are rows.
func (s *side) listsMembers() (first int) {
	var members []string
	for _, r := range s.rows {
		_, items := s.listedIn(r.cells)
		if items == nil && (first > 0 || r.line >= s.first) {
			return 0
		}
		if len(items) > 0 {
			first = cmp.Or(first, r.line)
		}
		members = append(members, items...)
	}
	if distinct(members) <= len(s.rows) {
		return 0
	}
	return first
}

// refuseUnfitLines stops at lines that are more than the names of members.
func (s *side) refuseUnfitLines() error {
	top := s.rows[0]
	last := s.rows[len(s.rows)-1]
	padded := last.width > len(last.cells) && all(s.rows, func(r row) bool { return r.width == len(top.cells) })
	if padded && s.in.header() == auto && top.cell(0) == "0" && isCounting(top.cells) {
		return s.refuseFirstRow(pandasHeader + " (each other line must be one community)")
	}
	for _, r := range s.rows {
		if 2*distinct(r.cells) < len(r.cells) && s.in.format() == "" {
			return s.refuse(fmt.Sprintf("line %d mostly repeats itself, so it may give each node's community; if so, put one on each line", r.line),
				reading{"the members of one community", "`format: cmty`"})
		}
		for _, cell := range r.cells {
			if !s.isNode(cell) && slices.ContainsFunc(partsOf(cell), s.isNode) && s.in.format() == "" {
				return s.refuse(fmt.Sprintf("the cell %s holds more than a node's name; check `separator`", quote(cell)), reading{"a node that the network lacks", "`format: cmty`"})
			}
		}
	}
	return nil
}

// usesAfterFirst counts each value of the columns after the first.
func (s *side) usesAfterFirst() map[string]int {
	uses := map[string]int{}
	for _, c := range s.columns[1:] {
		for name, n := range c.uses {
			uses[name] += n
		}
	}
	return uses
}

// startsWithNames reports whether each line starts with its community's own name or number.
func (s *side) startsWithNames() (bool, error) {
	if s.in.format() != "" || s.in.Target != "" {
		return s.in.Target == "1", nil
	}
	first, later := s.columns[0], s.usesAfterFirst()
	overlaps := slices.ContainsFunc(slices.Collect(maps.Values(later)), func(n int) bool { return n > 1 })
	needless := all(first.cells, func(name string) bool { return later[name] > 0 || !s.isNode(name) })
	counts := len(s.body) > 1 && len(first.uses) == len(s.body) && first.high-first.low == float64(len(s.body)-1)
	switch {
	case !slices.ContainsFunc(first.cells, s.isNode):
		return true, nil
	case counts && (needless || !s.whole), needless && !overlaps && len(s.body) > 1 && len(first.uses) == len(s.body):
		return false, s.refuse("the first cell of each line may be the community's own number, or a member",
			reading{"its number", "`format: cmty` `to: 1`"}, reading{"a member", "`format: cmty`"})
	}
	return false, nil
}

// communityLines reads a community a line. Those without a name are numbered from 1.
func (s *side) communityLines() (err error) {
	first, named := s.listsMembers(), false
	bracketed := first > 0
	if !bracketed {
		first = s.rows[0].line
		if s.in.header() == "yes" {
			first = s.first
		}
		named, err = s.startsWithNames()
		if err = cmp.Or(err, s.refuseUnfitLines()); err != nil {
			return err
		}
	}
	member := &column{kind: s.columns[len(s.columns)/2].kind}
	member.missing = filter(s.in.missing(), func(text string) bool { return !slices.Contains(s.oddNames, text) })
	n := 0
	return s.in.eachRow(s.dialect, first, func(fields [][]byte, _ int) error {
		n++
		name := strconv.Itoa(n)
		if bracketed {
			before, items := s.listedIn(cellsOf(fields))
			name = cmp.Or(before, name)
			fields = fieldsOf(items)
		} else if named {
			name = strings.TrimSuffix(string(fields[0]), ":")
			fields = fields[1:]
		}
		for _, f := range fields {
			if node := member.value(f); node != nil {
				s.join(node, []byte(name))
			}
		}
		return nil
	})
}
