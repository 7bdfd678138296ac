package leaders

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/classify/shares"
	"github.com/coterie/coterie/pipeline/stages/classify/census"
	"github.com/coterie/coterie/plots/report"
)

// answers plans the headline findings, which link to the named figure.
func (p *planner) answers(figure string) {
	work := answerSheet{Figure: figure, Censuses: p.censuses(p.groupings, p.nulls[0], p.Leaders.MinSize)}
	for i, g := range p.groupings {
		var largest task.Input
		// A sentence names the leaders of each known attribute, and of the first method.
		if g.known || i == 0 || p.groupings[i-1].known || p.groupings[i-1].Network != g.Network {
			pick := census.Largest{Named: g.Named(), Table: g.Classify(p.nulls[0].model, p.nulls[0].samples, p.Seeds[0]), Nodes: g.Network.Nodes()}
			largest = g.Network.Task(task.Classify, g.Name+"-largest", pick).File(census.LargestFile).IfPresent()
		}
		work.Censuses[i].Largest = largest
	}
	p.add(report.Item{Name: "answers", Title: "The main findings"}, work)
}

type answerSheet struct {
	Figure   string
	Censuses []censusInput
}

func (a answerSheet) Run(_ context.Context, job *task.Job) error {
	all, err := loadCensuses(job, a.Censuses)
	if err != nil {
		return err
	}
	section := report.Section{Answers: answer(all)}
	for i := range section.Answers {
		section.Answers[i].Figure = a.Figure
	}
	return section.Save(job.Dir, "answers")
}

// answer gives each network's answers, after those for all of them if there are several.
func answer(all []counted) []report.Answer {
	detected := byNetwork(where(all, func(c counted) bool { return !c.Known }))
	known := byNetwork(where(all, func(c counted) bool { return c.Known }))
	answers := slices.Concat(acrossNetworks(firstOfEach(detected)), acrossNetworks(firstOfEach(known)))
	for _, network := range byNetwork(all) {
		add := func(question report.Question, text string) {
			answers = append(answers, report.Answer{Question: question, Text: text, Network: network[0].Network})
		}
		if network[0].complete {
			add(report.WhoLeads, "That cannot be told. "+completeNetwork(network[0]))
			continue
		}
		found := where(network, func(c counted) bool { return !c.Known })
		if len(found) > 0 {
			add(report.AreCommunitiesReal, areReal(found))
			add(report.WhoLeads, whoLeadsIn(found[:1]))
			add(report.MoreThanDegrees, hubsAgainstDegrees(found))
		}
		if given := network[:len(network)-len(found)]; len(given) > 0 {
			add(report.WhoLeads, whoLeadsIn(given))
			add(report.MoreThanDegrees, hubsAgainstDegrees(given))
		}
	}
	return answers
}

// hasReal reports whether more communities passed the support test than its
// level lets through, among all of them or among those large enough to count.
func (c counted) hasReal() bool { return c.AnySize.AboveNoise() || c.Seeds[0].AboveNoise() }

// areReal says how many of a network's detected communities are supported.
func areReal(found []counted) string {
	first := found[0]
	all, large := first.AnySize, first.Seeds[0]
	finds := fmt.Sprintf("%s from %s in %s", exhibit.Count(all.Communities, "community"), first.Set, first.Network)
	if !first.hasCopies() {
		return fmt.Sprintf("Not tested, since rewire is 0. There %s %s, but a method finds some in a random network too.",
			verb{"is", "are"}.of(all.Communities), finds)
	}
	text := fmt.Sprintf("Of the %s, none is supported: none is denser than the degrees explain.", finds)
	if all.Supported > 0 {
		text = fmt.Sprintf("Of the %s, %s %s supported, that is, denser than the degrees explain", finds, whole(all.Supported), verb{"is", "are"}.of(all.Supported))
		if large.Communities > 0 && large.Communities < all.Communities {
			text += fmt.Sprintf("; among those %s, %s of %s", first.sizeCut(), whole(large.Supported), whole(large.Communities))
		}
		text += "."
	} else if all.Communities == 0 {
		text = fmt.Sprintf("There is no community from %s in %s.", first.Set, first.Network)
	}
	if first.Pool.Short {
		text += " The network is too large for as many rewired copies as would settle each one, so more may be real."
	}
	return verdictOnReal(found) + " " + text
}

