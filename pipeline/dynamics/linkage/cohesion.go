package linkage

import (
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// Measure says how alike the members of one community are. They are in rising order.
type Measure func(members []int32) float64

// Cohesiveness returns the mean of a measure over the whiskers, or NaN if there
// are none.
func (c Cut) Cohesiveness(measure Measure) float64 {
	if len(c.Whiskers) == 0 {
		return math.NaN()
	}
	var sum float64
	for _, whisker := range c.Whiskers {
		sum += measure(whisker)
	}
	return sum / float64(len(c.Whiskers))
}

// ByAttribute measures the count of a community's commonest known value over
// the community's size. Members of unknown value count towards the size.
func ByAttribute(a graph.Attribute) Measure {
	return func(members []int32) float64 {
		count, most := map[string]int{}, 0
		for _, u := range members {
			if value := a.Values[u]; value != "" {
				count[value]++
				most = max(most, count[value])
			}
		}
		return float64(most) / float64(len(members))
	}
}

// ByCoVotes measures the mean, over the edges of g within a community, of the
// number of stories that both ends voted for; NaN if there is no such edge.
// votes[u] lists node u's distinct stories in rising order.
func ByCoVotes(g *graph.Graph, votes [][]int32) Measure {
	return func(members []int32) float64 {
		var edges, shared int
		for i, u := range members {
			for _, v := range g.Neighbors(u) {
				if _, within := slices.BinarySearch(members[i:], v); within {
					edges++
					shared += countCommon(votes[u], votes[v])
				}
			}
		}
		return float64(shared) / float64(edges)
	}
}

func countCommon(a, b []int32) (common int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b, common = a[1:], b[1:], common+1
		}
	}
	return common
}
