package leaders

import (
	"context"
	"errors"
	"slices"

	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/detect/methods"
	"github.com/coterie/coterie/pipeline/stages/classify/pairs"
)

// detectedClaims plans the test of the claims on detected communities. It uses
// the paper's null model and least size, whatever the config draws.
func (p *planner) detectedClaims() {
	work := detectedJudge{
		Airports: p.Reproduces == config.LeadersAirports,
		Figures:  exhibit.FigureNames(p.Config, meanDegree.name(), "leader-shares", "rho-by-size", "same-type"),
	}
	for _, n := range p.networks {
		inputs := detectedInputs{Network: n.Name}
		for _, v := range p.claimedVariants(n) {
			method := methodInputs{Name: paperName(v), Label: v.Label}
			for _, seed := range p.Seeds {
				tested := n.Detect(v, seed).Measure(p.Config)
				method.MeanDegree = append(method.MeanDegree, meanDegree.table(tested, seed))
				method.Exact = append(method.Exact, exact.table(tested, seed))
			}
			for i := range p.Leaders.Retest {
				method.Rewired = append(method.Rewired, p.inCopy(n, i+1, v))
			}
			inputs.Methods = append(inputs.Methods, method)
		}
		for _, seed := range p.Seeds {
			compared := p.compare(n, seed, []null{meanDegree}, classify.MinSize)
			inputs.Similar = append(inputs.Similar, compared.task.File(pairs.LikenessTable).IfPresent())
		}
		if slices.Contains(socialNetworks, n.Name) {
			leiden, _ := methods.Find("leiden")
			inputs.Noise = []task.Input{p.inCopy(n, 1, config.Variant{Name: leiden.Name, Method: leiden})}
		}
		work.Networks = append(work.Networks, inputs)
	}
	p.set.AddClaims(p.Config, work)
}

// claimedVariants returns the config's methods. On the Power grid it adds multilevel
// Infomap, which the claims need and the figures do not show.
func (p *planner) claimedVariants(n *network.Network) []config.Variant {
	variants := p.Variants()
	if n.Name != "power" || slices.ContainsFunc(variants, func(v config.Variant) bool { return paperName(v) == multilevelInfomap }) {
		return variants
	}
	infomap, _ := methods.Find(twoLevelInfomap)
	multilevel := config.Variant{Name: "infomap-multilevel-true", Label: "Infomap, multilevel", Method: infomap, Settings: []detect.Setting{multilevelSetting}}
	return append(slices.Clone(variants), multilevel)
}

var multilevelSetting = detect.Setting{Key: "multilevel", Value: 1}

// inCopy returns the table of what a method finds in the i-th rewired copy of a network.
func (p *planner) inCopy(n *network.Network, i int, v config.Variant) task.Input {
	return meanDegree.table(n.Rewired(p.Seeds[0], i).Detect(v, p.Seeds[0]).AsGiven(p.Leaders), p.Seeds[0])
}

// paperName returns the name by which the claims know a method.
func paperName(v config.Variant) string {
	if slices.Contains(v.Settings, multilevelSetting) {
		return multilevelInfomap
	}
	return v.Method.Name
}

type detectedJudge struct {
	Networks []detectedInputs
	// Airports tests only the claims on airports, on each of the candidate networks.
	Airports bool
	Figures  []exhibit.FigureName
}

type detectedInputs struct {
	Network string
	Methods []methodInputs
	// Similar has a table of pairs.Likeness for each seed, and Noise what Leiden finds in a rewired copy.
	Similar, Noise []task.Input
}

// methodInputs has a table of classify.Row for each seed, or for each rewired copy.
type methodInputs struct {
	Name, Label                string
	MeanDegree, Exact, Rewired []task.Input
}

// detectedTables are what the paper's claims on detected communities are tested on.
type detectedTables struct {
	// meanDegree decides. The others show how much a verdict means.
	meanDegree, exact, rewired findings
	// similar has, for each network and seed, the similar pairs of the paper's methods.
	similar map[string][]pairs.Likeness
	// noise has what Leiden finds in a rewired copy of each of socialNetworks.
	noise runs
}

// findings are what the methods find under one null model, by the network's name.
type findings map[string][]methodFindings

type methodFindings struct {
	name, label string
	// all has the communities of every size.
	all runs
}

func (j detectedJudge) Run(_ context.Context, job *task.Job) error {
	t := detectedTables{meanDegree: findings{}, exact: findings{}, rewired: findings{}, similar: map[string][]pairs.Likeness{}}
	for _, inputs := range j.Networks {
		if err := inputs.load(job, &t); err != nil {
			return err
		}
	}
	inquiry := detectedInquiry
	if j.Airports {
		inquiry = airportInquiry()
	}
	return inquiry.Save(job, t, func(network string) bool { return t.meanDegree[network] != nil }, j.Figures)
}

func (in detectedInputs) load(job *task.Job, t *detectedTables) error {
	for _, m := range in.Methods {
		add := func(to findings, from []task.Input) error {
			tables, err := task.ReadTables[classify.Row](job, from)
			if tables != nil {
				to[in.Network] = append(to[in.Network], methodFindings{m.Name, m.Label, tables})
			}
			return err
		}
		if err := errors.Join(add(t.meanDegree, m.MeanDegree), add(t.exact, m.Exact), add(t.rewired, m.Rewired)); err != nil {
			return err
		}
	}
	seeds, err := task.ReadTables[pairs.Likeness](job, in.Similar)
	if err != nil {
		return err
	}
	nine := lists.Keys(t.meanDegree.methods(in.Network, twoLevelInfomap), func(m methodFindings) string { return m.label })
	for _, rows := range seeds {
		among := lists.Where(rows, func(r pairs.Likeness) bool { return slices.Contains(nine, r.A) && slices.Contains(nine, r.B) })
		t.similar[in.Network] = append(t.similar[in.Network], pairs.Total(among))
	}
	noise, err := task.ReadTables[classify.Row](job, in.Noise)
	t.noise = append(t.noise, noise...)
	return err
}

// methods returns a network's findings by the paper's nine methods, with the given Infomap.
func (f findings) methods(network, infomap string) []methodFindings {
	return lists.Where(f[network], func(m methodFindings) bool {
		return m.name == infomap || m.name != twoLevelInfomap && slices.Contains(paperMethods, m.name)
	})
}

// named returns one method's findings, which are empty if it did not run.
func (f findings) named(network, name string) methodFindings {
	for _, m := range f[network] {
		if m.name == name {
			return m
		}
	}
	return methodFindings{}
}

// counted returns the communities that the paper counts.
func (m methodFindings) counted() runs { return m.all.atLeast(classify.MinSize) }

// pooled returns, for each seed, the communities of all the methods together.
func pooled(methods []methodFindings) (together runs) {
	for _, m := range methods {
		for seed, rows := range m.all {
			if seed == len(together) {
				together = append(together, nil)
			}
			together[seed] = append(together[seed], rows...)
		}
	}
	return together
}
