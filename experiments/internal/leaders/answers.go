package leaders

import (
	"context"
	"fmt"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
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
	detected := byNetwork(where(all, func(c counted) bool { return !c.Known }))
	known := byNetwork(where(all, func(c counted) bool { return c.Known }))
	answers := slices.Concat(acrossNetworks(firstOfEach(detected), true), acrossNetworks(firstOfEach(known), detected != nil))
	for _, network := range byNetwork(all) {
		add := func(question report.Question, text string) {
			answers = append(answers, report.Answer{Question: question, Text: text, Network: network[0].Network})
		}
		if network[0].edgeless {
			add(report.AreCommunitiesReal, "No. "+networkName(network[0])+" has no edges.")
			continue
		}
		if network[0].complete {
			add(report.WhoLeads, "That cannot be told. "+completeNetwork(network[0]))
			continue
		}
		twoMode := ""
		if network[0].twoMode {
			twoMode = " The network is two-mode, so a node may stand out only because its kind has more edges."
		}
		found := where(network, func(c counted) bool { return !c.Known })
		if len(found) > 0 {
			add(report.AreCommunitiesReal, areReal(found))
			add(report.WhoLeads, whoLeadsIn(found[:1])+twoMode)
			twoMode = ""
			add(report.MoreThanDegrees, hubsAgainstDegrees(found))
		}
		if given := network[:len(network)-len(found)]; len(given) > 0 {
			if len(found) == 0 {
				add(report.AreCommunitiesReal, takenAsGiven(given))
			}
			add(report.WhoLeads, whoLeadsIn(given)+twoMode)
			add(report.MoreThanDegrees, hubsAgainstDegrees(given))
		}
	}
	return answers
}

// acrossNetworks sums up the first grouping of each of several networks.
func acrossNetworks(firsts []counted, anyDetected bool) (answers []report.Answer) {
	if len(firsts) < 2 {
		return nil
	}
	inHowMany := func(test func(counted) bool) string {
		passing := labels(where(firsts, test), networkName)
		text := exhibit.OutOf(len(passing), len(firsts), networkWord(firsts))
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
		methods := listOrCount(labels(firsts, methodOf), "method")
		add(report.AreCommunitiesReal, "Communities from %s are supported in %s.", methods, inHowMany(counted.hasReal))
	}
	if firsts[0].Known && !anyDetected {
		add(report.AreCommunitiesReal, "They are taken as given. Some of %s have a support above 1 in %s.",
			kindOf(firsts), inHowMany(func(c counted) bool { return c.AnySize.Dense > 0 }))
	}
	add(report.WhoLeads, "Some of %s are hub-led in %s.", kindOf(firsts), inHowMany(func(c counted) bool { return c.hubLed() > 0 }))
	if rewired {
		add(report.MoreThanDegrees, "Take the hub-led share of %s. %s", kindOf(firsts), inNetworks(firsts, hubLedShare))
	}
	return answers
}
