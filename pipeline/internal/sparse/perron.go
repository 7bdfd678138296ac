package sparse

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Perron is the largest eigenvalue α of W with its positive eigenvector v. Each
// entry of v is accurate relative to itself and has an exponent of its own:
// along a chain, v falls by a factor near α at each node, and soon leaves the
// range of a float64.
type Perron struct {
	Alpha float64
	// Residual is the largest of |(Wv)ᵢ/(α·vᵢ) − 1|.
	Residual float64

	// vᵢ = fraction[i]·2^exponent[i]. A fraction of 0 is an entry not yet known.
	fraction []float64
	exponent []int
}

const (
	// layerDepth is how far below the largest entry of a solution the others are
	// still trusted. They lose at most that many digits, which polish restores.
	layerDepth = 1e-3
	// exponentStep keeps exponents coarse, so that neighbours mostly share one.
	exponentStep = 256
)

// Ratio returns vᵢ/vⱼ.
func (p *Perron) Ratio(i, j int32) float64 {
	return ldexp(p.fraction[i]/p.fraction[j], p.exponent[i]-p.exponent[j])
}

func ldexp(x float64, exponent int) float64 {
	if exponent == 0 {
		return x
	}
	return math.Ldexp(x, exponent)
}

// Vector returns v with length 1. Entries too small for a float64 are 0.
func (p *Perron) Vector() []float64 {
	v := make([]float64, len(p.fraction))
	for i := range v {
		v[i] = ldexp(p.fraction[i], p.exponent[i])
	}
	floats.Scale(1/length(v), v)
	return v
}

// Perron finds α and v. An eigensolver gives only the large entries of v, since
// its error is relative to the largest. The rest follow in layers of falling
// size, each from a linear system in which the known entries are the source.
//
// Where distant parts of the network tie for α, such as like branches of a long
// river, that system is singular to working precision, and how v divides between
// them turns on the last digit of a weight. Then α is raised in the system, by as
// little as serves. So v is exact for a matrix within Residual·α of W.
func (m *Matrix) Perron(ctx context.Context, jobs int) (*Perron, error) {
	alpha, large, err := m.leading(ctx, jobs)
	if err != nil {
		return nil, err
	}
	for _, raise := range []float64{0, 1e-13, 1e-11, 1e-9, 1e-7} {
		t := newTail(m, alpha*(1+raise), large)
		err := t.complete(ctx)
		if err != nil && !errors.Is(err, errTied) {
			return nil, err
		}
		if err == nil && t.Residual < 1e-10+10*raise {
			t.Alpha = alpha
			t.Residual += raise
			return t.Perron, nil
		}
	}
	return nil, errTied
}

var errTied = errors.New("the non-conservative steady state cannot be resolved: distant parts of the network tie for the largest eigenvalue")

// tail solves for the unknown entries S of v from the known ones K:
//
//	(αI − W_SS) v_S = W_SK v_K
//
// The matrix is positive definite, so conjugate gradients apply. They reach one
// edge further from K at each step, and touch only the nodes reached.
type tail struct {
	*Perron
	m *Matrix

	active   []int32 // the unknown nodes reached
	isActive []bool
	scale    int       // y is in units of 2^scale
	y        []float64 // the solution
	r, p, q  []float64 // residual, direction and its image; 0 off the active nodes
}

// newTail starts from a solution for all the nodes, of which the large entries are right.
func newTail(m *Matrix, alpha float64, large []float64) *tail {
	vector := func() []float64 { return make([]float64, m.N()) }
	v := &Perron{Alpha: alpha, fraction: vector(), exponent: make([]int, m.N())}
	t := &tail{Perron: v, m: m, isActive: make([]bool, m.N()), y: slices.Clone(large), r: vector(), p: vector(), q: vector()}
	for i := range int32(m.N()) {
		t.enter(i)
	}
	return t
}

// complete finds every entry.
func (t *tail) complete(ctx context.Context) error {
	for t.settle() {
		if err := t.solve(ctx); err != nil {
			return err
		}
	}
	t.polish()
	return nil
}

func (t *tail) enter(i int32) {
	if !t.isActive[i] && t.fraction[i] == 0 {
		t.isActive[i] = true
		t.active = append(t.active, i)
	}
}

