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

// voteColumns returns the columns of voters and of stories. Unless settings or headings
// name them, they are the only two beside times, and the first must hold more of the nodes.
func (s *side) voteColumns() (p pair, err error) {
	voter, errVoter := s.chosen("from", s.in.Source)
	story, errStory := s.headedAs("story", "item", "post")
	if named := filter(s.columns, func(c *column) bool { return c.headed("voter", "user", "member") }); len(named) == 1 {
		voter = cmp.Or(voter, named[0])
	}
	left := filter(s.unassigned(2), func(c *column) bool { return !c.holdsTimes() || len(s.columns) == 2 })
	var pairs []pair
	for _, p := range pairsAmong(left) {
		pairs = append(pairs, p, pair{p.to, p.from})
	}
	pairs = filter(pairs, func(p pair) bool { return cmp.Or(voter, p.from) == p.from && cmp.Or(story, p.to) == p.to })
	switch err := cmp.Or(errVoter, errStory); {
	case err != nil || voter != nil && story != nil && voter != story:
		return pair{voter, story}, err
	case len(pairs) == 0:
		return p, s.refuse("the table has no two columns for voters and stories; check `from`, `to` and `separator`")
	case len(pairs) == 1 || len(left) == 2 && s.nodesIn(left[0]) >= s.nodesIn(left[1]):
		return pairs[0], nil
	}
	return p, s.refuse("no header says which columns hold the voters and the stories", mapped(pairs, func(p pair) reading {
		return reading{fmt.Sprintf("voters in %v and stories in %v", p.from, p.to), fmt.Sprintf("`from: %d` `to: %d`", p.from.at+1, p.to.at+1)}
	})...)
}

func (s *side) votes() ([][]int32, error) {
	if err := s.load(maxAttributes); err != nil {
		return nil, err
	}
	p, err := s.voteColumns()
	if err != nil {
		return nil, err
	}
	for r := range s.records() {
		if story := p.to.text(r); story != "" && !s.lacksNode(r, p.from) {
			s.join(r.key(p.from), story)
		}
	}
	voters, err := s.resolve(true)
	if err != nil {
		return nil, err
	}
	return gather(len(s.nodes.Names), voters, mapped(s.joined, s.groups.numbering().of)), nil
}

// CountRows returns the number of a table's rows below any header.
func CountRows(ctx context.Context, path string, o Options) (int, error) {
	rows, _, err := readSide(ctx, path, graph.Nodes{}, o, votesNamed, "a table", func(s *side) (int, error) {
		err := s.load(mostColumns)
		return s.size, err
	})
	return rows, err
}
