package multilevel

// cell is one worker's record of a community. The two fields are read together,
// so they share a cache line.
type cell[W amount] struct {
	link  W // the weight of the edges to it from the node in hand; 0 between nodes
	total W // the summed mass of its members
}

// tally adds the weights of a row to the cells of its neighbours' labels. It
// lists each label whose link was 0 in met, from position k, and returns the
// list's new length. met must have room for one entry beyond that length, or
// for the whole row.
func tally[W amount](cells []cell[W], label, to []int32, weight []W, met []int32, k int) int {
	if weight == nil {
		for _, v := range to {
			c := *at(label, int(v))
			link := &at(cells, int(c)).link
			*at(met, k) = c
			k += one(*link == 0)
			*link++
		}
		return k
	}
	for i, v := range to {
		c := *at(label, int(v))
		link := &at(cells, int(c)).link
		*at(met, k) = c
		k += one(*link == 0)
		*link += *at(weight, i)
	}
	return k
}

// row returns u's neighbours and, unless all are 1, the weights of its edges.
func (g *level[W]) row(u int32) (to []int32, weight []W) {
	lo, hi := *at(g.begin, int(u)), *at(g.end, int(u))
	if g.weight != nil {
		weight = g.weight[lo:hi]
	}
	return g.to[lo:hi], weight
}
