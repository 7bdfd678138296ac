package shares

import (
	"testing"

	"github.com/coterie/coterie/pipeline/classify"
)

// community returns a row that would be hub-led if ρ > 1, and else like chance.
func community(size int, rho, supportQ float64) classify.Row {
	row := classify.Row{Size: size, Rho: rho, SupportQ: supportQ, Type: classify.SelfOrganizing, Verdict: classify.Chance}
	if rho > 1 {
		row.Type = classify.Leader
		row.Verdict = classify.HubLed
	}
	if supportQ > classify.Level {
		row.Verdict = classify.Unsupported
	}
	return row
}

func TestCensus(t *testing.T) {
	c := Take([]classify.Row{
		community(9, 7, 0), // too small to count
		community(10, 0.5, 0), community(12, 0.7, 0.01), community(12, 2, 0.5), community(12, 3, 0), community(40, 9, 0),
	}, 10)
	if c.HighRhoShare() != (Count{3, 5}) || c.With(classify.HubLed) != (Count{2, 5}) || c.Tested != 5 || c.Supported != 4 {
		t.Errorf("the counts are %+v", c)
	}
}

// At 5% each, one or more of 11 pass in 43% of the trials, and three of 4 in 0.05%.
func TestAboveNoise(t *testing.T) {
	for _, c := range []struct {
		census Census
		want   bool
	}{
		{Census{}, false},
		{Census{Tested: 11, Supported: 1}, false},
		{Census{Tested: 4, Supported: 3, Dense: 1}, true},
		{Census{Tested: 5, Supported: 5}, false},
		{Census{Tested: 12, Supported: 5}, true},
		{Census{Tested: 500, Supported: 1, Certain: 1}, true},
	} {
		if c.census.AboveNoise() != c.want {
			t.Errorf("%+v: want %v", c.census, c.want)
		}
	}
}
