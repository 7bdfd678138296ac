package leaders

import (
	"context"
	"slices"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/classify/shares"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/stages/classify/pairs"
)

// detectedClaims plans the test of the claims on detected communities. It uses
// the paper's null model and least size, whatever the config draws.
func (p *planner) detectedClaims() {
	detected := p.only(func(g grouping) bool { return g.variant != nil })
	work := detectedJudge{
		MeanDegree: p.censuses(detected, meanDegree, classify.MinSize),
		Exact:      p.censuses(detected, exact, classify.MinSize),
		Airports:   p.Reproduces == config.LeadersAirports,
		Figures:    p.figureNames(meanDegree.name(), "leader-shares", "rho-by-size", "same-type"),
	}
	for _, n := range p.networks {
		similar := similarPairs{Network: n.Name}
		for _, g := range detected {
			if g.Network == n && slices.Contains(paperMethods, paperName(g.variant)) {
				similar.Methods = append(similar.Methods, g.Label)
			}
		}
		for _, seed := range p.Seeds {
			compared := p.compare(n, seed, []null{meanDegree, exact}, classify.MinSize)
			similar.Seeds = append(similar.Seeds, compared.task.File(pairs.LikenessTable).IfPresent())
		}
		work.Similar = append(work.Similar, similar)
	}
	p.set.AddClaims(p.Config, work)
}

// paperName returns the name by which the claims know a method.
func paperName(v *config.Variant) string {
	if slices.Contains(v.Settings, detect.Setting{Key: "multilevel", Value: 1}) {
		return multilevelInfomap
	}
	return v.Method.Name
}

type detectedJudge struct {
	MeanDegree, Exact []censusInput
	Similar           []similarPairs
	// Airports tests only the claim on airports, on each of the candidate networks.
	Airports bool
	Figures  figureNames
}

// similarPairs has a network's table of pairs.Likeness at each seed, and the
// labels of the paper's methods among those that it compares.
type similarPairs struct {
	Network string
	Methods []string
	Seeds   []task.Input
}

// detectedTables are the findings under the paper's null model, which decides,
// and under the exact one.
type detectedTables struct{ meanDegree, exact findings }

// findings are what the methods find under one null model, by the network's name.
type findings map[string]networkFindings

type networkFindings struct {
	methods []methodFindings
	// similar has the similar pairs of all the paper's methods, at each seed.
	similar []pairs.Likeness
}

type methodFindings struct {
	name, label string
	seeds       []shares.Census
	rewired     shares.Census
}

func (j detectedJudge) Run(_ context.Context, job *task.Job) (err error) {
	var tables detectedTables
	if tables.meanDegree, err = j.load(job, j.MeanDegree, meanDegree); err != nil {
		return err
	}
	if tables.exact, err = j.load(job, j.Exact, exact); err != nil {
		return err
	}
	claims := detectedClaims
	if j.Airports {
		claims = nil
		for _, network := range airportNetworks {
			claims = append(claims, airportLeaders(network))
		}
	}
	has := func(network string) bool { return tables.meanDegree[network].methods != nil }
	return exhibit.SaveClaims(job, linked(claims, j.Figures), tables, has)
}

func (j detectedJudge) load(job *task.Job, inputs []censusInput, n null) (findings, error) {
	censuses, err := loadCensuses(job, inputs)
	if err != nil {
		return nil, err
	}
	all := findings{}
	for _, similar := range j.Similar {
		var network networkFindings
		for _, c := range censuses {
			if c.NetworkName == similar.Network {
				network.methods = append(network.methods, methodFindings{c.PaperName, c.Set, c.Seeds, c.Rewired})
			}
		}
		seeds, err := task.ReadTables[pairs.Likeness](job, similar.Seeds)
		if err != nil {
			return nil, err
		}
		for _, rows := range seeds {
			network.similar = append(network.similar, pairs.Total(where(rows, func(r pairs.Likeness) bool {
				return r.Null == n.label() && slices.Contains(similar.Methods, r.A) && slices.Contains(similar.Methods, r.B)
			})))
		}
		all[similar.Network] = network
	}
	return all, nil
}

// methods returns a network's findings by the paper's nine methods, with the given Infomap.
func (f findings) methods(network, infomap string) []methodFindings {
	return where(f[network].methods, func(m methodFindings) bool {
		return m.name == infomap || m.name != twoLevelInfomap && slices.Contains(paperMethods, m.name)
	})
}

// rewired returns the findings with each method's rewired copies in place of its seeds.
func (f findings) rewired() findings {
	copies := findings{}
	for name, network := range f {
		var methods []methodFindings
		for _, m := range network.methods {
			methods = append(methods, m.inCopies())
		}
		copies[name] = networkFindings{methods: methods}
	}
	return copies
}

func (m methodFindings) inCopies() methodFindings {
	return methodFindings{name: m.name, label: m.label, seeds: []shares.Census{m.rewired}}
}

// share returns the share of communities with ρ > 1, over the seeds that have any.
func (m methodFindings) share() exhibit.Spread {
	return exhibit.Over(m.seeds, func(c shares.Census) float64 { return c.HighRhoShare().Fraction() })
}
