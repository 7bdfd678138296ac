package spectrum

import (
	"math"
	"slices"

	"github.com/coterie/coterie/internal/quantile"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// hubShare is the share of the nodes that slowHubs may change.
const hubShare = 0.003

// slowHubs returns a Laplacian whose low spectrum is nearly the same, and whose largest
// eigenvalue, which sets the length of a Lanczos run, is far less. The strongest nodes
// get the mass Mᵢᵢ = Bᵢᵢ/limit, and the matrix becomes
//
//	M^−½ B M^−½
//
// By interlacing, no eigenvalue moves by more ranks than there are such nodes.
func (p problem) slowHubs() problem {
	limit := quantile.Of(1-hubShare, p.Diagonal)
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
