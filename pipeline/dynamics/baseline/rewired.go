package baseline

import (
	"context"
	"errors"
	"math"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/nullmodel"
)

// The measures that rewired copies are a baseline for.
const (
	// Overlap is that of the two models' cores.
	Overlap = "overlap"
	// InWhiskers is the share of the nodes that are in one model's whiskers.
	InWhiskers = "in whiskers"
)

// Copy is the outcome on the largest component of one rewired copy.
type Copy struct {
	Nodes  int
	Scales []dynamics.ScaleRow
	Curve  []dynamics.OverlapRow
	// WhiskerNodes counts, for each model, the nodes in a whisker at any scale.
	WhiskerNodes [2]int
}

// DefaultCopies returns the number of copies, from 1 to 10, that suits g and its results.
//
// Without weights it is as many as take about a quarter of a second, since the larger
// a network, the less one copy differs from the next. That is not so with weights: where
// the few heaviest land can change a copy of any size, and it takes several to show how
// much. So there are 10 up to 20,000 edges, and one only above 100,000.
func DefaultCopies(g *graph.Graph, results dynamics.Results) int {
	const budget = 2.5e8 // see dynamics.Facts.Work
	// Beside its starts, a copy is rewired, finds its steady state, and is cut at every share.
	const perEdge, perNode = 600, 6000
	work := float64(perEdge*g.M() + perNode*g.N())
	for _, r := range results {
		work += r.Work * float64(r.Runs) / 2
	}
	count := budget / work
	if g.Weight != nil {
		count = 200_000 / float64(g.M())
	}
	return int(min(max(count, 1), 10))
}

// Rewire repeats the simulation that gave the results on copies of g in which every
// node keeps its degree, and the weights are shuffled. Each copy takes half as many
// starts, and so stands beside either half of the results. A copy that has no
// core, or whose scales lie in round-off at a given time, is left out.
func Rewire(ctx context.Context, g *graph.Graph, results dynamics.Results, o dynamics.Options, count int) ([]Copy, error) {
	var copies []Copy
	for i := range count {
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

// Contrasts sets the overlap, and each model's whiskers, beside those of the copies.
func Contrasts(compared *dynamics.Comparison, copies []Copy) ([]Contrast, error) {
	if err := checkScales(len(compared.Rows), copies); err != nil {
		return nil, err
	}
	var contrasts []Contrast
	for k := range compared.Rows {
		contrasts = append(contrasts, overlapContrast(compared, copies, k))
	}
	for _, model := range dynamics.Models {
		for k := range compared.Rows {
			contrasts = append(contrasts, whiskerContrast(compared, copies, k, model))
		}
	}
	return contrasts, nil
}

// Few copies show little of how one random network differs from the next, so each
// spread has a least value.
const (
	leastOverlap = 0.1
	// Whiskers must hold leastExcess more of the nodes than the baseline, or
	// leastLack fewer, and differ from it by leastRatio. A lack says less: mere
	// growth by preferential attachment gives one of 6%.
	leastExcess = 0.04
	leastLack   = 0.1
	leastRatio  = 0.25
)

func overlapContrast(compared *dynamics.Comparison, copies []Copy, k int) Contrast {
	row := compared.Rows[k]
	halves := []float64{compared.Halves[k][0].Overlap, compared.Halves[k][1].Overlap}
	mean, deviation := over(copies, func(c Copy) float64 { return c.Scales[k].Overlap })
	// The smaller core's nodes, were each in the other by the toss of a coin.
	smaller := float64(min(row.CoreConservative, row.CoreNonConservative))
	counting := math.Sqrt(0.25 / smaller)
	c := Contrast{Measure: Overlap, Scale: row.Scale, Value: row.Overlap, Baseline: mean}
	c.Spread = spread(len(copies), leastOverlap, max(deviation, counting), halves)
	// One merge can carry a core far past its share. Each node that the larger
	// core has gained may be one of the smaller's.
	chance, _ := over(copies, func(c Copy) float64 { return c.Scales[k].OverlapChance })
	if gained := (row.OverlapChance - chance) * float64(compared.Nodes); gained*(c.Value-mean) > 0 {
		c.Spread += math.Abs(gained) / smaller
	}
	return c.decide(row.Stable(), halves...)
}

func whiskerContrast(compared *dynamics.Comparison, copies []Copy, k int, model dynamics.Model) Contrast {
	row := compared.Rows[k].Of(model)
	n := float64(compared.Nodes)
	halves := []float64{float64(compared.Halves[k][0].WhiskerNodes[model]) / n, float64(compared.Halves[k][1].WhiskerNodes[model]) / n}
	mean, deviation := over(copies, func(c Copy) float64 { return float64(c.Scales[k].Of(model).WhiskerNodes) / float64(c.Nodes) })
	c := Contrast{Measure: InWhiskers, Model: model.String(), Scale: compared.Rows[k].Scale, Value: float64(row.WhiskerNodes) / n, Baseline: mean}
	// The number of whiskers on the side that has more, were it a Poisson count.
	whiskers, _ := over(copies, func(c Copy) float64 { return float64(c.Scales[k].Of(model).Whiskers) })
	least := leastLack
	if c.Value > mean {
		whiskers = float64(row.Whiskers)
		least = leastExcess
	}
	counting := max(c.Value, mean) / math.Sqrt(max(whiskers, 1))
	c.Spread = spread(len(copies), max(least, leastRatio*mean), max(deviation, counting), halves)
	// A core that has outgrown those on the other side has taken nodes from its whiskers.
	core, _ := over(copies, func(c Copy) float64 { return float64(c.Scales[k].Of(model).Core) / float64(c.Nodes) })
	if larger := float64(row.Core)/n - core; larger*(c.Value-mean) < 0 {
		c.Spread += math.Abs(larger)
	}
	return c.decide(row.Stable(), halves...)
}

// spread returns how far one more copy could lie from the mean of some:
//
//	deviations · s · √(1 + 1/copies)
//
// where s is the given standard deviation, or that of the halves if it is larger.
func spread(copies int, least, deviation float64, halves []float64) float64 {
	if copies == 0 {
		return math.NaN()
	}
	_, ofStarts := summarise(halves)
	return max(least, deviations*max(deviation, ofStarts)*math.Sqrt(1+1/float64(copies)))
}
