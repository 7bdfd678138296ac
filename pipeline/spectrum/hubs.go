package spectrum

import (
	"math"
	"slices"

	"github.com/coterie/coterie/internal/quantile"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

const (
	// hubShare is the share of the nodes that may be slowed, whatever their strengths.
	hubShare = 0.003
	// Without weights, up to wideHubShare may be, if they stay headroom times as fast as
	// the values wanted.
	wideHubShare = 0.03
	headroom     = 20
)

// hubLimit returns the least of some nodes' strengths that makes a hub. A Laplacian's k-th
// eigenvalue lies near or under the k-th least degree. In modes that are far slower than
// itself a node follows the mean of its neighbours, and its mass matters little.
func (p problem) hubLimit(strengths []float64) float64 {
	limit := quantile.Of(1-hubShare, strengths)
	if p.Weight != nil {
		return limit
	}
	wanted := quantile.Of(float64(p.Count)/float64(p.N()), p.Diagonal)
	return min(limit, max(headroom*wanted, quantile.Of(1-wideHubShare, strengths)))
}

// slowHubs returns a Laplacian whose low spectrum is nearly the same, and whose largest
// eigenvalue, which sets the length of a Lanczos run, is far less. The strongest nodes
// get the mass Mᵢᵢ = Bᵢᵢ/limit, and the matrix becomes
//
//	M^−½ B M^−½
//
// By interlacing, no eigenvalue moves by more ranks than there are such nodes, and
// one far below the limit moves by far fewer.
func (p problem) slowHubs(limit float64) problem {
	if slices.Max(p.Diagonal) < 3*limit {
		return p
	}
	scale := make([]float64, p.N())
	diagonal := make([]float64, p.N())
	for i, strength := range p.Diagonal {
		diagonal[i] = min(strength, limit)
		scale[i] = math.Sqrt(diagonal[i] / strength)
	}
	slowed := *p.Matrix
	slowed.Weight = make([]float64, len(p.Adj))
	for i := range scale {
		for at := p.Start[i]; at < p.Start[i+1]; at++ {
			slowed.Weight[at] = p.WeightAt(at) * (scale[i] * scale[p.Adj[at]])
		}
	}
	p.Operator = sparse.Operator{Matrix: &slowed, Diagonal: diagonal}
	return p
}
