package config

import (
	"fmt"
	"slices"

	"github.com/coterie/coterie/pipeline/nullmodel"
)

const (
	// maxRuns bounds the analyses of one config, which are all planned in memory.
	maxRuns = 100_000
	// maxDrawn is the most networks that each get figures without being asked for.
	maxDrawn = 10
)

// ManyNetworks reports whether the config has too many networks, or windows, to draw each.
func (c *Config) ManyNetworks() bool { return c.Reproduces == "" && c.networkCount() > maxDrawn }

// runs counts the analyses that the config's lists multiply to. It is a float,
// which no product of lists can overflow.
func (c *Config) runs() (runs float64) {
	seeds := float64(len(c.Seeds))
	nulls, repeatsOfGiven := float64(len(c.Leaders.NullModel)), 1.0
	if slices.Contains(c.Leaders.NullModel, NullModel(nullmodel.Simulation.String())) {
		nulls += float64(len(c.Leaders.Samples) - 1)
		repeatsOfGiven = seeds
	}
	detections := float64(c.variantCount()) * seeds
	flows := seeds + float64(max(len(c.Flows.Iterations)+len(c.Flows.Time), 1)-1+len(c.Flows.Direction)-1)
	for _, n := range c.Networks {
		copies := float64(max(n.WindowCount(), 1) * max(len(n.MinWeights), 1))
		if c.Runs(LeadersExperiment) {
			runs += copies * nulls * (detections + repeatsOfGiven*float64(len(n.Communities)+len(n.Partitions)))
		}
		if c.Runs(FlowsExperiment) {
			runs += copies * flows
		}
	}
	if c.Runs(VarianceExperiment) {
		for _, curve := range c.Variance.Curves {
			runs += float64(len(curve.MeanDegree))
		}
	}
	return runs
}

// variantCount returns the number of the methods' variants, or some number above maxRuns.
func (c *Config) variantCount() (count int) {
	for _, m := range c.Methods {
		count += m.count()
	}
	return count
}

// atEachMinWeight returns the networks, each once for each of its values of min_weight.
func atEachMinWeight(networks []Network) (swept []Network) {
	for _, n := range networks {
		n.Origin = n.Label
		if len(n.MinWeights) == 0 {
			swept = append(swept, n)
		}
		for _, weight := range n.MinWeights {
			one := n
			one.Options.MinWeight = &weight
			if len(n.MinWeights) > 1 {
				one.Name = fmt.Sprintf("%s-min_weight-%g", n.Name, weight)
				one.Label = fmt.Sprintf("%s, min_weight %g", n.Label, weight)
			}
			swept = append(swept, one)
		}
	}
	return swept
}
