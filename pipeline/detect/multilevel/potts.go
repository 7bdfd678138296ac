package multilevel

import (
	"fmt"
	"math"
	"math/bits"
	"time"
)

// potts is the objective of modularity, RB and CPM:
//
//	H = Σ_c [ m_c − rate·T_c²/2 ]
//
// where m_c is the weight inside community c and T_c the summed mass of its nodes.
type potts[W amount] struct {
	*engine[W]
	rate      float64
	tolerance float64
}

var trust = Knob("TRUST", 1)

// gain returns what H gains when a lone node joins a community of the given total
// mass, to which it has edges of weight link. Its price is rate times its own mass:
//
//	ΔH = link − price·total
//
// The conversion keeps processors that can fuse the two steps from doing so, which
// would round differently.
func gain[W amount](link, total W, price float64) float64 {
	return float64(link) - float64(price*float64(total))
}

// bestOf returns the listed community that gains most, with its gain, and clears
// their links. If none gains anything it returns alone and 0.
//
// Positive floats compare as their bits do. With the label in place of the lowest
// bits, those of mask, one integer maximum finds both results without a branch.
func bestOf[W amount](cells []cell[W], met []int32, price float64, mask int64) (int32, float64) {
	best := mask
	for _, c := range met {
		cell := at(cells, int(c))
		best = max(best, int64(math.Float64bits(gain(cell.link, cell.total, price)))&^mask|int64(c))
		cell.link = 0
	}
	if best == mask {
		return alone, 0
	}
	return int32(best & mask), math.Float64frombits(uint64(best &^ mask))
}

// labelMask returns the bits that a label of the current level may use.
func (e *engine[W]) labelMask() int64 { return 1<<bits.Len(uint(e.g.n())) - 1 }

// choose returns the best community for u other than its own, and what moving
// there would gain.
func (o *potts[W]) choose(w *worker[W], u int32, mask int64) (int32, float64) {
	to, weight := o.g.row(u)
	own, mass := at(w.cells, int(*at(o.label, int(u)))), *at(o.g.mass, int(u))
	own.link = 1 // keeps it off the list
	k := tally(w.cells, o.label, to, weight, w.met, 0)
	price := o.rate * float64(mass)
	stay := gain(own.link-1, own.total-mass, price)
	own.link = 0
	target, leave := bestOf(w.cells, w.met[:k], price, mask)
	return target, leave - stay
}

func (o *potts[W]) prepare() float64 {
	if len(o.vacant) > 0 && o.g.arcs >= int(parallelArcs) {
		o.screen()
	}
	return o.tolerance
}

// screen finds every node's slack, in parallel. Where the nodes start in
// communities, that leaves few of them to visit.
func (o *potts[W]) screen() {
	n, mask := o.g.n(), o.labelMask()
	crew := o.crew()
	for i := range crew[1:] {
		w := &crew[1+i]
		w.cells = append(w.cells[:0], crew[0].cells...)
	}
	size := min(block, n/16+1)
	o.share((n+size-1)/size, func(w *worker[W], piece int) {
		for u := piece * size; u < min(n, (piece+1)*size); u++ {
			_, gain := o.choose(w, int32(u), mask)
			o.slack[u] = W(-gain*trust) | -W(one(gain > 0))
		}
	})
}

func (o *potts[W]) visit(nodes []int32) (total float64) {
	w, mask := &o.workers[0], o.labelMask()
	for _, u := range nodes {
		if target, gain := o.choose(w, u, mask); gain > 0 {
			o.transfer(u, target)
			total += gain
		} else {
			*at(o.slack, int(u)) = W(-gain * trust)
		}
	}
	return total
}

// refine divides each community into connected parts, as Leiden does. Every node
// starts as a part. One that is still alone at its turn joins the neighbouring
// part of its community that gains most, if any gains.
//
// Communities do not affect each other, so each worker takes a range of them.
func (o *potts[W]) refine() {
	if trace {
		defer func(t time.Time) { fmt.Println("  refine", time.Since(t)) }(time.Now())
	}
	crew := o.crew()
	bounds := o.divide(len(crew))
	o.share(len(crew), func(_ *worker[W], i int) { o.refineRange(&crew[i], bounds[i], bounds[i+1]) })
	if o.cancelled() {
		return
	}
	o.part, crew[0].part = crew[0].part, o.part
	for i := range crew[1:] {
		for u, p := range crew[1+i].part {
			o.part[u] ^= p ^ int32(u) // p is u unless this worker had the node
		}
	}
}

// divide cuts the labels into ranges of about equal mass.
func (o *potts[W]) divide(ranges int) (bounds [maxWorkers + 1]int32) {
	bounds[ranges] = int32(o.g.n())
	if ranges == 1 {
		return bounds
	}
	each, cells := sum(o.g.mass)/W(ranges), o.workers[0].cells
	var c int32
	var before W
	for i := 1; i < ranges; i++ {
		for ; int(c) < len(cells) && before+cells[c].total/2 < W(i)*each; c++ {
			before += cells[c].total
		}
		bounds[i] = c
	}
	return bounds
}

// refineRange refines the communities with labels in [lo, hi), into w.part.
func (o *potts[W]) refineRange(w *worker[W], lo, hi int32) {
	g, mask := o.g, o.labelMask()
	w.fit(g.n())
	w.part = identity(w.part, g.n())
	cells, part := w.cells, w.part
	for u, mass := range g.mass {
		cells[u].total = mass
	}
	var mine [256]int32
	for from := 0; from < len(o.order) && !o.cancelled(); from += len(mine) {
		k := 0
		for _, u := range o.order[from:min(from+len(mine), len(o.order))] {
			mine[k&255] = u
			k += one(uint32(o.label[u]-lo) < uint32(hi-lo))
		}
		for _, u := range mine[:k] {
			mass := g.mass[u]
			if cells[u].total != mass {
				continue
			}
			to, weight := w.inside(g, o.label, u)
			met := w.met[:tally(cells, part, to, weight, w.met, 0)]
			if p, _ := bestOf(cells, met, o.rate*float64(mass), mask); p != alone {
				part[u] = p
				cells[p].total += mass
			}
		}
	}
}

// inside returns the edges of u's row that stay in its community.
func (w *worker[W]) inside(g *level[W], label []int32, u int32) ([]int32, []W) {
	to, weight := g.row(u)
	if len(w.to) < len(to) {
		w.to, w.weight = make([]int32, 2*len(to)), make([]W, 2*len(to))
	}
	kept, c, k := w.to, label[u], 0
	if weight == nil {
		for _, v := range to {
			*at(kept, k) = v
			k += one(*at(label, int(v)) == c)
		}
		return kept[:k], nil
	}
	keptWeight := w.weight
	for i, v := range to {
		*at(kept, k), *at(keptWeight, k) = v, *at(weight, i)
		k += one(*at(label, int(v)) == c)
	}
	return kept[:k], keptWeight[:k]
}
