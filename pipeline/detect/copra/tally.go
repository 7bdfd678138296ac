package copra

import (
	"math/bits"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/seeded"
)

// nearly allows for round-off when a coefficient is compared with 1/v or with
// the largest.
const nearly = 1 - 1e-9

// tally is one worker's scratch space for updating a node.
type tally struct {
	// sum is the weight behind each label. It is all zero between updates.
	sum []float64
	// seen has room for every label, and one more.
	seen []int32
	// label and coefficient are the outcome of the last update.
	label       []int32
	coefficient []float64
	// lost and gained list a label once for each node that dropped or took it.
	lost, gained []int32
	_            [64]byte // Keeps workers off each other's cache lines.
}

func newTally(n int) *tally {
	return &tally{sum: make([]float64, n), seen: make([]int32, n+1)}
}

// update finds the next labels of node u, which has neighbours:
//
//	b'(c,u) = Σ_j w_uj·b(c,j) / Σ_j w_uj
//
// over its neighbours j. Labels c with b' < 1/v are dropped, and the rest are
// scaled to sum to 1. If none is left, u takes one of the largest, and update
// reports whether it had to draw among several.
func (t *tally) update(g *graph.Graph, from *labelling, u int32, draws uint64) (tied bool) {
	seen, strength := t.gather(g, from, u)
	least := nearly * strength / float64(from.v)
	t.label, t.coefficient = t.label[:0], t.coefficient[:0]
	var largest, kept float64
	for _, c := range seen {
		s := t.sum[c]
		if s > largest {
			largest = s
		}
		if s >= least {
			t.label, t.coefficient = append(t.label, c), append(t.coefficient, s)
			kept += s
		}
	}
	ties := 0
	for _, c := range seen {
		seen[ties] = c
		if t.sum[c] >= nearly*largest {
			ties++
		}
		t.sum[c] = 0
	}
	if kept == 0 {
		pick, _ := bits.Mul64(seeded.Mix(draws, uint64(u)), uint64(ties))
		t.label, t.coefficient = append(t.label, seen[pick]), append(t.coefficient, 1)
		return ties > 1
	}
	for i := range t.coefficient {
		t.coefficient[i] /= kept
	}
	return false
}

// gather adds w_uj·b(c,j) to sum[c] for each neighbour j of u. It returns the
// labels met and the total weight.
func (t *tally) gather(g *graph.Graph, from *labelling, u int32) (labels []int32, strength float64) {
	sum, seen, count := t.sum, t.seen, 0
	for i := g.Start[u]; i < g.Start[u+1]; i++ {
		w := g.WeightAt(i)
		strength += w
		label, coefficient := from.of(g.Adj[i])
		for slot, c := range label {
			seen[count] = c
			if sum[c] == 0 {
				count++
			}
			sum[c] += w * coefficient[slot]
		}
	}
	return seen[:count], strength
}

// store writes the last update to node u, and reports whether that changed it.
func (t *tally) store(to *labelling, u int32) bool {
	label, coefficient := to.of(u)
	if !slices.Equal(label, t.label) {
		t.lost, t.gained = append(t.lost, label...), append(t.gained, t.label...)
		to.size[u] = int32(len(t.label))
		label, coefficient = to.of(u)
		copy(label, t.label)
	} else if slices.Equal(coefficient, t.coefficient) {
		return false
	}
	copy(coefficient, t.coefficient)
	return true
}

// recount brings the holders of each label up to date with the stores made.
func (t *tally) recount(holders []int32) {
	for _, c := range t.lost {
		holders[c]--
	}
	for _, c := range t.gained {
		holders[c]++
	}
	t.lost, t.gained = t.lost[:0], t.gained[:0]
}
