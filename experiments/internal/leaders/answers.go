package leaders

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/nullmodel"
	"github.com/coterie/coterie/pipeline/stages/classify/census"
	"github.com/coterie/coterie/plots/report"
)

// answers puts one network's findings in words. The numbers are those of the first
// method, or else of the first known attribute, and those of the others follow.
func answers(own []counted, leaders []census.Leader) []report.Answer {
	if own[0].edgeless {
		return []report.Answer{{Question: report.AreCommunitiesDense, Gist: "No.", Text: "The network has no edges."}}
	}
	detected := lists.Where(own, func(c counted) bool { return !c.Known })
	known := lists.Where(own, func(c counted) bool { return c.Known })
	if len(detected) == 0 {
		return []report.Answer{whoLeads(known, nil, leaders)}
	}
	list := []report.Answer{areDense(detected), whoLeads(detected, known, leaders)}
	if len(leaders) > 0 {
		list = append(list, howSure(detected[0], leaders))
	}
	return list
}

// areDense says how many of the methods' communities are supported.
func areDense(detected []counted) report.Answer {
	a := report.Answer{Question: report.AreCommunitiesDense, Figure: "findings"}
	methods := len(lists.Keys(detected, counted.family))
	convinced := len(lists.Keys(lists.Where(detected, counted.beyondChance), counted.family))
	first := detected[0]
	counts := first.Seeds[0]
	a.Text = fmt.Sprintf("%s finds %s %s", first.name(), exhibit.Count(counts.Communities, "community"), first.sizeCut())
	if first.tested() && counts.Communities > 0 {
		a.Text += ", and " + howMany(counts.Supported, counts.Communities) + " supported"
	}
	a.Text += "."
	switch {
	case convinced > 0 && methods == 1:
		a.Gist = "Yes."
	case convinced == methods:
		a.Gist = "Yes, by every method."
	case convinced > 0:
		a.Gist = "Yes, by " + exhibit.OutOf(convinced, methods, "method") + "."
	case slices.ContainsFunc(detected, counted.tested):
		a.Gist = "None found."
	default:
		a.Gist = "Not tested."
		return a
	}
	a.Text += first.smaller(first.AnySize.Supported-counts.Supported, "supported")
	a.Text += others(otherGroupings, detected[1:], "supported", counted.supported)
	a.Text += remark(detected[1:], "only smaller communities are supported", func(c counted) bool { return c.beyondChance() && c.supported() == 0 })
	a.Text += remark(detected, "so few are supported that it could be chance", func(c counted) bool { return !c.beyondChance() && c.AnySize.Supported > 0 })
	return a
}

func (c counted) supported() int { return c.Seeds[0].Supported }

// remark is a sentence on the groupings of which something holds, if there are any.
func remark(groupings []counted, what string, holds func(counted) bool) string {
	names := lists.Keys(lists.Where(groupings, holds), counted.name)
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf(" With %s, %s.", exhibit.ListOrCount(names, "grouping", maxListed), what)
}

// whoLeads counts the hub-led communities, and names the leaders of the first grouping.
func whoLeads(groupings, known []counted, leaders []census.Leader) report.Answer {
	first := groupings[0]
	a := report.Answer{Question: report.WhoLeads, Figure: "communities", Grouping: first.method(), Filter: fmt.Sprint("size>=", first.MinSize)}
	if first.hubLed() > 0 {
		a.Filter += " verdict=" + string(classify.HubLed)
	}
	all := first.Seeds[0].Communities
	switch {
	case first.complete && first.Degree != nullmodel.Strength.String():
		a.Text = "Every pair of nodes is joined, so degrees say nothing. Set degree: strength to go by the weights, or min_weight to drop the light edges."
		return a
	case all == 0:
		a.Text = fmt.Sprintf("%s gives no community %s. Lower min_size to count smaller ones.", first.name(), first.sizeCut())
	case first.tested() && first.supported() == 0:
		a.Text = fmt.Sprintf("Only a supported community can have leaders, and %s gives none %s.", first.name(), first.sizeCut())
	default:
		a.Text = fmt.Sprintf("%s gives %s %s, and %s hub-led, judged by %s.",
			first.name(), exhibit.Count(all, "community"), first.sizeCut(), howMany(first.hubLed(), all), first.measure())
	}
	if first.directed {
		a.Text = "The network is directed. " + a.Text
	}
	a.Text += first.whoTheyAre(first.own(leaders))
	if first.twoMode && first.hubLed() > 0 {
		a.Text += " The network is two-mode, so a node may stand out only because its kind has more edges."
	}
	a.Text += first.smaller(first.AnySize.With(classify.HubLed).Part-first.hubLed(), "hub-led")
	a.Text += others(otherGroupings, groupings[1:], "hub-led", counted.hubLed)
	a.Text += others("Among the known communities", known, "hub-led", counted.hubLed)
	ledUntested := func(c counted) bool { return !c.tested() && c.hubLed() > 0 }
	if slices.ContainsFunc(groupings, ledUntested) {
		a.Text += " Those communities " + report.Untested
	} else if slices.ContainsFunc(known, ledUntested) {
		a.Text += " The known ones " + report.Untested
	}
	return a
}

// own returns the leaders whom the network's first grouping names.
func (c counted) own(leaders []census.Leader) []census.Leader {
	return lists.Where(leaders, func(l census.Leader) bool { return l.Method == c.method() })
}

