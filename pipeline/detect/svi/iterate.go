package svi

import "context"

// negligible is the relative change in γ_ik below which node i's share in
// community k may be dropped.
const negligible = 0.01

// leastLinks is the floor under T_k, where a community has died out.
const leastLinks = 1e-6

// iterate makes one iteration after the first.
func (m *model) iterate(ctx context.Context, annealing bool) error {
	return m.update(ctx, annealing, m.sumLinks)
}

// sumLinks sets w.sum, which is zero, to S_i = Σ_j φ_ij over the edges of node i:
//
//	φ_ijk ∝ exp[ψ(γ_ik) + ψ(γ_jk) + E ln β_k]
//
// If just one end of an edge is settled, φ is instead 1 on that end's community.
func (m *model) sumLinks(w *worker, i int32) {
	z0 := m.ownWeights(w.own, i)
	var reach float32 // Σ_j 1/z_ij, by which every base is multiplied
	pinned := false
	for _, j := range m.g.Neighbors(i) {
		if m.pin(i, j) != unsettled {
			pinned = true
			continue
		}
		r := &m.rows[j]
		norm := 1 / (z0 + r.dot(r.lift, w.own))
		r.addTo(w.sum, r.lift, norm)
		reach += norm
	}
	vec.blend(w.sum, w.own, m.base, reach)
	if pinned {
		for _, j := range m.g.Neighbors(i) {
			if k := m.pin(i, j); k != unsettled {
				w.sum[k]++
			}
		}
	}
}

// ownWeights sets own to node i's factor in φ, exp[ψ(γ_i) + E ln β]. It returns
// Σ_k own_k·base_k, the part of φ's normaliser that is the same for every edge of i.
func (m *model) ownWeights(own []float32, i int32) float32 {
	r := &m.rows[i]
	clear(own)
	r.addTo(own, r.lift, 1)
	vec.blend(own, m.rate, m.base, 1)
	return vec.dot(own, m.base)
}

// pin returns the community of the settled one of i and j, if just one is settled.
func (m *model) pin(i, j int32) int32 {
	a, b := m.settled[i], m.settled[j]
	if (a == unsettled) == (b == unsettled) {
		return unsettled
	}
	return max(a, b)
}

// update replaces all parameters, given a way to find each node's S.
func (m *model) update(ctx context.Context, annealing bool, sumLinks func(*worker, int32)) error {
	if err := m.eachBlock(ctx, func(w *worker, b *block) { m.updateShares(w, b, sumLinks) }); err != nil {
		return err
	}
	m.rows, m.next = m.next, m.rows
	if err := m.eachBlock(ctx, m.sumMoments); err != nil {
		return err
	}
	m.updateCommunities(annealing)
	return m.eachBlock(ctx, m.updateWeights)
}

// updateShares writes the block's next rows, with μ_ik = S_ik/(2d_i). The 2 is
// svinet's, which counts every edge twice.
//
// A share is dropped if it is under a millionth of the node's, and also negligible
// in γ_ik ∝ α + (n−1)·μ_ik. On a large graph the first test alone would lose the
// small shares from which a community spreads to new nodes.
func (m *model) updateShares(w *worker, b *block, sumLinks func(*worker, int32)) {
	leastMu := min(0.5e-6, negligible/float32(m.k)/float32(m.g.N()-1))
	w.k, w.mu = w.k[:0], w.mu[:0]
	for i := b.lo; i < b.hi; i++ {
		var kept []int32
		ends := float32(2 * m.g.Degree(i))
		if ends > 0 {
			clear(w.sum)
			sumLinks(w, i)
			kept = w.places[:vec.above(w.places, w.sum, leastMu*ends)]
		}
		if len(kept) > m.width/4 {
			kept = m.every
		} else {
			w.k = append(w.k, kept...)
		}
		mu, perEnd := w.mu, 1/ends
		for _, k := range kept {
			mu = append(mu, w.sum[k]*perEnd)
		}
		w.mu = mu
		m.next[i].k = kept
	}
	// Other blocks are still reading b.k, but none reads b.mu.
	b.k, b.spareK = append(b.spareK[:0], w.k...), b.k
	b.mu = append(b.mu[:0], w.mu...)
	k, mu := b.k, b.mu
	for i := b.lo; i < b.hi; i++ {
		r := &m.next[i]
		size := len(r.k)
		r.mu, mu = mu[:size], mu[size:]
		if size < m.width {
			r.k, k = k[:size], k[size:]
		}
	}
}

