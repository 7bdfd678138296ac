// Package baseline says which results of package dynamics are more than chance.
// Cores and whiskers are set beside those of rewired copies of the network, and what
// the members of whiskers share beside the same with their labels shuffled.
package baseline

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Difference is how a value stands to its baseline.
type Difference string

const (
	// Above and Below are findings: the scale is stable, and the value is further
	// from the baseline than the spread.
	Above Difference = "above"
	// Below is as Above.
	Below Difference = "below"
	// Within is a stable value that chance could give.
	Within Difference = "within"
	// Unstable is a value that other starts would change.
	Unstable Difference = "unstable"
	// Untested lacks a value or a baseline.
	Untested Difference = "untested"
)

// Found reports whether the difference is Above or Below.
func (d Difference) Found() bool { return d == Above || d == Below }

// Contrast sets one measure at one scale beside its baseline.
type Contrast struct {
	Measure string `csv:"measure"`
	// Model is a dynamics.Model's name, or empty for a measure of both.
	Model    string  `csv:"model"`
	Scale    int     `csv:"scale"`
	Value    float64 `csv:"value"`
	Baseline float64 `csv:"baseline"`
	// Spread is how far from the baseline chance could carry the value.
	Spread     float64    `csv:"spread"`
	Difference Difference `csv:"difference"`
}

// deviations is how many standard deviations make a spread. A report holds some
// dozens of contrasts, and on a random network none of them may be found.
const deviations = 4

// decide sets the difference. To be found, it must hold of the value, and also of
// those from each half of the starts.
func (c Contrast) decide(stable bool, halves ...float64) Contrast {
	low, high := c.Value, c.Value
	for _, half := range halves {
		low = min(low, half)
		high = max(high, half)
	}
	switch {
	case math.IsNaN(c.Value + c.Baseline):
		c.Difference = Untested
	case !stable:
		c.Difference = Unstable
	case low > c.Baseline+c.Spread:
		c.Difference = Above
	case high < c.Baseline-c.Spread:
		c.Difference = Below
	default:
		c.Difference = Within
	}
	return c
}

// summarise returns the mean and the standard deviation of the values that are not
// NaN. With none the mean is NaN, and with fewer than two the deviation is 0.
func summarise(values []float64) (mean, deviation float64) {
	var known []float64
	for _, x := range values {
		if !math.IsNaN(x) {
			known = append(known, x)
		}
	}
	switch len(known) {
	case 0:
		return math.NaN(), 0
	case 1:
		return known[0], 0
	}
	return stat.MeanStdDev(known, nil)
}
