package oslom

import (
	"math"

	"github.com/coterie/coterie/pipeline/graph"
)

// Groups that fail get up to mostRescues more tries. A round that tried fairSample
// of them is the last if it added no more than 2% to the modules, or rescued no more
// than one group in 200.
const mostRescues, fairSample = 5, 12

// collect returns the significant sets that the raw groups of the graph lead to.
func (s *search) collect() []module {
	groups, law := s.rawGroups(s.g, nil), newGrowthLaw(s.g.N(), s.g.M())
	var modules []module
	// sift keeps what the groups turn into, and leaves the groups that fail.
	sift := func(test func(s *search, group []int32) module) {
		found := make([]module, len(groups))
		s.each(len(groups), func(s *search, i int) { found[i] = test(s, groups[i]) })
		failed := groups[:0]
		for i, m := range found {
			if len(m.nodes) > 0 {
				modules = append(modules, m)
			} else {
				failed = append(failed, groups[i])
			}
		}
		groups = failed
	}
	sift((*search).clean)
	for range mostRescues {
		before, tried := len(modules), len(groups)
		sift(func(s *search, group []int32) module { return s.rescue(group, law) })
		rescued := len(modules) - before
		if tried >= fairSample && (50*rescued <= before || 200*rescued <= tried) {
			break
		}
	}
	for round := 0; round < 2 && len(groups) > 1; round++ {
		var unions graph.Cover
		for _, family := range families(groups, s.rawGroups(s.moduleGraph(groups), nil)) {
			unions = append(unions, s.union(family...))
		}
		groups = unions
		sift((*search).check)
	}
	return modules
}

// families returns the sets that make up each group of two or more.
func families(sets, groups graph.Cover) []graph.Cover {
	var all []graph.Cover
	for _, group := range groups {
		if len(group) < 2 {
			continue
		}
		family := make(graph.Cover, len(group))
		for i, c := range group {
			family[i] = sets[c]
		}
		all = append(all, family)
	}
	return all
}

// moduleGraph returns the graph with a node for each set. An edge whose ends lie
// in ν_u and ν_v sets adds 1/(ν_u·ν_v) to each pair of different sets that hold
// them, and the rounded totals are the weights.
func (s *search) moduleGraph(sets graph.Cover) *graph.Graph {
	index := newMemberships(s.g.N(), sets)
	total := make([]float64, len(sets))
	var edges []graph.Edge
	var linked []int32
	for a, set := range sets {
		for _, u := range set {
			for _, v := range s.g.Neighbors(u) {
				for _, b := range index.of(v) {
					if int(b) <= a {
						continue
					}
					if total[b] == 0 {
						linked = append(linked, b)
					}
					total[b] += 1 / float64(len(index.of(u))*len(index.of(v)))
				}
			}
		}
		for _, b := range linked {
			if w := math.Round(total[b] + 1e-9); w > 0 {
				edges = append(edges, graph.Edge{U: int32(a), V: b, W: w})
			}
			total[b] = 0
		}
		linked = linked[:0]
	}
	return graph.MustFromEdges(len(sets), edges)
}
