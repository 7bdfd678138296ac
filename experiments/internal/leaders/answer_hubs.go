package leaders

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/classify/shares"
	"github.com/coterie/coterie/pipeline/stages/classify/census"
	"github.com/coterie/coterie/plots/report"
)

// whoLeadsIn counts the hub-led communities of some groupings of one network, and
// names the leaders of the largest.
func whoLeadsIn(own []counted) string {
	var sentences []string
	for i, c := range own {
		subject := "It"
		if i == 0 {
			subject = networkName(c)
		}
		sentences = append(sentences, subject+" has "+c.hubLedCount())
		largest := c.largest
		if len(own) > 1 {
			largest = largest[:min(len(largest), 1)]
		}
		if len(largest) > 0 {
			sentences = append(sentences, nameLeaders(largest, c.AnySize.With(classify.HubLed).Part))
		}
	}
	return strings.Join(sentences, " ")
}

// hubLedCount follows "The network has".
func (c counted) hubLedCount() string {
	standing := c.standing(hubLedShare)
	if c.Seeds[0].Communities == 0 { // none is large enough, so count them all
		c.MinSize = 0
		c.Seeds = []shares.Census{c.AnySize}
	}
	hubLed := c.hubLed()
	text := c.communities(c.Seeds[0].Communities) + ", and " + howMany(hubLed) + " hub-led" + c.degreeUsed()
	if hubLed > 0 && (standing == sameAsDegrees || standing == fewerThanDegrees) {
		text += ", a share no greater than in rewired copies"
	}
	if smaller := c.AnySize.With(classify.HubLed).Part - hubLed; smaller > 0 {
		text += "; of the smaller ones, " + howMany(smaller)
	}
	return text + "."
}

// nameLeaders names the leaders of the largest one or two of so many hub-led communities.
func nameLeaders(largest []census.Led, hubLed int) string {
	name := func(led census.Led) string {
		return fmt.Sprintf("community %s (%s)", quoted(led.Community), exhibit.Count(led.Size, "member"))
	}
	leaders := func(led census.Led) string {
		return verb{"node ", "nodes "}.of(led.LeaderCount) + report.Names(led.Leaders, led.LeaderCount)
	}
	if hubLed == 1 {
		return fmt.Sprintf("That is %s, led by %s.", name(largest[0]), leaders(largest[0]))
	}
	text := fmt.Sprintf("The largest, %s, is led by %s", name(largest[0]), leaders(largest[0]))
	if len(largest) > 1 {
		text += fmt.Sprintf("; the next, %s, by %s", name(largest[1]), leaders(largest[1]))
	}
	return text + "."
}

func hubLedShare(c counted) shares.Contrast { return c.Of(classify.HubLed) }

// hubsAgainstDegrees sets one network's shares of hub-led communities beside those of its copies.
func hubsAgainstDegrees(own []counted) string {
	first := own[0]
	if !first.hasCopies() {
		return "Not tested, since rewire is 0."
	}
	opening := "In " + networkName(first) + first.degreeUsed()
	predicate := verb{"is hub-led", "are hub-led"}
	sized := slices.IndexFunc(own, func(c counted) bool { return c.Seeds[0].Communities > 0 })
	if sized >= 0 && hubLedShare(own[sized]).Found.Part != own[sized].hubLed() {
		predicate = verb{"is hub-led before the support test", "are hub-led before the support test"}
	}
	return strings.TrimSpace(verdictOnHubs(own) + " " + comparisons(opening, own, hubLedShare, predicate))
}

// verdictOnHubs is the first few words of hubsAgainstDegrees, or none if nothing can be told.
func verdictOnHubs(own []counted) string {
	with := func(wanted ...standing) []counted {
		return where(own, func(c counted) bool { return slices.Contains(wanted, c.standing(hubLedShare)) })
	}
	more := with(moreThanDegrees)
	notMore := with(sameAsDegrees, fewerThanDegrees)
	thing := "method"
	name := methodOf
	if own[0].Known {
		thing = "attribute"
		name = attributeOf
	}
	switch {
	case len(more) == len(own):
		return "Yes."
	case len(with(fewerThanDegrees)) == len(own):
		return "No, fewer."
	case len(notMore) == len(own):
		return "No."
	case len(more) > 0 && len(notMore) > 0:
		return "It depends on the " + thing + "."
	case len(more) > 0:
		return "Only by " + listOrCount(labels(more, name), thing) + "."
	case len(notMore) > 0:
		return "Not by " + listOrCount(labels(notMore, name), thing) + "."
	case own[0].standing(hubLedShare) == likeNoise:
		return "No."
	}
	return ""
}
