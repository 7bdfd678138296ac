package multilevel

import "math"

// cell is one worker's record of a community. The two fields are read together,
// so they share a cache line.
type cell[W amount] struct {
	// link, less the worker's floor, is the weight of the edges to the community
	// from the node in hand. Raising the floor clears all links at once.
	link  W
	total W // the summed mass of its members
}

// reset gives the worker n empty cells.
func (w *worker[W]) reset(n int) {
	w.cells = zeroed(w.cells, n)
	w.floor = 0
}

// linkOf returns the weight of the edges from the node in hand to a community.
func (w *worker[W]) linkOf(c *cell[W]) W { return max(c.link-w.floor, 0) }

// largest returns an amount above any that a graph gives, and below half the
// type's range.
func largest[W amount]() W {
	narrow := W(1 << 30)
	if 2*narrow < 0 { // it overflows, so W is int32
		return narrow
	}
	return 4 * narrow * narrow
}

// forget clears the links, none of which is above out.
func (w *worker[W]) forget(out W) {
	w.floor += out
	if w.floor >= largest[W]() {
		w.lowerFloor()
	}
}

func (w *worker[W]) lowerFloor() {
	for c := range w.cells {
		w.cells[c].link = 0
	}
	w.floor = 0
}

// best adds a row's weights to the links of its neighbours' labels. It returns the
// label that gains most at the given price, with its gain, or alone and 0 if none
// gains anything.
//
// A label's gain only grows as edges are added, so the best of the running values
// is the best of the final ones.
func (w *worker[W]) best(r *rows[W], row span, label []int32, price float64) (int32, float64) {
	cells, floor := w.cells, w.floor
	to, weight := r.to, r.weight
	winner, most := int32(alone), int64(0)
	if weight == nil {
		for i := int(row.lo); i < int(row.hi); i++ {
			c := *at(label, int(*at(to, i)))
			cell := at(cells, int(c))
			link := max(cell.link, floor) + 1
			cell.link = link
			if g := rank(gain(link-floor, cell.total, price)); g > most {
				winner, most = c, g
			}
		}
		return winner, unrank(most)
	}
	for i := int(row.lo); i < int(row.hi); i++ {
		c := *at(label, int(*at(to, i)))
		cell := at(cells, int(c))
		link := max(cell.link, floor) + *at(weight, i)
		cell.link = link
		if g := rank(gain(link-floor, cell.total, price)); g > most {
			winner, most = c, g
		}
	}
	return winner, unrank(most)
}

// rank maps positive gains to integers in the same order, and others to 0 or less.
// Keeping the greatest of integers takes no branch, which it does for floats.
func rank(gain float64) int64 { return int64(math.Float64bits(gain)) }

func unrank(rank int64) float64 { return math.Float64frombits(uint64(rank)) }

// tally adds the weights of a row to the cells of its neighbours' labels. It
// returns the labels whose link was 0, in the memory of list, which has a place to spare.
func (r *rows[W]) tally(row span, label []int32, cells []cell[W], list []int32) []int32 {
	to, weight := r.to, r.weight
	k := 0
	if weight == nil {
		for i := int(row.lo); i < int(row.hi); i++ {
			c := *at(label, int(*at(to, i)))
			link := &at(cells, int(c)).link
			*at(list, k) = c
			k += one(*link == 0)
			*link++
		}
		return list[:k]
	}
	for i := int(row.lo); i < int(row.hi); i++ {
		c := *at(label, int(*at(to, i)))
		link := &at(cells, int(c)).link
		*at(list, k) = c
		k += one(*link == 0)
		*link += *at(weight, i)
	}
	return list[:k]
}

// linkTo returns the weight of a row's edges into community c.
func (r *rows[W]) linkTo(c int32, row span, label []int32) (link W) {
	to, weight := r.to, r.weight
	if weight == nil {
		for i := int(row.lo); i < int(row.hi); i++ {
			link += W(one(*at(label, int(*at(to, i))) == c))
		}
		return link
	}
	for i := int(row.lo); i < int(row.hi); i++ {
		link += *at(weight, i) * W(one(*at(label, int(*at(to, i))) == c))
	}
	return link
}

// keep copies to the start of kept those of a row's edges that lead into
// community c, and returns their span.
func (r *rows[W]) keep(kept *rows[W], c int32, row span, label []int32) span {
	to, weight := r.to, r.weight
	keptTo, keptWeight := kept.to, kept.weight
	k := 0
	if weight == nil {
		for i := int(row.lo); i < int(row.hi); i++ {
			v := *at(to, i)
			*at(keptTo, k) = v
			k += one(*at(label, int(v)) == c)
		}
		return span{0, uint32(k)}
	}
	for i := int(row.lo); i < int(row.hi); i++ {
		v := *at(to, i)
		*at(keptTo, k), *at(keptWeight, k) = v, *at(weight, i)
		k += one(*at(label, int(v)) == c)
	}
	return span{0, uint32(k)}
}
