// Package project turns configs into one graph of tasks. Each kind of
// experiment has a package beside it, which plans its tasks and draws its figures.
package project

import (
	"context"
	"slices"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/flows"
	"github.com/coterie/coterie/experiments/internal/leaders"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/experiments/internal/study"
	"github.com/coterie/coterie/experiments/internal/timeline"
	"github.com/coterie/coterie/experiments/internal/variance"
	"github.com/coterie/coterie/experiments/internal/who"
	"github.com/coterie/coterie/internal/engine"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
	"github.com/coterie/coterie/pipeline/stages/download"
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

// NewProject plans the configs. It reads no data. The version is the program's.
func NewProject(configs []*config.Config, store *download.Store, version string) *Project {
	p := &Project{Configs: configs}
	for _, c := range configs {
		set := new(exhibit.Set)
		networks := network.All(c, finder(store))
		for _, experiment := range c.Experiment {
			planners[experiment](c, networks, set)
		}
		timeline.Plan(c, networks, set)
		study.Plan(c, networks, set, version)
		planWho(c, networks, set)
		network.Overview(c, networks, set)
		p.Sets = append(p.Sets, set)
	}
	return p
}

func finder(store *download.Store) network.Finder {
	return func(f config.File, optional bool, check func(context.Context, string) error) task.Source {
		switch first := f.Source[0]; {
		case first.Path != "":
			return download.Local{Path: first.Path, SHA256: first.SHA256}
		case first.Bundled:
			return download.Bundled{Store: store, Name: first.Name}
		}
		published := download.Published{Store: store, Optional: optional, Check: check}
		for _, l := range f.Source {
			published.Copies = append(published.Copies, download.Copy{URL: l.URL, File: l.Name, SHA256: l.SHA256})
		}
		return published
	}
}

// planWho joins, for each network, what the config's experiments find in it.
func planWho(c *config.Config, networks []*network.Network, set *exhibit.Set) {
	if !c.Runs(config.LeadersExperiment) && !c.Runs(config.FlowsExperiment) {
		return
	}
	for _, n := range networks {
		var found who.Found
		if c.Runs(config.LeadersExperiment) {
			found.Groupings = leaders.GroupingsOf(c, n)
		}
		if c.Runs(config.FlowsExperiment) {
			cut := flows.CutOf(c, n)
			found.Placed = cut.File(cores.PlacedFile)
			found.Scales = cut.File(cores.ScalesTable)
		}
		who.Plan(c, n, found, set)
	}
}

// Plan returns the tasks of every config, up to and including a stage.
func (p *Project) Plan(until task.Stage) *engine.Plan {
	var goals []*task.Task
	for _, set := range p.Sets {
		goals = append(goals, set.Goals()...)
	}
	plan := engine.NewPlan(goals...)
	if until == task.Plot {
		return plan
	}
	return engine.NewPlan(slices.DeleteFunc(plan.Tasks, func(t *task.Task) bool { return t.Stage > until })...)
}
