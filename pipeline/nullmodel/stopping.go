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
	// furthestCopies may be made for a community that beats the whole of a full pool
	// and still fails, because 1/(1 + scores) is too coarse for Benjamini–Hochberg.
	furthestCopies = 100
)

// These times are forecasts from the number of edges, never read from a clock, so
// the number of copies is the same on every machine.
const (
	// baselineTime is spent on filling the pool whatever the verdicts need.
	baselineTime = 250 * time.Millisecond
	// verdictTime is spent while further copies could change a verdict.
	verdictTime = 4 * time.Second
	// A copy that would take over shortcutTime is searched by the method's Shortcut.
	shortcutTime = 500 * time.Millisecond
	// rewireTimePerEdge is the cost of making and measuring a copy.
	rewireTimePerEdge = 100 * time.Nanosecond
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
	// exactly is the number asked for, or 0. Otherwise up to cheap copies are made to
	// fill the pool, and up to most to decide verdicts.
	exactly, cheap, most int
}

func newStopping(communities []Community, exactly int, each time.Duration) stopping {
	return stopping{
		communities: communities,
		exactly:     exactly,
		cheap:       affordable(baselineTime, each, usualCopies),
		most:        affordable(verdictTime, each, furthestCopies),
	}
}

// settledByBound reports whether no rank could be below any community's bound, in a
// network of n nodes. The p-values are then the same with no copy at all.
func (s stopping) settledByBound(n int) bool {
	leastRank := 1 / float64(1+n*max(s.exactly, s.most))
	return !slices.ContainsFunc(s.communities, func(c Community) bool {
		return c.Size >= minTestedSize && c.Support.Score > 0 && c.Support.Bound > leastRank
	})
}

// wantsMore reports whether to add to so many copies, which gave the pool.
func (s stopping) wantsMore(copies int, pool scores) bool {
	switch {
	case s.exactly > 0:
		return copies < s.exactly
	case copies < s.cheap && len(pool) < fullPool:
		return true
	}
	return s.open(copies, s.most, pool) > 0
}

// undecided counts the communities that are open only to copies beyond the budget.
func (s stopping) undecided(copies int, pool scores) int {
	if s.exactly > 0 || copies == 0 {
		return 0
	}
	return s.open(copies, furthestCopies, pool)
}

// open counts the communities that fail now, but would pass if copies were added up
// to a limit and had no score as high as theirs. One that some score already reaches
// can hope only for a full pool; any other for all the copies.
func (s stopping) open(copies, limit int, pool scores) int {
	if copies >= limit {
		return 0
	}
	scoresBy := func(last int) int { return max(last-copies, 0) * len(pool) / copies }
	toFill := min(scoresBy(min(limit, usualCopies)), max(fullPool-len(pool), 0))
	now := QValues(pool.pValues(s.communities, 0))
	filled := QValues(pool.pValues(s.communities, toFill))
	furthest := QValues(pool.pValues(s.communities, scoresBy(limit)))
	count := 0
	for i, c := range s.communities {
		hope := filled[i]
		if c.Support.Score > pool[len(pool)-1] {
			hope = furthest[i]
		}
		if Significant(hope) && !Significant(now[i]) {
			count++
		}
	}
	return count
}
