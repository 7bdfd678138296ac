package baseline

import (
	"cmp"
	"math"
	"slices"
)

// trend returns Kendall's τ between the fineness of the scales and their values,
// which start at the finest:
//
//	τ = mean over pairs of scales of sign(finer value − coarser value)
//
// Values that are NaN are left out. With fewer than three others τ is NaN.
func trend(values []float64) float64 {
	values = slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	if len(values) < 3 {
		return math.NaN()
	}
	var signs, pairs int
	for i, finer := range values {
		for _, coarser := range values[i+1:] {
			signs += cmp.Compare(finer, coarser)
			pairs++
		}
	}
	return float64(signs) / float64(pairs)
}

// TrendRow is how one measure of one model's whiskers changes with the scale.
type TrendRow struct {
	Measure string `csv:"measure"`
	Model   string `csv:"model"`
	// Tau is Kendall's τ between fineness and the values, and Shuffled that of their baselines.
	Tau      float64 `csv:"tau"`
	Shuffled float64 `csv:"tau_shuffled"`
}

// Trends returns the trend of each measure and model, in its means over some seeds.
// Each seed has the contrasts that Shuffle gave for the same measures and scales.
func Trends(seeds [][]Contrast) (trends []TrendRow) {
	var values, baselines []float64
	for i := 0; len(seeds) > 0 && i < len(seeds[0]); i++ {
		var value, shuffled []float64
		for _, contrasts := range seeds {
			value = append(value, contrasts[i].Value)
			shuffled = append(shuffled, contrasts[i].Baseline)
		}
		meanValue, _ := summarise(value)
		meanShuffled, _ := summarise(shuffled)
		values = append(values, meanValue)
		baselines = append(baselines, meanShuffled)
		if i+1 == len(seeds[0]) || seeds[0][i+1].Scale == 1 {
			trends = append(trends, TrendRow{seeds[0][i].Measure, seeds[0][i].Model, trend(values), trend(baselines)})
			values, baselines = nil, nil
		}
	}
	return trends
}
