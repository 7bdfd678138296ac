package agreement

import (
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// Step is a pair of communities, A at one time and B at the next, that share members.
type Step struct {
	Pair
	// Matched says that B carries on A, or a part of it, or A among others.
	Matched bool
}

// MinShared is the least number of members that two matched communities share.
const MinShared = 3

// Match returns the pairs of an earlier and a later community that share a node,
// ordered by A and then B. Nodes are below n. A pair is matched if it shares at
// least MinShared, and for either community
//
//	shared > staying / 2,
//
// where staying counts its members that are in any community at the other time.
// So nodes that come and go break no match, however many they are. Several matches
// of one A are a split, and of one B a merge. The time is as for Similar.
func Match(n int, earlier, later graph.Cover) []Step {
	inEarlier := newIndex(n, earlier)
	inLater := newIndex(n, later)
	neededOfLater := make([]int, len(later))
	for b, members := range later {
		neededOfLater[b] = needed(members, inEarlier)
	}
	var steps []Step
	for a, members := range earlier {
		neededOfEarlier := needed(members, inLater)
		met := inLater.meet(members)
		slices.Sort(met)
		for _, b := range met {
			shared := inLater.shared[b]
			steps = append(steps, Step{Pair{a, int(b), shared}, shared >= min(neededOfEarlier, neededOfLater[b])})
		}
	}
	return steps
}

// needed returns how many of a community's members one of another time must hold to match it.
func needed(members []int32, other *index) int {
	staying := 0
	for _, u := range members {
		if len(other.Of(u)) > 0 {
			staying++
		}
	}
	return max(MinShared, staying/2+1)
}
