package baseline

import (
	"context"
	"errors"
	"slices"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// Copy is the outcome on the largest component of one rewired copy.
type Copy struct {
	Nodes  int
	Scales []dynamics.ScaleRow
	Curve  []dynamics.OverlapRow
	// WhiskerNodes counts, for each model, the nodes in a whisker at any scale.
	WhiskerNodes [2]int
}

// automaticCopies returns the fewest and the most copies that suit g and its results. The
// most is 10 up to 20,000 edges, and one above 100,000.
//
// The fewest is as many as take about a quarter of a second, since the larger a network,
// the less one copy differs from the next. That is not so with weights: where the few
// heaviest land can change a copy of any size, and it takes them all to show how much.
func automaticCopies(g *graph.Graph, results dynamics.Results) (fewest, most int) {
	most = min(max(200_000/max(g.M(), 1), 1), 10)
	if g.Weight != nil {
		return most, most
	}
	const budget = 2.5e8 // see dynamics.Facts.Work
	// Beside its starts, a copy is rewired, finds its steady state, and is cut at every share.
	const perEdge, perNode = 600, 6000
	work := float64(perEdge*g.M() + perNode*g.N())
	for _, r := range results {
		work += r.Work * float64(r.Runs) / 2
	}
	return min(max(int(budget/work), 1), most), most
}

// undecided reports whether the given number of copies, were they like those so far,
// would change a finding. More copies narrow the spread.
func undecided(compared *dynamics.Comparison, copies []Copy, most int) bool {
	if len(copies) == 0 {
		return true
	}
	now, later := contrasts(compared, copies), contrasts(compared, slices.Repeat(copies, most)[:most])
	return !slices.EqualFunc(now, later, func(a, b Contrast) bool { return a.Difference == b.Difference })
}

// Rewire repeats the simulation that gave the results on copies of g in which every
// node keeps its degree, and the weights are shuffled. Each copy takes half as many
// starts, and so stands beside either half of the results. A copy that has no
// core, or whose scales lie in round-off at a given time, is left out.
//
// The automatic count is from 1 to 10. It is less the longer a copy takes, unless more
// copies could change a finding.
func Rewire(ctx context.Context, g *graph.Graph, results dynamics.Results, o dynamics.Options, count nullmodel.Copies) ([]Copy, error) {
	if slices.Contains(results[:], nil) {
		return nil, errors.New("there are no results to set copies beside")
	}
	fewest, most := automaticCopies(g, results)
	fewest, most = count.Or(fewest), count.Or(most)
	var compared *dynamics.Comparison
	if fewest < most {
		var err error
		if compared, err = dynamics.Compare(g, results, o.Scales); err != nil {
			return nil, err
		}
	}
	var copies []Copy
	for i := 0; i < fewest || i < most && undecided(compared, copies, most); i++ {
		seed := seeded.Mix(^o.Seed, uint64(i))
		rewired, err := nullmodel.RewireOn(ctx, g.Undirected(), seed, o.Jobs)
		if err != nil {
			return nil, err
		}
		rewired, _ = rewired.Giant()
		if rewired.N() < linkage.MinSize {
			continue
		}
		options := o
		options.Seed = seed
		c, err := simulateCopy(ctx, rewired, results, options)
		if errors.Is(err, dynamics.ErrTooLong) {
			continue
		}
		if err != nil {
			return nil, err
		}
		copies = append(copies, c)
	}
	return copies, nil
}

func simulateCopy(ctx context.Context, g *graph.Graph, like dynamics.Results, o dynamics.Options) (Copy, error) {
	results, err := dynamics.SimulateLike(ctx, g, like, o)
	if err != nil {
		return Copy{}, err
	}
	compared, err := dynamics.Compare(g, results, o.Scales)
	if err != nil {
		return Copy{}, err
	}
	c := Copy{Nodes: g.N(), Scales: compared.Rows, Curve: dynamics.OverlapCurve(results)}
	for _, model := range dynamics.Models {
		c.WhiskerNodes[model] = compared.DistinctWhiskerNodes(model)
	}
	return c, nil
}

// over returns the mean and the standard deviation of a measure of the copies.
func over(copies []Copy, measure func(Copy) float64) (mean, deviation float64) {
	values := make([]float64, len(copies))
	for i, c := range copies {
		values[i] = measure(c)
	}
	return summarise(values)
}

func checkScales(scales int, copies []Copy) error {
	for _, c := range copies {
		if len(c.Scales) != scales {
			return errors.New("the copies were cut at other scales than the network")
		}
	}
	return nil
}
