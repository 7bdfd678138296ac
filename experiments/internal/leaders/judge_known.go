package leaders

import (
	"context"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/stages/classify/examples"
)

// knownClaims plans the test of the claims on known communities. It uses the
// paper's settings, whatever the config draws.
func (p *planner) knownClaims() {
	work := knownJudge{
		Examples: p.measuredExamples().File(examples.CommunitiesTable),
		Figures:  exhibit.FigureNames(p.Config, "", "examples", "known-leaders", "variances", "real-against-random", "rho-by-community"),
	}
	first := p.Seeds[0]
	for _, n := range p.networks {
		if len(n.Known) == 0 {
			continue
		}
		settings := p.Leaders
		settings.DropIsolated = false
		whole := n.Known[0].AsGiven(settings)
		settings.DropIsolated = true
		dropped := n.Known[0].AsGiven(settings)
		inputs := knownInputs{Network: n.Name, MeanDegree: []task.Input{meanDegree.table(whole, first)}, Members: whole.Members().IfPresent()}
		for _, seed := range p.Seeds {
			inputs.Simulated = append(inputs.Simulated, simulated.table(whole, seed))
			inputs.HalfSimulated = append(inputs.HalfSimulated, halfSimulated.table(whole, seed))
			inputs.WithoutIsolated = append(inputs.WithoutIsolated, simulated.table(dropped, seed))
		}
		for i := range p.Leaders.Retest {
			sameGroups := n.Known[0]
			sameGroups.Network = n.Rewired(first, i+1)
			inputs.Rewired = append(inputs.Rewired, exact.table(sameGroups.AsGiven(p.Leaders), first))
		}
		work.Networks = append(work.Networks, inputs)
	}
	p.set.AddClaims(p.Config, work)
}

type knownJudge struct {
	Examples task.Input
	Networks []knownInputs
	Figures  []exhibit.FigureName
}

// knownInputs are the files of a knownNetwork.
type knownInputs struct {
	Network                                                        string
	Simulated, HalfSimulated, MeanDegree, WithoutIsolated, Rewired []task.Input
	Members                                                        task.Input
}

// knownTables are what the paper's claims on known communities are tested on.
type knownTables struct {
	// examples are those of Fig. 1, from left to right.
	examples []examples.Community
	// networks holds those whose data was there, by name.
	networks map[string]knownNetwork
}

// knownNetwork is one network's known communities under the paper's null models.
type knownNetwork struct {
	simulated, halfSimulated, meanDegree runs
	// withoutIsolated is simulated, but leaves out members of degree 0.
	withoutIsolated runs
	// rewired has the same groups of nodes in each copy, under the simulation's exact limit.
	rewired runs
	// topDegree is the highest degree in each community.
	topDegree map[string]int
}

func (j knownJudge) Run(_ context.Context, job *task.Job) (err error) {
	t := knownTables{networks: map[string]knownNetwork{}}
	if t.examples, err = task.ReadRows[examples.Community](job, j.Examples); err != nil {
		return err
	}
	for _, inputs := range j.Networks {
		needed := slices.Concat(inputs.Simulated, inputs.HalfSimulated, []task.Input{inputs.Members})
		if slices.ContainsFunc(needed, func(in task.Input) bool { return !job.Has(in) }) {
			continue
		}
		if t.networks[inputs.Network], err = inputs.load(job); err != nil {
			return err
		}
	}
	return knownInquiry.Save(job, t, func(network string) bool { return t.networks[network].simulated != nil }, j.Figures)
}

func (in knownInputs) load(job *task.Job) (n knownNetwork, err error) {
	for _, part := range []struct {
		to   *runs
		from []task.Input
	}{
		{&n.simulated, in.Simulated}, {&n.halfSimulated, in.HalfSimulated}, {&n.meanDegree, in.MeanDegree},
		{&n.withoutIsolated, in.WithoutIsolated}, {&n.rewired, in.Rewired},
	} {
		if *part.to, err = task.ReadTables[classify.Row](job, part.from); err != nil {
			return n, err
		}
	}
	members, err := task.ReadRows[classify.Member](job, in.Members)
	n.topDegree = map[string]int{}
	for _, m := range members {
		n.topDegree[m.Community] = max(n.topDegree[m.Community], m.Degree)
	}
	return n, err
}