// sumMoments finds the block's part of the moments. Each edge is counted by the
// end with the longer row, which leaves the shorter one to read.
func (m *model) sumMoments(w *worker, b *block) {
	sums, around := b.sums, w.sum
	clear(sums)
	for i := b.lo; i < b.hi; i++ {
		r := &m.rows[i]
		clear(around)
		for _, j := range m.g.Neighbors(i) {
			if other := &m.rows[j]; len(other.k) < len(r.k) || len(other.k) == len(r.k) && j < i {
				other.addTo(around, other.mu, 1)
			}
		}
		ends := float64(2 * m.g.Degree(i))
		for x, k := range r.k {
			mu, s := float64(r.mu[x]), &sums[k]
			s.links += ends * mu
			s.mu += mu
			s.pairs += mu * (mu + float64(around[k]))
		}
	}
}

// updateCommunities sets each community's annealing factor a_k, which is m/T_k
// or else 1, and its λ:
//
//	λ_k1 = 1 + T_k      λ_k0 = 1 + (Σ_i μ_ik)² − Σ_i μ_ik² − Σ_edges μ_ik·μ_jk
func (m *model) updateCommunities(annealing bool) {
	total := m.blocks[0].sums
	for _, b := range m.blocks[1:] {
		for k, s := range b.sums {
			total[k].links += s.links
			total[k].mu += s.mu
			total[k].pairs += s.pairs
		}
	}
	both := m.workers[0].sum
	for k, t := range total[:m.k] {
		a := 1.0
		if annealing {
			a = float64(m.g.M()) / max(t.links, leastLinks)
		}
		m.prior[k], m.slope[k] = float32(a/float64(m.k)), float32(a*float64(m.g.N()-1))
		lambda1, lambda0 := 1+t.links, 1+max(0, t.mu*t.mu-t.pairs)
		m.rate[k], both[k] = float32(lambda1), float32(lambda1+lambda0)
		m.beta[k] = float32(lambda1 / (lambda1 + lambda0))
	}
	copy(m.base, m.prior)
	vec.expDigamma(m.base)
	vec.expDigamma(m.rate)
	vec.expDigamma(both)
	for k := range m.k {
		m.rate[k] /= both[k]
	}
	clear(m.rate[m.k:])
}

// updateWeights sets the block's lifts from γ_ik = a_k·(α + (n−1)·μ_ik), and
// settles each node that has γ_ik ≥ α + 1 in just one community.
func (m *model) updateWeights(w *worker, b *block) {
	strong := 1 + 1/float32(m.k)
	// Annealing makes a small community strong at every node.
	everywhere := w.places[:vec.above(w.places, m.prior, strong)]
	prior, slope, base := m.prior, m.slope, m.base
	free := b.lift
	for i := b.lo; i < b.hi; i++ {
		r := &m.rows[i]
		mu, gamma := r.mu[:len(r.k)], free[:len(r.k)]
		r.lift, free = gamma, free[len(r.k):]
		count, only := len(everywhere), int32(unsettled)
		if count > 0 {
			only = everywhere[0]
		}
		for x, k := range r.k {
			gamma[x] = prior[k] + slope[k]*mu[x]
			if count < 2 && gamma[x] >= strong && prior[k] <= strong {
				count++
				only = k
			}
		}
		if count == 1 {
			m.settled[i] = only
		}
	}
	vec.expDigamma(b.lift[:padded(len(b.mu))])
	for _, r := range m.rows[b.lo:b.hi] {
		for x, k := range r.k {
			r.lift[x] -= base[k]
		}
	}
}
