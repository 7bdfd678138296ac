package oslom

import (
	"cmp"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// module is a significant set of nodes, in rising order. One without nodes
// stands for a set that failed or was deleted.
type module struct {
	nodes  []int32
	pValue float64
}

func coverOf(modules []module) graph.Cover {
	cover := make(graph.Cover, len(modules))
	for i, m := range modules {
		cover[i] = m.nodes
	}
	return cover
}

func byRank(a, b module) int {
	if order := cmp.Or(cmp.Compare(len(b.nodes), len(a.nodes)), cmp.Compare(a.pValue, b.pValue)); order != 0 {
		return order
	}
	return slices.Compare(a.nodes, b.nodes)
}

// ranked returns the distinct modules of two or more nodes, the largest first,
// and of equal sizes the more significant. It reuses its argument.
func ranked(modules []module) []module {
	modules = slices.DeleteFunc(modules, func(m module) bool { return len(m.nodes) < 2 })
	slices.SortFunc(modules, func(a, b module) int {
		return cmp.Or(slices.Compare(a.nodes, b.nodes), cmp.Compare(a.pValue, b.pValue))
	})
	modules = slices.CompactFunc(modules, func(a, b module) bool { return slices.Equal(a.nodes, b.nodes) })
	slices.SortFunc(modules, byRank)
	return modules
}

// overlap says that a module shares nodes with a later one.
type overlap struct {
	later int32
	// share is the part of the later module that lies in both.
	share float64
}

// isPart says that the later module counts as a part of the earlier.
func (o overlap) isPart() bool { return o.share >= 0.5 }

// overlaps calls visit with each module in rank order and its overlaps, also in
// rank order. It passes over modules that visit has emptied.
func (w *worker) overlaps(modules []module, visit func(i int, with []overlap)) {
	// A node's mark leads to the chain of its modules, the first-ranked first.
	type link struct{ module, next int32 }
	total := 1
	for _, m := range modules {
		total += len(m.nodes)
	}
	chain, all := make([]link, 1, total), coverOf(modules)
	for i, nodes := range slices.Backward(all) {
		for _, u := range nodes {
			chain = append(chain, link{int32(i), w.mark[u]})
			w.mark[u] = int32(len(chain) - 1)
		}
	}
	shared := make([]int32, len(modules))
	var met []int32
	var with []overlap
	for i, nodes := range all {
		met, with = met[:0], with[:0]
		for _, u := range nodes {
			w.mark[u] = chain[w.mark[u]].next // which leaves it 0 in the end
			for at := w.mark[u]; at != 0 && modules[i].nodes != nil; at = chain[at].next {
				j := chain[at].module
				shared[j]++
				if shared[j] == 1 {
					met = append(met, j)
				}
			}
		}
		slices.Sort(met)
		for _, j := range met {
			with = append(with, overlap{j, float64(shared[j]) / float64(len(all[j]))})
			shared[j] = 0
		}
		visit(i, with)
	}
}

// thin ranks the modules and, from the first down, deletes the parts of each
// that survives. It reuses its argument.
func (w *worker) thin(modules []module) []module {
	modules = ranked(modules)
	w.overlaps(modules, func(_ int, with []overlap) {
		for _, o := range with {
			if o.isPart() {
				modules[o.later] = module{}
			}
		}
	})
	return surviving(modules)
}

func surviving(modules []module) []module {
	return slices.DeleteFunc(modules, func(m module) bool { return m.nodes == nil })
}

// union returns the nodes of the sets, in rising order.
func (w *worker) union(sets ...[]int32) []int32 {
	var all []int32
	for _, set := range sets {
		for _, u := range set {
			if w.mark[u] == 0 {
				w.mark[u] = 1
				all = append(all, u)
			}
		}
	}
	w.unmark(all)
	slices.Sort(all)
	return all
}

// positions returns where in whole each node of set lies. Both rise.
func positions(set, whole []int32) []int32 {
	local, at := make([]int32, len(set)), int32(0)
	for i, u := range set {
		for whole[at] != u {
			at++
		}
		local[i] = at
	}
	return local
}

// shared counts the nodes that are in both of two rising sets.
func shared(a, b []int32) (count int) {
	for _, u := range a {
		for len(b) > 0 && b[0] < u {
			b = b[1:]
		}
		if len(b) > 0 && b[0] == u {
			count++
		}
	}
	return count
}

// restore undoes positions, in place.
func restore(local, whole []int32) []int32 {
	for i, at := range local {
		local[i] = whole[at]
	}
	return local
}

// uncovered returns those of n nodes that are in no module.
func uncovered(n int, modules []module) []int32 {
	var nodes []int32
	for u, c := range coverOf(modules).Labels(n) {
		if c < 0 {
			nodes = append(nodes, int32(u))
		}
	}
	return nodes
}

// withSingletons returns the modules, followed by each uncovered node alone.
func withSingletons(n int, modules []module) graph.Cover {
	return slices.AppendSeq(coverOf(modules), slices.Chunk(uncovered(n, modules), 1))
}

// memberships lists the sets that hold each node.
type memberships struct{ start, sets []int32 }

func newMemberships(n int, sets graph.Cover) memberships {
	start := make([]int32, n+1)
	for _, set := range sets {
		for _, u := range set {
			start[u]++
		}
	}
	for u := range n {
		start[u+1] += start[u]
	}
	index := memberships{start, make([]int32, start[n])}
	for c, set := range slices.Backward(sets) {
		for _, u := range set {
			start[u]--
			index.sets[start[u]] = int32(c)
		}
	}
	return index
}

func (m memberships) of(u int32) []int32 { return m.sets[m.start[u]:m.start[u+1]] }
