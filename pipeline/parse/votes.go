package parse

import (
	"context"
	"fmt"

	"github.com/coterie/coterie/pipeline/graph"
)

// ReadVotes reads a table of who voted for what, and returns each node's stories
// in rising order without repeats. Stories are numbered from 0 in the order of
// their names. Options.Source and Target choose the columns of voters and of
// stories; by default they are the first two, after any column of times.
func ReadVotes(ctx context.Context, path string, nodes graph.Nodes, o Options) ([][]int32, Match, error) {
	return readSide(ctx, path, nodes, o, "a table of votes", (*side).votes)
}

func (s *side) votes() ([][]int32, error) {
	t := s.table()
	voter, err := t.column(s.in, "voters", s.in.Source, []string{"voter", "user", "member", ""})
	if err != nil {
		return nil, err
	}
	story, err := t.column(s.in, "stories", s.in.Target, []string{"story", "item", "post"})
	if err != nil {
		return nil, err
	}
	free := func(taken int) (column int) {
		for column == taken || column < commonWidth(t.rows)-1 && areTimes(t.rows, column) {
			column++
		}
		return column
	}
	if voter < 0 {
		voter = free(story)
	}
	if story < 0 {
		story = free(voter)
	}
	if voter == story {
		return nil, s.in.errorf(0, "voters and stories are both column %d", voter+1)
	}
	var stories grouping
	err = s.eachRow(t, voter, func(fields [][]byte, _ int) error {
		if len(field(fields, story)) == 0 {
			return fmt.Errorf("column %d names no story in %s", story+1, shownRow(fields))
		}
		stories.add(fields[story])
		return nil
	})
	if err != nil {
		return nil, err
	}
	voters, err := s.resolve(true)
	if err != nil {
		return nil, err
	}
	stories.numbered()
	return gather(len(s.nodes.Names), voters, stories.groups), nil
}