// whoTheyAre names the leaders of the largest communities, and shows by the first what standing clear means.
func (c counted) whoTheyAre(leaders []census.Leader) string {
	const named = 5
	if len(leaders) == 0 {
		return ""
	}
	slices.SortStableFunc(leaders, func(a, b census.Leader) int { return cmp.Or(b.Size-a.Size, cmp.Compare(b.Inside, a.Inside)) })
	var names []string
	for _, l := range leaders[:min(len(leaders), named)] {
		names = append(names, l.Name)
	}
	top := leaders[0]
	return fmt.Sprintf(" The %s %s. In a community of %s, %s has an inner %s of %s, where the highest would usually be about %s.",
		english.PluralWord(len(leaders), "leader is", "leaders are"), report.Names(names, len(leaders)),
		whole(top.Size), quoted(top.Name), measureName(c.Degree), exhibit.Number(top.Inside), roughly(top.UsualTop))
}

// roughly spells x to two digits, or as a whole number if it has more.
func roughly(x float64) string {
	if x >= 10 {
		return exhibit.Whole(x)
	}
	return fmt.Sprintf("%.2g", x)
}

// howSure counts the leaders who last across the run's methods, and across its seeds.
func howSure(first counted, leaders []census.Leader) report.Answer {
	a := report.Answer{Question: report.HowSureAreLeaders, Figure: "leaders"}
	if methods := leaders[0].Methods; methods > 1 {
		sure := lists.Where(leaders, func(l census.Leader) bool { return l.MethodsNaming == methods })
		a.Text = fmt.Sprintf("The %s methods name %s in all, and %s named by every method.", whole(methods), exhibit.Count(len(leaders), "leader"), howMany(len(sure), len(leaders)))
		if seconded := lists.Where(leaders, func(l census.Leader) bool { return l.MethodsNaming > 1 }); len(seconded) > len(sure) {
			a.Text += fmt.Sprintf(" At least two methods agree on %s.", whole(len(seconded)))
		}
	}
	if own := first.own(leaders); len(own) > 0 && own[0].Seeds > 1 {
		sure := lists.Where(own, func(l census.Leader) bool { return l.SeedsNaming == l.Seeds })
		a.Text = sentences(a.Text, fmt.Sprintf("%s names %s at the first seed, and %s named at each of the %s seeds.",
			first.name(), exhibit.Count(len(own), "leader"), howMany(len(sure), len(own)), whole(own[0].Seeds)))
	}
	if a.Text == "" {
		a.Gist = "Not tested."
		a.Text = "List several methods or seeds in the config to see which leaders last."
	}
	return a
}

// smaller is a sentence on the communities below the size cut that the table of communities also lists.
func (c counted) smaller(n int, kind string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(" Of the smaller communities from %s, %s %s.", c.name(), soMany(n), kind)
}

// maxListed is the most groupings that a sentence names.
const maxListed = 4

const otherGroupings = "In the other groupings"

// others is a sentence with a count for each of a few further groupings, or with its range over many.
func others(among string, rest []counted, kind string, count func(counted) int) string {
	if len(rest) == 0 {
		return ""
	}
	spread := exhibit.Over(rest, func(c counted) float64 { return float64(count(c)) })
	switch {
	case spread.High == 0:
		return fmt.Sprintf(" %s, none is %s.", among, kind)
	case len(rest) > maxListed:
		return fmt.Sprintf(" %s, the count of %s ones is %s.", among, kind, spread.Range(exhibit.Whole))
	}
	var counts []string
	for _, c := range rest {
		counts = append(counts, fmt.Sprintf("%s of %s by %s", whole(count(c)), whole(c.Seeds[0].Communities), c.name()))
	}
	return fmt.Sprintf(" %s, %s are %s.", among, exhibit.List(counts), kind)
}

// howMany spells a part of some things as soMany does, or as "both are" or "all are".
func howMany(n, among int) string {
	switch {
	case n == 2 && among == 2:
		return "both are"
	case n > 2 && n == among:
		return "all are"
	}
	return soMany(n)
}

// soMany spells a number as "none is", "1 is" or "12 are".
func soMany(n int) string {
	if n == 0 {
		return "none is"
	}
	return whole(n) + " " + english.PluralWord(n, "is", "are")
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
	measure := measureName(c.Degree)
	if c.directed && measure == "degree" {
		measure += " in either direction"
	}
	if c.weighted && c.Degree != nullmodel.Strength.String() {
		measure += " and not by weight"
	}
	if !c.weighted && c.Degree == nullmodel.Strength.String() {
		measure += ", though the network has no weights"
	}
	return measure
}

// measureName spells the Degree of a classify.Row.
func measureName(degree string) string {
	switch degree {
	case nullmodel.InDegree.String(), nullmodel.OutDegree.String():
		return degree + "-degree"
	case nullmodel.Strength.String():
		return degree
	}
	return "degree"
}

func quoted(name string) string { return "“" + name + "”" }

// quotedList spells names as “a”, “b” and “c”, or as none.
func quotedList(names []string) string { return exhibit.List(lists.Keys(names, quoted)) }

func whole(n int) string { return exhibit.Whole(float64(n)) }

// sentences joins those that are not empty.
func sentences(list ...string) string {
	return strings.Join(lists.Where(list, func(s string) bool { return s != "" }), " ")
}
