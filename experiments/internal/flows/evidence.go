package flows

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/spectrum"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
)

// claims plans the test of the paper's claims on the network, if the config reproduces any.
func (p *planner) claims() {
	if p.Reproduces != config.FlowsFacebook && p.Reproduces != config.FlowsDigg {
		return
	}
	work := judge{Digg: p.Reproduces == config.FlowsDigg, Network: p.network.Name, Sides: []side{p.side("", p.seeds...)}}
	for _, r := range p.times {
		work.Sides = append(work.Sides, p.side("at "+r.timeText(), r))
	}
	for _, r := range p.directions {
		work.Sides = append(work.Sides, p.side("with direction "+string(r.Direction), r))
	}
	for _, in := range p.spectrum() {
		work.Spectra = append(work.Spectra, in.IfPresent())
	}
	p.set.AddClaims(p.Config, work)
}

// side is the tables of one setting. Each list has a table for each seed.
type side struct {
	Name                     string
	Scales, Models, Cohesion []task.Input
	// Thresholds has the scales at the paper's own values of μ for Digg.
	Thresholds []task.Input
}

func (p *planner) side(name string, runs ...run) side {
	s := side{Name: name}
	for _, r := range runs {
		s.Scales = append(s.Scales, r.cut.File(cores.ScalesTable).IfPresent())
		s.Models = append(s.Models, r.cut.File(cores.ModelsTable).IfPresent())
		s.Cohesion = append(s.Cohesion, p.cohesion(r).IfPresent())
		if p.Reproduces == config.FlowsDigg {
			cut := p.network.Task(task.Classify, "cores-at-published-mu-"+r.name, cores.Cut{Forests: r.work.Forests, Scales: dynamics.Scales{Mu: diggMu}})
			s.Thresholds = append(s.Thresholds, cut.File(cores.ScalesTable).IfPresent())
		}
	}
	return s
}

type judge struct {
	Digg    bool
	Network string
	// Sides starts with the setting that decides.
	Sides   []side
	Spectra []task.Input
}

// tables is a loaded side.
type tables struct {
	name               string
	scales, thresholds [][]dynamics.ScaleRow
	models             [][]cores.ModelRow
	cohesion           [][]dynamics.CohesionRow
}

type evidence struct {
	sides   []tables
	spectra [][]spectrum.Eigenvalue
}

func (j judge) Run(_ context.Context, job *task.Job) (err error) {
	var e evidence
	for _, s := range j.Sides {
		t, errs := tables{name: s.Name}, make([]error, 4)
		t.scales, errs[0] = task.ReadTables[dynamics.ScaleRow](job, s.Scales)
		t.thresholds, errs[1] = task.ReadTables[dynamics.ScaleRow](job, s.Thresholds)
		t.models, errs[2] = task.ReadTables[cores.ModelRow](job, s.Models)
		t.cohesion, errs[3] = task.ReadTables[dynamics.CohesionRow](job, s.Cohesion)
		if err := errors.Join(errs...); err != nil {
			return err
		}
		e.sides = append(e.sides, t)
	}
	if e.spectra, err = task.ReadTables[spectrum.Eigenvalue](job, j.Spectra); err != nil {
		return err
	}
	claims := facebookClaims
	if j.Digg {
		claims = diggClaims
	}
	// A claim is on one data set. No other network can test it.
	return exhibit.SaveClaims(job, claims, e, func(need string) bool { return need == j.Network && e.sides[0].scales != nil })
}

// onEachSide measures a claim at the first setting, which decides it, and adds
// what the verdict would be at each other time and direction.
func onEachSide(measure func(tables, *exhibit.Checks) string) func(evidence, *exhibit.Checks) string {
	return func(e evidence, checks *exhibit.Checks) string {
		text := measure(e.sides[0], checks) + " " + exhibit.Count(len(e.sides[0].scales), "seed") + "."
		var same, others []string
		for _, t := range e.sides[1:] {
			var other exhibit.Checks
			if t.scales == nil {
				continue
			}
			measure(t, &other)
			if other.Verdict() == checks.Verdict() {
				same = append(same, t.name)
			} else {
				others = append(others, fmt.Sprintf("“%s” %s", other.Verdict(), t.name))
			}
		}
		if same != nil {
			text += " The verdict is the same " + exhibit.List(same) + "."
		}
		if others != nil {
			text += " It would be " + strings.Join(others, ", ") + "."
		}
		return text
	}
}
