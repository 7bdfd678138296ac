package graph

import "slices"

// Components returns the connected components, largest first.
func (g *Graph) Components() Cover {
	label := slices.Repeat([]int32{-1}, g.N())
	var queue []int32
	for root := range int32(g.N()) {
		if label[root] >= 0 {
			continue
		}
		label[root] = root
		queue = append(queue[:0], root)
		for i := 0; i < len(queue); i++ {
			for _, v := range g.Neighbors(queue[i]) {
				if label[v] < 0 {
					label[v] = root
					queue = append(queue, v)
				}
			}
		}
	}
	return FromLabels(label)
}

// Induced returns the subgraph on some distinct nodes of g. Its node i is
// nodes[i]. It takes O(N()) time beyond the rows it reads, if the nodes rise.
func (g *Graph) Induced(nodes []int32) *Graph {
	inOrder := slices.IsSorted(nodes)
	if len(nodes) == g.N() && inOrder {
		return g
	}
	place := make([]int32, g.N()) // one more than the new number; 0 for a node left out
	arcs := 0
	for i, u := range nodes {
		place[u] = int32(i) + 1
		arcs += g.Degree(u)
	}
	sub := &Graph{Start: make([]uint32, len(nodes)+1), Adj: make([]int32, 0, arcs)}
	for i, u := range nodes {
		for at := g.Start[u]; at < g.Start[u+1]; at++ {
			if p := place[g.Adj[at]]; p > 0 {
				sub.Adj = append(sub.Adj, p-1)
				if g.Weight != nil {
					sub.Weight = append(sub.Weight, g.Weight[at])
				}
				if g.Direction != nil {
					sub.Direction = append(sub.Direction, g.Direction[at])
				}
			}
		}
		sub.Start[i+1] = uint32(len(sub.Adj))
	}
	if !inOrder { // and so neither are the rows
		sub, _ = fromList(sub.N(), slices.Collect(sub.Arcs()), Rules{Directed: g.Directed()}) // these arcs are valid
	}
	return sub
}

// Giant returns the largest component and, for each of its nodes, that node's
// number in g. Of equal components it takes the one with the first node.
func (g *Graph) Giant() (*Graph, []int32) {
	if g.N() == 0 {
		return g, nil
	}
	nodes := g.Components()[0]
	return g.Induced(nodes), nodes
}

// Complete reports whether the graph has three nodes or more and joins every pair.
func (g *Graph) Complete() bool { return g.N() >= 3 && g.M() == g.N()*(g.N()-1)/2 }

// Bipartite reports whether the nodes fall into two sides with every edge between them.
func (g *Graph) Bipartite() bool {
	side := make([]int8, g.N()) // 1 or -1, and 0 until reached
	var queue []int32
	for root := range int32(g.N()) {
		if side[root] != 0 {
			continue
		}
		side[root] = 1
		queue = append(queue[:0], root)
		for i := 0; i < len(queue); i++ {
			u := queue[i]
			for _, v := range g.Neighbors(u) {
				if side[v] == side[u] {
					return false
				}
				if side[v] == 0 {
					side[v] = -side[u]
					queue = append(queue, v)
				}
			}
		}
	}
	return true
}
