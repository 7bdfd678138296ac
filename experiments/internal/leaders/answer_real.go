package leaders

import (
	"fmt"
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
)

// hasReal reports whether more communities passed the support test than its
// level lets through, among all of them or among those large enough to count.
func (c counted) hasReal() bool { return c.AnySize.AboveNoise() || c.Seeds[0].AboveNoise() }

// areReal says how many of a network's detected communities are supported.
func areReal(found []counted) string {
	first := found[0]
	all, large := first.AnySize, first.Seeds[0]
	finds := fmt.Sprintf("%s of any size from %s in %s", exhibit.Count(all.Communities, "community"), methodOf(first), first.Network)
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
		text = fmt.Sprintf("There is no community from %s in %s.", methodOf(first), first.Network)
	}
	if first.Pool.Short {
		text += fmt.Sprintf(" The network is too large to settle %s more by default; rewire: 20 takes longer and does.", whole(first.Pool.Undecided))
	}
	return verdictOnReal(found) + " " + text
}

// verdictOnReal is the first word or two of areReal.
func verdictOnReal(found []counted) string {
	with := labels(where(found, counted.hasReal), methodOf)
	without := labels(where(found, func(c counted) bool { return !c.hasReal() }), methodOf)
	switch {
	case with == nil && slices.ContainsFunc(found, func(c counted) bool { return c.Pool.Short }):
		return "Not settled."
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
