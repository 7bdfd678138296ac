package stored

import (
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/graph"
)

// Giant stands for a network's largest component.
type Giant struct {
	Edges, Names task.Input
	Weighted     bool
	// Admitted, if set, is a file without which the component is too small to work on.
	Admitted task.Input
}

// Component is a loaded Giant.
type Component struct {
	*graph.Graph
	Names []string
	// Kept gives each node's number in the whole network.
	Kept []int32
	// Whole is the number of nodes in the whole network.
	Whole int
}

// Load reads the network and picks the component, without its direction.
func (g Giant) Load(job *task.Job) (c Component, err error) {
	whole, err := GraphAs(job, g.Edges, g.Weighted)
	if err != nil {
		return c, err
	}
	nodes, err := Nodes(job, g.Names)
	if err != nil {
		return c, err
	}
	c.Whole = whole.N()
	c.Graph, c.Kept = whole.Undirected().Giant()
	c.Names = nodes.Subset(c.Kept).Names
	return c, nil
}
