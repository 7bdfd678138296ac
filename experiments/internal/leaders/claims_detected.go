package leaders

import (
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify"
)

type detectedClaim = exhibit.Claim[detectedTables]

var detectedInquiry = exhibit.Inquiry[detectedTables]{
	Question: "Are the communities of large networks led, or self-organizing?",
	Answer:   func(t detectedTables) string { return sentences(t.meanDegree.majorities(largeNetworks), t.growth()) },
	Claims: []detectedClaim{
		similarAgree, leadersAreLarger, airportsButFour(airportNetworks[0]), airportMethods(airportNetworks[0]),
		moreLeaders, socialShares, rhoGrows, moreSelfOrganizing, powerShares, infomapRhoIsLow,
	},
}

func airportInquiry() exhibit.Inquiry[detectedTables] {
	inquiry := exhibit.Inquiry[detectedTables]{
		Question: "Are almost all communities of US airports led by hubs, whichever network the paper used?",
		Answer:   func(t detectedTables) string { return t.meanDegree.majorities(airportNetworks) },
	}
	for _, network := range airportNetworks {
		inquiry.Claims = append(inquiry.Claims, airportsButFour(network), airportMethods(network))
	}
	return inquiry
}

// majorities says in which networks most communities have ρ > 1.
func (f findings) majorities(networks []string) string {
	var with, without []string
	for _, network := range networks {
		share := pooled(f.methods(network, twoLevelInfomap)).atLeast(classify.MinSize).share(isHighRho).Mean
		text := fmt.Sprintf("%s (%s)", exhibit.DatasetLabel(network), exhibit.Percent(share))
		if most.holds(share) {
			with = append(with, text)
		} else if !math.IsNaN(share) {
			without = append(without, text)
		}
	}
	const definition = " That is the paper's mark of a leader community: its degrees vary more than those of a random graph."
	switch {
	case with != nil && without != nil:
		return fmt.Sprintf("Most communities have ρ > 1 in %s, and only a minority in %s.", exhibit.List(with), exhibit.List(without)) + definition
	case with != nil:
		return "Most communities have ρ > 1 in " + exhibit.List(with) + "." + definition
	case without != nil:
		return "Only a minority of the communities have ρ > 1 in " + exhibit.List(without) + "." + definition
	}
	return ""
}

// decide runs a test under the paper's null model, and notes how it comes out on
// rewired copies and under the exact null.
func decide(test func(findings) exhibit.Result) func(detectedTables) exhibit.Result {
	return func(t detectedTables) exhibit.Result {
		result := test(t.meanDegree)
		result.NoteRewired(test(t.rewired).Checks)
		if other := test(t.exact).Verdict(); other != result.Verdict() {
			result.AddNote(fmt.Sprintf("It depends on taking ⟨k⟩ for VAR_rand: with the exact value, the verdict would be “%s”.", other))
		}
		return result
	}
}

const unnamedAirports = " The paper does not name its network; this is "

func airportsButFour(network string) detectedClaim {
	return detectedClaim{
		Says:      "In the US airports, all the communities but four are leader communities.",
		Criterion: "Of the communities from all nine methods, at most four lack ρ > 1." + unnamedAirports + network + ".",
		Needs:     []string{network},
		Figure:    "rho-by-size",
		Test: decide(func(f findings) (r exhibit.Result) {
			together := pooled(f.methods(network, twoLevelInfomap))
			counted := together.atLeast(classify.MinSize)
			if !(counted.count(anyRow).Mean > 0) {
				return r
			}
			exceptions := counted.count(notHighRho)
			r.Measured = fmt.Sprintf("In %s, all but %s of %s have ρ > 1.",
				exhibit.DatasetLabel(network), exceptions.Text(exhibit.Whole), exhibit.Whole(counted.count(anyRow).Mean))
			larger := together.atLeast(classify.MinSize + 1).count(notHighRho)
			if !r.Case("all but four", exceptions.Mean <= paperAirportExceptions) && larger.Mean <= paperAirportExceptions {
				r.Reason = fmt.Sprintf("The count turns on a few small communities. Without those of exactly %d members, it is %s.",
					classify.MinSize, larger.Text(exhibit.Whole))
			}
			return r
		}),
	}
}

