package nullmodel

import (
	"context"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/graph"
)

// Community is a measured community.
type Community struct {
	Shape
	// Members are in rising order. Degrees, within the community, and Whole, their
	// degrees in the whole network, run beside them.
	Members, Degrees, Whole []int32
	// Strengths are the summed weights of the links that Degrees counts. They are nil in a
	// network without weights, unless Degree is Strength.
	Strengths []float64
	// Degree says what the tests compare. It is never InDegree or OutDegree in an undirected network.
	Degree  Degree
	Support Support
	Leaders LeaderTest
	// Scattered is the test of the strengths' variance, if Degree is Strength.
	Scattered Significance
	// InComplete says that the whole network is complete, or all but.
	InComplete bool
}

// Measure is AllDegree.Measure, which ignores direction.
func Measure(ctx context.Context, g *graph.Graph, cover graph.Cover, dropIsolated bool, jobs int) ([]Community, error) {
	return AllDegree.Measure(ctx, g, cover, dropIsolated, jobs)
}

// Measure returns the communities of a cover with their members' degrees, their leader
// tests and their support scores. With dropIsolated, members with no neighbour inside are left out,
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
	ranks, err := residualRanks(ctx, g)
	if err != nil {
		return nil, err
	}
	whole := d.wholeDegrees(g)
	communities := d.allocate(cover, g.Weight != nil || d == Strength, nearlyComplete(g, whole))
	strengthTests := make([]*strengthTest, len(cover))
	rulers := make([]*ruler, max(jobs, 1))
	err = parallel.Chunks(ctx, jobs, len(cover), 1+len(cover)/4096, func(worker, lo, hi int) {
		if rulers[worker] == nil {
			rulers[worker] = &ruler{g: g, ranks: ranks, whole: whole, dropIsolated: dropIsolated, inside: make([]uint8, g.N())}
		}
		for i := lo; i < hi; i++ {
			c := &communities[i]
			weights := rulers[worker].measure(c)
			switch {
			case !c.Defined():
				c.Leaders, c.Scattered = untested(), undefined()
			case d == Strength:
				strengthTests[i] = newStrengthTest(c, weights)
			default:
				c.Leaders = testDegrees(c)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	if d == Strength {
		return communities, runStrengthTests(ctx, communities, strengthTests, jobs)
	}
	adjustLeaders(communities)
	return communities, nil
}

// allocate returns the cover's communities, with room for what runs beside their members.
func (d Degree) allocate(cover graph.Cover, withStrengths, inComplete bool) []Community {
	memberships := 0
	for _, members := range cover {
		memberships += len(members)
	}
	degrees, whole := make([]int32, memberships), make([]int32, memberships)
	communities := make([]Community, len(cover))
	for i, members := range cover {
		n := len(members)
		communities[i] = Community{Members: members, Degrees: degrees[:0:n], Whole: whole[:0:n], Degree: d, InComplete: inComplete}
		degrees, whole = degrees[n:], whole[n:]
		if withStrengths {
			communities[i].Strengths = make([]float64, 0, n)
		}
	}
	return communities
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
