package multilevel

import (
	"math"
	"slices"
)

// cell is one worker's record of a community. The two fields are read together,
// so they share a cache line.
type cell[W amount] struct {
	// link is the weight of the edges to the community from the node in hand. It is 0
	// between nodes.
	link  W
	total W // the summed mass of its members
}

// meet adds the weights of a row to the links of its neighbours' labels. It returns
// those labels, one for each edge, in the memory of met.
func (r *rows[W]) meet(row span, label []int32, cells []cell[W], met []int32) []int32 {
	to := r.to[row.lo:row.hi]
	met = met[:len(to)]
	if r.weight == nil {
		for i, v := range to {
			c := *at(label, int(v))
			met[i] = c
			at(cells, int(c)).link++
		}
		return met
	}
	weight := r.weight[row.lo:][:len(to)]
	for i, v := range to {
		c := *at(label, int(v))
		met[i] = c
		at(cells, int(c)).link += weight[i]
	}
	return met
}

// bestPortable returns the most that any of the labels met gains at the given price, or 0
// if none gains, and the label that does. Of equals, the one whose last edge comes
// first wins. It clears their links.
func bestPortable[W amount](cells []cell[W], met []int32, price float64) (winner int32, most float64) {
	var highest int64
	for _, c := range slices.Backward(met) {
		cell := at(cells, int(c))
		if g := rank(gain(cell.link, cell.total, price)); g >= highest {
			winner, highest = c, g
		}
		cell.link = 0
	}
	return winner, unrank(highest)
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

// meetWithin is meet for the parts of community c. Edges that leave c add nothing.
func (r *rows[W]) meetWithin(c int32, row span, label, part []int32, cells []cell[W], met []int32) []int32 {
	to := r.to[row.lo:row.hi]
	met = met[:len(to)]
	if r.weight == nil {
		for i, v := range to {
			p := *at(part, int(v))
			met[i] = p
			at(cells, int(p)).link += W(one(*at(label, int(v)) == c))
		}
		return met
	}
	weight := r.weight[row.lo:][:len(to)]
	for i, v := range to {
		p := *at(part, int(v))
		met[i] = p
		at(cells, int(p)).link += weight[i] * W(one(*at(label, int(v)) == c))
	}
	return met
}
