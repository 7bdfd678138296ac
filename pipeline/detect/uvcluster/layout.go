package uvcluster

import (
	"slices"

	"github.com/coterie/coterie/pipeline/detect/internal/consensus"
	"github.com/coterie/coterie/pipeline/graph"
)

// maskWidth is the largest degree at which a set of a node's neighbours fits in
// one word. A node of higher degree is a hub.
const maskWidth = 64

// layout is the graph as the samplers read it.
type layout struct {
	consensus.Quads
	g     *graph.Graph
	edges []edge
	// triangles has a word for each place in the quads. For a neighbour v of a
	// node u that is no hub, its bit j says that v is adjacent to u's j-th neighbour.
	triangles []uint64
}

type edge struct{ u, v int32 }

func newLayout(g *graph.Graph) *layout {
	l := &layout{Quads: consensus.NewQuads(g), g: g, edges: make([]edge, 0, g.M())}
	l.triangles = make([]uint64, 4*len(l.Adj))
	for u := range int32(g.N()) {
		// A seed must not choose itself, so its last neighbour fills up the row.
		for last, j := &l.Adj[l.Start[u+1]-1], 1; j < len(last); j++ {
			if last[j] == u {
				last[j] = last[j-1]
			}
		}
	}
	for e := range g.Edges() {
		l.edges = append(l.edges, edge{e.U, e.V})
	}
	return l
}

// findTriangles fills in u's words of l.triangles.
func (l *layout) findTriangles(u int32, s *sieve) {
	row := l.g.Neighbors(u)
	if len(row) < 2 || len(row) > maskWidth {
		return
	}
	masks := l.triangles[4*int(l.Start[u]):]
	for i, v := range row {
		j := i
		for _, w := range s.adjacent(row[i+1:], l.g.Neighbors(v)) {
			for row[j] != w {
				j++
			}
			masks[i] |= 1 << j
			masks[j] |= 1 << i
		}
	}
}

// sieve intersects sets of nodes.
type sieve struct {
	marked []uint8 // by node; zero between calls
	kept   []int32
}

func newSieve(n int) *sieve { return &sieve{make([]uint8, n), make([]int32, n+1)} }

// adjacent returns those of the nodes that are in a row. All three lists rise,
// and the result lasts until the next call.
func (s *sieve) adjacent(nodes, row []int32) []int32 {
	if len(row) > 16*len(nodes) {
		kept := s.kept[:0]
		for _, v := range nodes {
			if _, found := slices.BinarySearch(row, v); found {
				kept = append(kept, v)
			}
		}
		return kept
	}
	marked, kept, count := s.marked, s.kept, 0
	for _, v := range nodes {
		marked[v] = 1
	}
	for _, v := range row {
		kept[count] = v
		count += int(marked[v])
	}
	for _, v := range nodes {
		marked[v] = 0
	}
	return kept[:count]
}
