package flows

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/stages/classify/cores"
)

type claim = exhibit.Claim[evidence]

var facebookClaims = on("american75",
	coreAndWhiskers, overlapFalls, moreInWhiskers("1,320 against 32"),
	sharesMore(dynamics.Conservative, "Conservative whiskers share status and year more.", "status", "year"),
	sharesMore(dynamics.NonConservative, "Non-conservative whiskers share major and dorm more.", "major", "dorm"),
	risesWhenFiner("major", "dorm", "year", "status"), spectralGap)

var diggClaims = on("digg",
	coreAndWhiskers, overlapFalls, moreInWhiskers("3,712 against 449"), coVotes, risesWhenFiner(cores.CoVotes), matchedThresholds, spectralGap)

// on returns claims that need one data set.
func on(dataset string, claims ...claim) []claim {
	for i := range claims {
		claims[i].Needs = []string{dataset}
	}
	return claims
}

var coreAndWhiskers = claim{
	Says:      "Both models show a core and whiskers at nearly every scale.",
	Criterion: "Each model has both at all scales but at most one, for every seed.",
	Measure: onEachSide(func(t tables, checks *exhibit.Checks) string {
		var counts []string
		for _, model := range dynamics.Models {
			with := exhibit.Over(t.scales, func(scales []dynamics.ScaleRow) float64 {
				rows, _ := byModel(scales)
				return float64(len(slices.DeleteFunc(rows, func(r modelRow) bool { return r.Model != model.String() || r.Core == 0 || r.Whiskers == 0 })))
			})
			checks.Add(int(with.Low) >= len(t.scales[0])-1)
			counts = append(counts, with.Range(exhibit.Whole))
		}
		return fmt.Sprintf("Of %d scales, the conservative model has both at %s, and the non-conservative at %s.", len(t.scales[0]), counts[0], counts[1])
	}),
}

var overlapFalls = claim{
	Says:      "The overlap of the two cores falls as the scale gets finer.",
	Criterion: "For every seed, it never rises from one scale to the next finer one, and ends lower than it began.",
	Measure: onEachSide(func(t tables, checks *exhibit.Checks) string {
		last := len(t.scales[0]) - 1
		for _, scales := range t.scales {
			checks.Add(scales[0].Overlap < scales[last].Overlap && slices.IsSortedFunc(scales, func(a, b dynamics.ScaleRow) int { return cmp.Compare(a.Overlap, b.Overlap) }))
		}
		below := exhibit.Over(t.scales, func(scales []dynamics.ScaleRow) float64 { return float64(belowChance(scales)) })
		return fmt.Sprintf("It goes from %s to %s. That of random sets falls too, but this is below chance at %s of %d scales.",
			overlapAt(t.scales, last).Text(exhibit.Percent), overlapAt(t.scales, 0).Text(exhibit.Percent), below.Range(exhibit.Whole), last+1)
	}),
}

func overlapAt(seeds [][]dynamics.ScaleRow, i int) exhibit.Spread {
	return exhibit.Over(seeds, func(scales []dynamics.ScaleRow) float64 { return scales[i].Overlap })
}

func moreInWhiskers(published string) claim {
	return claim{
		Says:      "The non-conservative model puts far more distinct nodes in whiskers, over all scales: " + published + ".",
		Criterion: "At least five times as many, for every seed.",
		Measure: onEachSide(func(t tables, checks *exhibit.Checks) string {
			for _, m := range t.models {
				checks.Add(m[1].WhiskerNodes >= 5*max(m[0].WhiskerNodes, 1))
			}
			nodes := func(model dynamics.Model) string {
				return exhibit.Over(t.models, func(m []cores.ModelRow) float64 { return float64(m[model].WhiskerNodes) }).Text(exhibit.Whole)
			}
			return nodes(dynamics.NonConservative) + " against " + nodes(dynamics.Conservative) + "."
		}),
	}
}

// ahead tests, at each scale at which both models have whiskers, that the one
// which leader names is the more cohesive. It spells both values.
func ahead(t tables, measure string, leader func(scale int) dynamics.Model, checks *exhibit.Checks) string {
	if t.cohesion == nil {
		return measure + " was not measured"
	}
	curves := overSeeds(t.cohesion, measure)
	var parts []string
	for i := range curves[0] {
		if model := leader(i + 1); !math.IsNaN(curves[0][i].Mean + curves[1][i].Mean) {
			checks.Add(curves[model][i].Mean > curves[1-model][i].Mean)
			parts = append(parts, fmt.Sprintf("%.2f/%.2f", curves[0][i].Mean, curves[1][i].Mean))
		}
	}
	return measure + " " + cmp.Or(strings.Join(parts, ", "), "has no such scale")
}

const bothValues = "Conservative/non-conservative, from the finest scale at which both have whiskers: %s. It holds in %d of %d cases."

