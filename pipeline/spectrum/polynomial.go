package spectrum

import (
	"context"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/internal/sparse"
)

const (
	firstDegree = 6
	mostDegree  = 64
	// reach is the degree times the square root of the least value that it inverts.
	reach = 2.0
	// mostGrowth bounds the logarithm of the factor by which the polynomial enlarges
	// the eigenvectors below its shift.
	mostGrowth = 7.0
)

// polynomial preconditions a search by Chebyshev iteration on
//
//	K t = S⁻¹r,   K = S⁻¹(A − τI)
//
// where τ lies just under the second value, and the diagonal S keeps K's values below
// 2. For a Laplacian S = D + τI, so that hubs do not set the degree.
type polynomial struct {
	*search
	scale []float64 // S
	// k is K, but for its sign.
	k sparse.Operator
	// These hold the whole block in single precision, which is enough for a preconditioner.
	source, now, before []float32
	degree              int
	// typical is the mean of xᵀSx over the vectors.
	typical float64
}

func newPolynomial(s *search) *polynomial {
	n := s.N()
	return &polynomial{
		search: s, scale: make([]float64, n),
		k:      sparse.Operator{Matrix: s.Matrix, Diagonal: make([]float64, n), Speed: make([]float64, n)},
		source: make([]float32, blockSize*n), now: make([]float32, blockSize*n), before: make([]float32, blockSize*n),
	}
}

// diagonals returns xᵀSx for each vector.
func (p *polynomial) diagonals() (sums [blockSize]float64) {
	if !p.fromZero() {
		for k := range sums {
			sums[k] = p.scale[0]
		}
		return sums
	}
	for k, panel := range p.basis[:blockPanels] {
		copy(sums[k*sparse.Width:], new(weightedSquares(panel, p.scale))[:])
	}
	return sums
}

// tune chooses τ and the degree.
func (p *polynomial) tune() (tau float64) {
	values := &p.values
	tau = max(values[0], values[1]-0.1*(values[blockSize-1]-values[1]))
	for i := range p.scale {
		p.scale[i] = (p.most - tau) / 2
		if p.fromZero() {
			p.scale[i] = max(p.Diagonal[i]+tau, 1e-20) // whose inverse fits single precision
		}
	}
	diagonals := p.diagonals()
	p.typical = 0
	for _, d := range diagonals[1:] {
		p.typical += d / (blockSize - 1)
	}
	wanted := reach / math.Sqrt(max(values[blockSize-1]-tau, 0)/p.typical)
	allowed := mostGrowth / math.Acosh(1+max(tau-min(p.least, values[0]), 0)/diagonals[0])
	p.degree = int(max(1, min(wanted+1, allowed, mostDegree, max(firstDegree, 3*float64(p.degree)))))
	return tau
}

// apply replaces the residuals with the corrections. On the interval c ± h, the
// iterates times T_k(c/h) are
//
//	y₊ = (2/h)·((cI − K)y + T_k(c/h)·S⁻¹r) − y₋
func (p *polynomial) apply(ctx context.Context) error {
	tau := p.tune()
	lowest := min(math.Pow(reach/float64(p.degree), 2), 1)
	centre, radius := 1+lowest/2, 1-lowest/2
	for i, scale := range p.scale {
		p.k.Diagonal[i] = p.Diagonal[i] - p.sign*tau
		p.k.Speed[i] = 1 / scale
	}
	p.loadSource()
	copy(p.now, p.source)
	clear(p.before)
	for k := 1; k < p.degree; k++ {
		step := sparse.Step{Self: 2 * centre / radius, Scale: -2 * p.sign / radius, Push: 2 * math.Cosh(float64(k)*math.Acosh(centre/radius))}
		if err := sparse.Advance(ctx, p.Jobs, p.k, step, p.now, p.before, p.source); err != nil {
			return err
		}
		p.now, p.before = p.before, p.now
	}
	for k, panel := range p.basis[corrections:moves] {
		for i := range p.N() {
			convert(sparse.Row(panel, i), (*[sparse.Width]float32)(p.now[i*blockSize+k*sparse.Width:]))
		}
	}
	return nil
}

// loadSource sets source to S⁻¹r, each vector scaled so that no entry exceeds 1.
func (p *polynomial) loadSource() {
	smallest := slices.Min(p.scale)
	for k, panel := range p.basis[corrections:moves] {
		var unit sparse.Lanes
		for l := range unit {
			if norm := p.residuals[k*sparse.Width+l]; norm > 0 {
				unit[l] = smallest / norm
			}
		}
		for i, inverse := range p.k.Speed {
			to := (*[sparse.Width]float32)(p.source[i*blockSize+k*sparse.Width:])
			for l, r := range sparse.Row(panel, i) {
				to[l] = float32(r * unit[l] * inverse)
			}
		}
	}
}

func convert(to *sparse.Lanes, from *[sparse.Width]float32) {
	to[0], to[1], to[2], to[3] = float64(from[0]), float64(from[1]), float64(from[2]), float64(from[3])
	to[4], to[5], to[6], to[7] = float64(from[4]), float64(from[5]), float64(from[6]), float64(from[7])
}
