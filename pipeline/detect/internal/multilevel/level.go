package multilevel

import (
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// amount is a sum of edge weights. Whole numbers add up exactly and in any
// order, so totals never drift. Unweighted graphs take the narrow type, which
// halves the memory that the inner loops touch.
type amount interface{ int32 | int64 }

// distantArcs is the size of level whose rows outgrow a core's cache, and are worth prefetching.
const distantArcs = 1 << 18

// rows holds the edges of many nodes.
type rows[W amount] struct {
	to     []int32
	weight []W // beside to; nil if every edge weighs 1
}

// span is the place of one node's edges in rows.
type span struct{ lo, hi uint32 }

// level is the graph whose nodes are being moved: the input, or a graph whose
// nodes are groups of the input's. Edges inside a group are left out.
type level[W amount] struct {
	rows[W]
	begin, end []uint32 // each node's span; there may be gaps between them
	out        []W      // the weight of the edges that leave each node
	// mass is what a node adds to its community's total: the strength of the
	// input nodes that it stands for or, under CPM, their number.
	mass []W
	arcs int // the summed length of the rows
}

func (g *level[W]) n() int { return len(g.mass) }

func (g *level[W]) row(u int32) span { return span{*at(g.begin, int(u)), *at(g.end, int(u))} }

func (g *level[W]) degree(u int32) uint32 { return *at(g.end, int(u)) - *at(g.begin, int(u)) }

// strength returns the weight of a row.
func (r *rows[W]) strength(s span) W {
	if r.weight == nil {
		return W(s.hi - s.lo)
	}
	return sum(r.weight[s.lo:s.hi])
}

// narrow reports whether int32 holds every amount that can arise from g.
func narrow(g *graph.Graph) bool { return g.Weight == nil && len(g.Adj) < 1<<29 }

// inputLevel returns g as a level that shares its rows, with strengths as masses.
func inputLevel[W amount](g *graph.Graph) *level[W] {
	n := g.N()
	in := &level[W]{begin: g.Start[:n], end: g.Start[1:], out: make([]W, n), arcs: len(g.Adj)}
	in.to = g.Adj
	in.mass = in.out
	if g.Weight != nil {
		in.weight = fixedPoint[W](g.Weight)
	}
	for u := range int32(n) {
		in.out[u] = in.strength(in.row(u))
	}
	return in
}

// fixedPoint scales weights by the power of two that brings their sum to about
// 2^58, and rounds them up to whole numbers. Equal sums of weights with few
// binary digits, such as counts, stay equal.
func fixedPoint[W amount](weights []float64) []W {
	_, largest := math.Frexp(slices.Max(weights))
	// Two factors, since a single one may lie outside the range of float64.
	first, second := math.Ldexp(1, -largest/2), math.Ldexp(1, largest/2-largest)
	var total float64
	for _, w := range weights {
		total += float64(w * first * second)
	}
	_, bits := math.Frexp(total)
	third := math.Ldexp(1, 58-bits)
	fixed := make([]W, len(weights))
	for i, w := range weights {
		fixed[i] = max(1, W(math.Ceil(w*first*second*third)))
	}
	return fixed
}
