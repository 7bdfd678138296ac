package oslom

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"github.com/coterie/coterie/pipeline/graph"
)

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
	sift(func(s *search, group []int32) module { return s.clean(group, law) })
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

// relativeWeights returns each entry of g.Adj's weight over the harmonic mean of
// its two ends' mean weights.
func relativeWeights(g *graph.Graph) []float64 {
	inverseMean := make([]float64, g.N())
	for u := range int32(g.N()) {
		inverseMean[u] = float64(g.Degree(u)) / max(g.Strength(u), 1)
	}
	relative := make([]float64, len(g.Adj))
	for u := range g.N() {
		for i := g.Start[u]; i < g.Start[u+1]; i++ {
			relative[i] = g.WeightAt(i) * (inverseMean[u] + inverseMean[g.Adj[i]]) / 2
		}
	}
	return relative
}

// weightedScore joins the random score r of a node's x links into a group with
// their total relative weight W. N nodes lie outside the group, and O links
// leave it.
//
//	y·(1 − ln y),   y = r_t·r_w
//	r_t = min(1, r·(N+1) / (min(N, ⌊O/x⌋+1) + 1)),   r_w = e^−W·Σ_{i<x} W^i/i!
func weightedScore(r float64, x int, W float64, N, O int) float64 {
	rt := min(1, r*float64(N+1)/float64(min(N, O/x+1)+1))
	rw := math.Exp(-W)
	if x > 1 {
		rw = mathext.GammaIncRegComp(float64(x), W)
	}
	y := max(rt*rw, leastScore*leastScore)
	return y * (1 - math.Log(y))
}

// grouping is a partition whose nodes move to the group that scores them best.
type grouping struct {
	g *graph.Graph // its weights are numbers of parallel edges
	// relative, if not nil, runs beside g.Adj and selects weightedScore.
	relative []float64
	label    []int32
	groups   []rawGroup
	adjacent []int32
}

type rawGroup struct {
	boundary
	size int32
	// links and weight are those of the node being moved; 0 between moves.
	links  int32
	weight float64
}

// rawGroups starts from singletons and, in random order, moves each node to the
// adjacent group that gives it the lowest random score, until the number of moves
// stops falling. It returns the connected parts of the groups.
func (s *search) rawGroups(g *graph.Graph, relative []float64) graph.Cover {
	n, ends := g.N(), 2*int(g.TotalWeight())
	p := grouping{g: g, relative: relative, label: make([]int32, n), groups: make([]rawGroup, n)}
	due, next, waiting := make([]int32, n), make([]int32, 0, n), make([]bool, n)
	for u := range int32(n) {
		p.label[u], due[u] = u, u
		p.groups[u] = rawGroup{boundary: boundary{0, ends}.with(int(g.Strength(u)), 0), size: 1}
	}
	if ends >= len(s.scores.factorials) { // rounding can give a module graph more edges than the graph
		s.scores.factorials = newLogFactorials(ends)
	}
	for sweep, rises, before := 1, 0, 0; len(due) > 0 && sweep <= n && rises < 10; sweep++ {
		moves := 0
		for i := range due {
			if i%1024 == 1023 && s.cancelled() {
				return nil
			}
			j := i + s.random.below(len(due)-i)
			due[i], due[j] = due[j], due[i]
			if !p.move(due[i], &s.scores, &s.random) {
				continue
			}
			moves++
			for _, v := range g.Neighbors(due[i]) {
				if !waiting[v] {
					waiting[v], next = true, append(next, v)
				}
			}
		}
		if sweep > 10 && float64(moves) > 1.001*float64(before) {
			rises++
		}
		before, due, next = moves, next, due[:0]
		for _, u := range due {
			waiting[u] = false
		}
	}
	return p.connectedParts()
}

// move puts u in its best adjacent group, and says whether that is a new one.
func (p *grouping) move(u int32, scores *scorer, random *stream) bool {
	g, own, adjacent, k := p.g, p.label[u], p.adjacent[:0], 0
	for i := g.Start[u]; i < g.Start[u+1]; i++ {
		c, count := p.label[g.Adj[i]], int32(g.WeightAt(i))
		group := &p.groups[c]
		if group.links == 0 {
			adjacent = append(adjacent, c)
		}
		group.links += count
		k += int(count)
		if p.relative != nil {
			group.weight += p.relative[i]
		}
	}
	from := &p.groups[own]
	from.boundary = from.without(k, int(from.links))
	from.size--
	best, lowest := own, math.Inf(1)
	for _, c := range adjacent {
		if len(adjacent) == 1 {
			best = c
			break
		}
		group := &p.groups[c]
		r := scores.of(k, int(group.links), group.boundary).at(random.uniform())
		if p.relative != nil {
			r = weightedScore(r, int(group.links), group.weight, g.N()-int(group.size), group.out)
		}
		if c == own {
			r *= 0.999
		}
		if r < lowest {
			best, lowest = c, r
		}
	}
	to := &p.groups[best]
	to.boundary = to.with(k, int(to.links))
	to.size++
	for _, c := range adjacent {
		p.groups[c].links, p.groups[c].weight = 0, 0
	}
	p.label[u], p.adjacent = best, adjacent
	return best != own
}

func (p *grouping) connectedParts() graph.Cover {
	inner := graph.Graph{Start: make([]uint32, 1, len(p.g.Start)), Adj: make([]int32, 0, len(p.g.Adj))}
	for u, c := range p.label {
		for _, v := range p.g.Neighbors(int32(u)) {
			if p.label[v] == c {
				inner.Adj = append(inner.Adj, v)
			}
		}
		inner.Start = append(inner.Start, uint32(len(inner.Adj)))
	}
	return inner.Components()
}
