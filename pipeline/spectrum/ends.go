package spectrum

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

const (
	// endCount eigenvalues are sought at an end, with a block of more vectors
	// than that, which hastens convergence.
	endCount    = 10
	blockPanels = 2
	blockSize   = blockPanels * sparse.Width

	// The search has stalled if, in patience rounds, no value has converged and the error
	// of the next one has not fallen by leastProgress.
	patience      = 10
	leastProgress = 4
	// The second value, which reports quote, is waited for longer.
	firstPatience = 25
	mostRounds    = 150
	// crowded is the spread of the block's values, as a share of the diagonal, below
	// which no short polynomial tells them from the rest.
	crowded = 1e-3
)

// accuracyOn returns the relative error of a computed value on n nodes. The last two
// digits take a fifth of the rounds, which only a large network makes one wait for.
func accuracyOn(n int) float64 {
	if n > largeNetwork {
		return 1e-6
	}
	return 1e-8
}

// The parts of a search's basis, each of blockPanels panels.
const (
	vectors     = 0 * blockPanels
	corrections = 1 * blockPanels
	moves       = 2 * blockPanels
	basisPanels = 3 * blockPanels
)

// search finds the least eigenvalues of A = sign·B by LOBPCG (Knyazev 2001,
// doi:10.1137/S1064827500366124). Each round takes the best vectors in the span of
// the present ones, their preconditioned residuals and their last moves. Lanczos
// iteration from one vector would find a repeated eigenvalue only once, and so
// misplace the ranks of the rest; networks have many such.
type search struct {
	problem
	sign float64
	// least is near the low end of A's spectrum, and most is above the high end.
	least, most float64

	// image holds A times basis.
	basis, image [basisPanels]sparse.Panel
	stretches    []stretchRoom
	// values are the Ritz values, rising, and residuals the norms of Ax − θx.
	values, residuals [blockSize]float64
	rho               float64 // see rayleighRitz

	// The preconditioner is a polynomial, until that proves too weak.
	polynomial *polynomial
	factor     *sparse.Factor
	// delicate is set once the values sought may be lost in the round-off of heavy edges.
	delicate bool
	best     progress
}

// progress is how far a search had come at a round: see converged.
type progress struct {
	round, found int
	excess       float64
}

func (s *search) stalled(round int) bool {
	if s.best.found < 2 {
		return round >= s.best.round+firstPatience
	}
	return round >= s.best.round+patience
}

// newSearch takes estimates of the ends of A's spectrum that lie within it.
func newSearch(p problem, sign, least, most float64) *search {
	s := &search{problem: p, sign: sign, least: least, most: most + 0.02*(most-least)}
	for k := range basisPanels {
		s.basis[k] = p.newPanel()
		s.image[k] = p.newPanel()
	}
	s.stretches = make([]stretchRoom, (len(s.basis[0])+stretch-1)/stretch)
	for k, panel := range s.basis[:blockPanels] {
		random := seeded.Stream(p.Seed, k)
		for i := range panel {
			panel[i] = random.Float64() - 0.5
		}
	}
	if s.fromZero() {
		s.least = 0
		for i := range p.N() {
			sparse.Row(s.basis[vectors], i)[0] = 1
		}
	}
	s.polynomial = newPolynomial(s)
	s.best.found = -1
	return s
}

// fromZero reports whether this is a Laplacian's low end, where the first value is 0
// and the others are wanted relative to themselves, however small they are.
func (s *search) fromZero() bool { return s.laplacian && s.sign > 0 }

// run returns up to endCount eigenvalues, and at least the first, even as an estimate.
func (s *search) run(ctx context.Context) ([]Eigenvalue, error) {
	if err := s.multiplyPart(ctx, vectors); err != nil {
		return nil, err
	}
	// parts counts those of the basis that are in use. With just the vectors, their
	// image is fresh; otherwise it was updated beside them, and may have drifted.
	for round, parts := 0, 1; ; round++ {
		if err := s.rayleighRitz(ctx, parts*blockPanels); err != nil {
			return nil, err
		}
		if err := s.choosePreconditioner(ctx, round); err != nil {
			return nil, err
		}
		if err := s.findResiduals(ctx); err != nil {
			return nil, err
		}
		found, excess := s.converged()
		if found > s.best.found || found == s.best.found && excess < s.best.excess/leastProgress {
			s.best = progress{round, found, excess}
		}
		// A Laplacian that stalls gets a factor first.
		if found >= min(endCount, max(s.Count, 2)) || s.stalled(round) && (s.factor != nil || !s.fromZero()) || round >= mostRounds {
			if parts == 1 {
				return s.result(found), nil
			}
			parts = 1
			if err := s.multiplyPart(ctx, vectors); err != nil {
				return nil, err
			}
			continue
		}
		parts = min(parts+1, 3)
		if s.factor == nil {
			if err := s.polynomial.apply(ctx); err != nil {
				return nil, err
			}
		}
		if err := s.orthogonalise(ctx); err != nil {
			return nil, err
		}
		if err := s.multiplyPart(ctx, corrections); err != nil {
			return nil, err
		}
	}
}

