package baseline

import (
	"math"

	"github.com/coterie/coterie/pipeline/dynamics"
)

// The measures that rewired copies are a baseline for.
const (
	// Overlap is that of the two models' cores.
	Overlap = "overlap"
	// InWhiskers is the share of the nodes that are in one model's whiskers.
	InWhiskers = "in whiskers"
)

// Contrasts sets the overlap, and each model's whiskers, beside those of the copies.
func Contrasts(compared *dynamics.Comparison, copies []Copy) ([]Contrast, error) {
	if err := checkScales(len(compared.Rows), copies); err != nil {
		return nil, err
	}
	return contrasts(compared, copies), nil
}

func contrasts(compared *dynamics.Comparison, copies []Copy) (all []Contrast) {
	for k := range compared.Rows {
		all = append(all, overlapContrast(compared, copies, k))
	}
	for _, model := range dynamics.Models {
		for k := range compared.Rows {
			all = append(all, whiskerContrast(compared, copies, k, model))
		}
	}
	return all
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
