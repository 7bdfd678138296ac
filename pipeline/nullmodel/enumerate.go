package nullmodel

import "slices"

// Graphs are counted exactly up to this many nodes, or this many edges. Each
// further node costs four times as much, and each further edge half as much again.
const (
	maxExactSize  = 10
	maxExactEdges = 16
)

// census is a degree sequence without its order: census[k] nodes have degree k.
type census [32]uint8

// key packs the nodes of degree 1 to top into a word: a 1 for each node, and a
// 0 between degrees. That takes at most 2m + 1 bits, and at most 2N.
func (c *census) key(top int) (key uint64) {
	for k := top; k > 0; k-- {
		key = (key<<1+1)<<(c[k]&63) - 1
	}
	return key
}

// enumerator finds exact distributions by counting the graphs that have each
// degree sequence. It remembers the counts, which different N and m share.
type enumerator map[uint64]float64

// exact returns the distribution of wedges over the graphs with the N and m of
// s, or nil if they are too many to count.
func (e enumerator) exact(s Shape) histogram {
	switch small := s.Size <= maxExactSize; {
	case s.Directed && (small || s.Edges <= maxExactArcs):
		return arcWedges(s.Size, s.Edges)
	case !s.Directed && (small || s.Edges <= maxExactEdges):
		return e.wedges(s.Size, s.Edges)
	}
	return nil
}

// wedges returns weights in proportion to the chance of each number of wedges in G(n, m).
func (e enumerator) wedges(n, m int) histogram {
	h := make(histogram, min(pairs(m), m*(n-2))+1)
	var c census
	top := min(n-1, m)
	// place gives degree k, and then lower ones, to some of the nodes that are left.
	var place func(k, nodes, ends, wedges int, labellings float64)
	place = func(k, nodes, ends, wedges int, labellings float64) {
		if ends == 0 {
			if graphs := e.graphs(c, top); graphs > 0 {
				h[wedges] += labellings * graphs
			}
			return
		}
		for j := 0; j <= nodes && j*k <= ends; j++ {
			if ends-j*k <= (nodes-j)*(k-1) {
				c[k] = uint8(j)
				place(k-1, nodes-j, ends-j*k, wedges+j*pairs(k), labellings)
			}
			labellings *= float64(nodes-j) / float64(j+1)
		}
		c[k] = 0
	}
	place(top, n, 2*m, 0, 1)
	return h
}

// graphs returns the number of simple graphs in which given nodes have given
// degrees, none above top. It takes away a node of least degree, and sums over
// the choices of that node's neighbours.
func (e enumerator) graphs(c census, top int) float64 {
	key := c.key(top)
	if key == 0 {
		return 1
	}
	count, known := e[key]
	if !known {
		for c[top] == 0 {
			top--
		}
		least := 1 + slices.IndexFunc(c[1:], func(nodes uint8) bool { return nodes > 0 })
		c[least]--
		count = e.link(&c, least, top, least)
		e[key] = count
	}
	return count
}

// link sums graphs over every way to take one from the degrees of wanted
// distinct nodes whose degrees lie from k to top.
func (e enumerator) link(c *census, k, top, wanted int) (count float64) {
	if wanted == 0 {
		return e.graphs(*c, top)
	}
	if k > top {
		return 0
	}
	below, here, ways := c[k-1], c[k], 1
	for j := range min(wanted, int(here)) + 1 {
		c[k-1], c[k] = below+uint8(j), here-uint8(j)
		count += float64(ways) * e.link(c, k+1, top, wanted-j)
		ways = ways * (int(here) - j) / (j + 1)
	}
	c[k-1], c[k] = below, here
	return count
}

// histogram weighs each number of wedges, which are pairs of edges that meet.
// With m fixed they say the same as Σ degree², which is Σ degree + 2·wedges.
type histogram []float64

// tails returns the shares of the weight at or above, and at or below, a count.
func (h histogram) tails(wedges int) (upper, lower float64) {
	var total float64
	for w, weight := range h {
		total += weight
		if w >= wedges {
			upper += weight
		}
		if w <= wedges {
			lower += weight
		}
	}
	return upper / total, lower / total
}

// least returns the smallest p-value that any graph has, in either tail.
func (h histogram) least() float64 {
	least := 1.0
	occurring := slices.DeleteFunc(slices.Clone(h), func(weight float64) bool { return weight == 0 })
	for _, end := range []int{0, len(occurring) - 1} {
		upper, lower := occurring.tails(end)
		least = min(least, upper, lower)
	}
	return least
}
