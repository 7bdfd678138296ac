package nullmodel

import (
	"context"
	"slices"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/graph"
)

// Community is a measured community.
type Community struct {
	Shape
	// Members are in rising order. Degrees, within the community, and Whole, their
	// degrees in the whole network, run beside them.
	Members, Degrees, Whole []int32
	// Degree says which links those count. It is AllDegree in an undirected network.
	Degree  Degree
	Support Support
	// InComplete says that the whole network is complete, or all but.
	InComplete bool
}

// Measure is AllDegree.Measure, which ignores direction.
func Measure(ctx context.Context, g *graph.Graph, cover graph.Cover, dropIsolated bool, jobs int) ([]Community, error) {
	return AllDegree.Measure(ctx, g, cover, dropIsolated, jobs)
}

// Measure returns the communities of a cover with their members' degrees and their
// support scores. With dropIsolated, members with no neighbour inside are left out,
// which can empty a community. Members that are not nodes of g in rising order are
// an error. Its time is at most linear in the members' edges.
func (d Degree) Measure(ctx context.Context, g *graph.Graph, cover graph.Cover, dropIsolated bool, jobs int) ([]Community, error) {
	g, d, err := d.view(g)
	if err != nil {
		return nil, err
	}
	if err := cover.Check(g.N()); err != nil {
		return nil, err
	}
	memberships := 0
	for _, members := range cover {
		memberships += len(members)
	}
	whole := d.wholeDegrees(g)
	inComplete := nearlyComplete(g, whole)
	degrees, wholeDegrees := make([]int32, memberships), make([]int32, memberships)
	communities := make([]Community, len(cover))
	for i, members := range cover {
		n := len(members)
		communities[i] = Community{Members: members, Degrees: degrees[:0:n], Whole: wholeDegrees[:0:n], Degree: d, InComplete: inComplete}
		degrees, wholeDegrees = degrees[n:], wholeDegrees[n:]
	}
	rulers := make([]*ruler, max(jobs, 1))
	err = parallel.Chunks(ctx, jobs, len(cover), 1+len(cover)/4096, func(worker, lo, hi int) {
		if rulers[worker] == nil {
			rulers[worker] = &ruler{g: g, whole: whole, dropIsolated: dropIsolated, inside: make([]uint8, g.N())}
		}
		for i := lo; i < hi; i++ {
			rulers[worker].measure(&communities[i])
		}
	})
	return communities, err
}

// Shapes returns the shape of each community.
func Shapes(communities []Community) []Shape {
	shapes := make([]Shape, len(communities))
	for i, c := range communities {
		shapes[i] = c.Shape
	}
	return shapes
}

// wholeDegrees returns every node's degree in the whole network.
func (d Degree) wholeDegrees(g *graph.Graph) []int32 {
	whole := make([]int32, g.N())
	for u := range int32(g.N()) {
		if !g.Directed() {
			whole[u] = int32(g.Degree(u))
			continue
		}
		for _, way := range g.Direction[g.Start[u]:g.Start[u+1]] {
			whole[u] += int32(d.count(way))
		}
	}
	return whole
}

// completeDensity is the density from which a network counts as complete. It is
// below 1 because a correlation matrix loses the entries that were rounded to 0.
const completeDensity = 0.95

// nearlyComplete reports whether the nodes that have edges, at least three, reach completeDensity.
func nearlyComplete(g *graph.Graph, whole []int32) bool {
	linked, sum := 0, 0
	for u, k := range whole {
		linked += min(g.Degree(int32(u)), 1)
		sum += int(k)
	}
	return linked >= 3 && float64(sum) >= completeDensity*float64(2*pairs(linked))
}

// ruler measures communities of one graph, one at a time.
type ruler struct {
	g            *graph.Graph
	whole        []int32
	dropIsolated bool
	// inside is 1 for the members of the community in hand, and otherwise 0.
	inside []uint8
}

// measure completes a community that has its Members and Degree.
func (r *ruler) measure(c *Community) {
	members := c.Members
	for _, u := range members {
		r.inside[u] = 1
	}
	if r.dropIsolated {
		c.Members = nil // the old ones belong to the caller's cover
	}
	degreeSum, innerEnds, volume := 0, 0, 0
	for _, u := range members {
		neighbours, degree := r.links(u, members, c.Degree)
		if r.dropIsolated {
			if neighbours == 0 {
				continue
			}
			c.Members = append(c.Members, u)
		}
		c.Degrees = append(c.Degrees, int32(degree))
		c.Whole = append(c.Whole, r.whole[u])
		c.SumSquares += degree * degree
		degreeSum += degree
		innerEnds += neighbours
		volume += r.g.Degree(u)
	}
	for _, u := range members {
		r.inside[u] = 0
	}
	c.Size, c.Edges, c.Directed = len(c.Members), innerEnds/2, r.g.Directed()
	if c.Directed {
		c.Edges = degreeSum
	}
	c.Support = cut{nodes: r.g.N(), edges: r.g.M(), size: c.Size, inner: innerEnds / 2, volume: volume}.support()
}

// links returns the number of u's neighbours among the members, and its degree among them.
func (r *ruler) links(u int32, members []int32, d Degree) (neighbours, degree int) {
	row, first := r.g.Neighbors(u), r.g.Start[u]
	switch {
	case len(row) > 64*len(members):
		// A hub may be in thousands of small communities: do not read its row for each.
		for _, v := range members {
			if at, linked := slices.BinarySearch(row, v); linked {
				neighbours++
				degree += int(d.count(r.g.WayAt(first + uint32(at))))
			}
		}
	case r.g.Directed():
		for at, way := range r.g.Direction[first:][:len(row)] {
			neighbours += int(r.inside[row[at]])
			degree += int(r.inside[row[at]] & d.count(way))
		}
	default:
		for _, v := range row {
			neighbours += int(r.inside[v])
		}
		degree = neighbours
	}
	return neighbours, degree
}
