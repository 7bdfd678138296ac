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
	// See oneRun.
	thoroughRuns, manyPairs = 2, 200
)

func keepsEnough(kept int, of []int32) bool { return float64(kept) > keptShare*float64(len(of)) }

// oneRun returns what the given one of the independent searches finds.
//
// Around hubs the modules overlap in thousands of pairs, and examining those is
// most of a run. The pooled modules are examined in any case, so where the pairs
// are that many, only the first runs examine their own.
func (s *search) oneRun(run int) harvest {
	h := s.collect()
	modules := ranked(s.split(s.thin(h.modules), mostSplits))
	h.modules = s.unite(s.wholesOrParts(modules))
	if run < thoroughRuns || s.notablePairs(h.modules) <= manyPairs {
		h.modules = s.resolveOverlaps(h.modules)
	}
	return *h
}

// notablePairs counts the pairs of ranked modules that overlap notably.
func (s *search) notablePairs(modules []module) (count int) {
	s.overlaps(modules, func(_ int, with []overlap) {
		for _, o := range with {
			if o.share > notableOverlap {
				count++
			}
		}
	})
	return count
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
	subs := s.inside(whole).collect().modules
	if !keepsEnough(len(s.union(coverOf(subs)...)), whole) {
		return nil
	}
	for i, m := range subs {
		subs[i] = s.check(restore(m.nodes, whole))
		if len(subs[i].nodes) == len(whole) {
			return nil
		}
	}
	if !keepsEnough(len(s.union(coverOf(subs)...)), whole) {
		return nil
	}
	return subs
}

// contest checks the sets of a family within s, a search of the subgraph on the
// given nodes. It returns what is left of those checked as soon as that exceeds the
// share coverage of a whole of the given size, and nil, for a win of the whole, if
// it never does.
func (s *search) contest(nodes []int32, whole int, family graph.Cover) graph.Cover {
	enough := s.coverage * float64(whole)
	var left graph.Cover
	held, count := make([]bool, len(nodes)), 0
	for i, set := range family {
		part := s.check(positions(set, nodes)).nodes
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
	if len(family) < 2 {
		return true
	}
	nodes := s.union(append(graph.Cover{whole}, family...)...)
	return s.inside(nodes).contest(nodes, len(whole), family) == nil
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
			if m := s.check(all); keepsEnough(len(m.nodes), all) && s.beats(m.nodes, linked[i]) {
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
					pairs = append(pairs, []int32{int32(i), o.later})
					extent = append(extent, o)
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
//
// Nine pairs in ten stay. Hasty votes find smaller sets, which errs towards
// replacing, so a pair that they would leave is left.
func (s *search) reconcile(a, b []int32, share float64) []module {
	both := s.union(a, b)
	if len(both) == s.g.N() {
		return nil
	}
	sub, pair := s.inside(both), graph.Cover{a, b}
	if left := sub.hastily().contest(both, len(both), pair); left != nil && s.hastily().trimmed(left, both, share) == nil {
		return nil
	}
	if left := sub.contest(both, len(both), pair); left != nil {
		return s.trimmed(left, both, share)
	}
	if m := s.check(both); keepsEnough(len(m.nodes), both) {
		return s.split([]module{m}, mostSplits)
	}
	return nil
}

// trimmed checks what is left of a pair, and returns the results if they keep most
// of the pair's nodes and overlap by less than the share that it did.
func (s *search) trimmed(left graph.Cover, both []int32, share float64) []module {
	if len(left[0]) == 0 || len(left[1]) == 0 || !keepsEnough(len(left[0])+len(left[1])-shared(left[0], left[1]), both) {
		return nil
	}
	a, b := s.check(left[0]), s.check(left[1])
	common, smaller := shared(a.nodes, b.nodes), min(len(a.nodes), len(b.nodes))
	if keepsEnough(len(a.nodes)+len(b.nodes)-common, both) && float64(common) < (share-1e-4)*float64(smaller) {
		return []module{a, b}
	}
	return nil
}
