package config

import "github.com/coterie/coterie/experiments/internal/config/strict"

// Variance says which random graphs to sample for their degree variance.
type Variance struct {
	Graphs int     `yaml:"graphs" min:"2" max:"10000000" doc:"The graphs sampled for each point. By default 1000."`
	Curves []Curve `yaml:"curves" doc:"One curve for each size of graph."`
}

// Curve is the points of one size of graph.
type Curve struct {
	Nodes      int       `yaml:"nodes" min:"2" max:"10000000" doc:"The number of nodes N."`
	MeanDegree []float64 `yaml:"mean_degree" min:"0" doc:"The mean degrees ⟨k⟩, each at most N − 1."`
}

func defaultVariance() Variance {
	return Variance{Graphs: 1000, Curves: []Curve{{100, []float64{2, 4, 6, 8, 10}}}}
}

// Check requires points that a graph of this size can have.
func (c *Curve) Check(at strict.Place) {
	if !at.Clean {
		return
	}
	if c.Nodes == 0 || len(c.MeanDegree) == 0 {
		at.Failf("a curve needs nodes and mean_degree")
		return
	}
	for i, k := range c.MeanDegree {
		if k > float64(c.Nodes-1) {
			at.At("mean_degree").Item(i).Failf("a graph of %d nodes cannot have a mean degree of %g", c.Nodes, k)
		}
	}
}
