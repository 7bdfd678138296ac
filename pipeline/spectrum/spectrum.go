// Package spectrum finds the eigenvalues of a network's Laplacian and replicator.
//
// A small network gets them all from a dense solver. For a large one, those at
// the two ends are computed and the curve between them is estimated from the
// spectral density. Every value says which it is.
package spectrum

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// Operator names a matrix of a network with weights W and strengths D.
type Operator int

const (
	// Laplacian is D − W, the operator of conservative flow.
	Laplacian Operator = iota
	// Replicator is αI − W, where α is the largest eigenvalue of W. It is the
	// operator of non-conservative flow.
	Replicator
)

// Operators lists both operators.
var Operators = [2]Operator{Laplacian, Replicator}

func (o Operator) String() string { return [...]string{"laplacian", "replicator"}[o] }

const (
	// DefaultCount is the number of eigenvalues in Fig. 1a of Ghosh & Lerman.
	DefaultCount = 6000
	// DenseLimit is the most nodes for which every eigenvalue is exact.
	DenseLimit = 1500
)

// Options are the settings of Smallest. The zero value is the default.
type Options struct {
	// Count is the most eigenvalues wanted; 0 means DefaultCount.
	Count int
	// Seed fixes the random vectors of the estimate.
	Seed uint64
	// Jobs is the number of cores to use. It has no effect on the result.
	Jobs int
}

// Memory estimates the bytes that Smallest takes on n nodes and m edges, beyond
// the graph itself.
func (o Options) Memory(n, m int) int64 {
	if n <= DenseLimit {
		return 16 * int64(n) * int64(n)
	}
	return 24*int64(m) + int64(n)*(40+5*8*blockSize)
}

// Eigenvalue is one point of a spectrum.
type Eigenvalue struct {
	Operator string `csv:"operator"`
	// Rank counts from 1, the eigenvalue 0 of the steady state.
	Rank  int     `csv:"rank"`
	Value float64 `csv:"eigenvalue"`
	// Exact marks a value right to a relative 1e-8, or to 1e-13 of the largest if
	// that is more. The others are estimates, within about 1% of the nodes in rank.
	Exact bool `csv:"exact"`
}

// Smallest returns the smallest eigenvalues of a connected graph's operator, in
// rising order and with their repetitions.
func Smallest(ctx context.Context, g *graph.Graph, which Operator, o Options) ([]Eigenvalue, error) {
	return smallest(ctx, g, which, o, DenseLimit)
}

func smallest(ctx context.Context, g *graph.Graph, which Operator, o Options, denseLimit int) ([]Eigenvalue, error) {
	if o.Count < 0 {
		return nil, fmt.Errorf("the number of eigenvalues must be positive, not %d", o.Count)
	}
	o.Count = min(cmp.Or(o.Count, DefaultCount), g.N())
	w, err := sparse.NewMatrix(g)
	if err != nil {
		return nil, err
	}
	op := w.Laplacian()
	if which == Replicator {
		alpha, err := w.Alpha(ctx)
		if err != nil {
			return nil, err
		}
		op = w.Shifted(alpha)
	}
	solve := sparseSpectrum
	if g.N() <= denseLimit {
		solve = denseSpectrum
	}
	values, err := solve(ctx, op, o)
	if err != nil {
		return nil, err
	}
	values[0] = Eigenvalue{Exact: true}
	for k := range values {
		v := &values[k]
		v.Operator, v.Rank, v.Value = which.String(), k+1, max(v.Value, 0)*w.Unit
	}
	return values, nil
}

var errNoConvergence = errors.New("the eigenvalues did not converge")

func denseSpectrum(ctx context.Context, op sparse.Operator, o Options) ([]Eigenvalue, error) {
	// gonum v0.17 panics on a block whose norm is under 1e-122, as faint edges can
	// leave. A shift by the heaviest weight rules that out, and costs no accuracy.
	const shift = 1
	dense := mat.NewSymDense(op.N(), nil)
	for i, d := range op.Diagonal {
		dense.SetSym(i, i, d+shift)
	}
	for e := range op.Edges() {
		dense.SetSym(int(e.U), int(e.V), -e.W)
	}
	// The solver cannot be interrupted, so a cancelled call leaves it to finish alone.
	var eigen mat.EigenSym
	solved := make(chan bool, 1)
	go func() { solved <- eigen.Factorize(dense, false) }()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case ok := <-solved:
		if !ok {
			return nil, errNoConvergence
		}
	}
	values := make([]Eigenvalue, o.Count)
	for k, value := range eigen.RawValues()[:o.Count] {
		values[k] = Eigenvalue{Value: value - shift, Exact: true}
	}
	return values, nil
}

func sparseSpectrum(ctx context.Context, op sparse.Operator, o Options) ([]Eigenvalue, error) {
	largest, err := op.Largest(ctx)
	if err != nil {
		return nil, err
	}
	low, err := end{op: op, sign: 1, least: 0, most: largest}.eigenvalues(ctx, o)
	if err != nil {
		return nil, err
	}
	high := []float64{largest} // falling
	if o.Count > op.N()-endCount {
		if high, err = (end{op: op, sign: -1, least: -largest, most: 0}).eigenvalues(ctx, o); err != nil {
			return nil, err
		}
	}
	var curve []float64
	if o.Count > len(low) {
		if curve, err = estimate(ctx, op, o); err != nil {
			return nil, err
		}
	}
	values := make([]Eigenvalue, o.Count)
	for k := range values {
		switch fromTop := op.N() - 1 - k; {
		case k < len(low):
			values[k] = Eigenvalue{Value: low[k], Exact: true}
		case fromTop < len(high):
			values[k] = Eigenvalue{Value: high[fromTop], Exact: true}
		default:
			values[k].Value = min(max(curve[k], slices.Max(low)), slices.Min(high))
		}
	}
	return values, nil
}
