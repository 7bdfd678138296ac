package nullmodel

import (
	"context"
	"slices"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/graph"
)

// Shape is all that ρ and its test need to know of a community. A member's
// degree counts its edges to other members, whatever their weights.
type Shape struct {
	// Size is N and Edges is m.
	Size  int `csv:"size"`
	Edges int `csv:"edges"`
	// SumSquares is Σ degree².
	SumSquares int `csv:"sum_squares"`
}

// MeanDegree returns ⟨k⟩ = 2m/N, or 0 without members.
func (s Shape) MeanDegree() float64 { return 2 * float64(s.Edges) / float64(max(s.Size, 1)) }

// Variance returns VAR_real, the population variance of the degrees,
//
//	Σ degree²/N − ⟨k⟩²,
//
// or 0 without members.
func (s Shape) Variance() float64 {
	n := float64(max(s.Size, 1))
	return s.spread().float() / (n * n)
}

// CompareVariance returns the sign of VAR_real − v, found in exact integers.
func (s Shape) CompareVariance(v uint64) int {
	return s.spread().compare(product(uint64(s.Size*s.Size), v))
}

// spread returns N²·VAR_real.
func (s Shape) spread() wide {
	m2 := 2 * uint64(s.Edges)
	return product(uint64(s.Size), uint64(s.SumSquares)).minus(product(m2, m2))
}

// Defined reports whether there is anything to compare with chance: at least
// three members and an edge.
func (s Shape) Defined() bool { return s.Size >= 3 && s.Edges > 0 }

// Clique reports whether every two members are linked.
func (s Shape) Clique() bool { return s.Edges == pairs(s.Size) }

// sparser returns the shape of the community or of its complement, whichever
// has fewer edges. The two have the same variance and the same p-values.
func (s Shape) sparser() Shape {
	n, absent := s.Size, pairs(s.Size)-s.Edges
	if s.Edges <= absent {
		return s
	}
	return Shape{n, absent, s.SumSquares + 2*(n-1)*(absent-s.Edges)}
}

func pairs(n int) int { return n * (n - 1) / 2 }

// Community is a measured community.
type Community struct {
	Shape
	// Members are in rising order, and Degrees runs beside them.
	Members, Degrees []int32
}

// Measure returns the communities of a cover with their members' degrees. With
// dropIsolated, members of degree 0 are left out, which can empty a community.
// Its time is at most linear in the members' edges.
func Measure(ctx context.Context, g *graph.Graph, cover graph.Cover, dropIsolated bool, jobs int) ([]Community, error) {
	memberships := 0
	for _, members := range cover {
		memberships += len(members)
	}
	degrees := make([]int32, memberships)
	communities := make([]Community, len(cover))
	for i, members := range cover {
		n := len(members)
		communities[i] = Community{Members: members, Degrees: degrees[:n:n]}
		degrees = degrees[n:]
	}
	marks := make([][]uint8, max(jobs, 1))
	err := parallel.Chunks(ctx, jobs, len(cover), 1+len(cover)/4096, func(worker, lo, hi int) {
		if marks[worker] == nil {
			marks[worker] = make([]uint8, g.N())
		}
		for i := lo; i < hi; i++ {
			communities[i].measure(g, marks[worker])
			if dropIsolated {
				communities[i].dropIsolated()
			}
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

// measure fills in the degrees and the shape. It needs inside to be all zeros,
// and leaves it so.
func (c *Community) measure(g *graph.Graph, inside []uint8) {
	for _, u := range c.Members {
		inside[u] = 1
	}
	ends := 0
	for i, u := range c.Members {
		k := 0
		if row := g.Neighbors(u); len(row) > 64*len(c.Members) {
			// A hub may be in thousands of small communities: do not read its row for each.
			for _, v := range c.Members {
				if _, linked := slices.BinarySearch(row, v); linked {
					k++
				}
			}
		} else {
			for _, v := range row {
				k += int(inside[v])
			}
		}
		c.Degrees[i] = int32(k)
		ends += k
		c.SumSquares += k * k
	}
	c.Size, c.Edges = len(c.Members), ends/2
	for _, u := range c.Members {
		inside[u] = 0
	}
}

func (c *Community) dropIsolated() {
	if !slices.Contains(c.Degrees, 0) {
		return
	}
	var members []int32 // c.Members belongs to the caller's cover
	for i, u := range c.Members {
		if c.Degrees[i] > 0 {
			members = append(members, u)
		}
	}
	c.Size, c.Members = len(members), members
	c.Degrees = slices.DeleteFunc(c.Degrees, func(k int32) bool { return k == 0 })
}
