package leaders

import (
	"fmt"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
)

// hasReal reports whether more communities are supported than in a random network,
// among all of them or among those large enough to count.
func (c counted) hasReal() bool { return c.AnySize.AboveNoise() || c.Seeds[0].AboveNoise() }

// areReal says how many of a network's detected communities are supported.
func areReal(found []counted) string {
	first := found[0]
	all, large := first.AnySize, first.Seeds[0]
	text := fmt.Sprintf("In %s, %s finds %s of any size", networkName(first), methodOf(first), exhibit.Count(all.Communities, "community"))
	if !first.hasCopies() {
		return "Not tested, since rewire is 0. " + text + ", but a method finds some in a random network too."
	}
	text += ", and " + howMany(all.Supported) + " supported, that is, denser than the degrees explain"
	if all.Supported > 0 && large.Communities > 0 && large.Communities < all.Communities {
		text += fmt.Sprintf("; among those %s, %s of %s", first.sizeCut(), whole(large.Supported), whole(large.Communities))
	}
	text += "."
	if first.Pool.Short {
		text += fmt.Sprintf(" That rests on %s, and more might support another %s; set rewire: 20 to try.",
			exhibit.Count(first.Pool.Copies, "rewired copy"), whole(first.Pool.Undecided))
	}
	return verdictOnReal(found) + " " + text
}

// verdictOnReal is the first word or two of areReal.
func verdictOnReal(found []counted) string {
	with := labels(where(found, counted.hasReal), methodOf)
	without := labels(where(found, func(c counted) bool { return !c.hasReal() }), methodOf)
	word := "No"
	switch {
	case with != nil && without != nil:
		return fmt.Sprintf("Yes by %s, but not by %s.", listOrCount(with, "method"), listOrCount(without, "method"))
	case with != nil:
		word = "Yes"
	case slices.ContainsFunc(found, func(c counted) bool { return c.Pool.Short }):
		word = "Not settled"
	case slices.ContainsFunc(found, func(c counted) bool { return c.AnySize.Supported > 0 }):
		word = "No more than chance gives"
	}
	if len(found) > 1 {
		word += ", by " + listOrCount(labels(found, methodOf), "method")
	}
	return word + "."
}

// takenAsGiven is areReal for a network that has only known communities.
func takenAsGiven(given []counted) string {
	var counts []string
	for _, c := range given {
		counts = append(counts, whole(c.AnySize.Dense)+" of the "+c.communities(c.AnySize.Communities))
	}
	return fmt.Sprintf("They are taken as given. In %s, support is above 1, denser than even a search finds by chance, for %s.",
		networkName(given[0]), exhibit.List(counts))
}
