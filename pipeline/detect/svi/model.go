package svi

import (
	"context"
	"slices"

	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/graph"
)

// model is the state of a fit.
//
// A node has a share in few of the K communities, so it stores only those. In
// the rest its γ is the community's prior, and its weight exp ψ(γ) is the
// community's base. Every weight is thus base + lift, with most lifts zero.
//
// Slices by community are padded to a width that suits the kernels, with
// communities of prior and rate zero.
type model struct {
	g              *graph.Graph
	k, width, jobs int

	// By community:
	every   []int32   // its number
	present []float32 // 1, or 0 in the padding
	prior   []float32 // γ where μ = 0: a·α, with the annealing factor a
	slope   []float32 // dγ/dμ = a·(n−1)
	base    []float32 // exp ψ(prior)
	rate    []float32 // exp E[ln β] = exp[ψ(λ₁) − ψ(λ₁+λ₀)]
	beta    []float32 // E[β] = λ₁/(λ₁+λ₀)

	// By node:
	rows, next []row
	settled    []int32 // its community, or unsettled

	blocks  []block
	workers []*worker
}

const unsettled = -1

// row holds a node's shares: in community k[x] it has mu[x] and lift[x]. A row
// that would list many communities lists every one, which suits the kernels.
type row struct {
	k        []int32
	mu, lift []float32
}

// dot returns Σ_x values[x]·full[k[x]].
func (r *row) dot(values, full []float32) (sum float32) {
	if len(values) == len(full) {
		return vec.dot(values, full)
	}
	values = values[:len(r.k)]
	for x, k := range r.k {
		sum += values[x] * full[k]
	}
	return sum
}

// addTo adds a·values[x] to full[k[x]], for each x.
func (r *row) addTo(full, values []float32, a float32) {
	if len(values) == len(full) {
		vec.addScaled(full, values, a)
		return
	}
	values = values[:len(r.k)]
	for x, k := range r.k {
		full[k] += a * values[x]
	}
}

// block is a range of nodes that one worker takes at a time. It owns their
// rows' storage and their part of each sum, so no result depends on the workers.
type block struct {
	lo, hi    int32
	k, spareK []int32
	mu, lift  []float32
	sums      []moments
}

// moments are a community's sums over nodes: T, Σ μ_i, and Σ μ_i² + Σ_edges μ_i·μ_j.
type moments struct{ links, mu, pairs float64 }

// worker is scratch space.
type worker struct {
	own, sum []float32
	places   []int32
	// k and mu collect a block's new rows.
	k  []int32
	mu []float32
	_  [64]byte // Keeps workers off each other's cache lines.
}

// blockSize returns the number of nodes in a block, of which there are 128 at most.
func blockSize(n int) int { return max(128, n/128+1) }

func newModel(g *graph.Graph, k, jobs int) *model {
	n, width := g.N(), padded(k)
	m := &model{
		g: g, k: k, width: width, jobs: jobs, every: lists.Places(int32(width)),
		rows: make([]row, n), next: make([]row, n), settled: slices.Repeat([]int32{unsettled}, n),
	}
	for _, s := range []*[]float32{&m.present, &m.prior, &m.slope, &m.base, &m.rate, &m.beta} {
		*s = make([]float32, width)
	}

	for c := range k {
		m.present[c] = 1
	}
	for lo := 0; lo < n; lo += blockSize(n) {
		m.blocks = append(m.blocks, block{lo: int32(lo), hi: int32(min(n, lo+blockSize(n))), sums: make([]moments, width)})
	}
	for range min(jobs, len(m.blocks)) {
		m.workers = append(m.workers, &worker{own: make([]float32, width), sum: make([]float32, width), places: make([]int32, width)})
	}
	return m
}

func (m *model) eachBlock(ctx context.Context, body func(*worker, *block)) error {
	return parallel.For(ctx, m.jobs, len(m.blocks), func(w, b int) { body(m.workers[w], &m.blocks[b]) })
}

// gamma sets out to node i's γ, and returns its sum.
func (m *model) gamma(out []float32, i int32) float32 {
	copy(out, m.prior)
	if m.g.Degree(i) == 0 {
		clear(out)
		vec.addScaled(out, m.present, 1/float32(m.k))
	}
	r := &m.rows[i]
	for x, k := range r.k {
		out[k] += m.slope[k] * r.mu[x]
	}
	return vec.dot(out, m.present)
}

// linkProbability returns Σ_k π_ik·π_jk·β_k at the posterior means.
func (m *model) linkProbability(i, j int32) float64 {
	a, b := m.workers[0].own, m.workers[0].sum
	norm := float64(m.gamma(a, i)) * float64(m.gamma(b, j))
	vec.blend(a, m.beta, a, 0)
	return float64(vec.dot(a, b)) / norm
}
