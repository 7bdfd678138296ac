// Package study sets a config's networks, groupings and settings side by side. It plans
// the tables of runs, and the exhibits whose statistics come from pipeline/study.
package study

import (
	"github.com/coterie/coterie/experiments/internal/config"
	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/experiments/internal/network"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/stages/classify/digest"
	"github.com/coterie/coterie/pipeline/stages/classify/roster"
	detectstage "github.com/coterie/coterie/pipeline/stages/detect"
	"github.com/coterie/coterie/pipeline/table"
	"github.com/coterie/coterie/plots"
	"github.com/coterie/coterie/plots/report"
)

// Plan adds the exhibits that pool a config's runs. The version is the program's.
func Plan(c *config.Config, networks []*network.Network, set *exhibit.Set, version string) {
	if !c.Runs(config.LeadersExperiment) && !c.Runs(config.FlowsExperiment) {
		return
	}
	p := newPlanner(c, networks, set)
	if c.Runs(config.LeadersExperiment) {
		p.runs()
	}
	if c.Runs(config.LeadersExperiment) && c.Reproduces == "" {
		p.sideBySide()
	}
	p.traits()
	if c.Runs(config.LeadersExperiment) && c.Reproduces == "" {
		p.sweeps()
		p.trust()
	}
	p.comparison()
	p.methods(version)
}

type planner struct {
	*config.Config
	design
	set      *exhibit.Set
	networks []*network.Network
	// covers has, for each network and each of its design.Networks[i].Groupings, the result of each seed.
	covers [][][]network.Tested
	// tables runs beside covers.
	tables [][][]digest.Inputs
}

// design is what a task needs in order to read every run of the config.
type design struct {
	Groupings []grouping
	Networks  []studied
	Seeds     []int
	MinSize   int
}

// studied is one network, or one window, at one min_weight.
type studied struct {
	Label string
	// Origin is the unit of inference, which windows and values of min_weight share.
	Origin string
	Window int
	// Groupings are places in design.Groupings, beside those of the digest.Digest.
	Groupings []int
	Digest    task.Input
}

func newPlanner(c *config.Config, networks []*network.Network, set *exhibit.Set) *planner {
	p := &planner{Config: c, set: set, networks: networks, design: design{Seeds: c.Seeds, MinSize: c.Leaders.MinSize}}
	variants := c.Variants()
	methods := methodGroupings(variants)
	places := map[string]int{}
	for _, n := range networks {
		s := studied{Label: n.Label, Origin: n.Origin, Window: n.Window}
		var covers [][]network.Tested
		add := func(g grouping, seeds ...network.Cover) {
			g = g.in(n)
			if _, seen := places[g.id()]; !seen {
				places[g.id()] = len(p.Groupings)
				p.Groupings = append(p.Groupings, g)
			}
			s.Groupings = append(s.Groupings, places[g.id()])
			var tested []network.Tested
			for _, cover := range seeds {
				tested = append(tested, cover.Measure(c))
			}
			covers = append(covers, tested)
		}
		if c.Runs(config.LeadersExperiment) {
			for _, cover := range n.Known {
				add(grouping{Name: cover.Label, Kind: known, Label: cover.Label}, cover)
			}
			for i, v := range variants {
				var seeds []network.Cover
				for _, seed := range c.Seeds {
					seeds = append(seeds, n.Detect(v, seed))
				}
				add(methods[i], seeds...)
			}
			for _, cover := range n.Partitioned {
				add(grouping{Name: cover.Label, Kind: partition, Label: cover.Label}, cover)
			}
		}
		p.design.Networks = append(p.design.Networks, s)
		p.covers = append(p.covers, covers)
	}
	labelApart(p.Groupings)
	for i := range networks {
		p.tables = append(p.tables, p.inputs(i))
		p.design.Networks[i].Digest = p.digest(i).IfPresent()
	}
	return p
}

// inputs returns the tables of each grouping and seed of the i-th network, under the first null model.
func (p *planner) inputs(i int) (groupings [][]digest.Inputs) {
	for j, seeds := range p.covers[i] {
		var inputs []digest.Inputs
		for k, tested := range seeds {
			in := digest.Inputs{Table: tested.Classify(p.Leaders.NullModel[0].Model(), p.Leaders.Samples[0], p.Config.Seeds[k]).IfPresent()}
			if p.Groupings[p.design.Networks[i].Groupings[j]].Kind == method {
				in.Measures = tested.Task.File(detectstage.MeasuresTable).IfPresent()
			}
			inputs = append(inputs, in)
		}
		groupings = append(groupings, inputs)
	}
	return groupings
}

// roster returns the sources of the i-th network's leaders at its first so many seeds.
func (p *planner) roster(i, seeds int, nodes task.Input) roster.Sources {
	sources := roster.Sources{Edges: p.networks[i].Edges(), Nodes: nodes}
	for _, all := range p.covers[i] {
		var source roster.Source
		for _, tested := range all[:min(seeds, len(all))] {
			source.Seeds = append(source.Seeds, tested.Named().Degrees.IfPresent())
		}
		sources.Groupings = append(sources.Groupings, source)
	}
	return sources
}

func (p *planner) digest(i int) task.Input {
	n := p.networks[i]
	work := digest.Take{Groupings: p.tables[i], MinSize: p.MinSize, Summary: n.Summary()}
	if seeds := len(p.Config.Seeds); seeds > 1 {
		work.Leaders = p.roster(i, seeds, n.Nodes())
	}
	return n.Task(task.Classify, "digest", work).File(digest.File)
}

// add plans a task whose table is wanted even where its figure is left out.
func (p *planner) add(item report.Item, work task.Work) {
	item.Omitted = false
	p.set.Add(p.Config, item, work)
}

// save writes a section with its figure, unless that is nil or left out. The item's CSV
// is the whole table, of which the figure may show only a part.
func save(job *task.Job, section report.Section, item report.Item, figure *plots.Figure, whole *table.Table) error {
	if figure != nil && !item.Omitted {
		if err := section.AddFigure(job.Dir, item, figure); err != nil {
			return err
		}
	}
	if err := job.Write(item.Name+".csv", whole.WriteCSV); err != nil {
		return err
	}
	return section.Save(job.Dir, item.Name)
}

// result is what one grouping gave in one network.
type result struct {
	// place is the network's in design.Networks.
	place int
	*studied
	digest.Grouping
}

// first returns the run at the first seed, which every figure shows.
func (r result) first() digest.Run { return r.Seeds[0] }

// load returns each grouping's results, in the networks where its first seed has one.
func (d design) load(job *task.Job) ([][]result, error) {
	results := make([][]result, len(d.Groupings))
	for i, n := range d.Networks {
		if !job.Has(n.Digest) {
			continue
		}
		var read digest.Digest
		if err := task.Load(job, n.Digest, &read); err != nil {
			return nil, err
		}
		for j, g := range read.Groupings {
			if g.Seeds[0].Found {
				results[n.Groupings[j]] = append(results[n.Groupings[j]], result{i, &d.Networks[i], g})
			}
		}
	}
	return results, nil
}

// origins lists the units of inference.
func (d design) origins() []string {
	return lists.Keys(d.Networks, func(n studied) string { return n.Origin })
}

// counted says which communities count, after the word "communities".
func (d design) counted() string { return "of at least " + exhibit.Count(d.MinSize, "member") }
