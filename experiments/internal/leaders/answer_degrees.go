package leaders

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/classify"
	"github.com/coterie/coterie/pipeline/classify/shares"
	"github.com/coterie/coterie/plots/report"
)

func hubLedShare(c counted) shares.Contrast { return c.Of(classify.HubLed) }

// withStanding returns the groupings whose hub-led share has one of some standings.
func withStanding(all []counted, wanted ...standing) []counted {
	return where(all, func(c counted) bool { return slices.Contains(wanted, c.standing(hubLedShare)) })
}

// beyondDegrees sets the chief grouping's hub-led share beside that of its copies. The
// gist speaks for all its peers, the methods or the known attributes that it is one of.
func beyondDegrees(chief counted, peers, given []counted) report.Answer {
	a := report.Answer{Question: report.MoreThanDegrees, Gist: gistOfShares(chief, peers)}
	more := withStanding(peers, moreThanDegrees)
	if len(more) > 0 && chief.standing(hubLedShare) != fewerThanDegrees {
		chief = more[0] // the numbers must be those of a peer that the gist names
	}
	hubs := hubLedShare(chief)
	switch {
	case !chief.hasCopies():
		a.Text = chief.whyNoCopies()
	case chief.tested() && !chief.hasReal():
		a.Gist = "No finding."
		a.Text = "Detected communities that may be noise say nothing of hubs."
	case hubs.Found.Whole == 0 && chief.Known:
		a.Text = "There is no community to compare."
	case hubs.Found.Whole == 0:
		a.Text = fmt.Sprintf("There is no community %s from %s. Lower min_size to count smaller ones.", chief.sizeCut(), methodOf(chief))
	case hubs.Rewired.Whole == 0:
		a.Text = fmt.Sprintf("In rewired copies, there is no community %s from %s.", chief.sizeCut(), methodOf(chief))
	default:
		a.Text = sentences(chief.hubLedBesideCopies(), chief.sizeWarning(hubLedShare))
	}
	a.Text = sentences(a.Text, excessAmongKnown(given))
	return a
}

// hubLedBesideCopies is a sentence with both shares, their counts and their intervals.
func (c counted) hubLedBesideCopies() string {
	hubs := hubLedShare(c)
	subject := "By " + c.name() + ", the hub-led share" + strings.TrimPrefix(c.degreeUsed(), ",")
	if hubs.Found.Part != c.hubLed() {
		subject += ", supported or not,"
	}
	spell := func(e shares.Estimate) string {
		return fmt.Sprintf("%s (%s of %s, interval %s to %s)",
			exhibit.Percent(e.Share), whole(e.Part), whole(e.Whole), exhibit.Percent(e.Low), exhibit.Percent(e.High))
	}
	return fmt.Sprintf("%s is %s, and in rewired copies %s.", subject, spell(hubs.Found), spell(hubs.Rewired))
}

// gistOfShares is the first few words of beyondDegrees. It says "yes" only if no peer
// says otherwise and the communities' sizes cannot be the cause.
func gistOfShares(chief counted, peers []counted) string {
	thing := "method"
	if chief.Known {
		thing = "attribute"
	}
	list := func(some []counted) string { return listOrCount(labels(some, counted.name), thing) }
	more := withStanding(peers, moreThanDegrees)
	fewer := withStanding(peers, fewerThanDegrees)
	notMore := withStanding(peers, sameAsDegrees, fewerThanDegrees)
	for _, c := range withStanding(peers, tooFewToTell) {
		if hubLedShare(c).Found.Whole > 0 && hubLedShare(c).Saturated() {
			notMore = append(notMore, c)
		}
	}
	switch {
	case !chief.hasCopies():
		return "Not tested."
	case len(more) > 0 && len(fewer) > 0:
		return fmt.Sprintf("It depends on the %s: more by %s, fewer by %s.", thing, list(more), list(fewer))
	case len(more) > 0 && len(notMore) > 0:
		return fmt.Sprintf("It depends on the %s: more only by %s.", thing, list(more))
	case len(more) > 0:
		word := "Perhaps"
		if slices.ContainsFunc(more, func(c counted) bool { return !c.sizeMayExplain(hubLedShare) }) {
			word = "Yes"
		}
		if len(more) < len(peers) {
			return word + ", by " + list(more) + "."
		}
		return word + "."
	case len(fewer) == len(peers):
		return "No, fewer."
	case len(notMore) == len(peers):
		return "No."
	case len(notMore) > 0:
		return "No " + thing + " shows that it is."
	}
	return "Too few to tell."
}

// excessAmongKnown says in brief which known communities are hub-led more often than in the copies.
func excessAmongKnown(given []counted) string {
	if !slices.ContainsFunc(given, counted.hasCopies) {
		return ""
	}
	more := labels(withStanding(given, moreThanDegrees), attributeOf)
	if more == nil {
		return "The known communities show no excess."
	}
	return "The known communities by " + listOrCount(more, "attribute") + " have more than the degrees give."
}

// hubComparisons is the full account of some groupings of one network, all detected or all known.
func hubComparisons(own []counted) string {
	predicate := verb{"is hub-led", "are hub-led"}
	sized := slices.IndexFunc(own, func(c counted) bool { return c.Seeds[0].Communities > 0 })
	if sized >= 0 && hubLedShare(own[sized]).Found.Part != own[sized].hubLed() {
		predicate = verb{"is hub-led before the support test", "are hub-led before the support test"}
	}
	return comparisons("In "+networkName(own[0])+own[0].degreeUsed(), own, hubLedShare, predicate)
}
