package classify

import (
	"iter"
	"math"
	"slices"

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
	// Leader holds if N·P is at most Level, unless the community is unsupported.
	Leader bool `csv:"leader"`
	// Rank is 1 for the highest degree. Members of equal degree share the best of their ranks.
	Rank int `csv:"rank"`
	// WholeDegree is the degree in the whole network, and ShareInside is Degree over
	// that, or NaN if it is 0.
	WholeDegree int     `csv:"whole_degree"`
	ShareInside float64 `csv:"share_inside"`
	// DegreeUsed names the nullmodel.Degree that these count.
	DegreeUsed string `csv:"degree_used"`
}

// Members yields one row for each membership: community by community, highest
// degree first. The names run beside the communities, and nodes names the graph's nodes.
func Members(communities []nullmodel.Community, names, nodes []string) iter.Seq[Member] {
	return func(yield func(Member) bool) {
		for i, c := range communities {
			tails := c.DegreeTails()
			row := Member{Community: names[i], Degree: -1, DegreeUsed: c.Degree.String()}
			for place, at := range byDegree(c, 0) {
				if k := int(c.Degrees[at]); k != row.Degree {
					row.Degree = k
					row.Reach = float64(k) / float64(max(c.Size-1, 1))
					row.Rank = place + 1
					row.P = tails[k]
					row.Leader = leads(c.Size, row.P) && !c.Support.Failed()
				}
				row.Node = nodes[c.Members[at]]
				row.WholeDegree = int(c.Whole[at])
				row.ShareInside = float64(row.Degree) / float64(row.WholeDegree)
				if !yield(row) {
					return
				}
			}
		}
	}
}

// Leaders returns a community's leaders, highest degree first. They are the
// members whose degree is too high for any of N nodes in G(N, m):
//
//	N · P(degree ≥ k) ≤ Level.
//
// A community that failed the test of support has none.
func Leaders(c nullmodel.Community) []int32 {
	if c.Support.Failed() {
		return nil
	}
	return hubs(c)
}

// hubs is Leaders for a community taken as given.
func hubs(c nullmodel.Community) []int32 {
	least := slices.IndexFunc(c.DegreeTails(), func(tail float64) bool { return leads(c.Size, tail) })
	if least < 0 {
		return nil
	}
	leaders := byDegree(c, int32(least))
	for i, at := range leaders {
		leaders[i] = c.Members[at]
	}
	return leaders
}

func leads(size int, tail float64) bool { return nullmodel.Significant(float64(size) * tail) }

// byDegree returns the positions in c of the members of at least the given
// degree, by falling degree and then in node order.
func byDegree(c nullmodel.Community, least int32) []int32 {
	var keys []int64 // plain integers sort fastest
	for at, k := range c.Degrees {
		if k >= least {
			keys = append(keys, int64(math.MaxInt32-k)<<32|int64(at))
		}
	}
	slices.Sort(keys)
	order := make([]int32, len(keys))
	for i, key := range keys {
		order[i] = int32(key)
	}
	return order
}
