package baseline

import (
	"fmt"
	"slices"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
)

// shufflesFor returns how often to shuffle the labels of n nodes: 100 times up to
// 10,000 nodes, and at least 20.
func shufflesFor(n int) int { return min(max(1_000_000/max(n, 1), 20), 100) }

// fewestWhiskers is the least number whose mean can be told from chance. With fewer,
// one lucky whisker lies many deviations out.
const fewestWhiskers = 5

// Shuffle sets the cohesiveness of each model's whiskers, by a measure such as
// linkage.ByAttribute, beside its mean when the labels are dealt out at random among
// all the nodes. The spread takes in every shuffle.
func Shuffle(compared *dynamics.Comparison, name string, measure linkage.Measure, seed uint64) ([]Contrast, error) {
	if measure.Nodes != compared.Nodes {
		return nil, fmt.Errorf("%s has labels for %d nodes, and the flows ran on %d: take those of the largest component",
			name, measure.Nodes, compared.Nodes)
	}
	cuts := slices.Concat(compared.Cuts[:]...)
	labelOf := make([]int32, compared.Nodes)
	for u := range labelOf {
		labelOf[u] = int32(u)
	}
	contrasts := make([]Contrast, len(cuts))
	for i, cut := range cuts {
		contrasts[i].Value = cut.Cohesiveness(measure, labelOf)
	}
	shuffled := make([][]float64, len(cuts))
	random := seeded.Stream(seed)
	for range shufflesFor(compared.Nodes) {
		random.Shuffle(len(labelOf), func(u, v int) { labelOf[u], labelOf[v] = labelOf[v], labelOf[u] })
		for i, cut := range cuts {
			shuffled[i] = append(shuffled[i], cut.Cohesiveness(measure, labelOf))
		}
	}
	for i, c := range contrasts {
		model := dynamics.Models[i/len(compared.Rows)]
		row := compared.Rows[i%len(compared.Rows)]
		mean, deviation := summarise(shuffled[i])
		c = Contrast{Measure: name, Model: model.String(), Scale: row.Scale, Value: c.Value, Baseline: mean}
		c.Spread = max(deviations*deviation, leastShuffled*mean, slices.Max(shuffled[i])-mean, mean-slices.Min(shuffled[i]))
		contrasts[i] = c.decide(row.Of(model).Stable())
		if contrasts[i].Difference.Found() && len(cuts[i].Whiskers) < fewestWhiskers {
			contrasts[i].Difference = Within
		}
	}
	return contrasts, nil
}

// leastShuffled is the least spread, as a share of the baseline.
const leastShuffled = 0.1
