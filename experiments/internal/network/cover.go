package network

import (
	"fmt"
	"time"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/nullmodel"
	detectstage "github.com/coterie/coterie/pipeline/stages/detect"
	nullstage "github.com/coterie/coterie/pipeline/stages/nullmodel"
)

// Cover is one set of communities in a network: known, brought from another
// tool, or detected.
type Cover struct {
	Network *Network
	// Name is for files, and Label for figures. Neither has the seed.
	Name, Label string
	// Task writes stored.CommunitiesFile and stored.CommunitiesTable.
	Task *task.Task
}

// Communities returns the cover as stored.Communities reads it.
func (c Cover) Communities() task.Input { return c.Task.File(stored.CommunitiesFile) }

// Detect returns the communities that a method finds.
func (n *Network) Detect(v config.Variant, seed int) Cover {
	t := n.Task(task.Detect, fmt.Sprintf("%s-seed-%d", v.Name, seed), detectstage.Detect{
		Edges: n.Edges(), Names: n.Names(),
		Method: v.Method.Method, Settings: v.Settings, Seed: uint64(seed), Weighted: n.Weighted && v.Method.Weighted,
	})
	t.Uses = []string{"pipeline/detect/" + v.Method.Name}
	t.Estimate = task.Linear(float64(v.Method.BytesPerEdge)/stored.BytesPerEdge, float64(v.Method.TimePerEdge/time.Nanosecond)/stored.BytesPerEdge, 0.2)
	return Cover{Network: n, Name: v.Name, Label: v.Label, Task: t}
}

// Rewired returns the i-th random copy of the network that keeps every degree.
// As a baseline, all its tasks belong to the null-model stage or a later one.
func (n *Network) Rewired(seed, i int) *Network {
	copied := *n
	copied.prefix, copied.earliest = fmt.Sprintf("rewired-%d-", i), task.NullModel
	copied.graph = copied.Task(task.NullModel, "graph", nullstage.Rewire{
		Edges: n.Edges(), Names: n.Names(), Seed: nullmodel.CopySeed(uint64(seed), i),
	})
	copied.graph.Estimate = task.Linear(8, 300, 1)
	return &copied
}
