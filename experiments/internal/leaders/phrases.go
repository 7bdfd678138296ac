package leaders

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/pipeline/classify/shares"
)

// maxListed is the most names that a sentence lists; of more it gives the number.
const maxListed = 4

// standing is what may be said of a share, given its rewired copies.
type standing string

// The standings, in the order in which a sentence lists them.
const (
	moreThanDegrees  standing = "more than the degrees give"
	sameAsDegrees    standing = "no different from what the degrees give"
	fewerThanDegrees standing = "fewer than the degrees give"
	tooFewToTell     standing = "too few to tell"
	likeNoise        standing = "no finding, as too few are supported"
	notCompared      standing = "not compared"
)

var standings = []standing{moreThanDegrees, sameAsDegrees, fewerThanDegrees, tooFewToTell, likeNoise, notCompared}

// clause returns the standing with a subject and a verb.
func (s standing) clause() string {
	switch s {
	case tooFewToTell:
		return "there are " + string(s)
	case likeNoise:
		return "there is " + string(s)
	}
	return "it is " + string(s)
}

// measure picks one share out of a census.
type measure func(counted) shares.Contrast

func (c counted) standing(of measure) standing {
	switch {
	case !c.hasCopies() || c.complete:
		return notCompared
	case c.LikeNoise():
		return likeNoise
	}
	switch of(c).Comparison {
	case shares.More:
		return moreThanDegrees
	case shares.Fewer:
		return fewerThanDegrees
	case shares.NoDifferent:
		return sameAsDegrees
	}
	return tooFewToTell
}

// communities spells a number of a grouping's communities with their size cut,
// as in "95 communities of at least 10 members from Leiden".
func (c counted) communities(n int) string {
	if c.Known {
		return exhibit.Count(n, "known community") + " by " + quoted(c.Set)
	}
	return fmt.Sprintf("%s %s from %s", exhibit.Count(n, "community"), c.sizeCut(), methodOf(c))
}

// share spells an estimate as "68%, interval 59% to 77%".
func share(e shares.Estimate) string {
	return fmt.Sprintf("%s, interval %s to %s", exhibit.Percent(e.Share), exhibit.Percent(e.Low), exhibit.Percent(e.High))
}

// against spells a grouping's share beside that of its copies. The predicate,
// such as "have ρ > 1", is in the singular and the plural.
func (c counted) against(of measure, predicate verb) string {
	found, rewired := of(c).Found, of(c).Rewired
	text := fmt.Sprintf("%s of the %s %s (%s)", whole(found.Part), c.communities(found.Whole), predicate.of(found.Part), share(found))
	copies := c.copies()
	switch {
	case !c.hasCopies():
		return text + ". " + c.whyNoCopies()
	case rewired.Whole == 0:
		return fmt.Sprintf("%s, and there is no community of that size in %s: %s.", text, copies, c.standing(of))
	}
	text = fmt.Sprintf("%s, against %s of %s in %s (%s): %s.", text, whole(rewired.Part), whole(rewired.Whole), copies, share(rewired), c.standing(of))
	return sentences(text, c.sizeWarning(of))
}

// copies spells a grouping's rewired copies, as in "3 rewired copies".
func (c counted) copies() string {
	text := exhibit.Count(c.Pool.Copies, "rewired copy")
	if c.Partition {
		text += " divided by Leiden"
	}
	return text
}

// whyNoCopies is a sentence for a grouping without a baseline.
func (c counted) whyNoCopies() string {
	if c.tested() {
		return "So large a network gets no rewired copy to compare with, unless you set rewire: 1."
	}
	return "With rewire at 0, there is nothing to compare with."
}

// sizeMayExplain reports whether a share differs from the copies', but so do the sizes.
func (c counted) sizeMayExplain(of measure) bool { return !c.LikeNoise() && c.SizeMayExplain(of(c)) }

// sizeWarning is a sentence if sizeMayExplain, and otherwise empty.
func (c counted) sizeWarning(of measure) string {
	if !c.sizeMayExplain(of) {
		return ""
	}
	return fmt.Sprintf("Size may explain that: the median community has %s members, and %s in the copies.",
		exhibit.Whole(c.Seeds[0].Size), exhibit.Whole(c.Rewired.Size))
}

// sentences joins those that are not empty.
func sentences(list ...string) string {
	return strings.Join(where(list, func(s string) bool { return s != "" }), " ")
}

// byMethod spells which of one network's groupings have each standing, as in
// "With RB and CPM it is fewer than the degrees give. With 5 methods there are too few to tell."
func byMethod(all []counted, of measure) string {
	return standingsOf(all, of, "With", methodOf, "other method")
}

// inNetworks is byMethod for one grouping of each network.
func inNetworks(all []counted, of measure) string {
	return standingsOf(all, of, "In", networkName, networkWord(all))
}

// networkWord is what a sentence calls some groupings' networks.
func networkWord(all []counted) string {
	if slices.ContainsFunc(all, func(c counted) bool { return !c.Window }) {
		return "network"
	}
	return "window"
}

func standingsOf(all []counted, of measure, preposition string, name func(counted) string, thing string) string {
	var parts []string
	for _, s := range standings {
		names := labels(where(all, func(c counted) bool { return c.standing(of) == s }), name)
		if len(names) == len(all) && len(all) > 2 {
			return fmt.Sprintf("%s all %s %s.", preposition, exhibit.Count(len(all), thing), s.clause())
		}
		if names != nil {
			parts = append(parts, fmt.Sprintf("%s %s %s.", preposition, listOrCount(names, thing), s.clause()))
		}
	}
	return strings.Join(parts, " ")
}

func listOrCount(names []string, thing string) string {
	if len(names) > maxListed {
		return exhibit.Count(len(names), thing)
	}
	return exhibit.List(names)
}

// verb is a predicate for one thing and for any other number.
type verb struct{ one, other string }

func (v verb) of(n int) string {
	if n == 1 {
		return v.one
	}
	return v.other
}

// howMany spells a part of some things as "none is", "1 is", "12 are" or "all are".
func howMany(n, among int) string {
	switch {
	case n == 0 && among == 1:
		return "it is not"
	case n == 0:
		return "none is"
	case among == 1:
		return "it is"
	case n == 2 && among == 2:
		return "both are"
	case n == among:
		return "all are"
	}
	return whole(n) + " " + verb{"is", "are"}.of(n)
}

func whole(n int) string { return exhibit.Whole(float64(n)) }

// methodOf names a method, or another tool's partition, in a sentence.
func methodOf(c counted) string {
	if c.Partition {
		return quoted(c.Set)
	}
	return exhibit.InSentence(c.Set)
}

func attributeOf(c counted) string { return quoted(c.Set) }

func networkLabel(c counted) string { return c.Network }

// networkName names a network in a sentence.
func networkName(c counted) string { return exhibit.InSentence(c.Network) }

// completeNetwork says why a complete network has no findings.
func completeNetwork(c counted) string {
	return fmt.Sprintf("Every pair of nodes in %s is joined, so degrees say nothing. Set min_weight to drop the weak edges.", networkName(c))
}

// name is the grouping's method or attribute.
func (c counted) name() string {
	if c.Known {
		return attributeOf(c)
	}
	return methodOf(c)
}
