package scluster

import "github.com/coterie/coterie/pipeline/graph"

// rareSeeds marks the hubs whose clusters are kept whole, and not counted pair by
// pair. A hub of degree d is a seed only if it comes before its neighbours, so in
// about T/d of the T partitions. Those clusters have about T members in all, but d²
// pairs. That holds unless other hubs take its neighbours first.
func rareSeeds(g *graph.Graph, partitions int) []bool {
	rare := make([]bool, g.N())
	for u := range int32(g.N()) {
		d := g.Degree(u)
		if d <= max(256, partitions/4) {
			continue
		}
		around := 0
		for _, v := range g.Neighbors(u) {
			around += g.Degree(v)
		}
		rare[u] = around/d <= d/32
	}
	return rare
}

// appendClusters appends the members of each cluster on a seed's closed pages.
func (s *sampler) appendClusters(clusters [][]int32, seed int32) [][]int32 {
	neighbors := s.g.Neighbors(seed)
	for pages := s.pages[seed]; len(pages) > 0; pages = pages[len(neighbors):] {
		for bit := range 64 {
			var members []int32
			for i, v := range neighbors {
				if pages[i]>>bit&1 == 1 {
					members = append(members, v)
				}
			}
			if members != nil {
				clusters = append(clusters, append(members, seed))
			}
		}
	}
	return clusters
}