func (s *search) result(found int) []Eigenvalue {
	if s.fromZero() {
		s.values[0] = 0
	}
	values := []Eigenvalue{{Value: s.values[0], Exact: found > 0}}
	for _, value := range s.values[1:max(found, 1)] {
		distinct := s.fromZero() || s.sign < 0 || value-s.values[0] > roundOff*(s.most-s.least)
		values = append(values, Eigenvalue{Value: value, Exact: distinct})
	}
	return values
}

// multiplyPart sets one part of the image.
func (s *search) multiplyPart(ctx context.Context, part int) error {
	multiply := s.multiply
	if s.delicate {
		multiply = s.multiplyByDifferences
	}
	for k := part; k < part+blockPanels; k++ {
		if err := multiply(ctx, s.basis[k], s.image[k]); err != nil {
			return err
		}
		if s.sign < 0 {
			floats.Scale(-1, s.image[k])
		}
	}
	return nil
}

// choosePreconditioner turns to a Cholesky factor where the low end is crowded, as on
// chains and grids, or under weights of a wide range. A + shift·I has one if it is
// diagonally dominant, which serves −W only where the strengths are nearly equal.
func (s *search) choosePreconditioner(ctx context.Context, round int) (err error) {
	s.delicate = s.delicate || s.fromZero() && s.Weight != nil && s.values[1] < 1e-7*s.most
	if s.factor != nil || s.sign < 0 || round < 2 && !s.delicate {
		return nil
	}
	slow := s.delicate || s.laplacian && (s.stalled(round-1) || round >= mostRounds/5)
	if !slow && s.values[blockSize-1]-s.values[0] > crowded*s.polynomial.typical {
		return nil
	}
	excess := make([]float64, s.N())
	if !s.laplacian {
		strengths := s.Laplacian().Diagonal
		strongest := slices.Max(strengths)
		if strongest+s.values[0] > 10*crowded*strongest {
			return nil
		}
		floats.SubTo(excess, slices.Repeat([]float64{strongest}, s.N()), strengths)
	}
	s.polynomial = nil
	s.best = progress{round: round, found: -1}
	s.factor, err = sparse.NewFactor(ctx, &s.Graph, excess, s.Seed)
	return err
}

// findResiduals puts Ax − θx in the place of the corrections. With a factor it
// solves for those at once, and measures a Laplacian's residuals by θ·rᵀA⁻¹r, in
// which the round-off on heavy edges counts for as little as it does in θ.
func (s *search) findResiduals(ctx context.Context) error {
	if s.delicate {
		for _, part := range []int{vectors, moves} {
			if err := s.multiplyPart(ctx, part); err != nil {
				return err
			}
		}
	}
	return parallel.For(ctx, s.Jobs, blockPanels, func(_, k int) {
		values := (*sparse.Lanes)(s.values[k*sparse.Width:])
		r := s.basis[corrections+k]
		squares := residual(r, s.image[vectors+k], s.basis[vectors+k], values)
		if s.factor != nil {
			s.factor.Forward(r)
			if s.fromZero() {
				const margin = 4 // for the factor's own error
				squares = laneSquares(r)
				for l := range squares {
					squares[l] *= margin * math.Abs(values[l])
				}
			}
			s.factor.Backward(r)
		}
		for l, square := range squares {
			s.residuals[k*sparse.Width+l] = math.Sqrt(square)
		}
	})
}

// converged counts the leading Ritz values that are eigenvalues, and says by what factor
// the next one's error is too large. One with residual r is within r of an eigenvalue, and within r²/gap if the spectrum outside the
// block is that far off (Parlett, The Symmetric Eigenvalue Problem, ch. 11).
func (s *search) converged() (found int, excess float64) {
	outside := s.values[blockSize-1] - s.residuals[blockSize-1]
	for k, value := range s.values[:endCount] {
		bound := s.residuals[k]
		if gap := outside - value; gap > bound {
			bound *= bound / gap
		}
		if s.fromZero() && k > 0 {
			bound += 10 * sparse.Epsilon * (value - s.rho) * (value - s.rho) / -s.rho
		}
		// Values are given from the low end of B.
		size := s.values[max(k, 1)] - s.values[0]
		if s.sign < 0 {
			size = math.Abs(value)
		}
		noise := 200 * sparse.Epsilon * (s.most - s.least)
		if s.fromZero() {
			noise = min(noise, 1e-5*size)
		}
		if allowed := max(min(0.4*accuracyOn(s.N())*size, 1e-4*math.Abs(value)), noise); !(bound <= allowed) {
			return k, bound / allowed
		}
	}
	return endCount, 0
}
