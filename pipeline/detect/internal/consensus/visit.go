package consensus

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
)

// A random partition does little work per node, and would spend most of its
// time on mispredicted branches: whether a node is free, and where its row ends.
// This file removes most of both.

// Quads holds a graph's rows in groups of four neighbours. Most rows of a sparse
// graph are then equally long.
type Quads struct {
	// Node u's row is Adj[Start[u]:Start[u+1]]. It has one group at least, and u
	// itself fills up the last.
	Start []uint32
	Adj   [][4]int32
}

// NewQuads lays out the rows of g.
func NewQuads(g *graph.Graph) Quads {
	q := Quads{Start: make([]uint32, g.N()+1), Adj: make([][4]int32, 0, MaxQuads(g))}
	for u := range int32(g.N()) {
		for row, more := g.Neighbors(u), true; more; more = len(row) > 0 {
			quad := [4]int32{u, u, u, u}
			row = row[copy(quad[:], row):]
			q.Adj = append(q.Adj, quad)
		}
		q.Start[u+1] = uint32(len(q.Adj))
	}
	return q
}

// MaxQuads bounds the number of groups in g's rows.
func MaxQuads(g *graph.Graph) int64 { return int64(g.N()) + int64(g.M())/2 }

// Shuffle fills order with the uniformly random permutation that seed selects.
//
// It is the inside-out Fisher–Yates shuffle, with two positions taken from each
// 64-bit number. Their probabilities are off by a factor of 1 ± n²/2⁶⁴ at most.
func Shuffle(order []int32, seed uint64) {
	i := uint64(len(order) % 2)
	clear(order[:i])
	for ; i+1 < uint64(len(order)); i += 2 {
		j, rest := bits.Mul64(seeded.Mix(seed, i), i+1)
		k, _ := bits.Mul64(rest, i+2)
		order[i] = order[j]
		order[j] = int32(i)
		order[i+1] = order[k]
		order[k] = int32(i + 1)
	}
}

// MaxBatch is the most nodes that Batches yields at once.
const MaxBatch = 256

// Batches yields the order a few nodes at a time, less those that are taken when
// their batch begins. A node is free while its state is negative. The caller must
// still test each node, but will nearly always find it free. The order is
// overwritten.
func Batches[State int8 | int32](order []int32, state []State) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		for batch := range slices.Chunk(order, min(16+len(order)/64, MaxBatch)) {
			if !yield(KeepFree(batch, state)) {
				return
			}
		}
	}
}

// KeepFree moves the nodes of negative state to the front, and returns them.
func KeepFree[State int8 | int32](nodes []int32, state []State) []int32 {
	var kept uint64
	for _, u := range nodes {
		nodes[kept] = u
		kept += uint64(state[u]) >> 63
	}
	return nodes[:kept]
}
