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
	g := o.g
	mass := *at(g.mass, int(u))
	price := o.rate * float64(mass)
	own := at(w.cells, int(*at(o.label, int(u))))
	total := own.total
	own.total = largest[W]() // takes it out of the contest
	target, leave := w.best(&g.rows, g.row(u), o.label, price)
	own.total = total
	stay := gain(w.linkOf(own), total-mass, price)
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
	for i := 1; i < len(team); i++ {
		team[i].cells = append(team[i].cells[:0], team[0].cells...)
		team[i].floor = 0
	}
	size := min(block, len(o.order)/16+1)
	o.share((len(o.order)+size-1)/size, func(worker, piece int) {
		w := &team[worker]
		nodes := o.order[piece*size : min(len(o.order), (piece+1)*size)]
		for i, u := range nodes {
			if g.arcs >= distantArcs {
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
			o.anticipateWaking(u)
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