func airportMethods(network string) detectedClaim {
	return detectedClaim{
		Says:      "In the US airports, all are leader communities for six of the nine methods, and a majority for the other three.",
		Criterion: "At least six methods have 100%, and every method has over 50%." + unnamedAirports + network + ".",
		Needs:     []string{network},
		Figure:    "leader-shares",
		Test: decide(func(f findings) (r exhibit.Result) {
			methods := lists.Where(f.methods(network, twoLevelInfomap), func(m methodFindings) bool { return !math.IsNaN(m.share()) })
			if len(methods) < paperAirportMethods {
				r.Measured = fmt.Sprintf("Only %s found a community of 10 members.", exhibit.Count(len(methods), "method"))
				return r
			}
			complete := make([]float64, len(methods[0].all))
			for _, m := range methods {
				for seed, rows := range m.counted() {
					if len(rows) > 0 && !slices.ContainsFunc(rows, notHighRho) {
						complete[seed]++
					}
				}
				if !most.holds(m.share()) {
					r.Reason = sentences(r.Reason, fmt.Sprintf("With %s the share is %s communities.", m.label, m.shareText()))
				}
			}
			all := exhibit.SpreadOf(complete)
			majorities := len(lists.Where(methods, func(m methodFindings) bool { return most.holds(m.share()) }))
			r.Case("all for six", all.Mean >= paperAirportMethods)
			r.Case("a majority for the others", majorities == len(methods))
			r.Measured = fmt.Sprintf("In %s, all have ρ > 1 for %s of %d methods, and at least a majority for %d.",
				exhibit.DatasetLabel(network), all.Text(exhibit.Number), len(methods), majorities)
			shareTable(&r, f, network)
			return r
		}),
	}
}

// share returns the mean share of a method's communities that have ρ > 1.
func (m methodFindings) share() float64 { return m.counted().share(isHighRho).Mean }

// shareText spells that share as in "25% of 40".
func (m methodFindings) shareText() string {
	if math.IsNaN(m.share()) {
		return noValue
	}
	return m.counted().share(isHighRho).Text(exhibit.Percent) + " of " + exhibit.Whole(m.counted().count(anyRow).Mean)
}

// noValue fills a cell of evidence for which nothing could be measured.
const noValue = "–"

// methodTable gives a row to each method that ran, with a cell for each network.
func methodTable(r *exhibit.Result, f findings, networks []string, cell func(methodFindings) string) {
	r.Headings(append([]string{"Method"}, lists.Keys(networks, exhibit.DatasetLabel)...)...)
	for _, m := range f[networks[0]] {
		cells := []string{m.label}
		for _, network := range networks {
			cells = append(cells, cell(f.named(network, m.name)))
		}
		r.Row(cells...)
	}
}

func shareTable(r *exhibit.Result, f findings, networks ...string) {
	methodTable(r, f, networks, methodFindings.shareText)
}

// eachMethod has a case for each network and each of the paper's methods that finds a community there.
func eachMethod(f findings, networks []string, infomap string, holds func(methodFindings) bool) (r exhibit.Result) {
	for _, network := range networks {
		for _, m := range f.methods(network, infomap) {
			if !math.IsNaN(m.share()) {
				r.Case(network+" "+m.name, holds(m))
			}
		}
	}
	shareTable(&r, f, networks...)
	return r
}

// outnumber returns a test that a method finds more communities of one type than of another.
func outnumber(more, fewer func(classify.Row) bool) func(methodFindings) bool {
	return func(m methodFindings) bool { return m.counted().count(more).Mean > m.counted().count(fewer).Mean }
}

var moreLeaders = detectedClaim{
	Says:      "Ca-HepTh and PGP have more leader communities than self-organizing ones, by all nine methods.",
	Criterion: "For each network and method, more communities have ρ > 1 than ρ < 1.",
	Needs:     socialNetworks,
	Figure:    "leader-shares",
	Test: decide(func(f findings) exhibit.Result {
		r := eachMethod(f, socialNetworks, twoLevelInfomap, outnumber(isHighRho, isLowRho))
		r.Measured = "More have ρ > 1 than ρ < 1 in " + exhibit.OutOf(r.Held, r.Tested, "run") + " of a method on a network."
		return r
	}),
}
