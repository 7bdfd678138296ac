package nullmodel

import (
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// ruler measures communities of one graph, one at a time.
type ruler struct {
	g *graph.Graph
	// ranks are from residualRanks, and whole has every node's degree.
	ranks        []float32
	whole        []int32
	dropIsolated bool
	// inside is 1 for the members of the community in hand, and otherwise 0.
	inside []uint8
	// found has room for the positions of one member's links.
	found []uint32
}

// measure completes the Shape, the degrees and the Support of a community that has its Members
// and Degree. By strength, it also returns the weights of the inner edges.
func (r *ruler) measure(c *Community) (weights []float64) {
	members := c.Members
	r.mark(members, 1)
	if r.dropIsolated {
		c.Members = nil // the old ones belong to the caller's cover
	}
	var set tally
	degreeSum := 0
	for _, u := range members {
		links := r.links(u, members)
		if r.dropIsolated {
			if len(links) == 0 {
				continue
			}
			c.Members = append(c.Members, u)
		}
		r.count(&set, u, links)
		if r.g.Directed() {
			links = slices.DeleteFunc(links, func(i uint32) bool { return c.Degree.count(r.g.Direction[i]) == 0 })
		}
		c.Degrees = append(c.Degrees, int32(len(links)))
		c.Whole = append(c.Whole, r.whole[u])
		c.SumSquares += len(links) * len(links)
		degreeSum += len(links)
		if c.Strengths == nil {
			continue
		}
		strength := 0.0
		for _, i := range links {
			strength += r.g.WeightAt(i)
			if c.Degree == Strength && r.g.Adj[i] < u {
				weights = append(weights, r.g.WeightAt(i))
			}
		}
		c.Strengths = append(c.Strengths, strength)
	}
	r.mark(members, 0)
	c.Size, c.Edges, c.Directed = set.size, set.innerEnds/2, r.g.Directed()
	if c.Directed {
		c.Edges = degreeSum
	}
	c.Support = set.support(r.g, r.ranks != nil)
	return weights
}

func (r *ruler) mark(members []int32, inside uint8) {
	for _, u := range members {
		r.inside[u] = inside
	}
}

// links returns the positions in g.Adj of u's links to the marked members. The next call reuses the slice.
func (r *ruler) links(u int32, members []int32) []uint32 {
	row, first := r.g.Neighbors(u), r.g.Start[u]
	r.found = slices.Grow(r.found[:0], len(row))
	found, count := r.found[:len(row)], 0
	if len(row) > 64*len(members) {
		// A hub may be in thousands of small communities: do not read its row for each.
		for _, v := range members {
			if at, linked := slices.BinarySearch(row, v); linked {
				found[count] = first + uint32(at)
				count++
			}
		}
		return found[:count]
	}
	for at, v := range row {
		found[count] = first + uint32(at)
		count += int(r.inside[v])
	}
	return found[:count]
}

// tally is what the support of a set of nodes depends on.
type tally struct {
	size, innerEnds, volume int
	// rankSum is over the inner ends, and 0 without weights.
	rankSum float64
}

// count adds a member with its links to the others.
func (r *ruler) count(set *tally, u int32, links []uint32) {
	set.size++
	set.innerEnds += len(links)
	set.volume += r.g.Degree(u)
	if r.ranks != nil {
		for _, i := range links {
			set.rankSum += float64(r.ranks[i])
		}
	}
}

// support returns that of the edges. With weights it has the greater of two scores, and twice
// the smaller of two bounds.
func (set tally) support(g *graph.Graph, weighted bool) Support {
	c := cut{nodes: g.N(), edges: g.M(), size: set.size, inner: set.innerEnds / 2, volume: set.volume}
	support := c.support()
	support.Apart = set.innerEnds == set.volume
	if weighted {
		byWeight := c.weightSupport(set.rankSum / float64(set.innerEnds))
		support.Score = max(support.Score, byWeight.Score)
		support.Bound = min(1, 2*min(support.Bound, byWeight.Bound))
	}
	return support
}
