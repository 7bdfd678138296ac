package spectrum

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// solveDense finds every eigenvalue, each with an error in proportion to the largest, and
// puts those of twins among them.
func (p problem) solveDense(ctx context.Context, twins []float64) ([]Eigenvalue, error) {
	// gonum v0.17 panics on a block whose norm is under 1e-122, as faint edges can
	// leave. A shift by the heaviest weight rules that out, and costs no accuracy.
	const shift = 1
	dense := mat.NewSymDense(p.N(), nil)
	for i, d := range p.Diagonal {
		dense.SetSym(i, i, d+shift)
	}
	for e := range p.Edges() {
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
	all := eigen.RawValues()
	floats.AddConst(-shift, all)
	all = append(all, twins...)
	slices.Sort(all)
	width := all[len(all)-1] - all[0]
	values := make([]Eigenvalue, p.Count)
	for k := range values {
		values[k] = Eigenvalue{Value: all[k], Exact: all[k]-all[0] > roundOff*width}
	}
	return values, nil
}
