package leaders

import (
	"context"
	"fmt"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/plots/report"
)

// answers plans the headline findings, which link to the named figure.
func (p *planner) answers(figure string) {
	p.add(report.Item{Name: "answers", Title: "The main findings"}, answerSheet{figure, p.censusesWithLeaders()})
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
	for i, given := range section.Answers {
		section.Answers[i].Figure = a.Figure
		if given.Question == report.WhoLeads {
			section.Answers[i].Figure = "communities" // the table that names the leaders
		}
	}
	return section.Save(job.Dir, "answers")
}

// answer gives each network's answers, after those for all of them if there are several.
func answer(all []counted) []report.Answer {
	found, given := byOrigin(all)
	var answers []report.Answer
	if len(found) > 0 {
		answers = acrossNetworks(firstOfEach(byNetwork(found)))
	} else {
		answers = acrossNetworks(firstOfEach(byNetwork(given)))
	}
	for _, own := range byNetwork(all) {
		for _, a := range answerFor(own) {
			a.Network = own[0].Network
			answers = append(answers, a)
		}
	}
	return answers
}

// byOrigin parts the detected groupings from the known ones.
func byOrigin(all []counted) (found, given []counted) {
	return where(all, func(c counted) bool { return !c.Known }), where(all, func(c counted) bool { return c.Known })
}

// answerFor gives one answer to each question about one network. Their numbers are all
// of one grouping, the chief one, and verdictFindings has those of the others.
func answerFor(own []counted) []report.Answer {
	switch {
	case own[0].edgeless:
		return []report.Answer{{Question: report.AreCommunitiesReal, Gist: "No.", Text: "The network has no edges."}}
	case own[0].complete:
		return []report.Answer{{Question: report.WhoLeads, Gist: "That cannot be told.", Text: completeNetwork(own[0])}}
	}
	found, given := byOrigin(own)
	if len(found) == 0 {
		return []report.Answer{takenAsGiven(given), whoLeads(given[0], given[1:]), beyondDegrees(given[0], given, nil)}
	}
	chief := found[max(slices.IndexFunc(found, counted.hasReal), 0)]
	return []report.Answer{areReal(chief, found), whoLeads(chief, given), beyondDegrees(chief, found, given)}
}

// acrossNetworks sums up the first grouping of each of several networks.
func acrossNetworks(firsts []counted) (answers []report.Answer) {
	if len(firsts) < 2 {
		return nil
	}
	add := func(question report.Question, text string) {
		answers = append(answers, report.Answer{Question: question, Text: text})
	}
	switch {
	case firsts[0].Known:
		add(report.AreCommunitiesReal, "They are taken as given. "+
			someOf(kindOf(firsts), verb{"has a support above 1", "have a support above 1"}, firsts, func(c counted) bool { return c.AnySize.Dense > 0 }))
	case slices.ContainsFunc(firsts, counted.tested):
		add(report.AreCommunitiesReal, supportAcross(firsts))
	}
	add(report.WhoLeads, someOf(kindOf(firsts), verb{"is hub-led", "are hub-led"}, firsts, func(c counted) bool { return c.hubLed() > 0 }))
	if slices.ContainsFunc(firsts, counted.hasCopies) {
		add(report.MoreThanDegrees, "Take the hub-led share of "+kindOf(firsts)+". "+inNetworks(firsts, hubLedShare))
	}
	return answers
}

// supportAcross says in which networks any community is supported, and in which more
// are than slip through the test.
func supportAcross(firsts []counted) string {
	communities := "the communities from " + listOrCount(labels(firsts, methodOf), "method")
	text := someOf(communities, verb{"is supported", "are supported"}, firsts, counted.anySupported)
	doubtful := labels(where(firsts, counted.supportMayBeChance), networkName)
	switch len(doubtful) {
	case 0:
		return text
	case len(where(firsts, counted.anySupported)):
		return text + " But in none are they enough to rule out chance."
	}
	return text + " In " + listOrCount(doubtful, networkWord(firsts)) + " they are too few to rule out chance."
}

// someOf is a sentence on the networks in which a predicate holds of some communities.
// It names those networks if they are few.
func someOf(communities string, predicate verb, firsts []counted, holds func(counted) bool) string {
	names := labels(where(firsts, holds), networkName)
	all := exhibit.Count(len(firsts), networkWord(firsts))
	if names == nil {
		return fmt.Sprintf("None of %s %s, in any of the %s.", communities, predicate.one, all)
	}
	place := exhibit.OutOf(len(names), len(firsts), networkWord(firsts))
	if len(names) == len(firsts) {
		place = "each of the " + all
	} else if len(names) <= maxListed {
		place += ": " + exhibit.List(names)
	}
	return fmt.Sprintf("Some of %s %s in %s.", communities, predicate.other, place)
}
