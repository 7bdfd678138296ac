package leaders

import (
	"context"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
)

// knownClaims plans the test of the claims on known communities. It uses the
// paper's settings, whatever the config draws.
func (p *planner) knownClaims() {
	work := knownJudge{Figures: p.figureNames("", "known-leaders", "variances", "real-against-random", "rho-by-community")}
	for _, n := range p.networks {
		if len(n.Known) == 0 {
			continue
		}
		settings := p.Leaders
		settings.DropIsolated = false
		whole := n.Known[0].MeasureWith(settings, p.Seeds[0])
		settings.DropIsolated = true
		dropped := n.Known[0].MeasureWith(settings, p.Seeds[0])
		inputs := knownInputs{
			Network:    n.Name,
			MeanDegree: []task.Input{meanDegree.table(whole, p.Seeds[0])},
			Rewired:    whole.Rewired(exact.model, exact.samples, p.Seeds[0]).IfPresent(),
		}
		for _, seed := range p.Seeds {
			inputs.Simulated = append(inputs.Simulated, simulated.table(whole, seed))
			inputs.HalfSimulated = append(inputs.HalfSimulated, halfSimulated.table(whole, seed))
			inputs.WithoutIsolated = append(inputs.WithoutIsolated, simulated.table(dropped, seed))
		}
		work.Networks = append(work.Networks, inputs)
	}
	p.set.AddClaims(p.Config, work)
}

type knownJudge struct {
	Networks []knownInputs
	Figures  figureNames
}

// knownInputs are the files of a knownNetwork.
type knownInputs struct {
	Network                                               string
	Simulated, HalfSimulated, MeanDegree, WithoutIsolated []task.Input
	Rewired                                               task.Input
}

// knownTables holds the networks whose data was there, by name.
type knownTables map[string]knownNetwork

// knownNetwork is one network's known communities under the paper's null models.
type knownNetwork struct {
	simulated, halfSimulated, meanDegree runs
	// withoutIsolated is simulated, but leaves out members of degree 0.
	withoutIsolated runs
	// rewired has a run for each copy, under the simulation's exact limit.
	rewired runs
}

func (j knownJudge) Run(_ context.Context, job *task.Job) error {
	tables := knownTables{}
	for _, inputs := range j.Networks {
		if slices.ContainsFunc(slices.Concat(inputs.Simulated, inputs.HalfSimulated), func(in task.Input) bool { return !job.Has(in) }) {
			continue
		}
		network, err := inputs.load(job)
		if err != nil {
			return err
		}
		tables[inputs.Network] = network
	}
	has := func(network string) bool { return tables[network].simulated != nil }
	return exhibit.SaveClaims(job, linked(knownClaims, j.Figures), tables, has)
}

func (in knownInputs) load(job *task.Job) (n knownNetwork, err error) {
	for _, part := range []struct {
		to   *runs
		from []task.Input
	}{
		{&n.simulated, in.Simulated}, {&n.halfSimulated, in.HalfSimulated},
		{&n.meanDegree, in.MeanDegree}, {&n.withoutIsolated, in.WithoutIsolated},
	} {
		if *part.to, err = task.ReadTables[classify.Row](job, part.from); err != nil {
			return n, err
		}
	}
	copies, err := task.ReadTables[classify.CopyRow](job, []task.Input{in.Rewired})
	for _, row := range slices.Concat(copies...) {
		if row.Copy > len(n.rewired) {
			n.rewired = append(n.rewired, nil)
		}
		// A copy has the same groups in the same order, but not their names.
		groups := &n.rewired[row.Copy-1]
		row.Community = n.simulated[0][len(*groups)].Community
		*groups = append(*groups, row.Row)
	}
	return n, err
}

// runs holds the same communities several times over: at each seed, or in each
// rewired copy.
type runs [][]classify.Row

// community returns one community's row in each run.
func (r runs) community(name string) []classify.Row {
	return where(slices.Concat(r...), func(row classify.Row) bool { return row.Community == name })
}

// names lists the communities that pass a test in any run.
func (r runs) names(test func(classify.Row) bool) []string {
	return labels(where(slices.Concat(r...), test), communityOf)
}

// alwaysCount reports whether there are runs, and n communities of each pass a test.
func (r runs) alwaysCount(test func(classify.Row) bool, n int) bool {
	return len(r) > 0 && !slices.ContainsFunc(r, func(rows []classify.Row) bool { return len(where(rows, test)) != n })
}

// alwaysJust reports whether just the wanted communities, which are in
// alphabetical order, pass a test in each run.
func (r runs) alwaysJust(test func(classify.Row) bool, want []string) bool {
	return r.alwaysCount(test, len(want)) && slices.Equal(slices.Sorted(slices.Values(r.names(test))), want)
}
