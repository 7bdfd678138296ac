// Package flows is the experiment of the Flows paper: it finds cores and whiskers
// under two models of opinion flow, draws them, and tests the paper's claims.
package flows

import (
	"cmp"
	"fmt"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
	"github.com/coterie/coterie/pipeline/stages/detect/opinions"
	"github.com/coterie/coterie/pipeline/stages/nullmodel/rewiredflows"
	"github.com/coterie/coterie/plots/report"
)

// Plan adds the exhibits for each of the config's networks.
func Plan(c *config.Config, networks []*network.Network, set *exhibit.Set) {
	set.Citations = append(set.Citations, exhibit.FlowsPaper)
	for i, n := range networks {
		p := newPlanner(c, n, set)
		p.explainSkipping()
		p.findings()
		p.cores()
		p.whiskers()
		p.cohesiveness()
		p.spectra()
		p.overlapCurve()
		p.sensitivity()
		if c.Runs(config.LeadersExperiment) {
			p.leaderDepth()
		}
		members := p.seeds[0].cut.File(stored.CommunitiesTable)
		set.Tables = append(set.Tables, exhibit.Table{Name: "members/" + n.Name + "/cores-and-whiskers.csv", From: members})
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

// run is both models' simulation at one setting and seed, and its cut.
type run struct {
	setting
	name    string
	options dynamics.Options
	// simulated is an opinions.ForestsFile. copies is a rewiredflows.CopiesFile, or
	// the zero Input.
	simulated, copies task.Input
	cut               *task.Task
}

// planner plans one network.
type planner struct {
	*config.Config
	network *network.Network
	set     *exhibit.Set
	giant   stored.Giant
	// seeds holds the first setting at each seed. The others have the first seed,
	// and differ from that setting in just their time, or their direction. Only
	// seeds[0] has rewired copies.
	seeds, times, directions []run
}

func giantOf(n *network.Network) stored.Giant {
	giant := stored.Giant{Edges: n.Edges(), Names: n.Names(), Weighted: n.Weighted}
	if n.Series != nil {
		giant.Admitted = admission(n, giant)
	}
	return giant
}

func newPlanner(c *config.Config, n *network.Network, set *exhibit.Set) *planner {
	p := &planner{Config: c, network: n, set: set, giant: giantOf(n)}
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
	for i, seed := range c.Seeds {
		p.seeds = append(p.seeds, p.run(times[0], seed, i == 0))
	}
	for _, s := range times[1:] {
		p.times = append(p.times, p.run(s, c.Seeds[0], false))
	}
	for _, d := range c.Flows.Direction[1:] {
		p.directions = append(p.directions, p.run(setting{times[0].Iterations, times[0].Time, dynamics.Direction(d)}, c.Seeds[0], false))
	}
	return p
}

func (p *planner) run(s setting, seed int, rewired bool) run {
	r := run{setting: s, name: fmt.Sprintf("%sseed-%d", s.timeName(), seed)}
	r.options = dynamics.Options{Runs: p.Flows.Runs, Iterations: s.Iterations, Time: s.Time, Scales: p.Flows.Scales(), Seed: uint64(seed)}
	if s.Direction == dynamics.Both {
		r.options.Direction = s.Direction
		r.name = "both-" + r.name
	}
	t := p.network.Task(task.Detect, "flows-"+r.name, opinions.Simulate{Giant: p.giant, Options: r.options.Essential()})
	t.Estimate = p.estimate()
	r.simulated = t.File(opinions.ForestsFile)
	return p.cut(r, "", rewired)
}

func (p *planner) estimate() func(int64) task.Cost {
	return task.Linear(30, 2*float64(cmp.Or(p.Flows.Runs, 100)), 1)
}

// cut plans the cutting of a run at the scales in its options, beside rewired copies
// if they are wanted. The variant tells the tasks from those at other scales.
func (p *planner) cut(r run, variant string, rewired bool) run {
	r.copies = task.Input{}
	if rewired && p.Flows.Rewire != nullmodel.NoCopies {
		work := rewiredflows.Rewire{Giant: p.giant, Simulated: r.simulated, Options: r.options, Copies: p.Flows.Rewire}
		t := p.network.Task(task.NullModel, "rewired-flows-"+variant+r.name, work)
		t.Estimate = p.estimate()
		r.copies = t.File(rewiredflows.CopiesFile)
	}
	work := cores.Cut{Giant: p.giant, Simulated: r.simulated, Scales: r.options.Scales, Copies: r.copies}
	r.cut = p.network.Task(task.Classify, "cores-"+variant+r.name, work)
	return r
}

// cohesion plans the measuring of a run's whiskers, and returns the table.
func (p *planner) cohesion(r run) task.Input {
	work := cores.Cohesion{
		Giant: p.giant, Placed: r.cut.File(cores.PlacedFile), Seed: r.options.Seed,
		Nodes: p.network.Nodes(), Attributes: p.network.Cohesiveness, Votes: p.network.VotesCast().IfPresent(),
	}
	return p.network.Task(task.Classify, "cohesiveness-"+r.name, work).File(cores.CohesionTable)
}

// chart is what every figure's task knows.
type chart struct {
	Item report.Item
	// Network is the network's label.
	Network string
}

// chart names a figure on the planner's network.
func (p *planner) chart(kind, title, caption string) chart {
	item := exhibit.Item(p.Config, kind, p.network.Name, title+" of "+p.network.Label, caption)
	return chart{item, p.network.Label}
}

func (c chart) section(findings ...string) report.Section {
	return report.Section{Title: "Cores and whiskers: " + c.Network, Network: c.Network, Findings: findings}
}

func (p *planner) add(c chart, work task.Work) { p.set.Add(p.Config, c.Item, work) }

// files returns one output of each run's cut.
func files(runs []run, name string) (inputs []task.Input) {
	for _, r := range runs {
		inputs = append(inputs, r.cut.File(name))
	}
	return inputs
}

// CutOf returns the task of package cores behind the figures of a network: that of
// the config's first time, direction and seed. Plan adds it, so it costs no further work.
func CutOf(c *config.Config, n *network.Network) *task.Task {
	return newPlanner(c, n, nil).seeds[0].cut
}