// spread enters the neighbours of active[from:].
func (t *tail) spread(from int) {
	for _, i := range t.active[from:] {
		for _, j := range t.m.Neighbors(i) {
			t.enter(j)
		}
	}
}

// settle accepts the largest entries of y, leaves active the unknown nodes next
// to known ones, and reports whether there are any.
func (t *tail) settle() bool {
	t.spread(0)
	var top float64
	for _, i := range t.active {
		top = max(top, t.y[i])
	}
	coarse := t.scale / exponentStep * exponentStep
	for _, i := range t.active {
		if t.y[i] >= layerDepth*top {
			t.fraction[i], t.exponent[i] = ldexp(t.y[i], t.scale-coarse), coarse
		}
		t.y[i], t.r[i], t.p[i] = 0, 0, 0
	}
	known := func(i int32) bool { return t.fraction[i] != 0 }
	t.active = slices.DeleteFunc(t.active, func(i int32) bool {
		t.isActive[i] = !known(i) && slices.ContainsFunc(t.m.Neighbors(i), known)
		return !t.isActive[i]
	})
	return len(t.active) > 0
}

// inflow returns (Wv)ᵢ over the known entries, in units of 2^scale.
func (t *tail) inflow(i int32, scale int) float64 {
	var sum float64
	for at := t.m.Start[i]; at < t.m.Start[i+1]; at++ {
		j := t.m.Adj[at]
		if shift := t.exponent[j] - scale; shift == 0 {
			sum += t.m.WeightAt(at) * t.fraction[j]
		} else if t.fraction[j] != 0 {
			w, more := math.Frexp(t.m.WeightAt(at))
			sum += math.Ldexp(w*t.fraction[j], shift+more)
		}
	}
	return sum
}

// rescale takes as the unit the largest term of the source W_SK v_K.
func (t *tail) rescale() {
	t.scale = math.MinInt
	for _, i := range t.active {
		for at := t.m.Start[i]; at < t.m.Start[i+1]; at++ {
			if j := t.m.Adj[at]; t.fraction[j] != 0 {
				t.scale = max(t.scale, t.exponent[j]+math.Ilogb(t.fraction[j])+math.Ilogb(t.m.WeightAt(at)))
			}
		}
	}
}

// solve runs conjugate gradients until the residual is round-off beside y.
func (t *tail) solve(ctx context.Context) error {
	t.rescale()
	var rr float64
	for _, i := range t.active {
		b := t.inflow(i, t.scale)
		t.r[i], t.p[i], rr = b, b, rr+b*b
	}
	for spread := 0; ctx.Err() == nil; {
		reached := len(t.active)
		t.spread(spread)
		spread = reached
		var pq, next, top float64
		for _, i := range t.active {
			t.q[i] = t.Alpha*t.p[i] - rowTimes(t.m, i, t.p)
			pq += t.p[i] * t.q[i]
		}
		if !(pq > 0) {
			return errTied
		}
		stride := rr / pq
		for _, i := range t.active {
			t.y[i] += stride * t.p[i]
			t.r[i] -= stride * t.q[i]
			next += t.r[i] * t.r[i]
			if t.y[i] > top {
				top = t.y[i]
			}
		}
		if math.Sqrt(next) <= Epsilon*t.Alpha*top {
			return nil
		}
		turn := next / rr
		for _, i := range t.active {
			t.p[i] = t.r[i] + turn*t.p[i]
		}
		rr = next
	}
	return ctx.Err()
}

// polish sweeps vᵢ ← (Wv)ᵢ/α while that helps. These sums of positive terms lose
// no digits, however small they are.
func (t *tail) polish() {
	inflow := func(i int32) float64 { return t.inflow(i, t.exponent[i]) }
	if slices.Min(t.exponent) == slices.Max(t.exponent) {
		inflow = func(i int32) float64 { return rowTimes(t.m, i, t.fraction) }
	}
	for before := math.Inf(1); ; before = t.Residual {
		t.Residual = 0
		for i, old := range t.fraction {
			t.fraction[i] = inflow(int32(i)) / t.Alpha
			t.Residual = max(t.Residual, math.Abs(t.fraction[i]/old-1))
		}
		if !(t.Residual > 64*Epsilon && t.Residual < 0.9*before) {
			return
		}
	}
}
