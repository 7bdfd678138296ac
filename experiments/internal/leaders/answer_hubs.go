package leaders

import (
	"fmt"

	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/plots/report"
)

// whoLeads counts the chief grouping's hub-led communities and names the leaders of the
// largest. Of some further known communities it gives only the count.
func whoLeads(chief counted, given []counted) report.Answer {
	text := chief.spokenOf().hubLedCount()
	anyLed := chief.largest.LeaderCount > 0
	if chief.tested() && !chief.hasReal() && anyLed {
		text += " So few may pass the test of support by chance."
	} else {
		text = sentences(text, chief.leadersOfLargest())
	}
	if chief.twoMode && anyLed {
		text += " The network is two-mode, so a node may stand out only because its kind has more edges."
	}
	if len(given) > 0 {
		text += " Hubs lead " + countsAmong(given, counted.hubLed) + "."
	}
	return report.Answer{Question: report.WhoLeads, Text: text}
}

// hubLedCount is a sentence on how many of the communities are hub-led.
func (c counted) hubLedCount() string {
	all := c.Seeds[0].Communities
	switch {
	case all == 0 && c.Known:
		return "No node has a known community by " + attributeOf(c) + "."
	case c.tested() && !c.anySupported() && c.AnySize.Tested > 0:
		text := "No community from " + methodOf(c) + " is supported, so none has leaders."
		if hubLedShare(c).Found.Part > 0 {
			text += " Some have a hub all the same, as groups in a random network do. To see those, set rewire: 0."
		}
		return text
	case all == 0:
		return "There is no community from " + methodOf(c) + "."
	}
	text := fmt.Sprintf("Of the %s, %s hub-led%s", c.communities(all), howMany(c.hubLed(), all), c.degreeUsed())
	if all == 1 {
		text = fmt.Sprintf("There is %s, and %s hub-led%s", c.communities(1), howMany(c.hubLed(), 1), c.degreeUsed())
	}
	smaller := c.AnySize.With(classify.HubLed).Part - c.hubLed()
	if c.hubLed() == 0 && smaller > 0 {
		text += fmt.Sprintf(", but %s smaller %s", whole(smaller), verb{"one is", "ones are"}.of(smaller))
	}
	return text + "."
}

// leadersOfLargest is a sentence on the largest hub-led community, or empty if there is none.
func (c counted) leadersOfLargest() string {
	led := c.largest
	if led.LeaderCount == 0 {
		return ""
	}
	leaders := verb{"node ", "nodes "}.of(led.LeaderCount) + report.Names(led.Leaders, led.LeaderCount)
	name := fmt.Sprintf("community %s with %s members", quoted(led.Community), whole(led.Size))
	if c.AnySize.With(classify.HubLed).Part == 1 {
		return fmt.Sprintf("The hub-led one is %s, led by %s.", name, leaders)
	}
	return fmt.Sprintf("The largest hub-led one, %s, is led by %s.", name, leaders)
}
