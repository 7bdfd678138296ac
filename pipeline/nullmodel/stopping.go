package nullmodel

import (
	"slices"
	"time"

	"github.com/coterie/coterie/pipeline/graph"
)

const (
	// A pool is full at fullPool scores or usualCopies copies.
	fullPool    = 200
	usualCopies = 20
	// A pool is thin if a copy adds at most thinPool scores, on average.
	thinPool = 3
	// furthestCopies may be made for a community that beats the whole of a full pool
	// and still fails, because 1/(1 + scores) is too coarse for Benjamini–Hochberg.
	furthestCopies = 100
	// Known communities are measured in regroupedCopies, if they are cheap.
	regroupedCopies = 10
	// Below largeNetwork edges, verdicts that need a full pool get it at any cost.
	largeNetwork = 100_000
	// Above hugeNetwork edges, copies are made only for a verdict that needs them, since a
	// search takes three times as long in noise. A smaller random graph is no stand-in:
	// its communities are of other sizes, and so another share of them is hub-led.
	hugeNetwork = 10_000_000
)

// These times are forecasts from the number of edges, never read from a clock, so
// the number of copies is the same on every machine.
const (
	// baselineTime is spent on filling the pool whatever the verdicts need.
	baselineTime = 100 * time.Millisecond
	// verdictTime is spent while further copies could change a verdict.
	verdictTime = 4 * time.Second
	// A copy that would take over shortcutTime is searched by the method's Shortcut.
	shortcutTime = 500 * time.Millisecond
	// rewireTimePerEdge is the cost of making and measuring a copy.
	rewireTimePerEdge = 200 * time.Nanosecond
)

// copyTime forecasts the time for one copy of g, on one core.
func copyTime(g *graph.Graph, searchPerEdge time.Duration) time.Duration {
	return time.Duration(max(g.M(), 1)) * (rewireTimePerEdge + searchPerEdge)
}

// affordable returns how many copies fit in a budget, but from 1 to most.
func affordable(budget, each time.Duration, most int) int {
	return min(max(int(budget/each), 1), most)
}

// stopping decides how many copies the test of some communities needs.
type stopping struct {
	communities []Community
	// exactly is the number asked for, or 0.
	exactly int
	// Up to cheap copies are made to fill the pool, needed or not.
	cheap int
	// Up to toConfirm copies are made while verdicts rest on a thin pool alone. One random
	// network in twenty beats 19 copies, and all its few communities then pass together.
	toConfirm int
	limits    limits
}

// limits are the most copies that may be made to decide verdicts: by filling the
// pool, and for communities that beat all of it.
type limits struct{ toFill, toResolve int }

// newStopping returns the rule for a network of so many edges, whose copies take so long each.
func newStopping(communities []Community, exactly, edges int, each time.Duration) stopping {
	most := affordable(verdictTime, each, furthestCopies)
	s := stopping{
		communities: communities,
		exactly:     exactly,
		cheap:       affordable(baselineTime, each, usualCopies),
		limits:      limits{toFill: min(most, usualCopies), toResolve: most},
	}
	if !anySupported(communities, nil) {
		s.toConfirm = most
	}
	if edges < largeNetwork {
		s.limits.toFill = usualCopies
		if s.toConfirm > 0 {
			s.toConfirm = furthestCopies
		}
	}
	return s
}

// anySupported reports whether a community passes beside the pool, or with none by its bound.
func anySupported(communities []Community, pool scores) bool {
	return slices.ContainsFunc(QValues(pool.pValues(communities, 0)), Significant)
}

// settledByBound reports whether no rank could be below any community's bound, in a
// network of n nodes. The p-values are then the same with no copy at all.
func (s stopping) settledByBound(n int) bool {
	leastRank := 1 / float64(1+n*max(s.exactly, furthestCopies))
	return !slices.ContainsFunc(s.communities, func(c Community) bool {
		return c.Size >= minTestedSize && c.Support.Score > 0 && c.Support.Bound > leastRank
	})
}

// decidedByBound reports whether the bound supports every community that has any
// score. Copies could then lower some p-values, but change no verdict.
func (s stopping) decidedByBound() bool {
	for i, q := range QValues(scores{}.pValues(s.communities, 0)) {
		if c := s.communities[i]; c.Size >= minTestedSize && c.Support.Score > 0 && !Significant(q) {
			return false
		}
	}
	return true
}

// wantsMore reports whether to add to so many copies, which gave the pool.
func (s stopping) wantsMore(copies int, pool scores) bool {
	switch {
	case s.exactly > 0:
		return copies < s.exactly
	case copies < s.cheap && len(pool) < fullPool:
		return true
	case copies < s.toConfirm && len(pool) <= thinPool*copies && anySupported(s.communities, pool):
		return true
	}
	return s.open(copies, pool, s.limits) > 0
}

// undecided counts the communities that a full pool might have supported.
func (s stopping) undecided(copies int, pool scores) int {
	if s.exactly > 0 {
		return 0
	}
	return s.open(copies, pool, limits{toFill: usualCopies})
}

// open counts the communities that fail now, but would pass if copies were added
// within the limits and had no score as high as theirs.
func (s stopping) open(copies int, pool scores, l limits) int {
	addedBy := func(last int) int { return max(last-copies, 0) * len(pool) / copies }
	toFill := min(addedBy(l.toFill), max(fullPool-len(pool), 0))
	now := QValues(pool.pValues(s.communities, 0))
	filled := QValues(pool.pValues(s.communities, toFill))
	resolved := QValues(pool.pValues(s.communities, addedBy(l.toResolve)))
	count := 0
	for i, c := range s.communities {
		beatsAll := c.Support.Score > pool[len(pool)-1]
		if !Significant(now[i]) && (Significant(filled[i]) || beatsAll && Significant(resolved[i])) {
			count++
		}
	}
	return count
}
