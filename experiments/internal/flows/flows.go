// Package flows is the experiment of the Flows paper: it finds cores and whiskers
// under two models of opinion flow, draws them, and tests the paper's claims.
package flows

import (
	"fmt"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/spectrum"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
	"github.com/coterie/coterie/pipeline/stages/detect/opinions"
	"github.com/coterie/coterie/pipeline/stages/detect/spectra"
	"github.com/coterie/coterie/plots/report"
)

// Plan adds the exhibits for each of the config's networks.
func Plan(c *config.Config, networks []*network.Network, set *exhibit.Set) {
	set.Citations = append(set.Citations, exhibit.FlowsPaper)
	for i, n := range networks {
		p := newPlanner(c, n, set)
		p.cores()
		p.whiskers()
		p.cohesiveness()
		p.spectra()
		p.overlapCurve()
		p.sensitivity()
		if c.Runs(config.LeadersExperiment) {
			p.leaderDepth()
		}
		set.Tables = append(set.Tables, exhibit.Table{Name: "members/" + n.Name + "/cores-and-whiskers.csv", From: p.seeds[0].cut.File(stored.CommunitiesTable)})
		if i == 0 {
			p.claims()
		}
	}
}

// setting is a choice that the paper leaves open.
type setting struct {
	// At most one of Iterations and Time is set.
	Iterations int
	Time       float64
	Direction  dynamics.Direction
}

// timeName is for files.
func (s setting) timeName() string {
	switch {
	case s.Iterations > 0:
		return fmt.Sprintf("iterations-%d-", s.Iterations)
	case s.Time > 0:
		return fmt.Sprintf("time-%g-", s.Time)
	}
	return ""
}

// timeText is for sentences.
func (s setting) timeText() string {
	switch {
	case s.Iterations > 0:
		return exhibit.Count(s.Iterations, "iteration")
	case s.Time > 0:
		return fmt.Sprintf("T = %g", s.Time)
	}
	return "the default time"
}

// run is both models' simulations at one setting and seed, and their cut.
type run struct {
	setting
	name string
	work cores.Cut
	cut  *task.Task
}

// planner plans one network.
type planner struct {
	*config.Config
	network *network.Network
	set     *exhibit.Set
	giant   stored.Giant
	// seeds holds the first setting at each seed. The others have the first seed,
	// and differ from that setting in just their time, or their direction.
	seeds, times, directions []run
}

func newPlanner(c *config.Config, n *network.Network, set *exhibit.Set) *planner {
	p := &planner{Config: c, network: n, set: set, giant: stored.Giant{Edges: n.Edges(), Names: n.Names(), Weighted: n.Weighted}}
	var times []setting
	direction := dynamics.Direction(c.Flows.Direction[0])
	for _, iterations := range c.Flows.Iterations {
		times = append(times, setting{Iterations: iterations, Direction: direction})
	}
	for _, t := range c.Flows.Time {
		times = append(times, setting{Time: t, Direction: direction})
	}
	if times == nil {
		times = []setting{{Direction: direction}}
	}
	for _, seed := range c.Seeds {
		p.seeds = append(p.seeds, p.run(times[0], seed))
	}
	for _, s := range times[1:] {
		p.times = append(p.times, p.run(s, c.Seeds[0]))
	}
	for _, d := range c.Flows.Direction[1:] {
		p.directions = append(p.directions, p.run(setting{times[0].Iterations, times[0].Time, dynamics.Direction(d)}, c.Seeds[0]))
	}
	return p
}

func (p *planner) run(s setting, seed int) run {
	r := run{setting: s, work: cores.Cut{Forests: cores.Forests{Giant: p.giant}, Scales: p.Flows.Scales()}}
	for _, model := range dynamics.Models {
		o := dynamics.Options{Runs: p.Flows.Runs, Iterations: s.Iterations, Time: s.Time, Seed: uint64(seed)}
		r.name = fmt.Sprintf("%sseed-%d", s.timeName(), seed)
		// Only the non-conservative model has a direction. It comes last, and so names the run.
		if model == dynamics.NonConservative && s.Direction == dynamics.Both {
			o.Direction, r.name = s.Direction, "both-"+r.name
		}
		t := p.network.Task(task.Detect, model.String()+"-"+r.name, opinions.Simulate{Giant: p.giant, Model: model, Options: o})
		t.Estimate = task.Linear(20, 2*float64(o.Runs), 0.5)
		r.work.Simulated[model] = t.File(opinions.ForestFile)
	}
	r.cut = p.network.Task(task.Classify, "cores-"+r.name, r.work)
	return r
}

// cohesion plans the measuring of a run's whiskers, and returns the table.
func (p *planner) cohesion(r run) task.Input {
	work := cores.Cohesion{Cut: r.work, Nodes: p.network.Nodes(), Attributes: p.network.Cohesiveness, Votes: p.network.VotesCast().IfPresent()}
	return p.network.Task(task.Classify, "cohesiveness-"+r.name, work).File(cores.CohesionTable)
}

// spectrum plans both operators' eigenvalues, and returns the tables.
func (p *planner) spectrum() (tables []task.Input) {
	for _, operator := range spectrum.Operators {
		if p.Flows.Eigenvalues > 0 {
			t := p.network.Task(task.Detect, "spectrum-"+operator.String(), spectra.Spectrum{Giant: p.giant, Operator: operator, Count: p.Flows.Eigenvalues, Seed: uint64(p.Seeds[0])})
			t.Estimate = task.Linear(20, 1000, 0.01)
			tables = append(tables, t.File(spectra.SpectrumTable))
		}
	}
	return tables
}

// shown is what every exhibit knows.
type shown struct {
	Item    report.Item
	Network string
}

// show names an exhibit on the planner's network.
func (p *planner) show(kind, title, caption string) shown {
	return shown{exhibit.Item(p.Config, kind, p.network.Name, title+" of "+p.network.Label, caption), p.network.Label}
}

func (s shown) section(findings ...string) report.Section {
	return report.Section{Title: "Cores and whiskers: " + s.Network, Findings: findings}
}

func (p *planner) add(s shown, work task.Work) { p.set.Add(p.Config, s.Item, work) }

// files returns one output of each run's cut.
func files(runs []run, name string) (inputs []task.Input) {
	for _, r := range runs {
		inputs = append(inputs, r.cut.File(name))
	}
	return inputs
}
