package multilevel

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
		for u, p := range w.label {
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

// refineRange refines the communities with labels in [lo, hi), into w.label.
func (o *potts[W]) refineRange(w *worker[W], lo, hi int32) {
	w.startParts(o.g)
	var buffer [blockSize]int32
	for _, b := range o.blocks {
		if o.cancelled() {
			return
		}
		nodes := b.order
		if int(hi-lo) < o.g.n() {
			nodes = buffer[:0]
			for _, u := range b.order {
				nodes = appendIf(within(o.label[u]-lo, int(hi-lo)), nodes, u)
			}
		}
		o.joinParts(w, b, nodes)
	}
}

// startParts makes each node of g a part, with a cell of its own.
func (w *worker[W]) startParts(g *level[W]) {
	n := g.n()
	w.label = identity(w.label, n)
	w.cells = sized(w.cells, n)
	for u, mass := range g.mass {
		w.cells[u] = cell[W]{total: mass}
	}
}

// joinParts gives each of the nodes, which are of one block, its turn.
func (o *potts[W]) joinParts(w *worker[W], b block, nodes []int32) {
	g := o.g
	cached := g.anticipateBlock(b, len(nodes), w.label, w.cells)
	for i, u := range nodes {
		if !cached {
			g.anticipate(nodes[i:], o.label, nil)
			g.anticipate(nodes[i:], w.label, w.cells)
		}
		mass := g.mass[u]
		if w.cells[u].total != mass { // others have joined it
			continue
		}
		met := g.meetWithin(o.label[u], g.row(u), o.label, w.label, w.cells, w.met)
		p, gain := best(w.cells, met, o.rate*float64(mass))
		if gain > 0 {
			w.label[u] = p
			w.cells[p].total += mass
		}
	}
}