// verdictOnReal is the first word or two of areReal.
func verdictOnReal(found []counted) string {
	with := labels(where(found, counted.hasReal), methodOf)
	without := labels(where(found, func(c counted) bool { return !c.hasReal() }), methodOf)
	switch {
	case with == nil && slices.ContainsFunc(found, func(c counted) bool { return c.AnySize.Supported > 0 }):
		return "Hardly any."
	case with == nil && len(found) > 1:
		return fmt.Sprintf("No, by %s.", listOrCount(without, "method"))
	case with == nil:
		return "No."
	case without != nil:
		return fmt.Sprintf("Yes by %s, but not by %s.", listOrCount(with, "method"), listOrCount(without, "method"))
	case len(found) > 1:
		return fmt.Sprintf("Yes, by %s.", listOrCount(with, "method"))
	}
	return "Yes."
}

// whoLeadsIn counts the hub-led communities of some groupings of one network, and
// names the leaders of the largest.
func whoLeadsIn(own []counted) string {
	var sentences []string
	for _, c := range own {
		opening := "Of the"
		if sentences == nil {
			opening = fmt.Sprintf("In %s%s, of the", c.Network, c.degreeUsed())
		}
		sentences = append(sentences, opening+" "+c.hubLedCount())
		largest := c.largest
		if len(own) > 1 {
			largest = largest[:min(len(largest), 1)]
		}
		if len(largest) > 0 {
			sentences = append(sentences, nameLeaders(largest, c.AnySize.With(classify.HubLed).Part))
		}
	}
	if own[0].twoMode {
		sentences = append(sentences, "The network is two-mode, so a node may stand out only because its kind has more edges.")
	}
	return strings.Join(sentences, " ")
}

// hubLedCount follows "Of the".
func (c counted) hubLedCount() string {
	if c.Seeds[0].Communities == 0 { // none is large enough, so count them all
		c.MinSize = 0
		c.Seeds = []shares.Census{c.AnySize}
	}
	hubLed := c.hubLed()
	text := c.communities(c.Seeds[0].Communities) + ", none is hub-led"
	if hubLed > 0 {
		text = fmt.Sprintf("%s, %s %s hub-led", c.communities(c.Seeds[0].Communities), whole(hubLed), verb{"is", "are"}.of(hubLed))
	}
	if smaller := c.AnySize.With(classify.HubLed).Part - hubLed; smaller > 0 {
		text += fmt.Sprintf("; of the smaller ones, %s %s", whole(smaller), verb{"is", "are"}.of(smaller))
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
	opening := "In " + first.Network + first.degreeUsed()
	predicate := verb{"is hub-led", "are hub-led"}
	if slices.ContainsFunc(own, func(c counted) bool { return hubLedShare(c).Found.Part != c.hubLed() }) {
		predicate = verb{"is hub-led before the support test", "are hub-led before the support test"}
	}
	return comparisons(opening, own, hubLedShare, predicate)
}

// acrossNetworks sums up the first grouping of each of several networks.
func acrossNetworks(firsts []counted) (answers []report.Answer) {
	if len(firsts) < 2 {
		return nil
	}
	networkOf := func(c counted) string { return c.Network }
	inNetworks := func(test func(counted) bool) string {
		passing := labels(where(firsts, test), networkOf)
		text := exhibit.OutOf(len(passing), len(firsts), "network")
		if passing != nil && len(passing) <= maxListed {
			text += ": " + exhibit.List(passing)
		}
		return text
	}
	add := func(question report.Question, format string, values ...any) {
		answers = append(answers, report.Answer{Question: question, Text: fmt.Sprintf(format, values...)})
	}
	rewired := slices.ContainsFunc(firsts, counted.hasCopies)
	if rewired && !firsts[0].Known {
		add(report.AreCommunitiesReal, "Communities from %s are supported in %s.", listOrCount(labels(firsts, methodOf), "method"), inNetworks(counted.hasReal))
	}
	add(report.WhoLeads, "Some of %s are hub-led in %s.", kindOf(firsts), inNetworks(func(c counted) bool { return c.hubLed() > 0 }))
	if rewired {
		add(report.MoreThanDegrees, "The hub-led share of %s is %s.", kindOf(firsts), standingsOf(firsts, hubLedShare, networkOf, "network"))
	}
	return answers
}
