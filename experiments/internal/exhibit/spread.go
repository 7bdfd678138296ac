package exhibit

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"
	"gonum.org/v1/gonum/stat"

	"github.com/coterie/coterie/plots"
)

// Spread is the mean and the range of a figure that was measured several times.
type Spread struct{ Mean, Low, High float64 }

// Over measures each of some runs. It leaves out NaN, and is NaN if nothing is left.
func Over[Run any](runs []Run, measure func(Run) float64) Spread {
	var values []float64
	for _, run := range runs {
		if x := measure(run); !math.IsNaN(x) {
			values = append(values, x)
		}
	}
	if values == nil {
		return Spread{math.NaN(), math.NaN(), math.NaN()}
	}
	return Spread{stat.Mean(values, nil), slices.Min(values), slices.Max(values)}
}

// SpreadOf is Over for values that are already measured.
func SpreadOf(values []float64) Spread { return Over(values, func(x float64) float64 { return x }) }

// Range spells the least and the greatest value, or just one if they read the same.
func (s Spread) Range(spell func(float64) string) string {
	if spell(s.Low) == spell(s.High) {
		return spell(s.Low)
	}
	return spell(s.Low) + " to " + spell(s.High)
}

// Text spells the mean, and the range after it unless that adds nothing.
func (s Spread) Text(spell func(float64) string) string {
	if spell(s.Low) == spell(s.High) {
		return spell(s.Mean)
	}
	return fmt.Sprintf("%s (%s)", spell(s.Mean), s.Range(spell))
}

// Number spells x to three digits.
func Number(x float64) string { return plots.FormatNumber(x) }

// Whole spells x rounded to a whole number.
func Whole(x float64) string { return plots.FormatNumber(math.Round(x)) }

// Percent spells 0.254 as 25%.
func Percent(x float64) string {
	if math.IsNaN(x) {
		return "none"
	}
	return Whole(100*x) + "%"
}

// Count spells a number of things, as in "1,200 seeds".
func Count(n int, thing string) string {
	return Whole(float64(n)) + " " + english.PluralWord(n, thing, "")
}

// List spells words as "a, b and c", or "none".
func List(words []string) string {
	if len(words) == 0 {
		return "none"
	}
	return english.WordSeries(words, "and")
}

// ListOrCount lists up to most names, and gives only the number of more.
func ListOrCount(names []string, thing string, most int) string {
	if len(names) > most {
		return Count(len(names), thing)
	}
	return List(names)
}

// OutOf spells a part of some things, as in "65 of 95 communities".
func OutOf(part, whole int, thing string) string {
	return Whole(float64(part)) + " of " + Count(whole, thing)
}
