package svi

import (
	"context"
	"math"
	"slices"

	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/graph"
)

// ballot holds the five labels most frequent among a node's neighbours, most
// frequent first and then by label. Unused places have a count of 0.
type ballot [5]vote

type vote struct{ label, count int32 }

// findK estimates the number of communities as svinet's -findk does. Each node
// starts with its own label, and in ⌊log10 n⌋ + 1 synchronous rounds takes the
// first on its ballot. K counts the labels that some edge then elects.
//
// We make two rounds at least, since one would divide a clique. Where no label is
// elected, as on a bipartite graph, K is half the number still held: a community
// there has one for each side.
func findK(ctx context.Context, g *graph.Graph, jobs int) (int, error) {
	n := g.N()
	leading, ballots := lists.Places(int32(n)), make([]ballot, n)
	counts := make([][]int32, jobs)
	for range max(2, int(math.Log10(float64(n)+0.5))+1) {
		err := parallel.Chunks(ctx, jobs, n, 4096, func(worker, lo, hi int) {
			if counts[worker] == nil {
				counts[worker] = make([]int32, n)
			}
			for u := lo; u < hi; u++ {
				ballots[u] = poll(g.Neighbors(int32(u)), leading, counts[worker])
			}
		})
		if err != nil {
			return 0, err
		}
		for u := range leading {
			leading[u] = ballots[u][0].label
		}
	}
	var elected, held []int32
	seen := make([]bool, n)
	for e := range g.Edges() {
		if label, ok := elect(&ballots[e.U], &ballots[e.V]); ok && !seen[label] {
			elected = append(elected, label)
			seen[label] = true
		}
	}
	if len(elected) > 0 {
		return len(elected), nil
	}
	for _, b := range ballots {
		if b[0].count > 0 {
			held = append(held, b[0].label)
		}
	}
	slices.Sort(held)
	return (len(slices.Compact(held)) + 1) / 2, nil
}

// poll returns the ballot of a node. Count is scratch space, zero on entry and return.
func poll(neighbors, leading, count []int32) (b ballot) {
	for _, j := range neighbors {
		count[leading[j]]++
	}
	for _, j := range neighbors {
		v := vote{leading[j], count[leading[j]]}
		count[v.label] = 0
		for i := 0; i < len(b) && v.count > 0; i++ {
			if v.count > b[i].count || v.count == b[i].count && v.label < b[i].label {
				b[i], v = v, b[i]
			}
		}
	}
	return b
}

// elect returns the label whose counts on two ballots have the largest product,
// and whether that is at least half the sum of all such products.
func elect(a, b *ballot) (label int32, ok bool) {
	var best, sum int64
	for _, x := range a {
		for _, y := range b {
			if x.label == y.label {
				product := int64(x.count) * int64(y.count)
				sum += product
				if product > best {
					label, best = x.label, product
				}
			}
		}
	}
	return label, best > 0 && 2*best >= sum
}
