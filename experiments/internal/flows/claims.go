package flows

import (
	"fmt"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
)

type claim = exhibit.Claim[evidence]

func facebookInquiry() exhibit.Inquiry[evidence] {
	return inquiryOn("american75", facebookWhiskers,
		coreAndWhiskers, littleOverlap, cliqueLike, moreInWhiskers(facebookWhiskers),
		risesWhenFiner("cohesiveness", "major", "dorm", "year", "status"), majorAndDorm, statusAndYear, overlapBelowChance)
}

func diggInquiry() exhibit.Inquiry[evidence] {
	return inquiryOn("digg", diggWhiskers,
		spectralGap, coreAndWhiskers, oneCommunity, overlapFalls, matchedThresholds, cliqueLike, moreInWhiskers(diggWhiskers),
		risesWhenFiner("co-votes", cores.CoVotes), coVotes, overlapBelowChance)
}

func inquiryOn(dataset string, paper whiskerCount, claims ...claim) exhibit.Inquiry[evidence] {
	for i := range claims {
		claims[i].Needs = []string{dataset}
	}
	answer := func(e evidence) string {
		runs := e.trials[0].runs
		if runs == nil {
			return ""
		}
		text := fmt.Sprintf("The cores that the conservative (one-to-one) and the non-conservative (one-to-many) flow find "+
			"share %s of their nodes at the coarsest scale, and %s at the finest.",
			exhibit.Percent(at(runs, len(runs[0].scales)-1, overlap).Mean), exhibit.Percent(at(runs, 0, overlap).Mean))
		if below := belowChance(e.trials[0]); below.Tested > 0 {
			text += fmt.Sprintf(" They share less than two random sets would at %d of the %s that can tell.", below.Held, exhibit.Count(below.Tested, "scale"))
		}
		return text + fmt.Sprintf(" The non-conservative flow puts %s %s, and the conservative one %s; the paper has %s.",
			exhibit.Whole(paper.ours(runs, dynamics.NonConservative).Mean), paper.words(), exhibit.Whole(paper.ours(runs, dynamics.Conservative).Mean), paper)
	}
	return exhibit.Inquiry[evidence]{
		Question: "Do different flows find different communities in one network?",
		Answer:   answer, Claims: claims,
	}
}

// inEachTrial tests a claim in the first trial, which decides it. The note says
// whether it holds on rewired copies too, and at which other times and directions
// the verdict would differ.
func inEachTrial(test func(trial) exhibit.Result) func(evidence) exhibit.Result {
	return func(e evidence) exhibit.Result {
		result := test(e.trials[0])
		result.NoteRewired(test(e.rewired).Checks)
		var others []string
		for _, t := range e.trials[1:] {
			if verdict := test(t).Verdict(); t.runs != nil && verdict != result.Verdict() {
				others = append(others, fmt.Sprintf("“%s” %s", verdict, t.name))
			}
		}
		if others != nil {
			result.AddNote("The verdict depends on a choice that the paper leaves open: it would be " + exhibit.List(others) + ".")
		}
		return result
	}
}

// runName names the case of a trial's i-th seed or copy.
func runName(i int) string { return fmt.Sprint("run ", i+1) }

func scaleName(scale int) string { return fmt.Sprint("scale ", scale) }

var coreAndWhiskers = claim{
	Says:      "Both models show a core and whiskers at almost every scale.",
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
		r.Measured = fmt.Sprintf("Of %d scales, the conservative model has both at %s, and the non-conservative at %s.", scales, counts[0], counts[1])
		if last := scales - 1; r.Held < r.Tested && t.runs[0].scales[last].WhiskersConservative == 0 {
			r.Reason = "The conservative model has no whiskers at the coarse scales, where the nodes outside its core are alone or in pairs. " +
				"The paper does not say at which core sizes it cut."
		}
		return r
	}),
}

// whiskerCount is the paper's count of the nodes in whiskers, over all scales.
type whiskerCount struct {
	nonConservative, conservative float64
	// distinct counts a node once, however many scales put it in a whisker.
	distinct bool
}

// The paper says "distinct" only of Digg.
var (
	diggWhiskers     = whiskerCount{3712, 449, true}
	facebookWhiskers = whiskerCount{1320, 32, false}
)

func (c whiskerCount) String() string {
	return exhibit.Whole(c.nonConservative) + " against " + exhibit.Whole(c.conservative)
}

func (c whiskerCount) words() string {
	if c.distinct {
		return "distinct nodes in whiskers"
	}
	return "nodes in whiskers, summed over the scales"
}

// ours counts as the paper does.
func (c whiskerCount) ours(runs []outcome, model dynamics.Model) exhibit.Spread {
	return exhibit.Over(runs, func(o outcome) (sum float64) {
		if c.distinct {
			return float64(o.whiskerNodes[model])
		}
		for _, s := range o.scales {
			sum += float64(s.Of(model).WhiskerNodes)
		}
		return sum
	})
}

func moreInWhiskers(paper whiskerCount) claim {
	reported := paper.nonConservative / paper.conservative
	test := func(t trial) (r exhibit.Result) {
		if len(t.runs) == 0 {
			return r
		}
		many, few := paper.ours(t.runs, dynamics.NonConservative), paper.ours(t.runs, dynamics.Conservative)
		ratio := many.Mean / max(few.Mean, 1)
		r.Measured = fmt.Sprintf("It is %s against %s, or %s times as many.", many.Text(exhibit.Whole), few.Text(exhibit.Whole), exhibit.Whole(ratio))
		r.Case("many more", ratio >= 2)
		if r.Case("the paper's ratio", ratio >= reported/2 && ratio <= 2*reported) {
			return r
		}
		largest := exhibit.Over(t.runs, func(o outcome) (size float64) {
			for _, w := range o.whiskersOf(dynamics.Conservative) {
				size = max(size, float64(w.Size))
			}
			return size
		}).Mean
		if rest := few.Mean - largest; ratio < reported && rest > 0 && 2*largest > few.Mean {
			r.Reason = fmt.Sprintf("Most of the conservative count is a single whisker, of %s nodes on average. Without it the ratio is %s. "+
				"Whether a scale catches it depends on the thresholds.", exhibit.Whole(largest), exhibit.Whole(many.Mean/rest))
		}
		return r
	}
	return claim{
		Says:      fmt.Sprintf("The non-conservative model puts many more %s: %s, or %s times as many.", paper.words(), paper, exhibit.Whole(reported)),
		Criterion: "Of the means over the seeds, the first is at least twice the second, and their ratio is within a factor of two of the paper's.",
		Figure:    "whiskers",
		Test:      inEachTrial(test),
	}
}

func (o outcome) whiskersOf(model dynamics.Model) []cores.WhiskerRow {
	return slices.DeleteFunc(slices.Clone(o.whiskers), func(w cores.WhiskerRow) bool { return w.Model != model.String() })
}

var spectralGap = claim{
	Says:      "The least positive eigenvalue of the Laplacian is much smaller than the replicator's.",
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
	r.Measured = "It is " + exhibit.Number(least[dynamics.Conservative]) + " against " + exhibit.Number(least[dynamics.NonConservative]) + "."
	return r
}
