package leaders

import (
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/stages/classify/pairs"
)

// contrast gives two measures of some communities, which are in order of rising size.
type contrast func(rows []classify.Row) (first, second float64)

// means returns both measures as means over the runs in which both exist.
func (c contrast) means(r runs) (first, second float64) {
	var firsts, seconds []float64
	for _, rows := range r {
		if a, b := c(bySize(rows, 0)); !math.IsNaN(a + b) {
			firsts = append(firsts, a)
			seconds = append(seconds, b)
		}
	}
	return exhibit.SpreadOf(firsts).Mean, exhibit.SpreadOf(seconds).Mean
}

// exceeds tests, for each network and method, that the first measure is the
// greater. A tie fails, and a NaN is no case.
func (c contrast) exceeds(f findings, networks []string, spell func(float64) string) (r exhibit.Result) {
	for _, network := range networks {
		for _, m := range f.methods(network, twoLevelInfomap) {
			if first, second := c.means(m.counted()); !math.IsNaN(first) {
				r.Case(network+" "+m.name, first > second)
			}
		}
	}
	methodTable(&r, f, networks, func(m methodFindings) string {
		first, second := c.means(m.counted())
		if math.IsNaN(first) {
			return noValue
		}
		return spell(first) + " against " + spell(second)
	})
	return r
}

// rhoBySize gives the median ρ of the communities above the median size, and that of
// the rest. Equal sizes so stay on one side.
var rhoBySize contrast = func(rows []classify.Row) (ofLarge, ofSmall float64) {
	if len(rows) == 0 {
		return math.NaN(), math.NaN()
	}
	large := bySize(rows, rows[(len(rows)-1)/2].Size+1)
	return medianRho(large), medianRho(rows[:len(rows)-len(large)])
}

// largerType takes every pair of a community with ρ > 1 and one with ρ < 1. It gives the
// share of pairs in which each is the larger: the U of Mann & Whitney (1947) without ties.
var largerType contrast = func(rows []classify.Row) (high, low float64) {
	highs, lows := lists.Where(rows, isHighRho), lists.Where(rows, isLowRho)
	exceeding := func(these, those []classify.Row) (share float64) {
		for _, row := range these {
			smaller, _ := slices.BinarySearchFunc(those, row.Size, func(r classify.Row, size int) int { return r.Size - size })
			share += float64(smaller)
		}
		return share / float64(len(these)*len(those))
	}
	return exceeding(highs, lows), exceeding(lows, highs)
}

// growth says whether ρ grows with size, and whether it does so in noise too.
func (t detectedTables) growth() string {
	found := rhoBySize.exceeds(t.meanDegree, socialNetworks, exhibit.Number)
	if found.Tested == 0 {
		return ""
	}
	text := fmt.Sprintf("ρ grows with a community's size in %s of the methods on %s", exhibit.OutOf(found.Held, found.Tested, "run"),
		exhibit.List(lists.Keys(lists.Where(socialNetworks, func(n string) bool { return t.meanDegree[n] != nil }), exhibit.DatasetLabel)))
	stalls := func(rows []classify.Row) bool {
		large, small := rhoBySize(bySize(rows, classify.MinSize))
		return !(large > small)
	}
	if found.Held > 0 && t.noise != nil && !slices.ContainsFunc(t.noise, stalls) {
		text += ", as it does when those networks are rewired at random"
	}
	return text + "."
}

var rhoGrows = detectedClaim{
	Says:      "In Ca-HepTh and PGP, ρ grows with the size of a community.",
	Criterion: "For each network and method, the communities above the median size have a higher median ρ than the rest.",
	Needs:     socialNetworks,
	Figure:    "rho-by-size",
	Test: decide(func(f findings) exhibit.Result {
		r := rhoBySize.exceeds(f, socialNetworks, exhibit.Number)
		r.Measured = "The larger communities have the higher median ρ in " + r.Score() + "."
		return r
	}),
}

var leadersAreLarger = detectedClaim{
	Says: "Self-organizing communities tend to be small, and leader communities are typically large.",
	Criterion: "For each network and method that gives both types, take every pair of a community with ρ > 1 and one with ρ < 1: " +
		"the first is the larger more often than it is the smaller. A tie fails.",
	Needs:  largeNetworks,
	Figure: "rho-by-size",
	Test: decide(func(f findings) exhibit.Result {
		r := largerType.exceeds(f, largeNetworks, exhibit.Percent)
		r.Measured = "A community with ρ > 1 is usually larger than one with ρ < 1 in " + r.Score() + "."
		return r
	}),
}

var similarAgree = detectedClaim{
	Says: "Similar communities from different methods often get the same type.",
	Criterion: "Two communities are similar if they share over 70% of the smaller one's nodes. " +
		"The paper gives no number for “often”: in each network, over half of the similar pairs have one type.",
	Needs:  largeNetworks,
	Figure: "same-type",
	Test: func(t detectedTables) (r exhibit.Result) {
		var shares, chances []float64
		r.Headings("Network", "Similar pairs", "Same type", "By chance")
		for _, network := range largeNetworks {
			seeds := t.similar[network]
			same := exhibit.Over(seeds, func(l pairs.Likeness) float64 { return l.Share })
			chance := exhibit.Over(seeds, func(l pairs.Likeness) float64 { return l.Chance })
			if math.IsNaN(same.Mean) {
				continue
			}
			r.Case(network, most.holds(same.Mean))
			shares = append(shares, same.Mean)
			chances = append(chances, chance.Mean)
			similar := exhibit.Over(seeds, func(l pairs.Likeness) float64 { return float64(l.Similar) })
			r.Row(exhibit.DatasetLabel(network), exhibit.Whole(similar.Mean), same.Text(exhibit.Percent), chance.Text(exhibit.Percent))
		}
		r.Measured = "Of a network's similar pairs, " + exhibit.SpreadOf(shares).Range(exhibit.Percent) + " have one type."
		if chance := exhibit.SpreadOf(chances); r.Held > 0 && most.holds(chance.High) {
			r.AddNote("Chance explains much of it: " + chance.Range(exhibit.Percent) + " would agree if the types were paired at random.")
		}
		return r
	},
}
