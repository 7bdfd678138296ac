package leaders

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/classify/shares"
	"github.com/coterie/coterie/plots/report"
)

// hasReal reports whether more communities are supported than in a random network,
// among all of them or among those large enough to count.
func (c counted) hasReal() bool { return c.AnySize.AboveNoise() || c.Seeds[0].AboveNoise() }

func (c counted) anySupported() bool { return c.AnySize.Supported > 0 }

func (c counted) supportMayBeChance() bool { return c.anySupported() && !c.hasReal() }

// spokenOf returns the grouping with the size cut that its answers use. That is none, if
// the cut would leave out all its communities or all the supported ones.
func (c counted) spokenOf() counted {
	if c.Seeds[0].Communities == 0 || c.Seeds[0].Supported == 0 && c.anySupported() {
		c.MinSize = 0
		c.Seeds = []shares.Census{c.AnySize}
	}
	return c
}

// areReal says how many of the chief method's communities are supported, and whether
// the other methods agree.
func areReal(chief counted, found []counted) report.Answer {
	a := report.Answer{Question: report.AreCommunitiesReal, Gist: gistOfSupport(found)}
	chief = chief.spokenOf()
	census := chief.Seeds[0]
	finds := fmt.Sprintf("%s finds %s %s", methodOf(chief), exhibit.Count(census.Communities, "community"), chief.sizeCut())
	switch {
	case census.Communities == 0:
		a.Text = methodOf(chief) + " finds no community."
	case !chief.tested():
		a.Text = finds + ", but a method finds some in a random network too."
	case census.Supported == 0:
		a.Text = finds + ", but " + howMany(0, census.Communities) + " supported, that is, shown to be denser than those of a random network."
	default:
		a.Text = finds + ", and " + howMany(census.Supported, census.Communities) + " supported, that is, denser than the degrees explain."
	}
	doubtful := labels(where(found, counted.supportMayBeChance), methodOf)
	if doubtful != nil && !chief.hasReal() {
		a.Text += " The few that pass with " + listOrCount(doubtful, "method") + " may do so by chance."
	}
	if chief.Pool.Short {
		a.Text += " More rewired copies might support more."
	}
	return a
}

// gistOfSupport is the first few words of areReal.
func gistOfSupport(found []counted) string {
	yes := labels(where(found, counted.hasReal), methodOf)
	no := labels(where(found, func(c counted) bool { return !c.anySupported() && !c.Pool.Short }), methodOf)
	all := "all " + exhibit.Count(len(found), "method")
	if len(found) == 2 {
		all = "both methods"
	}
	switch {
	case !slices.ContainsFunc(found, counted.tested):
		return "Not tested, since rewire is 0."
	case len(found) == 1 && yes != nil:
		return "Yes."
	case len(found) == 1 && no != nil:
		return "No."
	case len(yes) == len(found):
		return "Yes, by " + all + "."
	case len(no) == len(found):
		return "No, by " + all + "."
	case yes != nil && no != nil:
		return fmt.Sprintf("Yes by %s, but not by %s.", listOrCount(yes, "method"), listOrCount(no, "method"))
	case yes != nil:
		return "Yes, by " + listOrCount(yes, "method") + "."
	case slices.ContainsFunc(found, func(c counted) bool { return c.Pool.Short }):
		return "Not settled."
	case 2*found[0].AnySize.Supported > found[0].AnySize.Tested:
		return "Not clear."
	}
	return "None beyond chance."
}

// supportByMethod counts each method's supported communities in one network.
func supportByMethod(found []counted) string {
	if !slices.ContainsFunc(found, counted.tested) {
		return ""
	}
	var counts []string
	for _, c := range found {
		counts = append(counts, fmt.Sprintf("%s of %s from %s", whole(c.AnySize.Supported), whole(c.AnySize.Tested), methodOf(c)))
	}
	text := fmt.Sprintf("In %s, the test of support takes every community of three or more members. It passes %s.", networkName(found[0]), exhibit.List(counts))
	doubtful := labels(where(found, counted.supportMayBeChance), methodOf)
	if doubtful != nil {
		text += " With " + exhibit.List(doubtful) + " that is too few to rule out chance."
	}
	return text
}

// undecidedIn says which methods' communities in one network failed for want of copies.
func undecidedIn(found []counted) string {
	var counts []string
	for _, c := range found {
		if c.Pool.Short {
			counts = append(counts, fmt.Sprintf("%s from %s (%s)", whole(c.Pool.Undecided), methodOf(c), c.copies()))
		}
	}
	if counts == nil {
		return ""
	}
	return fmt.Sprintf("Some of the unsupported in %s are only undecided, for want of copies: %s. Set rewire: 20 to decide them.",
		networkName(found[0]), strings.Join(counts, ", "))
}

// takenAsGiven is areReal for a network that has only known communities.
func takenAsGiven(given []counted) report.Answer {
	counts := countsAmong(given, func(c counted) int { return c.AnySize.Dense })
	return report.Answer{
		Question: report.AreCommunitiesReal, Gist: "They are taken as given.",
		Text: "Support is above 1, denser than even a search finds by chance, for " + counts + ".",
	}
}

// countsAmong spells a count for each known attribute, as in
// "8 of the 8 known communities by “dorm” and 6 of the 17 by “year”".
func countsAmong(given []counted, count func(counted) int) string {
	var counts []string
	for i, c := range given {
		among := c.communities(c.AnySize.Communities)
		if i > 0 {
			among = whole(c.AnySize.Communities) + " by " + attributeOf(c)
		}
		counts = append(counts, whole(count(c))+" of the "+among)
	}
	return exhibit.List(counts)
}
