package history

import (
	"cmp"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/classify"
)

// Finding says whether leaders last more than their degrees give.
type Finding string

// The findings.
const (
	// Lasting leaders lead again more often than members of like degree come to lead.
	Lasting Finding = "lasting"
	// LikeDegree leaders do not.
	LikeDegree Finding = "as degrees give"
	// Recurring leaders do so more often than members of any degree, and those of
	// like degree are too few to tell whether their degrees alone give that.
	Recurring Finding = "recurring"
	// Fleeting leaders do so no more often than members of any degree.
	Fleeting Finding = "not lasting"
	// TooFew leaders can be followed.
	TooFew Finding = "too few to tell"
)

const (
	// Level is the p-value at or below which leaders are said to last. It is strict,
	// since a report tests each method, and none may find that in a random series.
	Level = 0.005
	// Enough is the least number of cases at which finding no difference says anything.
	Enough = 10
	// DegreeRatio is how many times a leader's degree that of a like member may be.
	DegreeRatio = 1.5
)

// Persistence says how often leaders lead again. A case is a node in a window other
// than the last, so one node may be several cases.
type Persistence struct {
	// Cases counts those of leaders. Of them, Absent are not in the next window and
	// Outside are in no community there that could have a leader. The rest are in All.
	Cases, Absent, Outside int
	// All sets them beside all other members. Alike has those that have members of like
	// degree, and AlikeInBoth those that have some whose degree is alike in the next window too.
	All, Alike, AlikeInBoth Contrast
	Finding                 Finding
}

// Contrast sets cases of leaders beside cases of other members.
type Contrast struct {
	// Again of the Leaders lead in the next window, as Risen of the Members do.
	Leaders, Again, Members, Risen int
	// Expected is what Again would be at the rate of each leader's own members.
	Expected float64
	// P is the chance of at least Again, if leading made no difference. It is 1 without cases.
	P float64
}

// step is a node that is a leader or member in one window, and again in the next.
type step struct {
	degree, nextDegree float64
	leads, leadsNext   bool
}

// persistence compares only nodes that could lead in both windows. Otherwise leaders
// would seem to last for being present more, or for being in supported communities.
func (s *series) persistence() Persistence {
	var p Persistence
	var all, alike, alikeInBoth []stratum
	next := make([]place, len(s.names))
	for i := 1; i < len(s.windows); i++ {
		for _, later := range s.windows[i].places {
			next[later.node] = later
		}
		steps := p.follow(s.windows[i-1].places, next)
		all = append(all, tally(steps))
		alike = append(alike, likeDegrees(steps, oneClass)...)
		alikeInBoth = append(alikeInBoth, likeDegrees(steps, nextDegreeClass)...)
		for _, later := range s.windows[i].places {
			next[later.node] = place{}
		}
	}
	p.All = contrast(all)
	p.Alike = contrast(alike)
	p.AlikeInBoth = contrast(alikeInBoth)
	p.Finding = p.decide()
	return p
}

// follow returns the steps from one window, and counts its leaders. The places in
// the next are by node, and zero for those that are absent.
func (p *Persistence) follow(places, next []place) (steps []step) {
	for _, now := range places {
		then := next[now.node]
		absent := then == place{}
		if now.part != Outside && then.part != Outside && !absent {
			steps = append(steps, step{now.degree, then.degree, now.part == Leader, then.part == Leader})
		}
		if now.part != Leader {
			continue
		}
		p.Cases++
		if absent {
			p.Absent++
		} else if then.part == Outside {
			p.Outside++
		}
	}
	return steps
}

func oneClass(step) int { return 0 }

// nextDegreeClass is the same for degrees between two successive powers of 2.
func nextDegreeClass(s step) int { return math.Ilogb(s.nextDegree) }

// likeDegrees divides each class of steps into strata of like degree in the earlier
// window. No member has a lower degree than any leader of its stratum, nor over
// DegreeRatio times that. Fixed bins would not do: within a bin the leaders have the
// higher degrees, which in a large random network is enough to make them last. As it
// is, what difference remains counts against the leaders.
func likeDegrees(steps []step, class func(step) int) (strata []stratum) {
	slices.SortFunc(steps, func(a, b step) int {
		return cmp.Or(cmp.Compare(class(a), class(b)), cmp.Compare(a.degree, b.degree), leadersFirst(a, b))
	})
	for start := 0; start < len(steps); {
		end := start + 1
		for end < len(steps) && class(steps[end]) == class(steps[start]) && (steps[end-1].leads || !steps[end].leads) {
			end++
		}
		strata = append(strata, nearest(steps[start:end]))
		start = end
	}
	return strata
}

// nearest takes some leaders and then some members, by rising degree. It keeps the
// leaders that are near the first member, and the members that are near all those.
func nearest(run []step) stratum {
	near := func(leader, member step) bool { return member.degree <= DegreeRatio*leader.degree }
	members := slices.IndexFunc(run, func(s step) bool { return !s.leads })
	if members < 0 {
		return stratum{}
	}
	run = run[slices.IndexFunc(run, func(s step) bool { return near(s, run[members]) }):]
	end := slices.IndexFunc(run, func(s step) bool { return !near(run[0], s) })
	if end < 0 {
		end = len(run)
	}
	return tally(run[:end])
}

func leadersFirst(a, b step) int {
	switch {
	case a.leads == b.leads:
		return 0
	case a.leads:
		return -1
	}
	return 1
}

// decide asks all three contrasts, since each alone can mislead. Hubs of fixed degree
// pass All. Leaders that merely keep their degrees, while others lose theirs, pass Alike.
// Leaders drawn anew in each window can pass AlikeInBoth, which keeps just those that
// are hubs again.
func (p Persistence) decide() Finding {
	switch {
	case max(p.All.P, p.Alike.P, p.AlikeInBoth.P) <= Level:
		return Lasting
	case p.refutedBy(p.All):
		return Fleeting
	case p.refutedBy(p.Alike) || p.refutedBy(p.AlikeInBoth):
		return LikeDegree
	case p.All.P <= Level:
		return Recurring
	}
	return TooFew
}

// refutedBy reports whether a contrast finds no difference among enough cases, and most of the leaders.
func (p Persistence) refutedBy(c Contrast) bool {
	return c.P > classify.Level && min(c.Leaders, c.Members) >= Enough && 2*c.Leaders >= p.All.Leaders
}
