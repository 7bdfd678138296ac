package leaders

import (
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/classify/shares"
)

type detectedClaim = exhibit.Claim[detectedTables]

// detectedClaims are in the paper's order.
var detectedClaims = []detectedClaim{
	airportLeaders(airportNetworks[0]), socialShares, rhoGrows, powerShares, leadersAreLarger, similarAgree,
}

// decide runs a test under the paper's null model, and notes how it comes out on
// rewired copies and under the exact null.
func decide(t detectedTables, test func(findings) exhibit.Result) exhibit.Result {
	result := test(t.meanDegree)
	result.NoteRewired(test(t.meanDegree.rewired()).Checks)
	if other := test(t.exact).Verdict(); other != result.Verdict() {
		result.AddNote(fmt.Sprintf("With the exact null in place of ⟨k⟩, the verdict would be “%s”.", other))
	}
	return result
}

func airportLeaders(network string) detectedClaim {
	cases := func(f findings) (r exhibit.Result) {
		methods := where(f.methods(network, twoLevelInfomap), func(m methodFindings) bool { return !math.IsNaN(m.share().Mean) })
		if len(methods) < paperAirportMethods {
			r.Measured = fmt.Sprintf("Only %s found a community of 10 members.", exhibit.Count(len(methods), "method"))
			return r
		}
		complete := make([]float64, len(methods[0].seeds))
		var minorities []string
		for _, m := range methods {
			for seed, census := range m.seeds[:min(len(m.seeds), len(complete))] {
				if census.HighRhoShare().Fraction() == 1 {
					complete[seed]++
				}
			}
			if !most.holds(m.share().Mean) {
				minorities = append(minorities, m.label)
			}
		}
		all := exhibit.SpreadOf(complete)
		r.Case("all for six", all.Mean >= paperAirportMethods)
		r.Case("a majority for the others", minorities == nil)
		r.Measured = fmt.Sprintf("In %s, all have ρ > 1 for %s of %d methods, and a majority for each",
			exhibit.DatasetLabel(network), all.Text(exhibit.Number), len(methods))
		if minorities != nil {
			r.Measured += " but " + exhibit.List(minorities)
		}
		r.Measured += "."
		return r
	}
	return detectedClaim{
		Says:      "In the US airports, all are leader communities for six of the nine methods, and a majority for the other three.",
		Criterion: "On " + network + ", as means over the seeds: at least six methods have 100%, and every method has over 50%.",
		Needs:     []string{network},
		Figure:    "leader-shares",
		Test: func(t detectedTables) exhibit.Result {
			r := decide(t, cases)
			shareTable(&r, t, []string{network}, twoLevelInfomap)
			return r
		},
	}
}

// statedShares tests each method's mean share against what the paper says of it.
func statedShares(f findings, networks []string, infomap string, stated map[string]statedShare) (r exhibit.Result) {
	var misses []string
	for _, network := range networks {
		for _, m := range f.methods(network, infomap) {
			share := m.share().Mean
			if !math.IsNaN(share) && !r.Case(network+" "+m.name, stated[m.name].holds(share)) {
				misses = append(misses, fmt.Sprintf("%s has %s, where the paper has %s", m.label, exhibit.Percent(share), stated[m.name].words))
			}
		}
	}
	r.Measured = "That holds in " + r.Score() + "."
	if len(networks) == 1 && len(misses) == 1 {
		r.Measured += " " + misses[0] + "."
	}
	return r
}

var socialShares = detectedClaim{
	Says:      "In Ca-HepTh and PGP about 70% are leader communities, for every method but UVCluster.",
	Criterion: "In each network, UVCluster's mean share lies outside 60 to 80%, and each other method's inside.",
	Needs:     socialNetworks,
	Figure:    "leader-shares",
	Test: func(t detectedTables) exhibit.Result {
		r := decide(t, func(f findings) exhibit.Result {
			return statedShares(f, socialNetworks, twoLevelInfomap, paperSocialShares)
		})
		if t.meanDegree.hasMultilevel(socialNetworks[0]) {
			other := statedShares(t.meanDegree, socialNetworks, multilevelInfomap, paperSocialShares)
			r.Measured += fmt.Sprintf(" With multilevel Infomap it holds in %d.", other.Held)
		}
		shareTable(&r, t, socialNetworks, twoLevelInfomap)
		return r
	},
}

var powerShares = detectedClaim{
	Says: "In the Power grid, leader communities are under 20% for RB, CPM, SCluster, UVCluster and SVI, " +
		"at most half for BGLL, OSLOM and COPRA, and most for Infomap.",
	Criterion: "Each method's mean share is as stated; “most” is over half. Infomap is multilevel, as its authors' program is by default.",
	Needs:     []string{"power"},
	Figure:    "leader-shares",
	Test: func(t detectedTables) exhibit.Result {
		power := []string{"power"}
		infomap := twoLevelInfomap
		if t.meanDegree.hasMultilevel("power") {
			infomap = multilevelInfomap
		}
		r := decide(t, func(f findings) exhibit.Result { return statedShares(f, power, infomap, paperPowerShares) })
		if infomap == multilevelInfomap {
			other := statedShares(t.meanDegree, power, twoLevelInfomap, paperPowerShares)
			r.AddNote(fmt.Sprintf("With two-level Infomap it holds in %s, and the verdict would be “%s”.", other.Score(), other.Verdict()))
		} else {
			r.AddNote("Only two-level Infomap was run.")
		}
		shareTable(&r, t, power, infomap)
		return r
	},
}

func (f findings) hasMultilevel(network string) bool {
	return slices.ContainsFunc(f[network].methods, func(m methodFindings) bool { return m.name == multilevelInfomap })
}

// shareTable gives a row to each method, with its shares in each network.
func shareTable(r *exhibit.Result, t detectedTables, networks []string, infomap string) {
	cell := func(m methodFindings) string {
		if math.IsNaN(m.share().Mean) {
			return noValue
		}
		counted := exhibit.Over(m.seeds, func(c shares.Census) float64 { return float64(c.Communities) })
		return m.share().Text(exhibit.Percent) + " of " + exhibit.Whole(counted.Mean)
	}
	headings := []string{"Method"}
	for _, network := range networks {
		headings = append(headings, exhibit.DatasetLabel(network), "rewired", "exact null")
	}
	r.Headings(headings...)
	counted := t.meanDegree.methods(networks[0], infomap)
	for _, m := range t.meanDegree[networks[0]].methods {
		cells := []string{m.label}
		if !slices.ContainsFunc(counted, func(other methodFindings) bool { return other.label == m.label }) {
			cells[0] += " (not counted)"
		}
		for _, network := range networks {
			own := t.meanDegree.labelled(network, m.label)
			cells = append(cells, cell(own), cell(own.inCopies()), cell(t.exact.labelled(network, m.label)))
		}
		r.Row(cells...)
	}
}

// noValue fills a cell of evidence for which nothing could be measured.
const noValue = "–"

// labelled returns one method's findings, which are empty if it did not run.
func (f findings) labelled(network, label string) methodFindings {
	for _, m := range f[network].methods {
		if m.label == label {
			return m
		}
	}
	return methodFindings{}
}
