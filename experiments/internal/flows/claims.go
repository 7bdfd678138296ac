package flows

import (
	"fmt"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
)

// claim is one of the paper's. Its Figure is one of figureKinds, until the judge
// puts the item's name in its place.
type claim = exhibit.Claim[evidence]

var figureKinds = []string{"core-overlap", "whiskers", "cohesiveness", "co-votes", "spectra"}

func facebookClaims() []claim {
	return []claim{
		coreAndWhiskers, overlapFalls, overlapBelowChance, moreInWhiskers("1,320 against 32"),
		statusAndYear, majorAndDorm, risesWhenFiner("cohesiveness", "major", "dorm", "year", "status"),
	}
}

func diggClaims() []claim {
	return []claim{
		coreAndWhiskers, overlapFalls, overlapBelowChance, moreInWhiskers("3,712 against 449"),
		coVotes, risesWhenFiner("co-votes", cores.CoVotes), oneCommunity, matchedThresholds, spectralGap,
	}
}

// inEachTrial tests a claim in the first trial, which decides it. The note says
// whether it holds on rewired copies too, and at which other times and directions
// the verdict would differ.
func inEachTrial(test func(trial) exhibit.Result) func(evidence) exhibit.Result {
	return func(e evidence) exhibit.Result {
		result := test(e.trials[0])
		result.NoteRewired(test(e.rewired).Checks)
		var same, others []string
		for _, t := range e.trials[1:] {
			switch verdict := test(t).Verdict(); {
			case t.runs == nil:
			case verdict == result.Verdict():
				same = append(same, t.name)
			default:
				others = append(others, fmt.Sprintf("“%s” %s", verdict, t.name))
			}
		}
		if same != nil {
			result.AddNote("The verdict is the same " + exhibit.List(same) + ".")
		}
		if others != nil {
			result.AddNote("It would be " + strings.Join(others, ", ") + ".")
		}
		return result
	}
}

// runName names the case of a trial's i-th seed or copy.
func runName(i int) string { return fmt.Sprint("run ", i+1) }

func scaleName(scale int) string { return fmt.Sprint("scale ", scale) }

var coreAndWhiskers = claim{
	Says:      "Both models show a core and whiskers at nearly every scale.",
	Criterion: "Each model has both at all scales but at most one, for every seed.",
	Figure:    "whiskers",
	Test: inEachTrial(func(t trial) (r exhibit.Result) {
		if len(t.runs) == 0 {
			return r
		}
		scales := len(t.runs[0].scales)
		var counts [2]string
		for _, model := range dynamics.Models {
			with := exhibit.Over(t.runs, func(o outcome) (count float64) {
				for _, s := range o.scales {
					if s.Of(model).Core > 0 && s.Of(model).Whiskers > 0 {
						count++
					}
				}
				return count
			})
			r.Case(model.Prose(), int(with.Low) >= scales-1)
			counts[model] = with.Range(exhibit.Whole)
		}
		r.Measured = fmt.Sprintf("Of %d scales, the conservative model has both at %s, and the non-conservative at %s, over %s.",
			scales, counts[0], counts[1], exhibit.Count(len(t.runs), "seed"))
		return r
	}),
}

func moreInWhiskers(published string) claim {
	const factor = 5
	return claim{
		Says:      "The non-conservative model puts far more distinct nodes in whiskers, over all scales: " + published + ".",
		Criterion: "At least five times as many, for every seed.",
		Figure:    "whiskers",
		Test: inEachTrial(func(t trial) (r exhibit.Result) {
			for i, o := range t.runs {
				r.Case(runName(i), o.whiskerNodes[dynamics.NonConservative] >= factor*max(o.whiskerNodes[dynamics.Conservative], 1))
			}
			nodes := func(model dynamics.Model) string {
				return exhibit.Over(t.runs, func(o outcome) float64 { return float64(o.whiskerNodes[model]) }).Text(exhibit.Whole)
			}
			r.Measured = nodes(dynamics.NonConservative) + " against " + nodes(dynamics.Conservative) + ", over " + exhibit.Count(len(t.runs), "seed") + "."
			return r
		}),
	}
}

var spectralGap = claim{
	Says:      "The least positive eigenvalue of the Laplacian is far below the replicator's.",
	Criterion: "It is at most a tenth of it. Both must have been computed, not estimated.",
	Figure:    "spectra",
	Test: func(e evidence) exhibit.Result {
		result := farBelow(leastPositive(e.spectra))
		result.NoteRewired(farBelow(leastPositive(e.rewiredSpectra)).Checks)
		return result
	},
}

func farBelow(least [2]float64, computed bool) (r exhibit.Result) {
	if !computed {
		r.Measured = "The two eigenvalues were not both computed."
		return r
	}
	r.Case("a tenth", 10*least[dynamics.Conservative] <= least[dynamics.NonConservative])
	r.Measured = exhibit.Number(least[dynamics.Conservative]) + " against " + exhibit.Number(least[dynamics.NonConservative]) + "."
	return r
}
