package flows

import (
	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
)

// Outputs are the results on one network that the figures show: those of the
// config's first time, direction and seed.
type Outputs struct {
	// Placed is a cores.PlacedFile: each node's depths, and each core and whisker.
	Placed task.Input
	// Members has rows of dynamics.MemberRow, Scales of baseline.ScaleRow, Overlap
	// of baseline.OverlapRow, and Contrasts of baseline.Contrast. Without rewired
	// copies their baselines are NaN.
	Members, Scales, Overlap, Contrasts task.Input
}

// OutputsOf returns the outputs on a network, for other exhibits to read. They
// come from the tasks that Plan adds, and cost no further work.
func OutputsOf(c *config.Config, n *network.Network) Outputs {
	cut := newPlanner(c, n, nil).seeds[0].cut
	return Outputs{
		Placed:    cut.File(cores.PlacedFile),
		Members:   cut.File(stored.CommunitiesTable),
		Scales:    cut.File(cores.ScalesTable),
		Overlap:   cut.File(cores.OverlapTable),
		Contrasts: cut.File(cores.ContrastsTable),
	}
}
