package flows

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/dynamics"
)

func overlap(s dynamics.ScaleRow) float64 { return s.Overlap }

func chance(s dynamics.ScaleRow) float64 { return s.OverlapChance }

// at returns a column's spread over some runs at one scale, counted from 0.
func at(runs []outcome, k int, column func(dynamics.ScaleRow) float64) exhibit.Spread {
	return exhibit.Over(runs, func(o outcome) float64 { return column(o.scales[k]) })
}

// littleShare is our bound for the paper's "little overlap".
const littleShare = 0.25

var littleOverlap = claim{
	Says:      "At the finer scales there is little overlap between the cores of the two models.",
	Criterion: "The paper gives no number for “little”. At each scale in the finer half, the overlap is under 25%, for every seed.",
	Figure:    "core-overlap",
	Test: inEachTrial(func(t trial) (r exhibit.Result) {
		if len(t.runs) == 0 {
			return r
		}
		var found, random []string
		for k := range len(t.runs[0].scales) / 2 {
			r.Case(scaleName(k+1), at(t.runs, k, overlap).High < littleShare)
			found = append(found, exhibit.Percent(at(t.runs, k, overlap).Mean))
			random = append(random, exhibit.Percent(at(t.runs, k, chance).Mean))
		}
		r.Measured = "From the finest scale on, they overlap by " + exhibit.List(found) + "."
		if r.Held > 0 && at(t.runs, 0, chance).High < littleShare {
			r.AddNote("Small sets overlap little anyway: two random ones of these sizes share " + exhibit.List(random) + ".")
		}
		return r
	}),
}

var overlapFalls = claim{
	Says:      "The overlap of the two cores falls as the scale gets finer.",
	Criterion: "For every seed, it never rises from one scale to the next finer one, and ends lower than it began.",
	Figure:    "core-overlap",
	Test: func(e evidence) exhibit.Result {
		result := inEachTrial(func(t trial) exhibit.Result { return falls(t.runs, overlap) })(e)
		if random := falls(e.trials[0].runs, chance); result.Held > 0 && random.Held == random.Tested {
			result.AddNote("Two random sets of the cores' sizes meet the criterion too.")
		}
		return result
	},
}

func falls(runs []outcome, column func(dynamics.ScaleRow) float64) (r exhibit.Result) {
	if len(runs) == 0 {
		return r
	}
	last := len(runs[0].scales) - 1
	for i, o := range runs {
		var values []float64
		for _, s := range o.scales {
			values = append(values, column(s))
		}
		r.Case(runName(i), values[0] < values[last] && slices.IsSorted(values))
	}
	r.Measured = fmt.Sprintf("It goes from %s to %s, over %s.",
		at(runs, last, column).Text(exhibit.Percent), at(runs, 0, column).Text(exhibit.Percent), exhibit.Count(len(runs), "seed"))
	return r
}

// chanceMargin is how far below chance an overlap must lie to count.
const chanceMargin = 0.05

var overlapBelowChance = claim{
	Says: "The two cores overlap less than two random sets of their sizes.",
	Ours: true,
	Criterion: "By more than 5 points, for every seed in which the scale is stable. " +
		"Scales at which no two sets could lie that far below chance are left out.",
	Figure: "core-overlap",
	Test: func(e evidence) exhibit.Result {
		result := inEachTrial(belowChance)(e)
		if len(e.rewired.runs) > 0 {
			result.Evidence.Headings = append(result.Evidence.Headings, "rewired")
			for k, row := range result.Evidence.Rows {
				result.Evidence.Rows[k] = append(row, at(e.rewired.runs, k, overlap).Text(exhibit.Percent))
			}
		}
		return result
	},
}

func belowChance(t trial) (r exhibit.Result) {
	if len(t.runs) == 0 {
		return r
	}
	r.Headings("scale", "overlap", "chance", "below chance")
	for k, first := range t.runs[0].scales {
		counted := slices.DeleteFunc(slices.Clone(t.runs), func(o outcome) bool { return !canBeBelowChance(o.scales[k], o.nodes) })
		verdict := "cannot be"
		if len(counted) > 0 {
			// A rewired copy has no halves, and so no stability: it is NaN, and counts.
			counted = slices.DeleteFunc(counted, func(o outcome) bool {
				return min(o.scales[k].StabilityConservative, o.scales[k].StabilityNonConservative) < dynamics.StableFrom
			})
			verdict = "unstable"
		}
		if len(counted) > 0 {
			excess := at(counted, k, func(s dynamics.ScaleRow) float64 { return s.Overlap - s.OverlapChance })
			verdict = exhibit.YesNo(r.Case(scaleName(first.Scale), excess.High < -chanceMargin))
		}
		r.Row(fmt.Sprint(first.Scale), at(t.runs, k, overlap).Text(exhibit.Percent), at(t.runs, k, chance).Text(exhibit.Percent), verdict)
	}
	r.Measured = "They do at " + exhibit.OutOf(r.Held, r.Tested, "scale") + " that can tell."
	if r.Tested == 0 {
		r.Measured = "No scale that could tell is stable."
	}
	return r
}

