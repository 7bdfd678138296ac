package linkage

import (
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// Measure says how alike the members of a community are.
type Measure struct {
	// Nodes is the number of nodes that it has labels for.
	Nodes int
	// of takes the members in rising order.
	of func(members, labelOf []int32) float64
}

// Cohesiveness returns the mean of a measure over the whiskers, or NaN if there
// are none. Node u bears the labels of node labelOf[u]: its own, unless the labels
// have been shuffled.
func (c Cut) Cohesiveness(measure Measure, labelOf []int32) float64 {
	if len(c.Whiskers) == 0 {
		return math.NaN()
	}
	var sum float64
	for _, whisker := range c.Whiskers {
		sum += measure.of(whisker, labelOf)
	}
	return sum / float64(len(c.Whiskers))
}

// ByAttribute measures the count of a community's commonest known value over
// the community's size. Members of unknown value count towards the size. The
// measure is not for concurrent use.
func ByAttribute(a graph.Attribute) Measure {
	const unknown = 0
	numbers := map[string]int32{"": unknown}
	value := make([]int32, len(a.Values))
	for u, text := range a.Values {
		if _, seen := numbers[text]; !seen {
			numbers[text] = int32(len(numbers))
		}
		value[u] = numbers[text]
	}
	count := make([]int, len(numbers))
	return Measure{len(value), func(members, labelOf []int32) float64 {
		most := 0
		for _, u := range members {
			if v := value[labelOf[u]]; v != unknown {
				count[v]++
				most = max(most, count[v])
			}
		}
		for _, u := range members {
			count[value[labelOf[u]]] = 0
		}
		return float64(most) / float64(len(members))
	}}
}

// ByCoVotes measures the mean, over the edges of g within a community, of the
// number of stories that both ends voted for; NaN if there is no such edge.
// votes[u] lists node u's distinct stories in rising order.
func ByCoVotes(g *graph.Graph, votes [][]int32) Measure {
	return Measure{len(votes), func(members, labelOf []int32) float64 {
		var edges, shared int
		for i, u := range members {
			for _, v := range g.Neighbors(u) {
				if _, within := slices.BinarySearch(members[i:], v); within {
					edges++
					shared += countCommon(votes[labelOf[u]], votes[labelOf[v]])
				}
			}
		}
		return float64(shared) / float64(edges)
	}}
}

func countCommon(a, b []int32) (common int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b = a[1:], b[1:]
			common++
		}
	}
	return common
}
