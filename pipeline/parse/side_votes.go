package parse

import (
	"cmp"
	"context"
	"fmt"

	"github.com/coterie/coterie/pipeline/graph"
)

// ReadVotes reads a table of who voted for what, and returns each node's stories
// in rising order without repeats. Stories are numbered from 0 in the order of
// their names. Options.Source and Target choose the columns of voters and of
// stories, where there are more than two beside times and row numbers.
func ReadVotes(ctx context.Context, path string, nodes graph.Nodes, o Options) ([][]int32, Match, error) {
	return readSide(ctx, path, nodes, o, votesNamed, "a table of votes", (*side).votes)
}

// voteColumns returns the columns of voters and of stories.
func (s *side) voteColumns() (voter, story *column, err error) {
	voter, errVoter := s.chosen("from", s.in.Source)
	story, errStory := s.chosen("to", s.in.Target)
	if err := cmp.Or(errVoter, errStory); err != nil {
		return nil, nil, err
	}
	left := s.candidates(2)
	if timeless := filter(left, func(c *column) bool { return !c.holdsTimes() }); len(timeless) >= 2 {
		left = timeless
	}
	// narrow returns the columns that could play a role: that chosen, those headed so, or all.
	narrow := func(chosen *column, headings ...string) []*column {
		if chosen != nil {
			return []*column{chosen}
		}
		if named := filter(left, func(c *column) bool { return c.headed(headings...) }); len(named) > 0 {
			return named
		}
		return left
	}
	var pairs [][2]*column
	for _, v := range narrow(voter, "voter", "user", "member") {
		for _, t := range narrow(story, "story", "item", "post") {
			if v != t {
				pairs = append(pairs, [2]*column{v, t})
			}
		}
	}
	if fit := filter(pairs, func(p [2]*column) bool { return s.distinctNodes(p[0]) > 0 }); len(fit) > 0 {
		pairs = fit
	}
	doubt := len(left) > 2
	if len(left) == 2 && len(pairs) == 2 {
		if doubt, err = s.mayBeReversed(left[0], left[1]); err != nil {
			return nil, nil, err
		}
	}
	switch {
	case len(pairs) == 0 && len(left) > 1:
		return nil, nil, s.in.errorf(0, "voters and stories are both column %d", cmp.Or(voter, story, left[0]).at+1)
	case len(pairs) == 0:
		_, err = s.onlyColumn("stories", nil)
		return nil, nil, err
	case len(pairs) == 1 || !doubt:
		return pairs[0][0], pairs[0][1], s.refuseNumberedHeader(pairs[0][0])
	}
	return nil, nil, s.refuse("no header says which columns hold the voters and the stories", mapped(pairs, func(p [2]*column) reading {
		return reading{fmt.Sprintf("voters in %v and stories in %v", p[0], p[1]), fmt.Sprintf("`from: %d` `to: %d`", p[0].at+1, p[1].at+1)}
	})...)
}

// mayBeReversed reports whether stories, against custom, may stand first: they are
// fewer than the nodes beside them, which fit the network no worse.
func (s *side) mayBeReversed(first, second *column) (bool, error) {
	if len(s.body) < fewRows || count(second.cells, s.isNode) < count(first.cells, s.isNode) {
		return false, nil
	}
	both, err := s.throughout([]*column{first, second})
	return err == nil && len(both[0].uses) < len(both[1].uses), err
}

func (s *side) votes() ([][]int32, error) {
	voter, story, err := s.voteColumns()
	if err != nil {
		return nil, err
	}
	err = s.eachRow(voter, func(name []byte, fields [][]byte, _ int) error {
		if id := story.valueIn(fields); id != nil {
			s.join(name, id)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	voters, err := s.resolve(true)
	if err != nil {
		return nil, err
	}
	return gather(len(s.nodes.Names), voters, mapped(s.joined, s.groups.numbering().of)), nil
}

// CountRows returns the number of a table's rows below any header.
func CountRows(ctx context.Context, path string, o Options) (int, error) {
	return withInput(ctx, path, o, votesNamed, func(in *input) (rows int, err error) {
		s, err := newSide(in, graph.Nodes{}, "a table")
		if err == nil {
			err = in.eachRow(s.dialect, s.first, func([][]byte, int) error {
				rows++
				return nil
			})
		}
		return rows, err
	})
}