func sharesMore(model dynamics.Model, says string, attributes ...string) claim {
	return claim{
		Says:      says,
		Criterion: "Their mean cohesiveness over the seeds is the higher, for each attribute and each scale at which both models have whiskers.",
		Measure: onEachSide(func(t tables, checks *exhibit.Checks) string {
			var parts []string
			for _, attribute := range attributes {
				parts = append(parts, ahead(t, attribute, func(int) dynamics.Model { return model }, checks))
			}
			return fmt.Sprintf(bothValues, strings.Join(parts, "; "), checks.Held, checks.Tested)
		}),
	}
}

var coVotes = claim{
	Says:      "Non-conservative whiskers co-vote more, except at scale 1, where two conservative outliers prevail.",
	Criterion: "The mean over the seeds is higher for the stated model, at each scale at which both have whiskers.",
	Measure: onEachSide(func(t tables, checks *exhibit.Checks) string {
		values := ahead(t, cores.CoVotes, func(scale int) dynamics.Model { return dynamics.Models[min(scale-1, 1)] }, checks)
		return fmt.Sprintf(bothValues, values, checks.Held, checks.Tested)
	}),
}

func risesWhenFiner(measures ...string) claim {
	return claim{
		Says:      "The cohesiveness of whiskers rises at finer scales.",
		Criterion: "For each measure and model with whiskers at three scales or more, Kendall's τ between fineness and the mean over the seeds is at least 0.5.",
		Measure: onEachSide(func(t tables, checks *exhibit.Checks) string {
			var parts []string
			for _, measure := range measures {
				if t.cohesion == nil {
					break
				}
				var taus []string
				for _, curve := range overSeeds(t.cohesion, measure) {
					tau := trend(curve)
					taus = append(taus, exhibit.Number(math.Round(100*tau)/100))
					if !math.IsNaN(tau) {
						checks.Add(tau >= 0.5)
					}
				}
				parts = append(parts, measure+" "+strings.Join(taus, "/"))
			}
			return fmt.Sprintf("τ, conservative/non-conservative: %s. It holds in %d of %d cases.", exhibit.List(parts), checks.Held, checks.Tested)
		}),
	}
}

// trend returns Kendall's τ between fineness and the values of a curve that
// starts at the finest scale, or NaN with fewer than three values. Equal values
// count neither way.
func trend(curve []exhibit.Spread) float64 {
	curve = slices.DeleteFunc(slices.Clone(curve), func(s exhibit.Spread) bool { return math.IsNaN(s.Mean) })
	if len(curve) < 3 {
		return math.NaN()
	}
	var signs []float64
	for i, finer := range curve {
		for _, coarser := range curve[i+1:] {
			signs = append(signs, float64(cmp.Compare(finer.Mean, coarser.Mean)))
		}
	}
	return stat.Mean(signs, nil)
}

// diggMu has the paper's matched thresholds, conservative and non-conservative,
// and diggOverlap the overlap that it finds at each.
var (
	diggMu      = [][2]float64{{0.0001, 0.00008}, {0.008, 0.00014}, {0.2, 0.00018}}
	diggOverlap = []float64{0, 0.4, 0.8}
)

var matchedThresholds = claim{
	Says:      "The cores overlap by 0, 40 and 80% at μ = 0.0001, 0.008 and 0.2 (conservative) and 0.00008, 0.00014 and 0.00018 (non-conservative).",
	Criterion: "Each overlap is within 10 points. The thresholds depend on the paper's unstated time step, so a miss says little.",
	Measure: onEachSide(func(t tables, checks *exhibit.Checks) string {
		var parts []string
		for i := 0; i < len(diggOverlap) && t.thresholds != nil; i++ {
			overlap, first := overlapAt(t.thresholds, i), t.thresholds[0][i]
			checks.Add(math.Abs(overlap.Mean-diggOverlap[i]) <= 0.1)
			parts = append(parts, fmt.Sprintf("%s (cores of %d and %d)", overlap.Range(exhibit.Percent), first.CoreConservative, first.CoreNonConservative))
		}
		return "The overlap is " + exhibit.List(parts) + "."
	}),
}

var spectralGap = claim{
	Says:      "The least positive eigenvalue of the Laplacian is far below the replicator's.",
	Criterion: "It is at most a tenth of it.",
	Measure: func(e evidence, checks *exhibit.Checks) string {
		if len(e.spectra) < 2 || len(e.spectra[0]) < 2 {
			return "Needs at least two eigenvalues."
		}
		laplacian, replicator := e.spectra[0][1].Value, e.spectra[1][1].Value
		checks.Add(10*laplacian <= replicator)
		return exhibit.Number(laplacian) + " against " + exhibit.Number(replicator) + "."
	},
}
