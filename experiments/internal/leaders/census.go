package leaders

import (
	"cmp"
	"fmt"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/stages/classify/census"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
)

// censusInput is the census of one grouping under one null model.
type censusInput struct {
	// Set labels the grouping within its Network.
	Network, Set string
	// Family is the method's name without its settings. It is empty for given communities.
	Family               string
	Known                bool
	MinSize              int
	File, NetworkSummary task.Input
}

// censuses plans the census of each grouping, over all the seeds that can change it.
func (p *planner) censuses(groupings []grouping, n null, minSize int) (inputs []censusInput) {
	for _, g := range groupings {
		in := censusInput{Network: g.Network.Label, Set: g.Label, Known: g.known, MinSize: minSize, NetworkSummary: g.Network.Summary().IfPresent()}
		if g.variant != nil {
			in.Family = g.variant.Method.Name
		}
		work := census.Take{Seeds: []task.Input{g.Classify(n.model, n.samples, p.Seeds[0])}, MinSize: minSize}
		if g.variant != nil || n.model == nullmodel.Simulation {
			for _, seed := range p.Seeds[1:] {
				work.Seeds = append(work.Seeds, n.table(p.at(g, seed), seed))
			}
		}
		name := fmt.Sprintf("%s-%s-census", g.Name, n.name())
		in.File = g.Network.Task(task.Classify, name, work).File(census.File).IfPresent()
		inputs = append(inputs, in)
	}
	return inputs
}

// counted is a censusInput that has been read.
type counted struct {
	censusInput
	census.Result
	directed, weighted, complete, twoMode bool
	// edgeless marks a network, such as a quiet window of time, with nothing to classify.
	edgeless bool
}

// loadCensuses leaves out the groupings whose data is missing.
func loadCensuses(job *task.Job, inputs []censusInput) (all []counted, err error) {
	for _, in := range inputs {
		if !job.Has(in.File) {
			continue
		}
		network, err := task.ReadJSON[parsestage.Summary](job.Path(in.NetworkSummary))
		if err != nil {
			return nil, err
		}
		c := counted{censusInput: in, directed: network.Directed, complete: network.Complete, twoMode: network.TwoMode}
		c.weighted = network.Weighted
		c.edgeless = network.Edges == 0
		if err := task.Load(job, in.File, &c.Result); err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	return all, nil
}

// method is the grouping's cell in a table's column "method".
func (in censusInput) method() string { return methodCell(in.Set, in.Known) }

// family tells methods apart, but not the settings of one method.
func (c counted) family() string { return cmp.Or(c.Family, c.Set) }

func (in censusInput) network() string { return in.Network }
