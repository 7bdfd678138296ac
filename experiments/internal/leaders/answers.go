package leaders

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/plots/report"
)

// answers puts one network's findings in words. The numbers are those of the first
// method, or else of the first known attribute, and the range over the others follows.
func answers(own []counted) []report.Answer {
	if own[0].edgeless {
		return []report.Answer{{Question: report.AreCommunitiesDense, Gist: "No.", Text: "The network has no edges."}}
	}
	detected := where(own, func(c counted) bool { return !c.Known })
	known := where(own, func(c counted) bool { return c.Known })
	if len(detected) == 0 {
		return []report.Answer{whoLeads(known[:1], known[1:])}
	}
	return []report.Answer{areDense(detected), whoLeads(detected, known)}
}

// areDense says how many of the methods' communities are supported.
func areDense(detected []counted) report.Answer {
	a := report.Answer{Question: report.AreCommunitiesDense, Figure: "findings"}
	methods := len(labels(detected, counted.family))
	convinced := len(labels(where(detected, counted.beyondChance), counted.family))
	first := detected[0]
	census := first.Seeds[0]
	a.Text = fmt.Sprintf("%s finds %s %s", first.name(), exhibit.Count(census.Communities, "community"), first.sizeCut())
	if first.tested() && census.Communities > 0 {
		a.Text += ", and " + howMany(census.Supported, census.Communities) + " supported"
	}
	a.Text += "." + smaller(first.AnySize.Supported-census.Supported, "supported")
	switch {
	case convinced > 0 && methods == 1:
		a.Gist = "Yes."
	case convinced > 0:
		a.Gist = "Yes, by " + exhibit.OutOf(convinced, methods, "method") + "."
	case slices.ContainsFunc(detected, counted.tested):
		a.Gist = "None found."
	default:
		a.Gist = "Not tested."
		return a
	}
	if first.AnySize.Supported > 0 && !first.beyondChance() {
		a.Text += " So few can pass by chance."
	}
	a.Text += others(detected[1:], "supported", func(c counted) int { return c.Seeds[0].Supported })
	return a
}

// whoLeads counts the hub-led communities, and names the leaders of the first grouping.
func whoLeads(groupings, known []counted) report.Answer {
	a := report.Answer{Question: report.WhoLeads, Figure: "communities"}
	first := groupings[0]
	all := first.Seeds[0].Communities
	switch {
	case first.complete && first.Degree != "strength":
		a.Text = "Every pair of nodes is joined, so degrees say nothing. Set degree: strength to go by the weights, or min_weight to drop the light edges."
		return a
	case all == 0:
		a.Text = fmt.Sprintf("%s gives no community %s. Lower min_size to count smaller ones.", first.name(), first.sizeCut())
	default:
		a.Text = fmt.Sprintf("Of the %s %s from %s, %s hub-led, by %s.",
			exhibit.Count(all, "community"), first.sizeCut(), first.name(), howMany(first.hubLed(), all), first.measure())
	}
	a.Text += smaller(first.AnySize.With(classify.HubLed).Part-first.hubLed(), "hub-led")
	if led := first.largest; led.LeaderCount > 0 {
		a.Text += fmt.Sprintf(" The largest is led by %s.", report.Names(led.Leaders, led.LeaderCount))
	}
	if first.twoMode && first.hubLed() > 0 {
		a.Text += " The network is two-mode, so a node may stand out only because its kind has more edges."
	}
	a.Text += others(groupings[1:], "hub-led", counted.hubLed)
	if len(known) > 0 {
		var counts []string
		for _, c := range known {
			counts = append(counts, fmt.Sprintf("%s of %s by %s", whole(c.hubLed()), whole(c.Seeds[0].Communities), c.name()))
		}
		a.Text += " Among the known communities, hubs lead " + listOrCount(counts, "further attribute") + "."
	}
	return a
}

// smaller is a sentence on the communities below the size cut that the table of communities also lists.
func smaller(n int, kind string) string {
	switch n {
	case 0:
		return ""
	case 1:
		return " One smaller community is " + kind + "."
	}
	return fmt.Sprintf(" Of the smaller ones, %s are %s.", whole(n), kind)
}

// others is a sentence with the range of a count over the further methods and settings.
func others(rest []counted, kind string, count func(counted) int) string {
	if len(rest) == 0 {
		return ""
	}
	spread := exhibit.Over(rest, func(c counted) float64 { return float64(count(c)) })
	return fmt.Sprintf(" With %s, the number of %s ones is %s.", listOrCount(labels(rest, counted.name), "other run"), kind, spread.Range(exhibit.Whole))
}

// howMany spells a part of some things as "none is", "1 is", "12 are" or "all are".
func howMany(n, among int) string {
	switch {
	case n == 0:
		return "none is"
	case n == 1:
		return "1 is"
	case n == 2 && among == 2:
		return "both are"
	case n == among:
		return "all are"
	}
	return whole(n) + " are"
}

// name is the grouping's method, partition or attribute, for a sentence.
func (c counted) name() string {
	if c.Family == "" {
		return quoted(c.Set)
	}
	return exhibit.InSentence(c.Set)
}

// sizeCut spells which communities count, as in "of at least 10 members".
func (c counted) sizeCut() string {
	if c.MinSize <= 1 {
		return "of any size"
	}
	return "of at least " + exhibit.Count(c.MinSize, "member")
}

// measure names what chose the leaders.
func (c counted) measure() string {
	switch {
	case c.Degree == "in" || c.Degree == "out":
		return c.Degree + "-degree"
	case c.Degree == "strength":
		return "strength"
	case c.directed:
		return "degree without direction"
	}
	return "degree"
}

func whole(n int) string { return exhibit.Whole(float64(n)) }

// sentences joins those that are not empty.
func sentences(list ...string) string {
	return strings.Join(where(list, func(s string) bool { return s != "" }), " ")
}

// listOrCount lists a few names, and gives only the number of many.
func listOrCount(names []string, thing string) string {
	const most = 4
	if len(names) > most {
		return exhibit.Count(len(names), thing)
	}
	return exhibit.List(names)
}
