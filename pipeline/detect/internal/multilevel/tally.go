package multilevel

import (
	"math"
	"unsafe"
)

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
	w.cells, w.floor = zeroed(w.cells, n), 0
}

// largest returns an amount above any that a graph gives, and below half the
// type's range.
func largest[W amount]() W { return 1 << (8*unsafe.Sizeof(W(0)) - 2) }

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
// is the best of the final ones. Positive floats compare as their bits do, and
// comparing bits needs no branch.
func (w *worker[W]) best(r *rows[W], row span, label []int32, price float64) (int32, float64) {
	cells, floor, to, weight := w.cells, w.floor, r.to, r.weight
	winner, most := int32(alone), int64(0)
	if weight == nil {
		for i := int(row.lo); i < int(row.hi); i++ {
			c := *at(label, int(*at(to, i)))
			cell := at(cells, int(c))
			link := max(cell.link, floor) + 1
			cell.link = link
			if g := int64(math.Float64bits(gain(link-floor, cell.total, price))); g > most {
				winner, most = c, g
			}
		}
		return winner, math.Float64frombits(uint64(most))
	}
	for i := int(row.lo); i < int(row.hi); i++ {
		c := *at(label, int(*at(to, i)))
		cell := at(cells, int(c))
		link := max(cell.link, floor) + *at(weight, i)
		cell.link = link
		if g := int64(math.Float64bits(gain(link-floor, cell.total, price))); g > most {
			winner, most = c, g
		}
	}
	return winner, math.Float64frombits(uint64(most))
}

// tally adds the weights of a row to the cells of its neighbours' labels. It
// returns the labels whose link was 0, in the memory of list.
func (r *rows[W]) tally(row span, label []int32, cells []cell[W], list []int32) []int32 {
	to, weight, k := r.to, r.weight, 0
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
		link += *at(weight, i) & -W(one(*at(label, int(*at(to, i))) == c))
	}
	return link
}

// keep copies to the start of kept those of a row's edges that lead into
// community c, and returns their span.
func (r *rows[W]) keep(kept *rows[W], c int32, row span, label []int32) span {
	to, weight, keptTo, keptWeight, k := r.to, r.weight, kept.to, kept.weight, 0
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

