package oslom

import (
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

const (
	// A replacement must keep more than this share of the nodes that it replaces.
	keptShare = 0.8
	// Two modules are examined if they share more than this much of the smaller.
	notableOverlap = 0.05
	// The most times that a module is split, or replaced because it overlaps.
	mostSplits, mostReplacements = 10, 20
)

func keepsEnough(kept, of []int32) bool { return float64(len(kept)) > keptShare*float64(len(of)) }

// oneRun returns the modules that one independent search finds.
func (s *search) oneRun() []module {
	modules := ranked(s.split(s.thin(s.collect()), mostSplits))
	return s.resolveOverlaps(s.unite(s.wholesOrParts(modules)))
}

// split replaces each module by its submodules, if it has any, to the given depth.
func (s *search) split(modules []module, depth int) []module {
	if depth == 0 {
		return modules
	}
	pieces := make([][]module, len(modules))
	s.each(len(modules), func(s *search, i int) {
		if subs := s.submodules(modules[i].nodes); subs != nil {
			pieces[i] = s.split(s.thin(subs), depth-1)
		} else {
			pieces[i] = modules[i : i+1]
		}
	})
	return slices.Concat(pieces...)
}

// submodules returns the sets that are significant both within whole and in the
// graph, provided that they are smaller than whole and hold most of it.
func (s *search) submodules(whole []int32) []module {
	subs := s.inside(whole).collect()
	if !keepsEnough(s.union(coverOf(subs)...), whole) {
		return nil
	}
	for i, m := range subs {
		subs[i] = s.check(restore(m.nodes, whole))
		if len(subs[i].nodes) == len(whole) {
			return nil
		}
	}
	if !keepsEnough(s.union(coverOf(subs)...), whole) {
		return nil
	}
	return subs
}

// contest checks the sets of a family within the subgraph that they and whole
// span. It returns what is left of those checked as soon as that exceeds the
// share coverage of whole, and nil, for a win of whole, if it never does.
func (s *search) contest(whole []int32, family graph.Cover) graph.Cover {
	nodes := s.union(append(graph.Cover{whole}, family...)...)
	sub, enough := s.inside(nodes), s.coverage*float64(len(whole))
	var left graph.Cover
	held, count := make([]bool, len(nodes)), 0
	for i, set := range family {
		part := sub.check(positions(set, nodes)).nodes
		for _, u := range part {
			if !held[u] {
				held[u] = true
				count++
			}
		}
		left = append(left, restore(part, nodes))
		// Both of a pair are always checked, since they may replace it.
		if i > 0 && float64(count) > enough {
			return left
		}
	}
	return nil
}

// beats says whether whole is a better module than the sets of a family.
func (s *search) beats(whole []int32, family graph.Cover) bool {
	return len(family) < 2 || s.contest(whole, family) == nil
}

// wholesOrParts goes through ranked modules and deletes either a module's
// surviving parts, if it beats them, or the module itself.
func (s *search) wholesOrParts(modules []module) []module {
	var rivals [][]int32 // a module, then its parts
	s.overlaps(modules, func(i int, with []overlap) {
		list := []int32{int32(i)}
		for _, o := range with {
			if o.isPart() {
				list = append(list, o.later)
			}
		}
		if len(list) > 1 {
			rivals = append(rivals, list)
		}
	})
	s.inOrder(rivals, len(modules), func(s *search, i int) {
		whole, parts := rivals[i][0], rivals[i][1:]
		if modules[whole].nodes == nil {
			return
		}
		var family graph.Cover
		for _, part := range parts {
			if modules[part].nodes != nil {
				family = append(family, modules[part].nodes)
			}
		}
		losers := parts
		if !s.beats(modules[whole].nodes, family) {
			losers = rivals[i][:1]
		}
		for _, loser := range losers {
			modules[loser] = module{}
		}
	})
	return surviving(modules)
}

// unite adds the unions of closely linked modules that are significant and beat
// those modules, and thins. If it adds any, it does so a second time.
func (s *search) unite(modules []module) []module {
	for range 2 {
		sets := withSingletons(s.g.N(), modules)
		links := s.moduleGraph(sets)
		linked := families(sets, s.rawGroups(links.Unweighted(), relativeWeights(links)))
		unions := make([]module, len(linked))
		s.each(len(linked), func(s *search, i int) {
			all := s.union(linked[i]...)
			if m := s.check(all); keepsEnough(m.nodes, all) && s.beats(m.nodes, linked[i]) {
				unions[i] = m
			}
		})
		unions = surviving(unions)
		modules = s.thin(append(modules, unions...))
		if len(unions) == 0 {
			break
		}
	}
	return modules
}

// resolveOverlaps examines each pair of modules that overlap notably, and then
// each such pair that includes a replacement.
func (s *search) resolveOverlaps(fresh []module) []module {
	var modules []module
	for round := 0; round < mostReplacements && len(fresh) > 0; round++ {
		fresh = ranked(fresh)
		modules = ranked(append(modules, fresh...))
		isFresh := make([]bool, len(modules))
		for i, m := range modules {
			_, isFresh[i] = slices.BinarySearchFunc(fresh, m, byRank)
		}
		var pairs [][]int32
		var extent []overlap
		s.overlaps(modules, func(i int, with []overlap) {
			for _, o := range with {
				if o.share > notableOverlap && (isFresh[i] || isFresh[o.later]) {
					pairs, extent = append(pairs, []int32{int32(i), o.later}), append(extent, o)
				}
			}
		})
		replacements := make([][]module, len(pairs))
		s.inOrder(pairs, len(modules), func(s *search, i int) {
			larger, smaller := &modules[pairs[i][0]], &modules[pairs[i][1]]
			switch {
			case larger.nodes == nil || smaller.nodes == nil:
			case extent[i].isPart():
				*larger = module{}
			default:
				replacements[i] = s.reconcile(larger.nodes, smaller.nodes, extent[i].share)
				if replacements[i] != nil {
					*larger, *smaller = module{}, module{}
				}
			}
		})
		modules, fresh = surviving(modules), slices.Concat(replacements...)
	}
	return s.thin(append(modules, fresh...))
}

// reconcile returns what replaces two modules that overlap by the given share of
// the smaller, or nil if they stay: their union if it beats them, or else the
// two trimmed, if they then overlap less.
func (s *search) reconcile(a, b []int32, share float64) []module {
	both := s.union(a, b)
	if len(both) == s.g.N() {
		return nil
	}
	left := s.contest(both, graph.Cover{a, b})
	if left == nil {
		if m := s.check(both); keepsEnough(m.nodes, both) {
			return s.split([]module{m}, mostSplits)
		}
		return nil
	}
	if len(left[0]) == 0 || len(left[1]) == 0 {
		return nil
	}
	trimmed := []module{s.check(left[0]), s.check(left[1])}
	a, b = trimmed[0].nodes, trimmed[1].nodes
	kept := s.union(a, b)
	if shared := len(a) + len(b) - len(kept); keepsEnough(kept, both) && float64(shared) < (share-1e-4)*float64(min(len(a), len(b))) {
		return trimmed
	}
	return nil
}
