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
	if named := filter(left, func(c *column) bool { return c != voter && c.headed("story", "item", "post") }); story == nil && len(named) == 1 {
		story = named[0]
	}
	left = filter(left, func(c *column) bool { return c != voter && c != story })
	if voter == nil && len(left) > 0 {
		voter = left[0]
		if named := filter(left, func(c *column) bool { return c.headed("voter", "user", "member") }); len(named) == 1 {
			voter = named[0]
		} else if len(left) > 2 || story != nil && len(left) > 1 {
			return nil, nil, s.refuse("no header says which columns hold the voters and the stories",
				reading{fmt.Sprintf("%v and %v", left[0], left[1]), fmt.Sprintf("`from: %d` `to: %d`, and likewise for others", left[0].at+1, left[1].at+1)})
		} else if len(left) == 2 && count(voter.cells, s.isNode) == 0 {
			voter = left[1]
		}
	}
	if story == nil {
		story, err = s.onlyColumn("stories", filter(left, func(c *column) bool { return c != voter }))
	}
	if err == nil && (voter == story || voter == nil) {
		err = s.in.errorf(0, "voters and stories are both column %d", story.at+1)
	}
	return voter, story, err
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
