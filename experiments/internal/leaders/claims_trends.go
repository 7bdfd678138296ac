package leaders

import (
	"cmp"
	"math"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/classify/shares"
	"github.com/coterie/coterie/pipeline/stages/classify/pairs"
)

// exceeds tests, for each network and method, that the first of two measures is
// the greater as a mean over the seeds. A tie fails, and a NaN is no case.
func exceeds(f findings, networks []string, measures func(shares.Census) (first, second float64), spell func(float64) string) (r exhibit.Result) {
	headings := []string{"Method"}
	var methods []string
	cells := map[[2]string]string{}
	for _, network := range networks {
		headings = append(headings, exhibit.DatasetLabel(network))
		for _, m := range f.methods(network, twoLevelInfomap) {
			var firsts, seconds []float64
			for _, census := range m.seeds {
				first, second := measures(census)
				if !math.IsNaN(first + second) {
					firsts = append(firsts, first)
					seconds = append(seconds, second)
				}
			}
			methods = append(methods, m.label)
			if firsts != nil {
				first, second := exhibit.SpreadOf(firsts).Mean, exhibit.SpreadOf(seconds).Mean
				r.Case(network+" "+m.name, first > second)
				cells[[2]string{m.label, network}] = spell(first) + " against " + spell(second)
			}
		}
	}
	r.Headings(headings...)
	for _, method := range labels(methods, func(label string) string { return label }) {
		row := []string{method}
		for _, network := range networks {
			row = append(row, cmp.Or(cells[[2]string{method, network}], noValue))
		}
		r.Row(row...)
	}
	return r
}

var rhoGrows = detectedClaim{
	Says:      "In Ca-HepTh and PGP, ρ grows with the size of a community.",
	Criterion: "For each network and method, the communities above the median size have a higher median ρ than the rest.",
	Needs:     socialNetworks,
	Figure:    "rho-by-size",
	Test: func(t detectedTables) exhibit.Result {
		return decide(t, func(f findings) exhibit.Result {
			r := exceeds(f, socialNetworks, func(c shares.Census) (float64, float64) { return c.RhoOfLarge, c.RhoOfSmall }, exhibit.Number)
			r.Measured = "The larger communities have the higher median ρ in " + r.Score() + "."
			return r
		})
	},
}

// The criterion is from the paper's abstract: "self-organizing communities tend
// to be smaller than leader communities".
var leadersAreLarger = detectedClaim{
	Says: "Large communities tend to be leader communities, and self-organizing ones tend to be smaller.",
	Criterion: "For each network and method that gives both types, take every pair of a community with ρ > 1 and one with ρ < 1: " +
		"the first is the larger more often than it is the smaller. A tie fails.",
	Needs:  largeNetworks,
	Figure: "rho-by-size",
	Test: func(t detectedTables) exhibit.Result {
		return decide(t, func(f findings) exhibit.Result {
			r := exceeds(f, largeNetworks, func(c shares.Census) (float64, float64) { return c.HighRhoLarger, c.LowRhoLarger }, exhibit.Percent)
			r.Measured = "The one with ρ > 1 is more often the larger than the smaller in " + r.Score() + "."
			return r
		})
	},
}

var similarAgree = detectedClaim{
	Says:      "Similar communities from different methods often get the same type.",
	Criterion: "The paper gives no number for “often”. In each network, over half of the similar pairs do, as a mean over the seeds.",
	Needs:     largeNetworks,
	Figure:    "same-type",
	Test: func(t detectedTables) exhibit.Result {
		same := func(l pairs.Likeness) float64 { return l.Share }
		cases := func(f findings, share func(pairs.Likeness) float64) (r exhibit.Result) {
			for _, network := range largeNetworks {
				if mean := exhibit.Over(f[network].similar, share).Mean; !math.IsNaN(mean) {
					r.Case(network, most.holds(mean))
				}
			}
			r.Measured = "Most similar pairs have one type in " + exhibit.OutOf(r.Held, r.Tested, "network") + "."
			return r
		}
		r := decide(t, func(f findings) exhibit.Result { return cases(f, same) })
		byChance := func(l pairs.Likeness) float64 { return l.Chance }
		if chance := cases(t.meanDegree, byChance); r.Held > 0 && chance.Held > 0 {
			r.AddNote("Most would also agree if the types were paired at random, in " + exhibit.OutOf(chance.Held, chance.Tested, "network") + ".")
		}
		r.Headings("Network", "Similar pairs", "Same type", "by chance", "exact null")
		for _, network := range largeNetworks {
			seeds := t.meanDegree[network].similar
			if seeds != nil {
				r.Row(exhibit.DatasetLabel(network), exhibit.Whole(exhibit.Over(seeds, func(l pairs.Likeness) float64 { return float64(l.Similar) }).Mean),
					exhibit.Over(seeds, same).Text(exhibit.Percent), exhibit.Over(seeds, byChance).Text(exhibit.Percent),
					exhibit.Over(t.exact[network].similar, same).Text(exhibit.Percent))
			}
		}
		return r
	},
}
