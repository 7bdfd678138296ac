package flows

import (
	"strings"
	"testing"

	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
)

func TestSubject(t *testing.T) {
	for nodes, want := range map[int]string{
		1000: "Web",
		999:  "Web's largest component (over 99% of its nodes)",
		620:  "Web's largest component (62% of its nodes)",
		4:    "Web's largest component (under 1% of its nodes)",
	} {
		if got := subject("Web", nodes, 1000); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// twoScales returns a result with the given stability, copies and contrasts.
func twoScales(stability float64, copies int, contrasts ...baseline.Contrast) result {
	r := result{subject: "Web", contrasts: contrasts}
	for k := 1; k <= 2; k++ {
		r.scales = append(r.scales, baseline.ScaleRow{Copies: copies, ScaleRow: dynamics.ScaleRow{
			Scale: k, CoreConservative: 100 * k, CoreNonConservative: 110 * k, MedianDegreeConservative: 40, MedianDegreeNonConservative: 5,
			StabilityConservative: stability, StabilityNonConservative: stability,
		}})
	}
	return r
}

func TestOnlyFoundDifferencesAreWorded(t *testing.T) {
	overlap := func(scale int, value float64, d baseline.Difference) baseline.Contrast {
		return baseline.Contrast{Measure: baseline.Overlap, Scale: scale, Value: value, Baseline: 0.3, Difference: d}
	}
	whiskers := baseline.Contrast{Measure: baseline.InWhiskers, Model: "nonconservative", Scale: 1, Value: 0.2, Baseline: 0.02, Difference: baseline.Above}
	for _, c := range []struct {
		name   string
		result result
		// facts are in the answer, whatever its wording.
		facts []string
	}{
		{"nothing stable", twoScales(0.5, 5, overlap(1, 0, baseline.Unstable)), []string{"None is stable"}},
		{"no copies", twoScales(0.9, 0, overlap(1, 0, baseline.Untested)), []string{"Not tested"}},
		{"within the spread", twoScales(0.9, 5, overlap(1, 0, baseline.Unstable), overlap(2, 0.28, baseline.Within)), []string{"None stands out"}},
		{"overlap", twoScales(0.9, 5, overlap(1, 0, baseline.Unstable), overlap(2, 0.1, baseline.Below)), []string{"scale 2", "200", "220", "10%", "30%"}},
		{"several scales", twoScales(0.9, 5, overlap(1, 0.5, baseline.Above), overlap(2, 0.9, baseline.Above)), []string{"scale 1", "50%"}},
		{"whiskers alone", twoScales(0.9, 5, overlap(1, 0.3, baseline.Within), whiskers), []string{"non-conservative", "110", "20%", "2%"}},
	} {
		answer := c.result.answer()
		for _, fact := range c.facts {
			if !strings.Contains(answer.Gist+answer.Text, fact) {
				t.Errorf("%s: %+v lacks %q", c.name, answer, fact)
			}
		}
	}
}
