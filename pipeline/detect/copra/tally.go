package copra

import (
	"math"
	"math/bits"
	"slices"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
)

// nearly allows for round-off when a coefficient is compared with 1/v or with
// the largest.
const nearly = 1 - 1e-9

// tally is one worker's scratch space for updating a node.
type tally struct {
	// sum is the weight behind each label. It is all zero between updates.
	sum []float64
	// count is sum where every weight and coefficient is 1.
	count []int32
	// votes is the scratch space of commonest.
	votes []int32
	// seen has room for every label, and one more.
	seen []int32
	// label and coefficient collect a node's next labels.
	label       []int32
	coefficient []float64
	// lost and gained list a label once for each node that dropped or took it.
	lost, gained []int32
	_            [64]byte // Keeps workers off each other's cache lines.
}

func newTally(n int) *tally {
	return &tally{sum: make([]float64, n), count: make([]int32, n), votes: make([]int32, n), seen: make([]int32, n+1)}
}

// update writes the next labels of node u, which has neighbours j:
//
//	b'(c,u) = Σ_j w_uj·b(c,j) / Σ_j w_uj
//
// Labels c with b' < 1/v are dropped, and the rest are scaled to sum to 1. If
// none is left, u takes one of the largest. It reports whether that changed
// what u had in to, and sets u's slack there. No weight may exceed 1.
func (t *tally) update(g *graph.Graph, from, to *labelling, u int32, draws uint64) (changed bool) {
	seen, strength := t.gather(g, from, u)
	least, kept := nearly*strength/float64(from.v), 0.0
	t.label, t.coefficient = t.label[:0], t.coefficient[:0]
	for _, c := range seen {
		if s := t.sum[c]; s >= least {
			t.label, t.coefficient = append(t.label, c), append(t.coefficient, s)
			kept += s
		}
	}
	if len(t.label) > 1 {
		for _, c := range seen {
			t.sum[c] = 0
		}
		for i := range t.coefficient {
			t.coefficient[i] /= kept
		}
		to.slack[u] = 1
	} else {
		best, second, slack := t.largest(seen, u, draws)
		t.label, t.coefficient = append(t.label[:0], best), append(t.coefficient[:0], 1)
		to.slack[u] = min(slack, int32(math.Ceil(nearly*least-second)))
	}
	return t.store(to, u)
}

// updateSingle is update for v = 1, where every coefficient is 1.
func (t *tally) updateSingle(g *graph.Graph, from, to *labelling, u int32, draws uint64) (changed bool) {
	neighbors, label := g.Neighbors(u), from.label
	best, slack := label[neighbors[0]], int32(1)
	switch {
	case len(neighbors) == 1:
	case g.Weight != nil:
		seen, _ := t.gather(g, from, u)
		best, _, slack = t.largest(seen, u, draws)
	default:
		var ties []int32
		ties, slack = t.commonest(neighbors, label)
		best = ties[draw(draws, u, len(ties))]
	}
	old := to.label[u]
	to.label[u], to.slack[u] = best, slack
	t.lost, t.gained = append(t.lost, old), append(t.gained, best) // which cancel if they are equal
	return best != old
}

// commonest returns the labels that most of the nodes hold, and the slack as in largest.
func (t *tally) commonest(nodes, label []int32) (ties []int32, slack int32) {
	count, met, votes := t.count, t.seen[:len(nodes)], t.votes[:len(nodes)]
	for i, j := range nodes {
		met[i] = label[j]
		count[met[i]]++
	}
	// A label's votes go to its first place in met. Three short loops are quicker
	// than fewer in which each step waits for the last.
	var top, second int32
	for i, c := range met {
		n := count[c]
		votes[i], count[c] = n, 0
		second = max(second, min(top, n))
		top = max(top, n)
	}
	tied := 0
	for i, c := range met {
		met[tied] = c
		tied += one(votes[i] == top)
	}
	return met[:tied], (top - second + 1) / 2
}

// one returns 1 if b holds and 0 otherwise, without a branch.
func one(b bool) int {
	if b {
		return 1
	}
	return 0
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
			if math.Float64bits(sum[c]) == 0 {
				count++
			}
			sum[c] += w * coefficient[slot]
		}
	}
	return seen[:count], strength
}

// largest draws one of the labels with the largest sum, and clears the sums. It
// also returns the second largest sum, and how many neighbours must change
// before the label can: each closes the gap by 2 at most. After a tie that is 0.
func (t *tally) largest(seen []int32, u int32, draws uint64) (label int32, second float64, slack int32) {
	// Positive floats are ordered as their bits are, and those compare without branches.
	sum := t.sum
	var top, next uint64
	for _, c := range seen {
		s := math.Float64bits(sum[c])
		top, next = max(top, s), max(next, min(top, s))
	}
	first, second, ties := nearly*math.Float64frombits(top), math.Float64frombits(next), 0
	for _, c := range seen {
		seen[ties] = c
		if math.Float64bits(sum[c]) >= math.Float64bits(first) {
			ties++
		}
		sum[c] = 0
	}
	return seen[draw(draws, u, ties)], second, int32(math.Ceil((first - second) / 2))
}

// draw returns node u's uniform choice among n, in the iteration that draws stands for.
func draw(draws uint64, u int32, n int) uint64 {
	choice, _ := bits.Mul64(seeded.Mix(draws, uint64(u)), uint64(n))
	return choice
}

// store writes the collected labels to node u, and reports whether that changed it.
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

// recount brings the holders of each label up to date with the changes made.
func (t *tally) recount(holders []int32) {
	for _, c := range t.lost {
		holders[c]--
	}
	for _, c := range t.gained {
		holders[c]++
	}
	t.lost, t.gained = t.lost[:0], t.gained[:0]
}
