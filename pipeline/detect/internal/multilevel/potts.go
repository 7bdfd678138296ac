package multilevel

// potts is the objective of modularity, RB and CPM (see Model). Up to a constant, it is
//
//	m·Q = Σ_c [ m_c − rate·T_c²/2 ]
//
// where m_c is the weight inside community c and T_c the total mass of its nodes.
// For modularity a node's mass is its strength k and the rate is γ/2m. For CPM its
// mass is 1 and the rate is γ.
type potts[W amount] struct {
	*engine[W]
	rate      float64
	tolerance float64
}

// gain returns what a lone node u adds to m·Q by joining a community c of the given
// total mass, to which it has edges of weight link (Blondel et al. 2008, Eq. 2):
//
//	m·ΔQ = link − price·T_c,   price = rate·mass_u
//
// which for modularity is ΔQ = link/m − γ·k_u·K_c/2m². The conversion keeps
// processors that can fuse the two steps from doing so, which would round differently.
func gain[W amount](link, total W, price float64) float64 {
	return float64(link) - float64(price*float64(total))
}

// choose returns the best community for u other than its own, and what moving there
// would add to m·Q: the gain of joining it, less the gain of joining its own again,
//
//	m·ΔQ = (link_new − link_own) − price·(T_new − (T_own − mass_u))
//
// To be alone is a choice too, whose gain is 0.
func (o *potts[W]) choose(w *worker[W], u int32) (target int32, change float64) {
	g, label := o.g, o.label
	mass := *at(g.mass, int(u))
	price := o.rate * float64(mass)
	met := g.meet(g.row(u), label, w.cells, w.met)
	own := at(w.cells, int(*at(label, int(u))))
	stay := gain(own.link, own.total-mass, price)
	own.link = 0 // takes it out of the contest
	target, leave := best(w.cells, met, price)
	if leave == 0 {
		target = alone
	}
	return target, leave - stay
}

// prepare also finds, on all cores, which nodes want to move.
func (o *potts[W]) prepare() float64 {
	team := o.team()
	for i := range team {
		team[i].met = sized(team[i].met, o.g.n()) // no row is longer
	}
	if len(o.vacant) > 0 {
		o.screen()
	}
	return o.tolerance
}

// screen finds every node's slack, in parallel. Where the nodes start in
// communities, that leaves few of them to visit.
func (o *potts[W]) screen() {
	g, team := o.g, o.team()
	for i := 1; i < len(team); i++ {
		team[i].cells = append(team[i].cells[:0], team[0].cells...)
	}
	pieces := max(1, 16/len(o.blocks)) // of each block
	o.share(pieces*len(o.blocks), func(worker, piece int) {
		w, b := &team[worker], o.blocks[piece/pieces]
		piece %= pieces
		nodes := b.order[piece*len(b.order)/pieces : (piece+1)*len(b.order)/pieces]
		cached := g.anticipateBlock(b, len(nodes), o.label, w.cells)
		for i, u := range nodes {
			if !cached {
				g.anticipate(nodes[i:], o.label, w.cells)
			}
			_, change := o.choose(w, u)
			*at(o.slack, int(u)) = dueIf(change > 0, W(-change))
		}
	})
}

func (o *potts[W]) visit(nodes []int32) (total float64) {
	w := &o.workers[0]
	for i, u := range nodes {
		if o.g.arcs >= distantArcs {
			o.g.anticipate(nodes[i:], o.label, w.cells)
			o.g.anticipateWaking(u, o.slack)
		}
		if target, change := o.choose(w, u); change > 0 {
			o.transfer(u, target)
			total += change
		} else {
			*at(o.slack, int(u)) = W(-change)
		}
	}
	return total
}
