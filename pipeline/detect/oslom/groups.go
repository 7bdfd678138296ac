package oslom

import (
	"math"

	"github.com/coterie/coterie/pipeline/graph"
)

// harvest holds the modules that the raw groups of a graph have led to.
type harvest struct {
	modules []module
	covered []bool
	// Of so many raw groups, so many failed by themselves, but proved to be pieces of modules.
	groups, pieces int
}

// collect returns the significant sets that the raw groups of the graph lead to.
func (s *search) collect() *harvest {
	groups := s.rawGroups(s.g, nil)
	h := &harvest{covered: make([]bool, s.g.N()), groups: len(groups)}
	failed := s.sift(h, groups, (*search).clean)
	groups = s.rescueAll(h, failed)
	h.pieces = len(failed) - len(groups)
	for round := 0; round < 2 && len(groups) > 1; round++ {
		var unions graph.Cover
		for _, family := range families(groups, s.rawGroups(s.moduleGraph(groups), nil)) {
			unions = append(unions, s.union(family...))
		}
		groups = s.sift(h, unions, (*search).check)
	}
	return h
}

// sift keeps what the groups turn into under a test, and returns the groups that fail.
func (s *search) sift(h *harvest, groups graph.Cover, test func(s *search, group []int32) module) (failed graph.Cover) {
	found := make([]module, len(groups))
	s.each(len(groups), func(s *search, i int) { found[i] = test(s, groups[i]) })
	for i, m := range found {
		if len(m.nodes) == 0 {
			failed = append(failed, groups[i])
			continue
		}
		h.modules = append(h.modules, m)
		for _, u := range m.nodes {
			h.covered[u] = true
		}
	}
	return failed
}

// holdsMostOf reports whether most of a group's nodes are in modules already.
func (h *harvest) holdsMostOf(group []int32) bool {
	held := 0
	for _, u := range group {
		if h.covered[u] {
			held++
		}
	}
	return 2*held > len(group)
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
