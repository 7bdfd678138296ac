package oslom

import (
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

const (
	// mostRescues is how often a group that fails is tried again.
	mostRescues = 5
	// rescueBatch is the most groups that are tried at once.
	rescueBatch = 32
	// Rescues end when a sample of the groups gives no more than leastYield modules
	// a try. A sample is a quarter of them, and at least leastSample.
	leastSample, leastYield = 64, 0.03
)

// rescueAll tries to rescue the groups in random order, and returns those that
// still fail. It drops a group once other modules hold most of it, since the many
// pieces of one module would each find that again.
func (s *search) rescueAll(h *harvest, queue graph.Cover) (failed graph.Cover) {
	law := newGrowthLaw(s.g.N(), s.g.M())
	rescue := func(s *search, group []int32) module { return s.rescue(group, law) }
	for i := range queue {
		j := s.random.below(i + 1)
		queue[i], queue[j] = queue[j], queue[i]
	}
	sample := min(len(queue), max(leastSample, len(queue)/4))
	tried, before := 0, len(h.modules)
	for range mostRescues {
		for len(queue) > 0 {
			size := min(rescueBatch, 1+len(queue)/4)
			batch := slices.DeleteFunc(queue[:size], h.holdsMostOf)
			queue = queue[size:]
			failed = append(failed, s.sift(h, batch, rescue)...)
			tried += len(batch)
			if tried < sample {
				continue
			}
			if float64(len(h.modules)-before) <= leastYield*float64(tried) {
				return append(failed, queue...)
			}
			tried, before = 0, len(h.modules)
		}
		queue, failed = failed, nil
	}
	return queue
}

// rescue enlarges a group that failed, which may be too small a piece of a
// significant set, and tries again.
func (s *search) rescue(group []int32, steps growthLaw) module {
	if len(group) >= largeGroup {
		return module{}
	}
	return s.check(s.vote(s.enlarged(group, steps.draw(&s.random)), true, 3).nodes)
}

// growthLaw holds the running totals of the weights with which a failed group
// grows by 1, 2, 3, … nodes.
type growthLaw []float64

// newGrowthLaw gives s nodes the weight max(s, s₀+1)^−3, where s₀ is three times
// the mean degree.
func newGrowthLaw(n, m int) growthLaw {
	s0 := min(n/2, int(math.Round(6*float64(m)/float64(n))))
	law := make(growthLaw, max(1, min(n/2, max(200, s0))))
	total := 0.0
	for i := range law {
		s := float64(max(i, s0) + 1)
		total += 1 / (s * s * s)
		law[i] = total
	}
	return law
}

func (law growthLaw) draw(random *stream) int {
	i, _ := slices.BinarySearch(law, random.uniform()*law[len(law)-1])
	return i + 1
}

// enlarged returns the group after steps neighbours have joined it, each time the
// one of lowest random score. It takes no more than the group has neighbours.
func (s *search) enlarged(group []int32, steps int) []int32 {
	f := &s.frontier
	f.start(s.g, s.mark)
	set := append(make([]int32, 0, len(group)+steps), group...)
	for _, u := range group {
		f.join(u)
	}
	neighbours := 0
	for _, t := range f.tiers[1:] {
		neighbours += t.count
	}
	for range min(steps, neighbours) {
		u := f.best(&s.scores, &s.random)
		f.join(u)
		set = append(set, u)
	}
	s.unmark(set)
	s.unmark(f.tiers[1].nodes)
	return set
}

// frontier holds the neighbours of a growing set, by their links into it.
type frontier struct {
	g *graph.Graph
	boundary
	// links counts each node's links into the set, or is member.
	links []int32
	tiers []tier
}

const member = -1

// tier is the neighbours with one number of links.
type tier struct {
	// nodes have had that number, and count of them still do.
	nodes       []int32
	count       int
	leastDegree int
}

// start begins an empty set. links must be all zero.
func (f *frontier) start(g *graph.Graph, links []int32) {
	f.g, f.links, f.boundary = g, links, boundary{0, len(g.Adj)}
	f.tiers = f.tiers[:0]
	f.addTier()
	f.addTier()
}

// addTier reuses the space of an earlier set's tier.
func (f *frontier) addTier() {
	x := len(f.tiers)
	f.tiers = slices.Grow(f.tiers, 1)[:x+1]
	f.tiers[x] = tier{nodes: f.tiers[x].nodes[:0], leastDegree: math.MaxInt}
}

func (f *frontier) join(u int32) {
	f.boundary = f.with(f.g.Degree(u), int(f.links[u]))
	f.tiers[f.links[u]].count--
	f.links[u] = member
	for _, v := range f.g.Neighbors(u) {
		x := f.links[v]
		if x == member {
			continue
		}
		if int(x)+1 == len(f.tiers) {
			f.addTier()
		}
		f.links[v]++
		f.tiers[x].count--
		t := &f.tiers[x+1]
		t.nodes, t.leastDegree = append(t.nodes, v), min(t.leastDegree, f.g.Degree(v))
		t.count++
	}
}

// best returns the neighbour of lowest random score.
//
// No node of a tier scores better than one of its least degree would. So a node
// can win only if its uniform number is below some share, which is mostly tiny,
// and the search leaps from one such node to the next.
func (f *frontier) best(scores *scorer, random *stream) (best int32) {
	lowest := math.Inf(1)
	for x := len(f.tiers) - 1; x > 0; x-- {
		t := &f.tiers[x]
		if t.count == 0 {
			continue
		}
		bound := scores.rough(t.leastDegree, x, f.boundary)
		for at := 0; ; at++ {
			share := bound.shareBelow(lowest)
			at += random.failuresBefore(share, len(t.nodes))
			if at >= len(t.nodes) {
				break
			}
			v := t.nodes[at]
			if int(f.links[v]) != x {
				continue
			}
			if r := scores.rough(f.g.Degree(v), x, f.boundary).at(share * random.uniform()); r < lowest {
				best, lowest = v, r
			}
		}
	}
	return best
}

// failuresBefore returns the number of failures before a success of the given
// chance, or most if that is less.
func (r *stream) failuresBefore(chance float64, most int) int {
	switch {
	case chance >= 1:
		return 0
	case chance <= 0:
		return most
	}
	return int(min(math.Log(1-r.uniform())/math.Log1p(-chance), float64(most)))
}
