package consensus

import (
	"cmp"
	"math/bits"
)

// merge is a step up the tree.
type merge struct {
	first, second int32  // the two clusters' names, in rising order
	pairs, edges  int64  // the node pairs and the edges between them
	together      uint64 // their W
}

// bySimilarity puts the merge of the more similar clusters first, and of equals that of the lesser names.
func bySimilarity(a, b merge) int {
	order := compareFractions(b.together, uint64(b.pairs), a.together, uint64(a.pairs))
	return cmp.Or(cmp.Compare(order, 0), cmp.Compare(a.first, b.first), cmp.Compare(a.second, b.second))
}

// compareFractions returns a number with the exact sign of a/b − c/d. The
// products a·d and c·b must be below 2¹²⁷.
func compareFractions(a, b, c, d uint64) int64 {
	leftHigh, leftLow := bits.Mul64(a, d)
	rightHigh, rightLow := bits.Mul64(c, b)
	low, borrow := bits.Sub64(leftLow, rightLow, 0)
	high, _ := bits.Sub64(leftHigh, rightHigh, borrow)
	return int64(high | low>>1 | low&1)
}
