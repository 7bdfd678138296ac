package config

import "github.com/coterie/coterie/experiments/config/strict"

// Flows says how opinions are simulated and where cores are cut.
type Flows struct {
	Iterations []int     `yaml:"iterations" min:"1" doc:"The time, in steps of 1/λ_max(D − W). A list is swept."`
	Time       []float64 `yaml:"time" min:"1e-300" doc:"The time T. A list is swept. By default each model gets a time that suits the network."`
}

func defaultFlows() Flows { return Flows{} }

// Check refuses settings that contradict each other.
func (f *Flows) Check(at strict.Place) {
	if len(f.Iterations) > 0 && len(f.Time) > 0 {
		at.At("time").Failf("give iterations or time, not both")
	}
}
