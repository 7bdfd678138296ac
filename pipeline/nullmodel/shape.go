package nullmodel

import (
	"cmp"
	"fmt"
	"math"
)

// Shape is all that ρ and its test need to know of a community. A member's
// degree counts its edges to other members, whatever their weights.
type Shape struct {
	// Size is N and Edges is m.
	Size  int `csv:"size"`
	Edges int `csv:"edges"`
	// SumSquares is Σ degree².
	SumSquares int `csv:"sum_squares"`
	// Directed says that m counts arcs, and that the degrees are in-degrees or
	// out-degrees. Chance treats the two alike.
	Directed bool `csv:"directed"`
	// The rest is 0 unless strength counts in place of degree. ScatteredVariance is the mean
	// of StrengthVariance when the weights are scattered over the pairs at random.
	MeanStrength      float64 `csv:"mean_strength"`
	StrengthVariance  float64 `csv:"strength_variance"`
	ScatteredVariance float64 `csv:"scattered_variance"`
}

// ByStrength reports whether strength counts in place of degree.
func (s Shape) ByStrength() bool { return s.MeanStrength > 0 }

// MeanDegree returns ⟨k⟩, which is 2m/N, or m/N with direction, or 0 without members.
func (s Shape) MeanDegree() float64 {
	if s.ByStrength() {
		return s.MeanStrength
	}
	return float64(s.degreeSum()) / float64(max(s.Size, 1))
}

// Variance returns VAR_real, the population variance of the degrees,
//
//	Σ degree²/N − ⟨k⟩²,
//
// or 0 without members.
func (s Shape) Variance() float64 {
	if s.ByStrength() {
		return s.StrengthVariance
	}
	n := float64(max(s.Size, 1))
	return s.spread().float() / (n * n)
}

// CompareVariance returns the sign of VAR_real − v, found in exact integers.
func (s Shape) CompareVariance(v uint64) int {
	if s.ByStrength() {
		return s.compareStrengths(float64(v))
	}
	return s.spread().compare(product(uint64(s.Size*s.Size), v))
}

// compareStrengths returns the sign of StrengthVariance − v, and 0 within round-off.
func (s Shape) compareStrengths(v float64) int {
	if math.Abs(s.StrengthVariance-v) <= sameStrength*v {
		return 0
	}
	return cmp.Compare(s.StrengthVariance, v)
}

// spread returns N²·VAR_real.
func (s Shape) spread() wide {
	sum := uint64(s.degreeSum())
	return product(uint64(s.Size), uint64(s.SumSquares)).minus(product(sum, sum))
}

// Valid reports whether the counts fit together, as those from Measure always do.
func (s Shape) Valid() bool {
	if !s.edgesFit() || s.SumSquares < s.degreeSum() {
		return false
	}
	sum, squares := uint64(s.degreeSum()), uint64(s.SumSquares)
	// Σ degree² is least for equal degrees, and has the parity of Σ degree.
	enough := product(uint64(s.Size), squares).compare(product(sum, sum)) >= 0
	top := uint64(max(min(s.Size-1, s.Edges), 0))
	return enough && squares%2 == sum%2 && product(squares, 1).compare(product(top, sum)) <= 0
}

// edgesFit reports whether some graph has this N and m.
func (s Shape) edgesFit() bool {
	return s.Size >= 0 && s.Size <= math.MaxInt32 && s.Edges >= 0 && s.Edges <= s.possible()
}

// checkShapes refuses a shape that is not Valid.
func checkShapes(shapes []Shape) error {
	for _, s := range shapes {
		if !s.Valid() {
			return fmt.Errorf("no graph has %d nodes, %d edges and Σ degree² = %d", s.Size, s.Edges, s.SumSquares)
		}
	}
	return nil
}

// Defined reports whether there is anything to compare with chance: at least
// three members and an edge.
func (s Shape) Defined() bool { return s.Size >= 3 && s.Edges > 0 }

// Clique reports whether every possible edge, or arc, is there.
func (s Shape) Clique() bool { return s.Edges == s.possible() }

// degreeSum returns Σ degree.
func (s Shape) degreeSum() int {
	if s.Directed {
		return s.Edges
	}
	return 2 * s.Edges
}

// possible returns the most edges, or arcs, that N members can have.
func (s Shape) possible() int {
	if s.Directed {
		return 2 * pairs(s.Size)
	}
	return pairs(s.Size)
}

// density returns p, the share of the possible edges that are there.
func (s Shape) density() float64 { return float64(s.Edges) / float64(s.possible()) }

// sparser returns the shape of the community or of its complement, whichever
// has fewer edges. The two have the same variance and the same p-values.
func (s Shape) sparser() Shape {
	complement := s
	complement.Edges = s.possible() - s.Edges
	if s.Edges <= complement.Edges {
		return s
	}
	complement.SumSquares += (s.Size - 1) * (complement.degreeSum() - s.degreeSum())
	return complement
}

// wedges returns the number of pairs of edges that meet, Σ C(degree, 2).
func (s Shape) wedges() int { return (s.SumSquares - s.degreeSum()) / 2 }

func pairs(n int) int { return n * (n - 1) / 2 }
