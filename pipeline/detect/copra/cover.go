package copra

import (
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// communities returns the connected parts of each label's holders, without
// those that lie within another. A node in no part of two or more is alone.
func communities(g *graph.Graph, l *labelling) graph.Cover {
	var cover graph.Cover
	reached := make([]bool, len(l.label))
	// reach marks the slot in which node u holds label c, if it has one and
	// that is not yet marked.
	reach := func(u, c int32) bool {
		labels, _ := l.of(u)
		slot := slices.Index(labels, c)
		if slot < 0 || reached[int(u)*l.v+slot] {
			return false
		}
		reached[int(u)*l.v+slot] = true
		return true
	}
	for u := range int32(g.N()) {
		labels, _ := l.of(u)
		for _, c := range labels {
			if !reach(u, c) {
				continue
			}
			part := []int32{u}
			for next := 0; next < len(part); next++ {
				for _, j := range g.Neighbors(part[next]) {
					if reach(j, c) {
						part = append(part, j)
					}
				}
			}
			cover = append(cover, part)
		}
	}
	if l.v == 1 {
		return cover
	}
	return maximal(cover, g.N())
}

// maximal removes each community that lies within another, and all but the
// first of equal ones.
func maximal(cover graph.Cover, n int) graph.Cover {
	slices.SortStableFunc(cover, func(a, b []int32) int { return len(b) - len(a) })
	var kept graph.Cover
	keptWith := make([][]int32, n)
	for _, members := range cover {
		holdsAll := func(c int32) bool {
			return !slices.ContainsFunc(members, func(u int32) bool { return !slices.Contains(keptWith[u], c) })
		}
		if slices.ContainsFunc(keptWith[members[0]], holdsAll) {
			continue
		}
		for _, u := range members {
			keptWith[u] = append(keptWith[u], int32(len(kept)))
		}
		kept = append(kept, members)
	}
	return kept
}

// overlapModularity returns the measure of Nicosia et al. (2009),
// doi:10.1088/1742-5468/2009/03/P03024, in the form that COPRA reports:
//
//	Q = Σ_c [ Σ_{edges ij in c} w_ij·f_i·f_j / m − ( Σ_{i in c} d_i·f_i·(F_c − f_i) / (2m(n−1)) )² ]
//
// A node in ν communities has f = 1/(1 + exp(30 − 60/ν)), and F_c sums f over
// c. Degrees d and the edge count m are sums of weights. Even on a partition
// this is not Newman's modularity.
func overlapModularity(g *graph.Graph, cover graph.Cover) float64 {
	n := g.N()
	f := make([]float64, n)
	for _, members := range cover {
		for _, u := range members {
			f[u]++
		}
	}
	for u, nu := range f {
		f[u] = 1 / (1 + math.Exp(30-60/nu))
	}
	m2, q := 2*g.TotalWeight(), 0.0
	inside := make([]float64, n) // f within the community at hand, 0 elsewhere
	for _, members := range cover {
		var total, links, expected float64
		for _, u := range members {
			inside[u] = f[u]
			total += f[u]
		}
		for _, u := range members {
			for i := g.Start[u]; i < g.Start[u+1]; i++ {
				links += g.WeightAt(i) * f[u] * inside[g.Adj[i]]
			}
			expected += g.Strength(u) / m2 * f[u] * (total - f[u]) / float64(n-1)
		}
		for _, u := range members {
			inside[u] = 0
		}
		q += links/m2 - expected*expected
	}
	return q
}
