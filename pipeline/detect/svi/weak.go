package svi

import (
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// membership is a node's place in one community.
type membership struct {
	community int32
	links     int // the node's edges to other members
}

// dropWeak returns the cover without its weak memberships. One stray edge is
// enough for the model to put a node in a community, and beside such members of
// inner degree 1 the true ones would all look like hubs.
//
// With x links into a community, a node of degree k is a weak member if
//
//	x < ⅔·(its most links into any of its communities),  or
//	x < ½·k  and  x < ½·(the mean of x over the community)
//
// Dropping one member can weaken another, so this repeats until none is weak.
func dropWeak(g *graph.Graph, cover graph.Cover) graph.Cover {
	of := make([][]membership, g.N())
	for c, members := range cover {
		for _, u := range members {
			of[u] = append(of[u], membership{community: int32(c)})
		}
	}
	for dropped := true; dropped; {
		dropped = false
		mean := countLinks(g, of, len(cover))
		for u, before := range of {
			most := 1
			for _, m := range before {
				most = max(most, m.links)
			}
			of[u] = slices.DeleteFunc(before, func(m membership) bool {
				marginal := 2*m.links < g.Degree(int32(u)) && float64(2*m.links) < mean[m.community]
				return marginal || 3*m.links < 2*most
			})
			dropped = dropped || len(of[u]) < len(before)
		}
	}
	strong := make(graph.Cover, len(cover))
	for u, kept := range of {
		for _, m := range kept {
			strong[m.community] = append(strong[m.community], int32(u))
		}
	}
	return slices.CompactFunc(strong.Canonical(), slices.Equal)
}

// countLinks sets the links of every membership, and returns their mean in each community.
func countLinks(g *graph.Graph, of [][]membership, communities int) []float64 {
	links, size := make([]int, communities), make([]int, communities)
	mean := make([]float64, communities)
	for u, own := range of {
		for _, m := range own {
			links[m.community] = 0
		}
		for _, v := range g.Neighbors(int32(u)) {
			for _, m := range of[v] {
				links[m.community]++
			}
		}
		for i, m := range own {
			own[i].links = links[m.community]
			mean[m.community] += float64(own[i].links)
			size[m.community]++
		}
	}
	for c := range mean {
		mean[c] /= float64(max(size[c], 1))
	}
	return mean
}
