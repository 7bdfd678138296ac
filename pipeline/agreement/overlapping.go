package agreement

import (
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// OverlappingNMI returns the normalised mutual information of two covers of n
// nodes, as defined by McDaid, Greene & Hurley (2011, arXiv:1110.2515):
//
//	½ (H(A) − H(A|B) + H(B) − H(B|A)) / max(H(A), H(B)).
//
// Each community is a yes-or-no variable on the nodes, so a node may be in any
// number of them. H(A) sums their entropies, and H(A|B) what is left of each
// given its best match in B. As in NetworKit, a match must share a node. Where
// neither cover has any entropy, the result is 1 if both or neither hold a node.
func OverlappingNMI(n int, a, b graph.Cover) float64 {
	entropyA, explainedA := explain(n, a, b)
	entropyB, explainedB := explain(n, b, a)
	if most := max(entropyA, entropyB); most > 0 {
		return min(1, (explainedA+explainedB)/2/most)
	}
	occupied := func(members []int32) bool { return len(members) > 0 }
	if slices.ContainsFunc(a, occupied) == slices.ContainsFunc(b, occupied) {
		return 1
	}
	return 0
}

// explain returns H(A) and H(A) − H(A|B), both times n.
func explain(n int, a, b graph.Cover) (entropy, explained float64) {
	binary := func(size int) float64 { return surprisal(size, n) + surprisal(n-size, n) }
	ix := newIndex(n, b)
	for _, members := range a {
		x := len(members)
		own, best := binary(x), 0.0
		for _, c := range ix.meet(members) {
			y, both := len(b[c]), ix.shared[c]
			agree := surprisal(both, n) + surprisal(n-x-y+both, n)
			differ := surprisal(x-both, n) + surprisal(y-both, n)
			// A community is also predicted by its complement, which is no match.
			if agree >= differ {
				best = max(best, own+binary(y)-(agree+differ))
			}
		}
		entropy += own
		explained += best
	}
	return entropy, explained
}
