package flows

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
)

var cliqueLike = claim{
	Says:      "Whiskers are small, clique-like communities.",
	Criterion: "The paper gives no measure for “clique-like”. For each model, over half of the whiskers of all scales are cliques.",
	Figure:    "whiskers",
	Test: inEachTrial(func(t trial) (r exhibit.Result) {
		var found []string
		for _, model := range dynamics.Models {
			share := exhibit.Over(t.runs, func(o outcome) float64 {
				whiskers := o.whiskersOf(model)
				all := len(whiskers)
				return float64(len(slices.DeleteFunc(whiskers, func(w cores.WhiskerRow) bool { return !w.Clique }))) / float64(all)
			})
			if math.IsNaN(share.Mean) {
				continue
			}
			found = append(found, share.Text(exhibit.Percent)+" of the "+model.Prose()+" whiskers")
			if !r.Case(model.Prose(), share.Mean > 0.5) {
				r.Reason = "The paper's algorithm joins a node to a whisker by a single edge, so nothing makes its members link to one another."
			}
		}
		r.Measured = "The cliques are " + exhibit.List(found) + "."
		return r
	}),
}

const aheadCriterion = "Their mean cohesiveness over the seeds is the higher, for each attribute and "

var statusAndYear = claim{
	Says:      "Conservative whiskers are more likely to share status and year.",
	Criterion: aheadCriterion + "each scale at which both models have whiskers.",
	Figure:    "cohesiveness",
	Test:      isAhead(func(_, _ int) (dynamics.Model, bool) { return dynamics.Conservative, true }, "status", "year"),
}

var majorAndDorm = claim{
	Says:      "At the finer scales, non-conservative whiskers are more likely to share major and dorm.",
	Criterion: aheadCriterion + "each scale in the finer half at which both models have whiskers.",
	Figure:    "cohesiveness",
	Test:      isAhead(func(scale, scales int) (dynamics.Model, bool) { return dynamics.NonConservative, 2*scale <= scales }, "major", "dorm"),
}

var coVotes = claim{
	Says:      "Non-conservative whiskers co-vote more, except at scale 1, where two conservative outliers prevail.",
	Criterion: "The mean over the seeds is higher for the stated model, at each scale at which both have whiskers.",
	Figure:    "co-votes",
	Test: isAhead(func(scale, _ int) (dynamics.Model, bool) {
		if scale == 1 {
			return dynamics.Conservative, true
		}
		return dynamics.NonConservative, true
	}, cores.CoVotes),
}

// winner returns the model that the paper finds the more cohesive at one of some
// scales, and whether it makes a claim there.
type winner func(scale, scales int) (model dynamics.Model, claimed bool)

// isAhead tests that the winner's whiskers are the more cohesive in each measure.
func isAhead(paper winner, measures ...string) func(evidence) exhibit.Result {
	return inEachTrial(func(t trial) (r exhibit.Result) {
		var shuffled exhibit.Checks
		r.Headings("case", "conservative (shuffled)", "non-conservative (shuffled)", "holds")
		for _, measure := range measures {
			var curves [2][]cohesionRow
			for _, model := range dynamics.Models {
				curves[model] = slices.DeleteFunc(slices.Clone(t.cohesion), func(c cohesionRow) bool { return c.Measure != measure || c.Model != model.String() })
			}
			for k := range curves[0] {
				model, claimed := paper(k+1, len(curves[0]))
				ahead, behind := curves[model][k], curves[1-model][k]
				if !claimed || math.IsNaN(ahead.Mean+behind.Mean) {
					continue
				}
				name := measure + ", " + scaleName(k+1)
				held := r.Case(name, ahead.Mean > behind.Mean)
				shuffled.Case(name, ahead.Shuffled > behind.Shuffled)
				r.Row(name, withShuffled(curves[0][k]), withShuffled(curves[1][k]), exhibit.YesNo(held))
			}
		}
		r.Measured = "That model's whiskers are the more cohesive in " + exhibit.OutOf(r.Held, r.Tested, "comparison") + "."
		if r.Held < r.Tested {
			few := exhibit.Over(t.runs, func(o outcome) float64 { return float64(len(o.whiskersOf(dynamics.Conservative))) })
			r.Reason = "It fails for " + strings.Join(r.Failed, "; ") + ". The conservative model has " + few.Range(exhibit.Whole) + " whiskers over all scales to compare."
		}
		if r.Tested == 0 {
			r.Measured = "There is no such scale at which both models have whiskers."
		}
		noteShuffled(&r, shuffled)
		return r
	})
}

func withShuffled(c cohesionRow) string { return fmt.Sprintf("%.2f (%.2f)", c.Mean, c.Shuffled) }

// noteShuffled says so if a claim holds, wholly or partly, both as it is and with
// shuffled labels. Small whiskers look cohesive whoever is in them.
func noteShuffled(r *exhibit.Result, shuffled exhibit.Checks) {
	if r.Tested > 0 && 2*r.Held >= r.Tested && 2*shuffled.Held >= shuffled.Tested {
		r.AddNote("It also holds with shuffled labels, in " + shuffled.Score() + ", so the whiskers' sizes may explain it.")
	}
}

func risesWhenFiner(figure string, measures ...string) claim {
	const leastTau = 0.5
	return claim{
		Says: "The cohesiveness of whiskers rises at finer scales, whatever it is measured by.",
		Criterion: "For each measure and model with whiskers at three scales or more, " +
			"Kendall's τ between fineness and the mean over the seeds is at least 0.5.",
		Figure: figure,
		Test: inEachTrial(func(t trial) (r exhibit.Result) {
			var shuffled exhibit.Checks
			r.Headings("case", "τ", "shuffled τ", "holds")
			for _, trend := range t.trends {
				if !slices.Contains(measures, trend.Measure) || math.IsNaN(trend.Tau) {
					continue
				}
				name := trend.Measure + ", " + modelNamed(trend.Model).Prose()
				held := r.Case(name, trend.Tau >= leastTau)
				shuffled.Case(name, trend.Shuffled >= leastTau)
				r.Row(name, twoPlaces(trend.Tau), twoPlaces(trend.Shuffled), exhibit.YesNo(held))
			}
			r.Measured = "It rises in " + exhibit.OutOf(r.Held, r.Tested, "pairing") + " of a measure with a model."
			if r.Held < r.Tested && t.runs != nil {
				r.Reason = t.runs[0].peripheral()
			}
			if r.Tested == 0 {
				r.Measured = "Neither model has whiskers at three scales."
			}
			noteShuffled(&r, shuffled)
			return r
		}),
	}
}

// peripheral says so if the finest non-conservative whiskers have under half the degree of the others.
func (o outcome) peripheral() string {
	var finest, others []float64
	for _, w := range o.whiskersOf(dynamics.NonConservative) {
		if w.Scale == 1 {
			finest = append(finest, w.MeanDegree)
		} else {
			others = append(others, w.MeanDegree)
		}
	}
	low, usual := exhibit.SpreadOf(finest).Mean, exhibit.SpreadOf(others).Mean
	if !(2*low < usual) {
		return ""
	}
	return fmt.Sprintf("The finest non-conservative whiskers lie at the network's edge, not at its centre: "+
		"their members have %s links on average, against %s at the other scales.", exhibit.Whole(low), exhibit.Whole(usual))
}

func twoPlaces(x float64) string { return exhibit.Number(math.Round(100*x) / 100) }
