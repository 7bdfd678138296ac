package history

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/coterie/coterie/pipeline/classify"
)

// Finding says whether leaders last more than their degrees give.
type Finding string

// The findings.
const (
	// Lasting leaders lead again more often than members of like degree come to lead.
	Lasting Finding = "more than members of like degree"
	// LikeDegree leaders do not.
	LikeDegree Finding = "no more than members of like degree"
	// Fleeting leaders do so no more often than members of any degree.
	Fleeting Finding = "no more than other members"
	// TooFew leaders can be followed, or set beside members of like degree.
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
	// All sets them beside all other members. Alike has those that have members of like degree.
	All, Alike Contrast
	Finding    Finding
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
	degree, nextDegree int32
	leads, leadsNext   bool
}

// persistence compares only nodes that could lead in both windows. Otherwise leaders
// would seem to last for being present more, or for being in supported communities.
func (s *series) persistence() Persistence {
	var p Persistence
	var all, alike []stratum
	next := make([]place, len(s.names))
	for i := 1; i < len(s.windows); i++ {
		for _, later := range s.windows[i].places {
			next[later.node] = later
		}
		steps := p.follow(s.windows[i-1].places, next)
		all = append(all, tally(steps))
		alike = append(alike, likeDegrees(steps)...)
		for _, later := range s.windows[i].places {
			next[later.node] = place{}
		}
	}
	p.All = contrast(all)
	p.Alike = contrast(alike)
	p.Finding = decide(p.All, p.Alike)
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

// likeDegrees sorts the steps between two windows into strata of like degree.
//
// In the later window, a stratum's degrees lie between two successive powers of 2.
// In the earlier one, no member has a lower degree than any leader of its stratum,
// nor over DegreeRatio times that. Classes would not do there: within a class the
// leaders have the higher degrees, which in a large random network is enough to make
// them last. As it is, what difference remains counts against the leaders.
func likeDegrees(steps []step) (strata []stratum) {
	class := func(s step) int { return bits.Len32(uint32(s.nextDegree)) }
	slices.SortFunc(steps, func(a, b step) int {
		return cmp.Or(class(a)-class(b), cmp.Compare(a.degree, b.degree), leadersFirst(a, b))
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
	near := func(leader, member step) bool { return float64(member.degree) <= DegreeRatio*float64(leader.degree) }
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

func decide(all, alike Contrast) Finding {
	switch {
	case alike.P <= Level:
		return Lasting
	case all.Leaders >= Enough && all.Members >= Enough && all.P > classify.Level:
		return Fleeting
	// To say no of the leaders, most of them must have been compared.
	case alike.Leaders >= Enough && alike.Members >= Enough && 2*alike.Leaders >= all.Leaders && alike.P > classify.Level:
		return LikeDegree
	}
	return TooFew
}
