package flows

import (
	"context"
	"errors"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/spectrum"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
)

// evidence is the tables on which the paper's claims are tested.
type evidence struct {
	// The first trial decides. The others are at other times and directions.
	trials []trial
	// rewired is the copies of the first trial's first seed, with a run for each.
	rewired trial
	// spectra has a list for each operator.
	spectra, rewiredSpectra [][]spectrum.Eigenvalue
}

// trial is the tables of one setting.
type trial struct {
	// name is as in "at 10 iterations".
	name string
	// runs has one for each seed. published has the same at the paper's own μ for Digg.
	runs, published []outcome
	// cohesion and trends are over all the seeds.
	cohesion []cohesionRow
	trends   []baseline.TrendRow
}

// outcome is one simulation's cut.
type outcome struct {
	nodes  int
	scales []dynamics.ScaleRow
	// whiskerNodes counts each model's distinct ones, over all scales.
	whiskerNodes [2]int
	// whiskers is nil for a rewired copy.
	whiskers []cores.WhiskerRow
}

// claims plans the test of the paper's claims on the network, if the config reproduces any.
func (p *planner) claims() {
	if p.Reproduces != config.FlowsFacebook && p.Reproduces != config.FlowsDigg {
		return
	}
	work := judge{Digg: p.Reproduces == config.FlowsDigg, Network: p.network.Name, Copies: p.seeds[0].copies.IfPresent()}
	work.Figures = exhibit.FigureNames(p.Config, p.network.Name, "core-overlap", "whiskers", "cohesiveness", "co-votes", "spectra")
	work.Trials = []trialFiles{p.trialFiles("", p.seeds...)}
	for _, r := range p.times {
		work.Trials = append(work.Trials, p.trialFiles("at "+r.timeText(), r))
	}
	for _, r := range p.directions {
		work.Trials = append(work.Trials, p.trialFiles("with direction "+string(r.Direction), r))
	}
	if work.Digg {
		work.PublishedCopies = p.atPublishedMu(p.seeds[0]).copies.IfPresent()
	}
	if work.Digg && p.Flows.Eigenvalues > 0 {
		work.Spectra = ifPresent(p.spectrum(p.network, p.Flows.Eigenvalues))
		if p.Flows.Rewire != nullmodel.NoCopies {
			work.RewiredSpectra = ifPresent(p.spectrum(p.network.Rewired(p.Seeds[0], 1), 2))
		}
	}
	p.set.AddClaims(p.Config, work)
}

func ifPresent(inputs []task.Input) (optional []task.Input) {
	for _, in := range inputs {
		optional = append(optional, in.IfPresent())
	}
	return optional
}

func (p *planner) atPublishedMu(r run) run {
	r.options.Scales = dynamics.Scales{Mu: diggMu()}
	return p.cut(r, "at-published-mu-", r.copies.Task != nil)
}

// trialFiles is a trial before it is loaded.
type trialFiles struct {
	Name               string
	Runs, Published    cutFiles
	Cohesion, Whiskers []task.Input
	Trends             task.Input
}

// cutFiles has two tables for each of some runs.
type cutFiles struct{ Scales, Models []task.Input }

func filesOf(runs []run) cutFiles {
	return cutFiles{ifPresent(files(runs, cores.ScalesTable)), ifPresent(files(runs, cores.ModelsTable))}
}

func (p *planner) trialFiles(name string, runs ...run) trialFiles {
	var cohesion, whiskers []task.Input
	var published []run
	for _, r := range runs {
		cohesion = append(cohesion, p.cohesion(r))
		listed := p.network.Task(task.Classify, "whiskers-"+r.name, cores.Whiskers{Giant: p.giant, Placed: r.cut.File(cores.PlacedFile)})
		whiskers = append(whiskers, listed.File(cores.WhiskersTable))
		if p.Reproduces == config.FlowsDigg {
			published = append(published, p.atPublishedMu(r))
		}
	}
	trends := p.network.Task(task.Classify, "cohesiveness-trends-"+runs[0].name, cores.Trends{Seeds: cohesion})
	return trialFiles{name, filesOf(runs), filesOf(published), ifPresent(cohesion), ifPresent(whiskers), trends.File(cores.TrendsTable).IfPresent()}
}

func (f cutFiles) load(job *task.Job) (runs []outcome, err error) {
	scales, err := task.ReadTables[dynamics.ScaleRow](job, f.Scales)
	if err != nil {
		return nil, err
	}
	models, err := task.ReadTables[cores.ModelRow](job, f.Models)
	for i, m := range models {
		runs = append(runs, outcome{nodes: m[0].Nodes, scales: scales[i], whiskerNodes: [2]int{m[0].WhiskerNodes, m[1].WhiskerNodes}})
	}
	return runs, err
}

func (f trialFiles) load(job *task.Job) (trial, error) {
	t := trial{name: f.Name}
	var cohesion [][]baseline.Contrast
	var whiskers [][]cores.WhiskerRow
	var errs [5]error
	t.runs, errs[0] = f.Runs.load(job)
	t.published, errs[1] = f.Published.load(job)
	cohesion, errs[2] = task.ReadTables[baseline.Contrast](job, f.Cohesion)
	t.cohesion = overSeeds(cohesion)
	whiskers, errs[4] = task.ReadTables[cores.WhiskerRow](job, f.Whiskers)
	for i := range min(len(whiskers), len(t.runs)) {
		t.runs[i].whiskers = whiskers[i]
	}
	if job.Has(f.Trends) {
		t.trends, errs[3] = task.ReadRows[baseline.TrendRow](job, f.Trends)
	}
	return t, errors.Join(errs[:]...)
}

func loadCopies(job *task.Job, in task.Input) (runs []outcome, err error) {
	var copies []baseline.Copy
	if job.Has(in) {
		err = task.Load(job, in, &copies)
	}
	for _, c := range copies {
		runs = append(runs, outcome{nodes: c.Nodes, scales: c.Scales, whiskerNodes: c.WhiskerNodes})
	}
	return runs, err
}

// judge is the task that tests the claims.
type judge struct {
	Digg    bool
	Network string
	Figures []exhibit.FigureName

	Trials                  []trialFiles
	Copies, PublishedCopies task.Input
	Spectra, RewiredSpectra []task.Input
}

func (j judge) Run(_ context.Context, job *task.Job) error {
	var e evidence
	for _, files := range j.Trials {
		t, err := files.load(job)
		if err != nil {
			return err
		}
		e.trials = append(e.trials, t)
	}
	var errs [4]error
	e.rewired.runs, errs[0] = loadCopies(job, j.Copies)
	e.rewired.published, errs[1] = loadCopies(job, j.PublishedCopies)
	e.spectra, errs[2] = task.ReadTables[spectrum.Eigenvalue](job, j.Spectra)
	e.rewiredSpectra, errs[3] = task.ReadTables[spectrum.Eigenvalue](job, j.RewiredSpectra)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	inquiry := facebookInquiry()
	if j.Digg {
		inquiry = diggInquiry()
	}
	// A claim is on one data set. No other network can test it.
	return inquiry.Save(job, e, func(need string) bool { return need == j.Network && e.trials[0].runs != nil }, j.Figures)
}
