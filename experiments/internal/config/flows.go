package config

import (
	"github.com/coterie/coterie/experiments/internal/config/strict"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/spectrum"
)

// Flows says how opinions are simulated and where cores are cut. The first time
// and direction are drawn and run for every seed; each further one is run once.
type Flows struct {
	Iterations  []int            `yaml:"iterations" min:"1" doc:"The time, in steps of 1/λ_max(D − W). The first of a list is drawn, and the others show the effect of time."`
	Time        []float64        `yaml:"time" min:"1e-300" doc:"The time T, or a list as for iterations. By default 8 / mean strength, for both models."`
	Direction   []Direction      `yaml:"direction" doc:"Whether either direction of an edge may pass the threshold, or both must. By default either."`
	Runs        int              `yaml:"runs" min:"1" max:"1000000" doc:"The number of random starts Y. By default 100, and then more until every scale is stable, up to 1,000."`
	Rewire      nullmodel.Copies `yaml:"rewire" min:"0" max:"1000" doc:"The number of rewired copies beside which cores and whiskers are set. By default from 1 to 10, and fewer the longer a copy takes. With 0 they yield no findings."`
	Shares      []float64        `yaml:"shares" min:"1e-9" max:"1" doc:"The share of the nodes in the core at each scale, finest first."`
	Mu          []Threshold      `yaml:"mu" doc:"The thresholds μ at each scale, in place of shares."`
	Eigenvalues int              `yaml:"eigenvalues" min:"0" max:"10000000" doc:"How many of the smallest eigenvalues to draw, or 0 for none. By default 6000."`
}

// Direction settles which of s_ij and s_ji counts.
type Direction dynamics.Direction

// Choices lists the directions.
func (Direction) Choices() []string { return []string{string(dynamics.Either), string(dynamics.Both)} }

// Threshold is one scale's μ in each model.
type Threshold struct {
	Conservative    float64 `yaml:"conservative" min:"1e-300" max:"2" doc:"μ in the conservative model."`
	NonConservative float64 `yaml:"nonconservative" min:"1e-300" max:"2" doc:"μ in the non-conservative model."`
}

// Check requires both values.
func (t *Threshold) Check(at strict.Place) {
	if at.Clean && (t.Conservative == 0 || t.NonConservative == 0) {
		at.Failf("each mu needs both conservative and nonconservative")
	}
}

func defaultFlows() Flows {
	return Flows{Direction: []Direction{Direction(dynamics.Either)}, Eigenvalues: spectrum.DefaultCount}
}

// Check drops repeats, and refuses settings that contradict each other.
func (f *Flows) Check(at strict.Place) {
	f.Iterations = lists.Distinct(f.Iterations)
	f.Time = lists.Distinct(f.Time)
	f.Direction = lists.Distinct(f.Direction)
	if len(f.Iterations) > 0 && len(f.Time) > 0 {
		at.At("time").Failf("give iterations or time, not both")
	}
	if len(f.Shares) > 0 && len(f.Mu) > 0 {
		at.At("mu").Failf("give shares or mu, not both")
	}
	if len(f.Direction) == 0 {
		at.At("direction").Failf("direction cannot be an empty list")
	}
}

// Scales returns where to cut the forests.
func (f *Flows) Scales() dynamics.Scales {
	s := dynamics.Scales{Shares: f.Shares}
	for _, t := range f.Mu {
		s.Mu = append(s.Mu, [2]float64{t.Conservative, t.NonConservative})
	}
	return s
}
