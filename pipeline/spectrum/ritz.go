package spectrum

import (
	"context"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

const (
	// A piece of every panel, of this many entries, fits in a core's cache together.
	piece = 256 * sparse.Width
	// Sums are taken over stretches of this many entries, and then in order.
	stretch = 24 * piece
	// dependent is the squared length below which a direction of the basis is dropped.
	dependent = 1e-11
)

// stretchRoom is the scratch space of one stretch.
type stretchRoom struct {
	lengths, energies [basisPanels][basisPanels]square
	move, vector      [blockPanels][piece]float64
}

// rayleighRitz replaces the vectors with the best approximations to eigenvectors in
// the span of the first panels of the basis S. They solve
//
//	SᵀS y = 1/(θ − ρ) · Sᵀ(A − ρI)S y
//
// for a ρ below the spectrum. In this form the least θ come out best.
func (s *search) rayleighRitz(ctx context.Context, panels int) error {
	lengths, energies, err := s.innerProducts(ctx, panels)
	if err != nil {
		return err
	}
	s.chooseRho()
	var shifted mat.SymDense
	shifted.ScaleSym(-s.rho, lengths)
	shifted.AddSym(&shifted, energies)
	frame, ok := orthonormalFrame(&shifted)
	if !ok {
		return errNoConvergence
	}
	var reduced, rotation, best mat.Dense
	reduced.Product(frame.T(), lengths, frame)
	size, _ := reduced.Dims()
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(size, reduced.RawMatrix().Data), true) {
		return errNoConvergence
	}
	eigen.VectorsTo(&rotation)
	best.Mul(frame, &rotation)

	var mix [basisPanels][blockPanels]square
	for k := range blockSize {
		from := size - 1 - k
		inverse := max(eigen.RawValues()[from], sparse.Epsilon*eigen.RawValues()[size-1])
		s.values[k] = s.rho + 1/inverse
		for j := range panels * sparse.Width {
			mix[j/sparse.Width][k/sparse.Width][j%sparse.Width][k%sparse.Width] = best.At(j, from) / math.Sqrt(inverse)
		}
	}
	return parallel.Chunks(ctx, s.Jobs, len(s.basis[0]), stretch, func(_, lo, hi int) {
		room := &s.stretches[lo/stretch]
		room.combine(&s.basis, &mix, lo, hi)
		room.combine(&s.image, &mix, lo, hi)
	})
}

// chooseRho sets ρ. A value θ gets an error of about ε·(θ − ρ)²/|ρ|, so between
// values of unlike orders the geometric mean is best.
func (s *search) chooseRho() {
	second := max(s.values[1], -1000*sparse.Epsilon*s.rho)
	switch {
	case s.delicate:
		s.rho = -math.Sqrt(second * max(second, s.values[endCount-1]))
	case s.fromZero() && s.values[endCount-1] > 0:
		s.rho = -s.values[endCount-1]
	default:
		s.rho = 2*s.least - s.most
	}
}

// orthonormalFrame returns an F with FᵀGF = I, whose columns span all that the Gram
// matrix G tells apart (Stathopoulos & Wu 2002, doi:10.1137/S1064827500370883).
func orthonormalFrame(gram *mat.SymDense) (frame *mat.Dense, ok bool) {
	n := gram.SymmetricDim()
	scale := make([]float64, n)
	for i := range scale {
		if gram.At(i, i) > 0 {
			scale[i] = 1 / math.Sqrt(gram.At(i, i))
		}
	}
	unit := mat.NewSymDense(n, nil)
	for i := range n {
		for j := i; j < n; j++ {
			unit.SetSym(i, j, scale[i]*gram.At(i, j)*scale[j])
		}
	}
	var eigen mat.EigenSym
	if math.IsNaN(mat.Sum(unit)) || !eigen.Factorize(unit, true) {
		return nil, false
	}
	squares := eigen.RawValues()
	dropped := 0
	for dropped < n-blockSize && squares[dropped] < dependent {
		dropped++
	}
	var directions mat.Dense
	eigen.VectorsTo(&directions)
	frame = mat.NewDense(n, n-dropped, nil)
	frame.Apply(func(i, j int, _ float64) float64 {
		return scale[i] * directions.At(i, dropped+j) / math.Sqrt(max(squares[dropped+j], sparse.Epsilon))
	}, frame)
	return frame, true
}

// innerProducts returns SᵀS and SᵀAS.
func (s *search) innerProducts(ctx context.Context, panels int) (lengths, energies *mat.SymDense, err error) {
	err = parallel.Chunks(ctx, s.Jobs, len(s.basis[0]), stretch, func(_, first, end int) {
		sum := &s.stretches[first/stretch]
		clear(sum.lengths[:])
		clear(sum.energies[:])
		inPieces(first, end, func(lo, hi int) {
			for a := range panels {
				for b := a; b < panels; b++ {
					addInner(&sum.lengths[a][b], s.basis[a][lo:hi], s.basis[b][lo:hi])
					addInner(&sum.energies[a][b], s.image[a][lo:hi], s.basis[b][lo:hi])
				}
			}
		})
	})
	size := panels * sparse.Width
	lengths, energies = mat.NewSymDense(size, nil), mat.NewSymDense(size, nil)
	for i := range size {
		for j := i; j < size; j++ {
			a, k := i/sparse.Width, i%sparse.Width
			b, l := j/sparse.Width, j%sparse.Width
			var length, energy float64
			for at := range s.stretches {
				length += s.stretches[at].lengths[a][b][k][l]
				energy += s.stretches[at].energies[a][b][k][l]
			}
			lengths.SetSym(i, j, length)
			energies.SetSym(i, j, energy)
		}
	}
	return lengths, energies, err
}

// combine sets some entries of the new vectors, basis·mix, and of their moves, which
// are the part of that from beyond the old vectors.
func (r *stretchRoom) combine(basis *[basisPanels]sparse.Panel, mix *[basisPanels][blockPanels]square, first, end int) {
	move, vector := &r.move, &r.vector
	inPieces(first, end, func(lo, hi int) {
		for to := range blockPanels {
			clear(move[to][:])
			for from := corrections; from < basisPanels; from++ {
				addMixed(move[to][:hi-lo], basis[from][lo:hi], &mix[from][to])
			}
			vector[to] = move[to]
			for from := range blockPanels {
				addMixed(vector[to][:hi-lo], basis[from][lo:hi], &mix[from][to])
			}
		}
		for to := range blockPanels {
			copy(basis[moves+to][lo:hi], move[to][:])
			copy(basis[vectors+to][lo:hi], vector[to][:])
		}
	})
}

// orthogonalise takes the vectors out of the corrections. A preconditioner enlarges
// the lowest ones most, and what is new would be lost in their round-off.
func (s *search) orthogonalise(ctx context.Context) error {
	return parallel.For(ctx, s.Jobs, blockPanels, func(_, k int) {
		correction := s.basis[corrections+k]
		var along [blockPanels]square
		inPieces(0, len(correction), func(lo, hi int) {
			for j := range along {
				addInner(&along[j], s.basis[vectors+j][lo:hi], correction[lo:hi])
			}
		})
		for j := range along {
			for l := range along[j] {
				sparse.ScaleLanes(&along[j][l], -1)
			}
		}
		inPieces(0, len(correction), func(lo, hi int) {
			for j := range along {
				addMixed(correction[lo:hi], s.basis[vectors+j][lo:hi], &along[j])
			}
		})
	})
}
