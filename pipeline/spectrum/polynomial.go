package spectrum

import (
	"context"
	"math"
	"slices"

	"github.com/coterie/coterie/internal/parallel"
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

// narrow is a row of the whole block in single precision. That is enough for a
// preconditioner, and fills one cache line.
type narrow = [blockSize]float32

// polynomial preconditions a search by Chebyshev iteration on
//
//	K t = S⁻¹r,   K = S⁻¹(A − τI)
//
// where τ lies just under the second value, and the diagonal S keeps K's values below
// 2. For a Laplacian S = D + τI, so that hubs do not set the degree.
type polynomial struct {
	*search
	weight              []float32 // beside Adj, or nil
	strengths           []float64 // that weight was divided by, or nil
	scale               []float64 // S
	rows                []rowFactors
	source, now, before []narrow
	degree              int
	// typical is the mean of xᵀSx over the vectors.
	typical float64
}

// rowFactors are what a step multiplies a row's own entry by, and its neighbours' sum.
type rowFactors struct{ own, neighbours float32 }

func newPolynomial(s *search) *polynomial {
	n := s.N()
	p := &polynomial{
		search: s, scale: make([]float64, n), rows: make([]rowFactors, n),
		source: make([]narrow, n), now: make([]narrow, n), before: make([]narrow, n),
	}
	if s.Weight == nil {
		return p
	}
	// Over the row's strength, weights of any range fit single precision.
	p.weight = make([]float32, len(s.Adj))
	p.strengths = s.Laplacian().Diagonal
	for i, strength := range p.strengths {
		for at := s.Start[i]; at < s.Start[i+1]; at++ {
			p.weight[at] = flushed(s.Weight[at] / strength)
		}
	}
	return p
}

// flushed rounds x to single precision, and to 0 long before it is subnormal and slow.
func flushed(x float64) float32 {
	if math.Abs(x) < 1e-15 {
		return 0
	}
	return float32(x)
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
			p.scale[i] = p.Diagonal[i] + tau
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
	for i := range p.rows {
		neighbours := p.sign / p.scale[i]
		if p.weight != nil {
			neighbours *= p.strengths[i]
		}
		own := centre - (p.sign*p.Diagonal[i]-tau)/p.scale[i]
		p.rows[i] = rowFactors{flushed(2 / radius * own), flushed(2 / radius * neighbours)}
	}
	p.loadSource()
	copy(p.now, p.source)
	clear(p.before)
	for k := 1; k < p.degree; k++ {
		push := float32(2 * math.Cosh(float64(k)*math.Acosh(centre/radius)))
		err := parallel.Chunks(ctx, p.Jobs, p.N(), 2048, func(_, lo, hi int) { relax(p, push, lo, hi) })
		if err != nil {
			return err
		}
		p.now, p.before = p.before, p.now
	}
	for k, panel := range p.basis[corrections:moves] {
		for i := range panel {
			for l, x := range p.now[i][k*sparse.Width:][:sparse.Width] {
				panel[i][l] = float64(x)
			}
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
		for i := range panel {
			inverse := 1 / p.scale[i]
			for l, r := range &panel[i] {
				p.source[i][k*sparse.Width+l] = flushed(r * unit[l] * inverse)
			}
		}
	}
}

// relaxGo takes one step on some rows, and leaves y₊ in before.
func relaxGo(p *polynomial, push float32, lo, hi int) {
	for i := lo; i < hi; i++ {
		var sum narrow
		for at := p.Start[i]; at < p.Start[i+1]; at++ {
			w := float32(1)
			if p.weight != nil {
				w = p.weight[at]
			}
			for l, x := range &p.now[p.Adj[at]] {
				sum[l] += w * x
			}
		}
		row := p.rows[i]
		for l, x := range &p.now[i] {
			p.before[i][l] = row.own*x + row.neighbours*sum[l] + push*p.source[i][l] - p.before[i][l]
		}
	}
}
