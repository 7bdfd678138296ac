package nullmodel

// This file is chance in a digraph. Its N(N − 1) ordered pairs fall into N groups
// of N − 1, one for each node, and a node's in-degree (or out-degree) is the
// number of arcs in its group. Given m, the degrees are multivariate hypergeometric.

// maxExactArcs is the most arcs for which digraphs of any size are counted. The
// work is in step with the partitions of m, of which 30 has 5,604.
const maxExactArcs = 30

// arcWedges returns weights in proportion to the chance of each number of wedges
// among m arcs on n nodes. A degree sequence has Π C(n − 1, kᵢ) digraphs.
func arcWedges(n, m int) histogram {
	top := min(n-1, m)
	// ways[k] is C(n − 1, k)/(n − 1)ᵏ. The divisors multiply to the same for every
	// sequence, and keep the weights from overflowing.
	ways := make([]float64, top+1)
	ways[0] = 1
	for k := range top {
		ways[k+1] = ways[k] * float64(n-1-k) / (float64(k+1) * float64(n-1))
	}
	h := make(histogram, m*top/2+1)
	// place gives degree k, and then lower ones, to some of the nodes that are left.
	var place func(k, nodes, arcs, wedges int, weight float64)
	place = func(k, nodes, arcs, wedges int, weight float64) {
		if arcs == 0 {
			h[wedges] += weight
			return
		}
		k = min(k, arcs)
		for j := 0; j <= nodes && j*k <= arcs; j++ {
			if arcs-j*k <= (nodes-j)*(k-1) {
				place(k-1, nodes-j, arcs-j*k, wedges+j*pairs(k), weight)
			}
			weight *= ways[k] * float64(nodes-j) / float64(j+1)
		}
	}
	place(top, n, m, 0, 1)
	return h
}

// arcCumulants returns the exact cumulants of Σ degree² when m arcs fall at random
// among equal groups of ordered pairs. Two pairs meet if they share a group.
func arcCumulants(groups, size, m int) cumulants {
	all, others := float64(groups*size), float64(size-1)
	c := meetings{nodes: float64(groups), places: all, chance: others / (all - 1), high: others, low: -1}.cumulants(m)
	c.mean += float64(m)
	return c
}

// drawArcs returns the shape of the next random digraph on n nodes. Each node
// takes the next n − 1 pairs of the sampler's line as its group.
func (s *sampler) drawArcs(n int) Shape {
	shape := Shape{Size: n, Directed: true}
	ahead, next := s.ahead, s.next
	for range n {
		degree := 0
		for ; ahead < n-1; degree++ {
			if next == block {
				s.gaps.steps(&s.steps, &s.random)
				next = 0
			}
			ahead += s.steps[next]
			next++
		}
		ahead -= n - 1
		shape.Edges += degree
		shape.SumSquares += degree * degree
	}
	s.ahead, s.next = ahead, next
	return shape
}
