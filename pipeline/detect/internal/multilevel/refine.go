package multilevel

import "slices"

// refine divides each community into connected parts, as Leiden does. Every node
// starts as a part. One that is still alone at its turn joins the neighbouring
// part of its community that gains most, if any gains.
//
// Communities do not affect each other, so each worker takes a range of them.
func (o *potts[W]) refine() {
	team := o.team()
	bounds := o.ranges(len(team))
	o.part = identity(o.part, o.g.n())
	o.share(len(team), func(_, i int) { o.refineRange(&team[i], bounds[i], bounds[i+1]) })
	if o.cancelled() {
		return
	}
	for _, w := range team {
		for u, p := range w.part {
			o.part[u] += p - int32(u) // which is 0 unless this worker moved the node
		}
	}
}

// ranges cuts the labels into ranges of about equal mass, and returns their bounds.
func (o *potts[W]) ranges(count int) (bounds [maxWorkers + 1]int32) {
	cells := o.workers[0].cells
	each := sum(o.g.mass) / W(count)
	var c int32
	var before W
	for i := 1; i < count; i++ {
		for ; int(c) < len(cells) && before+cells[c].total/2 < W(i)*each; c++ {
			before += cells[c].total
		}
		bounds[i] = c
	}
	bounds[count] = int32(o.g.n())
	return bounds
}

// refineRange refines the communities with labels in [lo, hi), into w.part.
func (o *potts[W]) refineRange(w *worker[W], lo, hi int32) {
	w.startParts(o.g)
	var buffer [block]int32
	for nodes := range slices.Chunk(o.order, block) {
		if o.cancelled() {
			return
		}
		if int(hi-lo) < o.g.n() {
			mine := buffer[:0]
			for _, u := range nodes {
				mine = appendIf(within(o.label[u]-lo, int(hi-lo)), mine, u)
			}
			nodes = mine
		}
		o.joinParts(w, nodes)
	}
}

// startParts makes each node of g a part, with a cell of its own.
func (w *worker[W]) startParts(g *level[W]) {
	n := g.n()
	w.part = identity(w.part, n)
	w.cells = sized(w.cells, n)
	w.floor = 0
	for u, mass := range g.mass {
		w.cells[u] = cell[W]{total: mass}
	}
	w.inside.to = sized(w.inside.to, n) // no row is longer
	if g.weight != nil {
		w.inside.weight = sized(w.inside.weight, n)
	}
}

// joinParts gives each of the nodes its turn.
func (o *potts[W]) joinParts(w *worker[W], nodes []int32) {
	g, inside := o.g, w.inside
	if g.weight == nil {
		inside.weight = nil
	}
	for i, u := range nodes {
		if g.arcs >= distantArcs {
			g.anticipate(nodes[i:], o.label, nil)
			g.anticipate(nodes[i:], w.part, w.cells)
		}
		mass := g.mass[u]
		if w.cells[u].total != mass { // others have joined it
			continue
		}
		row := g.keep(&inside, o.label[u], g.row(u), o.label)
		p, _ := w.best(&inside, row, w.part, o.rate*float64(mass))
		w.forget(g.out[u])
		if p != alone {
			w.part[u] = p
			w.cells[p].total += mass
		}
	}
}
