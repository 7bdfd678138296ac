// Package nullmodel says how uneven a community's degrees would be by chance.
//
// A community has N members and m edges among them. Measure finds those counts,
// a Model gives the degree variance of a random graph like it (Fu, Zhang & Wu
// 2017, doi:10.1038/s41598-017-00718-3), and Test gives p-values against
// G(N, m). Measure also tests whether any member stands clear of the rest. Rewire
// randomises a whole network, and a Pool has the communities that are found in such copies.
package nullmodel

import (
	"math"
	"math/bits"
	"slices"
)

// Model is a way to obtain VAR_rand, the degree variance expected by chance.
type Model int

// The null models. In their formulas p = ⟨k⟩/(N − 1). The second formula of each
// is for in- or out-degrees, with m arcs among T = N(N − 1) ordered pairs.
const (
	// Exact is the expected population variance in G(N, p):
	//
	//	p(1 − p)(N − 1)(N − 2)/N,   p(1 − p)(N − 1)²/N.
	Exact Model = iota
	// Simulation is the mean over sampled G(N, p) graphs, which tends to Exact.
	Simulation
	// MeanDegree is ⟨k⟩, the limit of Exact for large sparse graphs and an upper bound on it.
	MeanDegree
	// FixedEdges is the expected population variance in G(N, m):
	//
	//	2m(N² − N − 2m) / (N²(N + 1)),   m(N − 1)(T − m) / (N²(T − 1)).
	FixedEdges
)

// Models lists the null models, the default first.
func Models() []Model { return []Model{Exact, Simulation, MeanDegree, FixedEdges} }

var modelNames = []string{"exact", "simulation", "mean-degree", "fixed-edges"}

// Parse returns the null model of the given name.
func Parse(name string) (Model, error) { return named[Model]("null model", name, modelNames) }

// String returns the model's name in configs and commands.
func (model Model) String() string { return nameOf(model, modelNames) }

// Valid reports whether the model is one of Models.
func (model Model) Valid() bool { return model >= Exact && model <= FixedEdges }

// Variance returns VAR_rand for a community of the given shape. For Simulation
// it returns the limit over many samples; Simulate draws them. It is NaN for a
// model that is not Valid, or an N and m that no graph has. By strength, every
// model gives the shape's ScatteredVariance.
func (model Model) Variance(s Shape) float64 {
	if !model.Valid() || !s.edgesFit() {
		return math.NaN()
	}
	if s.Edges == 0 {
		return 0
	}
	if s.ByStrength() {
		return s.ScatteredVariance
	}
	a, b, c, d := model.scaled(s)
	n := float64(s.Size)
	return float64(a) * float64(b) * float64(c) / (float64(d) * n * n)
}

// Compare returns the sign of VAR_real − VAR_rand, found in exact integers.
// It reads Simulation as Variance does. The model and the shape must be Valid.
func (model Model) Compare(s Shape) int {
	if s.Edges == 0 {
		return 0
	}
	if s.ByStrength() {
		return s.compareStrengths(s.ScatteredVariance)
	}
	a, b, c, d := model.scaled(s)
	return s.spread().times(d).compare(product(a, b).times(c))
}

// scaled returns N²·VAR_rand as the fraction a·b·c/d, for a shape with an edge.
func (model Model) scaled(s Shape) (a, b, c, d uint64) {
	n, sum := uint64(s.Size), uint64(s.degreeSum())
	ordered := n * (n - 1)
	switch {
	case model == MeanDegree:
		return sum, n, 1, 1
	case model == FixedEdges && s.Directed:
		return sum, ordered - sum, n - 1, ordered - 1
	case model == FixedEdges:
		return sum, ordered - sum, 1, n + 1
	case s.Directed:
		return sum, ordered - sum, 1, n
	default:
		return sum, ordered - sum, n - 2, ordered
	}
}

// ExactVariance returns the expected population variance of the degrees in G(n, p).
func ExactVariance(n int, p float64) float64 {
	return p * (1 - p) * float64(n-1) * float64(n-2) / float64(n)
}

// wide is a 192-bit unsigned integer, highest word first. With N and m below
// 2³¹, no product in this package reaches 2¹⁶⁰.
type wide [3]uint64

func product(a, b uint64) wide { return wide{0, 0, a}.times(b) }

func (w wide) times(x uint64) wide {
	var carry uint64
	for i := 2; i >= 0; i-- {
		high, low := bits.Mul64(w[i], x)
		sum, over := bits.Add64(low, carry, 0)
		w[i], carry = sum, high+over
	}
	return w
}

func (w wide) minus(x wide) wide {
	var borrow uint64
	for i := 2; i >= 0; i-- {
		w[i], borrow = bits.Sub64(w[i], x[i], borrow)
	}
	return w
}

func (w wide) compare(x wide) int { return slices.Compare(w[:], x[:]) }

func (w wide) float() float64 {
	return math.Ldexp(float64(w[0]), 128) + math.Ldexp(float64(w[1]), 64) + float64(w[2])
}
