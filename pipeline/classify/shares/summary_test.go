package shares

import (
	"math"
	"slices"
	"testing"

	"github.com/coterie/coterie/pipeline/classify"
)

// community returns a row that would be hub-led if ρ > 1, and else like chance.
func community(size int, rho, supportQ float64) classify.Row {
	row := classify.Row{Size: size, Rho: rho, Centralization: rho / 10, SupportQ: supportQ, Type: classify.SelfOrganizing, Verdict: classify.Chance}
	if rho > 1 {
		row.Type = classify.Leader
		row.Verdict = classify.HubLed
	}
	row.VerdictBeforeSupport = row.Verdict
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
	// All three of the median size, 12, are among the small.
	if c.RhoOfSmall != 1.35 || c.RhoOfLarge != 9 || c.Centralization != 0.2 {
		t.Errorf("the medians are %+v", c)
	}
	// Of the six pairs from {12, 12, 40} and {10, 12}, two are ties.
	if c.HighRhoLarger != 4.0/6 || c.LowRhoLarger != 0 {
		t.Errorf("the pairs are %+v", c)
	}
}

func TestSharesAreComparedBeforeTheSupportTest(t *testing.T) {
	found := slices.Repeat([]classify.Row{community(20, 5, 0.9)}, 30)
	rewired := slices.Repeat([]classify.Row{community(20, 5, math.NaN())}, 90)
	s := Summarise([][]classify.Row{found}, rewired, 10)
	hubs := s.Of(classify.HubLed)
	if hubs.Found.Count != (Count{30, 30}) || hubs.Rewired.Count != (Count{90, 90}) || hubs.Comparison != NoDifferent || !s.LikeNoise() {
		t.Errorf("got %+v", hubs)
	}
}

func TestSeedsDoNotNarrowTheInterval(t *testing.T) {
	rows := []classify.Row{community(20, 5, 0), community(20, 0.5, 0)}
	s := Summarise(slices.Repeat([][]classify.Row{rows}, 50), nil, 10)
	if s.HighRho.Found.Count != (Count{1, 2}) || s.LikeNoise() {
		t.Errorf("got %+v", s.HighRho)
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

func TestSmallCommunitiesBearOutALargeOne(t *testing.T) {
	large := community(20, 5, 0.04)
	small := community(6, 5, 0.04)
	small.Support = 1.1
	alone := Summarise([][]classify.Row{{large}}, nil, 10)
	amongOthers := Summarise([][]classify.Row{{large, small, small}}, nil, 10)
	if !alone.LikeNoise() || amongOthers.LikeNoise() {
		t.Errorf("like noise: alone %v, among others %v", alone.LikeNoise(), amongOthers.LikeNoise())
	}
}
