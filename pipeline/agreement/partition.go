// Package agreement measures how alike two divisions of one network are.
package agreement

import (
	"math"
	"slices"
)

// NMI returns the normalised mutual information of two labellings,
//
//	2 I(A; B) / (H(A) + H(B)),
//
// as in Danon et al. (2005, doi:10.1088/1742-5468/2005/09/P09008). It is 1 for
// equal partitions, trivial ones included. Labels may be any numbers; a node
// with a negative one is a community by itself. The lengths must be equal.
func NMI(a, b []int32) float64 { return crossTabulate(a, b).nmi() }

// ARI returns the adjusted Rand index of two labellings (Hubert & Arabie 1985,
// doi:10.1007/BF01908075),
//
//	(both − chance) / ((inA + inB)/2 − chance),   chance = inA·inB / C(n, 2),
//
// where inA, inB and both count the pairs of nodes that are together in a, in b
// and in both. It is 1 for equal partitions and about 0 for unrelated ones.
// Labels are read as in NMI.
func ARI(a, b []int32) float64 { return crossTabulate(a, b).ari() }

// contingency holds the sizes of two partitions' communities and of their
// non-empty intersections.
type contingency struct {
	n          int
	a, b, both []int
}

func crossTabulate(a, b []int32) contingency {
	left, right, pairs := make([]uint64, len(a)), make([]uint64, len(a)), make([]uint64, len(a))
	for u := range a {
		left[u], right[u] = communityKey(a, u), communityKey(b, u)
		pairs[u] = left[u]<<32 | right[u]
	}
	return contingency{len(a), tally(left), tally(right), tally(pairs)}
}

// communityKey returns u's label, or a 32-bit key of its own if it has none.
func communityKey(labels []int32, u int) uint64 {
	if labels[u] < 0 {
		return 1<<31 | uint64(u)
	}
	return uint64(labels[u])
}

// tally sorts keys and returns how often each distinct one occurs.
func tally(keys []uint64) []int {
	slices.Sort(keys)
	var counts []int
	for i, key := range keys {
		if i == 0 || key != keys[i-1] {
			counts = append(counts, 0)
		}
		counts[len(counts)-1]++
	}
	return counts
}

func (c contingency) equal() bool { return len(c.both) == len(c.a) && len(c.both) == len(c.b) }

func (c contingency) nmi() float64 {
	if c.equal() {
		return 1
	}
	entropy := func(sizes []int) (h float64) {
		for _, size := range sizes {
			h += surprisal(size, c.n)
		}
		return h
	}
	separate := entropy(c.a) + entropy(c.b)
	return max(0, 2*(separate-entropy(c.both))/separate)
}

func (c contingency) ari() float64 {
	if c.equal() {
		return 1
	}
	pairs := func(sizes ...int) (sum float64) {
		for _, size := range sizes {
			sum += float64(size) * float64(size-1) / 2
		}
		return sum
	}
	inA, inB := pairs(c.a...), pairs(c.b...)
	chance := inA * inB / pairs(c.n)
	return (pairs(c.both...) - chance) / ((inA+inB)/2 - chance)
}

// surprisal returns −count·ln(count/n), one outcome's part in n times an entropy.
func surprisal(count, n int) float64 {
	if count == 0 {
		return 0
	}
	return -float64(count) * math.Log(float64(count)/float64(n))
}
