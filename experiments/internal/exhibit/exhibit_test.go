package exhibit

import (
	"math"
	"strings"
	"testing"

	"github.com/coterie/coterie/plots/report"
)

func TestVerdictRule(t *testing.T) {
	for _, c := range []struct {
		held, tested int
		want         report.Verdict
	}{
		{0, 0, report.NothingToCompare},
		{3, 3, report.Reproduced},
		{2, 4, report.Partly},
		{1, 3, report.NotReproduced},
	} {
		if got := (Checks{Held: c.held, Tested: c.tested}).Verdict(); got != c.want {
			t.Errorf("%d of %d is %s, want %s", c.held, c.tested, got, c.want)
		}
	}
}

func TestMissingDataIsNotAnEmptyComparison(t *testing.T) {
	claim := Claim[[]bool]{Needs: []string{"karate"}, Figure: "fig-1", Test: func(cases []bool) (r Result) {
		for _, held := range cases {
			r.Case("a case", held)
		}
		return r
	}}
	present := func(string) bool { return true }
	absent := func(string) bool { return false }
	if got := claim.Judge([]bool{true}, absent); got.Verdict != report.NotRun || !strings.Contains(got.Measured, "Karate") || got.Figure != "" {
		t.Errorf("without its data: %+v", got)
	}
	if got := claim.Judge(nil, present); got.Verdict != report.NothingToCompare {
		t.Errorf("without a case: %+v", got)
	}
	if got := claim.Judge([]bool{true}, present); got.Verdict != report.Reproduced || got.Figure != "fig-1" {
		t.Errorf("with a case that holds: %+v", got)
	}
}

func TestRewiredNoteNeedsTheClaimToHoldOnBoth(t *testing.T) {
	holds := Checks{Held: 2, Tested: 3}
	fails := Checks{Held: 1, Tested: 3}
	for _, c := range []struct {
		real, rewired Checks
		noted         bool
	}{{holds, holds, true}, {holds, fails, false}, {holds, Checks{}, false}, {fails, holds, false}} {
		result := Result{Checks: c.real}
		result.NoteRewired(c.rewired)
		if (result.Note != "") != c.noted {
			t.Errorf("%s, and %s rewired: the note is %q", c.real.Score(), c.rewired.Score(), result.Note)
		}
	}
}

func TestSpreadLeavesOutGaps(t *testing.T) {
	for want, values := range map[string][]float64{"20% (10% to 30%)": {0.1, math.NaN(), 0.3}, "50%": {0.501, 0.499}, "none": {math.NaN()}} {
		if got := SpreadOf(values).Text(Percent); got != want {
			t.Errorf("%v is %s, want %s", values, got, want)
		}
	}
}