// canBeBelowChance reports whether cores of these sizes among n nodes could overlap
// by less than chance, by the margin. Sets of a and b nodes share at least a + b − n.
func canBeBelowChance(s dynamics.ScaleRow, n int) bool {
	a, b := s.CoreConservative, s.CoreNonConservative
	return float64(max(a+b-n, 0))/float64(min(a, b)) < s.OverlapChance-chanceMargin
}

// diggThresholds are the paper's matched thresholds, with the overlap that it finds at each.
// It prints the non-conservative μ of scale 1 in two ways, which are the first two.
var diggThresholds = []struct{ conservative, nonConservative, overlap float64 }{
	{0.0001, 0.000008, 0},
	{0.0001, 0.00008, 0},
	{0.008, 0.00014, 0.4},
	{0.2, 0.00018, 0.8},
}

// diggWhole is the non-conservative μ above which the paper finds one community.
const diggWhole = 0.0004

// diggMu returns the scales of diggThresholds, and then one for diggWhole.
func diggMu() (mu [][2]float64) {
	for _, t := range diggThresholds {
		mu = append(mu, [2]float64{t.conservative, t.nonConservative})
	}
	const greatest = 2 // of any distance
	return append(mu, [2]float64{greatest, diggWhole})
}

const unstatedStep = " Thresholds depend on the paper's unstated time step, so a miss says little."

var oneCommunity = claim{
	Says:      "In the non-conservative model, Digg is one community above μ = 0.0004.",
	Criterion: "At that μ the core holds every node, for every seed." + unstatedStep,
	Figure:    "core-overlap",
	Test: inEachTrial(func(t trial) (r exhibit.Result) {
		if len(t.published) == 0 {
			return r
		}
		core := func(o outcome) float64 { return float64(o.scales[len(diggThresholds)].CoreNonConservative) }
		for i, o := range t.published {
			r.Case(runName(i), int(core(o)) == o.nodes)
		}
		r.Measured = fmt.Sprintf("The core holds %s of %s.", exhibit.Over(t.published, core).Range(exhibit.Whole), exhibit.Count(t.published[0].nodes, "node"))
		return r
	}),
}

var matchedThresholds = claim{
	Says: "The cores overlap by 0, 40 and 80% at μ = 0.0001, 0.008 and 0.2 (conservative) " +
		"and 0.00008, 0.00014 and 0.00018 (non-conservative).",
	Criterion: "Each mean overlap is within 10 points. The paper gives the first non-conservative μ as both 0.000008 and 0.00008, " +
		"so either may pass." + unstatedStep,
	Figure: "core-overlap",
	Test: inEachTrial(func(t trial) (r exhibit.Result) {
		if len(t.published) == 0 {
			return r
		}
		near := func(k int) bool { return math.Abs(at(t.published, k, overlap).Mean-diggThresholds[k].overlap) <= 0.1 }
		r.Headings("non-conservative μ", "the paper's overlap", "overlap", "conservative core", "non-conservative core")
		var found []string
		for k, paper := range diggThresholds {
			ours, first := at(t.published, k, overlap), t.published[0].scales[k]
			if k > 0 {
				r.Case(exhibit.Percent(paper.overlap), near(k) || k == 1 && near(0))
				found = append(found, overlapText(ours.Mean))
			}
			r.Row(strconv.FormatFloat(paper.nonConservative, 'f', -1, 64), exhibit.Percent(paper.overlap), ours.Range(overlapText),
				exhibit.Whole(float64(first.CoreConservative)), exhibit.Whole(float64(first.CoreNonConservative)))
		}
		r.Measured = "At those thresholds the overlap is " + exhibit.List(found) + "."
		return r
	}),
}

// overlapText keeps a threshold at which a model has no core from reading as no overlap.
func overlapText(share float64) string {
	if math.IsNaN(share) {
		return "undefined (no core)"
	}
	return exhibit.Percent(share)
}
