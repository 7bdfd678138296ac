package cores

import (
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
)

// PlacedFile holds a Placed.
const PlacedFile = "placed.bin"

// Placed says where each node of the largest component lies. Its arrays of two
// are indexed by dynamics.Model.
type Placed struct {
	// Kept gives each node's number in the whole network, in rising order. The
	// other fields number the nodes by their place in it.
	Kept []int32
	// Depths has each node's depth in the core; see linkage.Forest.Depths.
	Depths [2][]float64
	// Cuts has the core and the whiskers for each of Rows.
	Cuts [2][]linkage.Cut
	Rows []dynamics.ScaleRow
}

func (p *Placed) comparison() *dynamics.Comparison {
	return &dynamics.Comparison{Nodes: len(p.Kept), Rows: p.Rows, Cuts: p.Cuts}
}

func place(kept []int32, results dynamics.Results, compared *dynamics.Comparison) *Placed {
	placed := &Placed{Kept: kept, Cuts: compared.Cuts, Rows: compared.Rows}
	for model, result := range results {
		placed.Depths[model] = result.Forest.Depths()
	}
	return placed
}
