package leaders

import (
	"fmt"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/stages/classify/census"
	parsestage "github.com/coterie/coterie/pipeline/stages/parse"
)

// censusInput is the census of one grouping under one null model.
type censusInput struct {
	// Set labels the grouping within its Network.
	NetworkName, Network, Set string
	// PaperName is the method's name in the claims. It is empty for given communities.
	PaperName string
	Known     bool
	// Partition marks another tool's communities, whose baseline is Leiden's.
	Partition bool
	// Window says that the network is one of a series.
	Window bool
	// MinSize is 0 for known communities, which all count.
	MinSize              int
	File, NetworkSummary task.Input
	// Largest is a census.LargestFile, or zero for a task that names no leaders.
	Largest task.Input
}

// censuses plans the census of each grouping, over all the seeds that can change it.
func (p *planner) censuses(groupings []grouping, n null, minSize int) (inputs []censusInput) {
	for _, g := range groupings {
		in := censusInput{
			NetworkName: g.Network.Name, Network: g.Network.Label, Set: g.Label, Window: g.Network.Series != nil,
			Known: g.known, Partition: !g.known && g.variant == nil, NetworkSummary: g.Network.Summary().IfPresent(),
		}
		if g.variant != nil {
			in.PaperName = paperName(g.variant)
		}
		if !g.known {
			in.MinSize = minSize
		}
		first := p.Seeds[0]
		work := census.Take{
			Seeds:   []task.Input{g.Classify(n.model, n.samples, first)},
			Rewired: g.Rewired(n.model, n.samples, first), Pool: g.Pool(), MinSize: in.MinSize,
		}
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

// censusesWithLeaders is censuses of all the groupings under the first null model, each with its Largest.
func (p *planner) censusesWithLeaders() []censusInput {
	n := p.nulls[0]
	inputs := p.censuses(p.groupings, n, p.Leaders.MinSize)
	for i, g := range p.groupings {
		pick := census.Largest{Named: g.Named(), Table: g.Classify(n.model, n.samples, p.Seeds[0]), Nodes: g.Network.Nodes()}
		inputs[i].Largest = g.Network.Task(task.Classify, g.Name+"-largest", pick).File(census.LargestFile).IfPresent()
	}
	return inputs
}

// counted is a censusInput that has been read.
type counted struct {
	censusInput
	census.Result
	directed, complete, twoMode bool
	// edgeless marks a network, such as a quiet window of time, with nothing to classify.
	edgeless bool
	largest  census.Led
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
		c.edgeless = network.Edges == 0
		if err := task.Load(job, in.File, &c.Result); err != nil {
			return nil, err
		}
		if job.Has(in.Largest) {
			if err := task.Load(job, in.Largest, &c.largest); err != nil {
				return nil, err
			}
		}
		all = append(all, c)
	}
	return all, nil
}

// byNetwork groups censuses by their network, in the config's order.
func byNetwork(all []counted) [][]counted {
	return groupBy(all, networkLabel)
}

// method is the grouping's cell in a table's column "method".
func (in censusInput) method() string { return methodCell(in.Set, in.Known) }

// hasCopies reports whether there is a baseline to compare with.
func (c counted) hasCopies() bool { return c.Pool.Copies > 0 }

// tested reports whether the communities took the test of support. Those of a huge
// network may have, without a copy.
func (c counted) tested() bool { return !c.Known && (c.hasCopies() || c.AnySize.Tested > 0) }

// hubLed counts the hub-led communities at the first seed.
func (c counted) hubLed() int { return c.Seeds[0].With(classify.HubLed).Part }

// sizeCut spells which communities count, as in "of at least 10 members".
func (c counted) sizeCut() string {
	if c.MinSize <= 1 {
		return "of any size"
	}
	return "of at least " + exhibit.Count(c.MinSize, "member")
}

// degreeUsed spells the degree of a directed network, as in ", by in-degree".
func (c counted) degreeUsed() string {
	switch {
	case !c.directed || c.Degree == "": // the latter without communities
		return ""
	case c.Degree == "all":
		return ", by degree without direction"
	}
	return ", by " + c.Degree + "-degree"
}
