package sparse

import (
	"cmp"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

const (
	// window is the number of consecutive rows that are sorted by length. Rows of
	// equal length in a run make the kernels' branches predictable, and a window's
	// part of a panel fits in a core's own cache.
	window = 2048
	// cachedRows is about the most rows of a panel that such a cache holds.
	cachedRows = 8192
	// labelSweeps is how often each node takes the commonest label around it.
	labelSweeps = 4
	// labelSample is the most neighbours whose labels a node counts.
	labelSample = 32
)

// breadthFirst lists the nodes that can be reached from node 0, nearest first.
func breadthFirst(g *graph.Graph) []int32 {
	nodes := make([]int32, 1, g.N())
	seen := make([]bool, g.N())
	seen[0] = true
	for i := 0; i < len(nodes); i++ {
		for _, v := range g.Neighbors(nodes[i]) {
			if !seen[v] {
				seen[v] = true
				nodes = append(nodes, v)
			}
		}
	}
	return nodes
}

// arrange reorders the nodes, which are in breadth-first order, so that a product
// finds most of a row's neighbours in the cache.
func arrange(g *graph.Graph, nodes []int32) {
	if len(nodes) > cachedRows {
		groupByLabel(nodes, propagateLabels(g, nodes))
	}
	for part := range slices.Chunk(nodes, window) {
		slices.SortFunc(part, func(u, v int32) int { return cmp.Or(g.Degree(v)-g.Degree(u), int(u-v)) })
	}
}

// propagateLabels finds rough communities by label propagation (Raghavan, Albert
// & Kumara 2007). A label is the place in nodes of the node that first had it.
func propagateLabels(g *graph.Graph, nodes []int32) []int32 {
	label := make([]int32, len(nodes))
	for place, u := range nodes {
		label[u] = int32(place)
	}
	count := make([]uint8, len(nodes))
	var around [labelSample]int32
	for sweep := range labelSweeps {
		for u := range int32(len(nodes)) {
			neighbours := g.Neighbors(u)
			sample := around[:min(len(neighbours), labelSample)]
			// Starting anywhere breaks ties at random, so that no label floods the network.
			at := int(uint32(u+int32(sweep)) * 2654435761 % uint32(len(neighbours)))
			for k := range sample {
				sample[k] = label[neighbours[at]]
				at++
				if at == len(neighbours) {
					at = 0
				}
			}
			var most uint8
			for _, l := range sample {
				count[l]++
				if count[l] > most {
					most, label[u] = count[l], l
				}
			}
			for _, l := range sample {
				count[l] = 0
			}
		}
	}
	return label
}

// groupByLabel sorts nodes by label, and keeps the order of those that share one.
func groupByLabel(nodes, label []int32) {
	free := make([]int32, len(nodes)+1)
	for _, l := range label {
		free[l+1]++
	}
	for l := range nodes {
		free[l+1] += free[l]
	}
	for _, u := range slices.Clone(nodes) {
		nodes[free[label[u]]] = u
		free[label[u]]++
	}
}
