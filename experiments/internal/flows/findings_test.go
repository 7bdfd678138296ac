package flows

import (
	"slices"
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

func TestLeadersThatCannotBeComparedAreCounted(t *testing.T) {
	deeper := baseline.Contrast{Model: "conservative", Value: 0.8, Baseline: 0.6, Difference: baseline.Above}
	got := depthFindings("Web", []baseline.DepthContrast{{Contrast: deeper, Leaders: 15, AllLeaders: 21}, {Leaders: 15, AllLeaders: 21}})
	if len(got) != 1 || !strings.Contains(got[0], "0.80 against 0.60, over 15 leaders. That leaves out 6 of 21 leaders") {
		t.Errorf("got %q", got)
	}
}

func TestOnlyFoundDifferencesAreWorded(t *testing.T) {
	overlap := func(scale int, value float64, d baseline.Difference) baseline.Contrast {
		return baseline.Contrast{Measure: baseline.Overlap, Scale: scale, Value: value, Baseline: 0.3, Difference: d}
	}
	whiskers := baseline.Contrast{Measure: baseline.InWhiskers, Model: "nonconservative", Scale: 1, Value: 0.2, Baseline: 0.02, Difference: baseline.Above}
	for _, c := range []struct {
		name     string
		result   result
		answer   string
		findings []string
	}{
		{"nothing stable", twoScales(0.5, 5, overlap(1, 0, baseline.Unstable)), "No core of Web can be named", nil},
		{"no copies", twoScales(0.9, 0, overlap(1, 0, baseline.Untested)), "is not known", nil},
		{"within the spread", twoScales(0.9, 5, overlap(1, 0, baseline.Unstable), overlap(2, 0.28, baseline.Within)), "No core of Web stands out", nil},
		{
			"overlap", twoScales(0.9, 5, overlap(1, 0, baseline.Unstable), overlap(2, 0.1, baseline.Below)),
			"At scale 2 of Web, the conservative core has 200 nodes of median degree 40, and the non-conservative core has 220 nodes " +
				"of median degree 5. They overlap by 10%, less than in rewired copies (30%).",
			[]string{"In Web, the two models' cores overlap less than in rewired copies at scale 2 (10% against 30%)."},
		},
		{
			"several scales", twoScales(0.9, 5, overlap(1, 0.5, baseline.Above), overlap(2, 0.9, baseline.Above)), "At scale 1",
			[]string{"In Web, the two models' cores overlap more than in rewired copies at scales 1 and 2 (90% against 30% at scale 2)."},
		},
		{
			"whiskers alone", twoScales(0.9, 5, overlap(1, 0.3, baseline.Within), whiskers),
			"the non-conservative core has 110 nodes of median degree 5. The whiskers around it hold 20% of the nodes, more than in rewired copies (2%)",
			[]string{"In Web, non-conservative whiskers hold more of the nodes than in rewired copies at scale 1 (20% against 2%)."},
		},
	} {
		findings := slices.Concat(c.result.overlapFindings(), c.result.whiskerFindings())
		if answer := c.result.answer(); !strings.Contains(answer, c.answer) || !slices.Equal(findings, c.findings) {
			t.Errorf("%s: got %q and %q", c.name, answer, findings)
		}
	}
}
