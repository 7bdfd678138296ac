package classify

import (
	"iter"
	"math"

	"github.com/coterie/coterie/pipeline/nullmodel"
)

// Member is a row of the members table.
type Member struct {
	Community string `csv:"community"`
	Node      string `csv:"node"`
	// Degree counts edges to other members, and Reach is Degree/(N − 1), or 0 if N is 1.
	Degree int     `csv:"degree"`
	Reach  float64 `csv:"reach"`
	// P is the chance of at least this degree in G(N, m).
	P float64 `csv:"p"`
	// Leader holds if the community is hub-led and LeaderP is at most Level.
	Leader bool `csv:"leader"`
	// Rank is 1 for the highest degree, or strength. Equal members share the best of their ranks.
	Rank int `csv:"rank"`
	// WholeDegree is the degree in the whole network, and ShareInside is Degree over
	// that, or NaN if it is 0.
	WholeDegree int     `csv:"whole_degree"`
	ShareInside float64 `csv:"share_inside"`
	// DegreeUsed names the nullmodel.Degree that chose the leaders.
	DegreeUsed string `csv:"degree_used"`
	// Strength sums the weights of the edges that Degree counts. It is NaN without weights.
	Strength float64 `csv:"strength"`
	// LeaderP is the chance that any member stands so far clear of the rest.
	LeaderP float64 `csv:"leader_p"`
	// Prominence is the member's degree, or strength, over the usual highest one.
	Prominence float64 `csv:"prominence"`
	// Expected is the degree, or strength, that the fitted spread usually gives this place in the table.
	Expected float64 `csv:"expected"`
}

// Members yields one row for each membership: community by community, the best linked
// first. The names run beside the communities, and nodes names the graph's nodes.
func Members(communities []nullmodel.Community, names, nodes []string) iter.Seq[Member] {
	return func(yield func(Member) bool) {
		for i := range communities {
			c := &communities[i]
			tails, expected, leaders := c.DegreeTails(), c.Expected(), leaderCount(c)
			row := Member{Community: names[i], DegreeUsed: c.Degree.String(), Strength: math.NaN()}
			standing := math.Inf(1)
			for place, at := range c.Ranked() {
				if c.Standing(at) < standing {
					standing, row.Rank = c.Standing(at), place+1
				}
				row.Node, row.Degree, row.WholeDegree = nodes[c.Members[at]], int(c.Degrees[at]), int(c.Whole[at])
				row.Reach = float64(row.Degree) / float64(max(c.Size-1, 1))
				row.ShareInside = float64(row.Degree) / float64(row.WholeDegree)
				row.P, row.LeaderP, row.Leader = tails[row.Degree], memberP(c, place), place < leaders
				row.Prominence, row.Expected = standing/c.Leaders.UsualTop, expected[place]
				if c.Strengths != nil {
					row.Strength = c.Strengths[at]
				}
				if !yield(row) {
					return
				}
			}
		}
	}
}

// memberP returns the leader_p of the member at a place in rank order.
func memberP(c *nullmodel.Community, place int) float64 {
	switch {
	case !c.Defined():
		return math.NaN()
	case place < len(c.Leaders.Candidates):
		return c.Leaders.Candidates[place].P
	default:
		return 1
	}
}

// Leaders returns a community's leaders, the best linked first. Only a hub-led community has any.
func Leaders(c nullmodel.Community) []int32 {
	var leaders []int32
	for _, candidate := range c.Leaders.Candidates[:leaderCount(&c)] {
		leaders = append(leaders, c.Members[candidate.At])
	}
	return leaders
}

// leaderCount returns the number of members with leader_p ≤ Level, if leader_q ≤ Level and the
// community has not failed the test of support.
func leaderCount(c *nullmodel.Community) (count int) {
	if c.Support.Failed() || !nullmodel.Significant(c.Leaders.Q) {
		return 0
	}
	for count < len(c.Leaders.Candidates) && nullmodel.Significant(c.Leaders.Candidates[count].P) {
		count++
	}
	return count
}
