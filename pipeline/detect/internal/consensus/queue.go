package consensus

import "math/bits"

// offer is a cluster's best merge at the time when its row was last read.
type offer struct {
	together, pairs uint64 // W(A, B) and |A|·|B|
	name, partner   int32
}

func (o *offer) before(other *offer) bool {
	order := compareFractions(o.together, o.pairs, other.together, other.pairs)
	return order > 0 || order == 0 && o.name < other.name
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

// queue is a binary heap of offers with the best on top. It is written out
// because container/heap's indirect calls would be most of the tree's time.
type queue []offer

func newQueue(offers []offer) queue {
	q := queue(offers)
	for i := len(q)/2 - 1; i >= 0; i-- {
		q.sink(i, q[i])
	}
	return q
}

// replaceTop removes the best offer and adds o, unless o is of clusters that
// were never together.
func (q *queue) replaceTop(o offer) {
	if o.together == 0 {
		last := len(*q) - 1
		o, *q = (*q)[last], (*q)[:last]
		if last == 0 {
			return
		}
	}
	q.sink(0, o)
}

// sink puts o at position i or, as far as it must, below.
func (q queue) sink(i int, o offer) {
	for child := 2*i + 1; child < len(q); i, child = child, 2*child+1 {
		if child+1 < len(q) && q[child+1].before(&q[child]) {
			child++
		}
		if !q[child].before(&o) {
			break
		}
		q[i] = q[child]
	}
	q[i] = o
}
