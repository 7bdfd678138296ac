package oslom

import (
	"math"
	"slices"
)

// attachHomeless adds every uncovered node to its best adjacent module, and
// repeats that for as long as fewer nodes are left over.
func (s *search) attachHomeless(modules []module) []module {
	for before := math.MaxInt; !s.cancelled(); {
		homeless := uncovered(s.g.N(), modules)
		if len(homeless) == 0 || len(homeless) >= before {
			break
		}
		for c, nodes := range s.withGuests(modules, homeless) {
			if nodes != nil {
				modules[c].nodes = nodes
			}
		}
		modules = s.thin(modules)
		before = len(homeless)
	}
	return modules
}

// admitHomeless offers every uncovered node to its best adjacent module once,
// and keeps it there only if the enlarged module's check does.
func (s *search) admitHomeless(modules []module) []module {
	enlarged := s.withGuests(modules, uncovered(s.g.N(), modules))
	checked := make([]module, len(modules))
	s.each(len(modules), func(s *search, c int) { checked[c] = s.check(enlarged[c]) })
	return s.thin(append(modules, checked...))
}

// withGuests lets each homeless node pick the adjacent module that gives it the
// lowest score. It returns each module with its guests, or nil if it has none.
func (s *search) withGuests(modules []module, homeless []int32) [][]int32 {
	index := newMemberships(s.g.N(), coverOf(modules))
	boundaries := make([]boundary, len(modules))
	for c, m := range modules {
		boundaries[c] = s.boundaryOf(m.nodes)
	}
	enlarged, links := make([][]int32, len(modules)), make([]int, len(modules))
	var adjacent []int32
	for _, u := range homeless {
		adjacent = adjacent[:0]
		for _, v := range s.g.Neighbors(u) {
			for _, c := range index.of(v) {
				links[c]++
				if links[c] == 1 {
					adjacent = append(adjacent, c)
				}
			}
		}
		best, lowest := int32(-1), math.Inf(1)
		for _, c := range adjacent {
			if r := s.scores.of(s.g.Degree(u), links[c], boundaries[c]).r; r < lowest {
				best, lowest = c, r
			}
			links[c] = 0
		}
		if best >= 0 {
			enlarged[best] = append(enlarged[best], u)
		}
	}
	for c, guests := range enlarged {
		if guests != nil {
			enlarged[c] = append(guests, modules[c].nodes...)
			slices.Sort(enlarged[c])
		}
	}
	return enlarged
}

func (s *search) boundaryOf(set []int32) boundary {
	b := boundary{0, len(s.g.Adj)}
	for _, u := range set {
		links := 0
		for _, v := range s.g.Neighbors(u) {
			links += int(s.mark[v])
		}
		b = b.with(s.g.Degree(u), links)
		s.mark[u] = 1
	}
	s.unmark(set)
	return b
}
