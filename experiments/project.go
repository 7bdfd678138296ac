// Package experiments turns configs into one graph of tasks. Each kind of
// experiment has a package below it, which plans its tasks and draws its figures.
package experiments

import (
	"slices"

	"github.com/coterie/coterie/experiments/config"
	"github.com/coterie/coterie/experiments/exhibit"
	"github.com/coterie/coterie/experiments/flows"
	"github.com/coterie/coterie/experiments/leaders"
	"github.com/coterie/coterie/experiments/network"
	"github.com/coterie/coterie/experiments/variance"
	"github.com/coterie/coterie/pipeline"
	"github.com/coterie/coterie/pipeline/download"
)

// planners add an experiment's exhibits to a set, in the order of the report.
var planners = map[config.Experiment]func(*config.Config, []*network.Network, *exhibit.Set){
	config.LeadersExperiment:  leaders.Plan,
	config.FlowsExperiment:    flows.Plan,
	config.VarianceExperiment: variance.Plan,
}

// Project is some configs with what each is to show.
type Project struct {
	Configs []*config.Config
	// Sets runs beside Configs.
	Sets []*exhibit.Set
}

// NewProject plans the configs. It reads no data.
func NewProject(configs []*config.Config, store *download.Store) *Project {
	p := &Project{Configs: configs}
	for _, c := range configs {
		set, networks := new(exhibit.Set), network.All(c, store)
		for _, experiment := range c.Experiment {
			planners[experiment](c, networks, set)
		}
		network.Overview(c, networks, set)
		p.Sets = append(p.Sets, set)
	}
	return p
}

// Plan returns the tasks of every config, up to and including a stage.
func (p *Project) Plan(until pipeline.Stage) *pipeline.Plan {
	var goals []*pipeline.Task
	for _, set := range p.Sets {
		goals = append(goals, set.Goals()...)
	}
	plan := pipeline.NewPlan(goals...)
	if until == pipeline.Plot {
		return plan
	}
	return pipeline.NewPlan(slices.DeleteFunc(plan.Tasks, func(t *pipeline.Task) bool { return t.Stage > until })...)
}
