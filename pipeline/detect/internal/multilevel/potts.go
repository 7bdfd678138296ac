package multilevel

import "slices"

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

// choose returns the best community for u other than its own, and what moving
// there would gain. A loss may be understated.
func (o *potts[W]) choose(w *worker[W], u int32) (int32, float64) {
	g := o.g
	own, mass := at(w.cells, int(*at(o.label, int(u)))), *at(g.mass, int(u))
	price, total := o.rate*float64(mass), own.total
	own.total = largest[W]() // takes it out of the contest
	target, leave := w.best(&g.rows, g.row(u), o.label, price)
	own.total = total
	stay := gain(max(own.link-w.floor, 0), total-mass, price)
	w.forget(*at(g.out, int(u)))
	return target, leave - stay
}

func (o *potts[W]) prepare() float64 {
	if len(o.vacant) > 0 {
		o.screen()
	}
	return o.tolerance
}

// screen finds every node's slack, in parallel. Where the nodes start in
// communities, that leaves few of them to visit.
func (o *potts[W]) screen() {
	g, team := o.g, o.team()
	for i := range team[1:] {
		team[1+i].cells, team[1+i].floor = append(team[1+i].cells[:0], team[0].cells...), 0
	}
	size := min(block, len(o.order)/16+1)
	distant := g.arcs >= distantArcs
	o.share((len(o.order)+size-1)/size, func(worker, piece int) {
		w, nodes := &team[worker], o.order[piece*size:min(len(o.order), (piece+1)*size)]
		for i, u := range nodes {
			if distant {
				g.anticipate(nodes[i:], o.label, w.cells)
			}
			_, gain := o.choose(w, u)
			*at(o.slack, int(u)) = W(-gain) | -W(one(gain > 0))
		}
	})
}

func (o *potts[W]) visit(nodes []int32) (total float64) {
	w, distant := &o.workers[0], o.g.arcs >= distantArcs
	for i, u := range nodes {
		if distant {
			o.g.anticipate(nodes[i:], o.label, w.cells)
			o.anticipateWaking(u)
		}
		if target, gain := o.choose(w, u); gain > 0 {
			o.transfer(u, target)
			total += gain
		} else {
			*at(o.slack, int(u)) = W(-gain)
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
	team := o.team()
	bounds := o.divide(len(team))
	o.share(len(team), func(_, i int) { o.refineRange(&team[i], bounds[i], bounds[i+1]) })
	if o.cancelled() {
		return
	}
	o.part, team[0].part = team[0].part, o.part
	for i := range team[1:] {
		for u, p := range team[1+i].part {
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
	g, label := o.g, o.label
	w.part, w.cells, w.floor = identity(w.part, g.n()), sized(w.cells, g.n()), 0
	cells, part := w.cells, w.part
	for u, mass := range g.mass {
		*at(cells, u) = cell[W]{total: mass}
	}
	// No row is longer than the level has nodes.
	inside := rows[W]{to: sized(w.inside.to, g.n())}
	w.inside.to = inside.to
	if g.weight != nil {
		w.inside.weight = sized(w.inside.weight, g.n())
		inside.weight = w.inside.weight
	}
	distant := g.arcs >= distantArcs
	var buffer [block]int32
	for nodes := range slices.Chunk(o.order, block) {
		if o.cancelled() {
			return
		}
		if int(hi-lo) < g.n() {
			k := 0
			for _, u := range nodes {
				buffer[k%block] = u
				k += one(uint32(*at(label, int(u))-lo) < uint32(hi-lo))
			}
			nodes = buffer[:k]
		}
		for i, u := range nodes {
			if distant {
				g.anticipate(nodes[i:], label, nil)
				g.anticipate(nodes[i:], part, cells)
			}
			mass := *at(g.mass, int(u))
			if at(cells, int(u)).total != mass {
				continue
			}
			row := g.keep(&inside, *at(label, int(u)), g.row(u), label)
			p, _ := w.best(&inside, row, part, o.rate*float64(mass))
			w.forget(*at(g.out, int(u)))
			if p != alone {
				*at(part, int(u)) = p
				at(cells, int(p)).total += mass
			}
		}
	}
}
