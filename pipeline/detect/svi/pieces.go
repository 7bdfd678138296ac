package svi

import (
	"context"
	"slices"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
)

// A fit takes time and memory in step with n·K, and K grows with n. But where a graph
// falls into components, or into regions that barely touch, as a road map does, a
// community in one has no bearing on the rest. Such pieces are fitted one by one.
const (
	// A graph is cut into pieces above this estimate of K, or this many nodes.
	manyCommunities, manyNodes = 1024, 20_000
	// A piece has about this many communities, or this many nodes if that makes it smaller.
	pieceCommunities, pieceNodes = 256, 10_000
	// mostShared is the largest share of a component's nodes that may lie on its cuts.
	mostShared = 0.2
)

// piece is a subgraph with a model of its own. Each edge is in one piece.
type piece struct {
	g     *graph.Graph
	nodes []int32 // each node's number in the whole graph; nil if this is the whole graph
	k     int
}

// pieces returns what to fit, with K for each.
func pieces(ctx context.Context, g *graph.Graph, r detect.Request) ([]piece, error) {
	if k := int(communities.In(r)); k > 0 {
		return []piece{{g: g, k: min(k, g.M())}}, nil
	}
	k, err := findK(ctx, g, r.Jobs)
	if err != nil || k <= manyCommunities && g.N() <= manyNodes {
		return []piece{{g: g, k: k}}, err
	}
	// A piece must have room for many communities, however large they are.
	perPiece := min(pieceCommunities, max(16, k*pieceNodes/g.N()))
	region, count := regions(g, g.M()*perPiece/k)
	if count == 1 {
		return []piece{{g: g, k: k}}, nil
	}
	edges := make([][]graph.Edge, count)
	for e := range g.Edges() {
		first := min(region[e.U], region[e.V])
		edges[first] = append(edges[first], e)
	}
	var all []piece
	for _, list := range edges {
		if len(list) == 0 {
			continue
		}
		p := newPiece(list)
		if p.k, err = findK(ctx, p.g, r.Jobs); err != nil {
			return nil, err
		}
		all = append(all, p)
	}
	return all, nil
}

// newPiece returns the subgraph of the given edges, which it renumbers.
func newPiece(edges []graph.Edge) piece {
	nodes := make([]int32, 0, 2*len(edges))
	for _, e := range edges {
		nodes = append(nodes, e.U, e.V)
	}
	slices.Sort(nodes)
	nodes = slices.Compact(nodes)
	for i, e := range edges {
		u, _ := slices.BinarySearch(nodes, e.U)
		v, _ := slices.BinarySearch(nodes, e.V)
		edges[i].U, edges[i].V = int32(u), int32(v)
	}
	return piece{g: graph.MustFromEdges(len(nodes), edges).Unweighted(), nodes: nodes}
}

// regions labels the nodes with regions of about the given number of edges, and
// counts those. Small components share a region. A large one is cut into several,
// unless too many of its nodes would lie on the cuts.
func regions(g *graph.Graph, edges int) (region []int32, count int32) {
	region = slices.Repeat([]int32{-1}, g.N())
	var open int32 // the region that small components go to
	room := 0      // the edge ends that it still takes
	for _, nodes := range g.Components() {
		ends := 0
		for _, u := range nodes {
			ends += g.Degree(u)
		}
		if ends > 4*edges {
			if grown := grow(g, nodes, 2*edges, region, count); onCuts(g, nodes, region) <= mostShared {
				count += grown
				continue
			}
		}
		if room <= 0 {
			open, room = count, 2*edges
			count++
		}
		for _, u := range nodes {
			region[u] = open
		}
		room -= ends
	}
	return region, count
}

// grow covers a component with breadth-first balls of the given number of edge ends,
// each of which starts beside the earlier ones. It numbers them from first, and
// returns how many they are.
func grow(g *graph.Graph, component []int32, ends int, region []int32, first int32) int32 {
	current, room := first, ends
	for seeds := []int32{component[0]}; len(seeds) > 0; seeds = seeds[1:] {
		queue := []int32{seeds[0]}
		for ; len(queue) > 0 && room > 0; queue = queue[1:] {
			if u := queue[0]; region[u] < 0 {
				region[u] = current
				room -= g.Degree(u)
				queue = append(queue, g.Neighbors(u)...)
			}
		}
		if room <= 0 {
			seeds = append(seeds, queue...)
			current, room = current+1, ends
		}
	}
	return current + 1 - first
}

// onCuts returns the share of the nodes that have an edge in an earlier region than their own.
func onCuts(g *graph.Graph, nodes, region []int32) float64 {
	count := 0
	for _, u := range nodes {
		if slices.ContainsFunc(g.Neighbors(u), func(v int32) bool { return region[v] < region[u] }) {
			count++
		}
	}
	return float64(count) / float64(len(nodes))
}
