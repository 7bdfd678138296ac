package exhibit

import (
	"math"
	"testing"

	"github.com/coterie/coterie/plots/report"
)

func TestVerdictRule(t *testing.T) {
	for checks, want := range map[Checks]report.Verdict{{}: report.NotRun, {3, 3}: report.Reproduced, {2, 4}: report.Partly, {1, 3}: report.NotReproduced} {
		if got := checks.Verdict(); got != want {
			t.Errorf("%+v is %s, want %s", checks, got, want)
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
