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

	"github.com/coterie/coterie/internal/parallel"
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
	// DenseLimit is the most nodes for which the dense solver is used. Nodes with the
	// same neighbours count as one.
	DenseLimit = 1500
	// Above largeNetwork nodes, the solvers stop sooner.
	largeNetwork = 10_000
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
	const panels = 2*3*blockPanels + 5 // the search's basis and its image, and those of its preconditioner and of the quadrature
	return 96*int64(m) + int64(n)*(100+panels*8*sparse.Width)
}

// Eigenvalue is one point of a spectrum.
type Eigenvalue struct {
	Operator string `csv:"operator"`
	// Rank counts from 1, the eigenvalue 0 of the steady state.
	Rank  int     `csv:"rank"`
	Value float64 `csv:"eigenvalue"`
	// Exact marks a value right to a relative 1e-8 (1e-6 above 10,000 nodes), or to
	// 1e-13 of the largest if that is more, and always to three digits. The others are
	// estimates, within 2% of the nodes in rank.
	Exact bool `csv:"exact"`
}

// roundOff is the share of the largest eigenvalue below which a value that has an
// absolute error lacks three digits.
const roundOff = 1e-11

var errNoConvergence = errors.New("the eigenvalues did not converge")

// Smallest returns the smallest eigenvalues of a connected graph's operator, in
// rising order and with their repetitions.
func Smallest(ctx context.Context, g *graph.Graph, which Operator, o Options) ([]Eigenvalue, error) {
	if o.Count < 0 {
		return nil, fmt.Errorf("the number of eigenvalues must be positive, not %d", o.Count)
	}
	if which != Laplacian && which != Replicator {
		return nil, fmt.Errorf("there is no operator %d", int(which))
	}
	o.Count = min(cmp.Or(o.Count, DefaultCount), g.N())
	w, err := sparse.NewMatrix(g)
	if err != nil {
		return nil, err
	}
	p := problem{Operator: w.Shifted(0), Options: o}
	if which == Laplacian {
		p = problem{Operator: w.Laplacian(), Options: o, laplacian: true}
	}
	values, err := p.solve(ctx)
	if err != nil {
		return nil, explain(err, g)
	}
	// The least eigenvalue of −W is −α, so this turns −W into the replicator.
	least := values[0].Value
	for k := range values {
		v := &values[k]
		v.Operator = which.String()
		v.Rank = k + 1
		v.Value = max(v.Value-least, 0) * w.Unit
	}
	values[0].Exact = true
	return values, nil
}

// explain names the usual cause of a failure to converge.
func explain(err error, g *graph.Graph) error {
	if !errors.Is(err, errNoConvergence) || g.Weight == nil {
		return err
	}
	return fmt.Errorf("%w: the weights run from %.3g to %.3g, which is too wide a range; "+
		"take their logarithms, ignore them with `weighted: false`, or leave out the spectra with `eigenvalues: 0`",
		err, slices.Min(g.Weight), slices.Max(g.Weight))
}

// problem asks for the smallest eigenvalues of a matrix B, which is D − W or −W.
type problem struct {
	sparse.Operator
	Options
	laplacian bool
}

func (p problem) solve(ctx context.Context) ([]Eigenvalue, error) {
	rest, twins := p.setTwinsApart()
	if rest.N() > DenseLimit {
		return p.solveSparse(ctx, rest, twins)
	}
	values, err := rest.solveDense(ctx, twins)
	if err != nil {
		return nil, err
	}
	// The sparse solver finds a Laplacian's small values relative to themselves.
	if p.laplacian && p.Count > 1 && !values[1].Exact && p.N() > 3*blockSize {
		return p.solveSparse(ctx, rest, twins)
	}
	return values, nil
}

// setTwinsApart returns, in rising order, the eigenvalues that twins give, such as the
// leaves of one hub, and the problem that has all the others. Such values can be a third
// of the spectrum, and quadrature would only blur them.
func (p problem) setTwinsApart() (rest problem, values []float64) {
	const fewest = 0.002 // of the nodes. Fewer do not repay a second matrix
	twins := p.Twins()
	if len(twins.First) > DenseLimit && float64(p.N()-len(twins.First)) < fewest*float64(p.N()) {
		return p, nil
	}
	for class, size := range twins.Size {
		for range size - 1 {
			values = append(values, p.Diagonal[twins.First[class]])
		}
	}
	slices.Sort(values)
	rest = p
	rest.Operator = twins.Quotient(p.Operator)
	return rest, values
}

// solveSparse computes the ends of the spectrum, and estimates the rest.
func (p problem) solveSparse(ctx context.Context, rest problem, twins []float64) ([]Eigenvalue, error) {
	q, err := p.startQuadrature(ctx, rest, twins)
	if err != nil {
		return nil, err
	}
	least, most := q.ends()
	var low, high []Eigenvalue // the latter of −B, so falling
	var estimate curve
	var resolved bool
	var errs [3]error
	parts := []func(){
		func() { low, errs[0] = newSearch(p, 1, least, most).run(ctx) },
		func() {
			resolved, errs[1] = q.refine(ctx)
			estimate = q.curve()
		},
	}
	if p.Count > p.N()-endCount {
		parts = append(parts, func() { high, errs[2] = newSearch(p, -1, -most, -least).run(ctx) })
	}
	// Each part has serial steps, which the others' work fills.
	err = parallel.For(ctx, p.Jobs, len(parts), func(_, i int) { parts[i]() })
	if err := cmp.Or(err, errs[0], errs[1], errs[2]); err != nil {
		return nil, err
	}
	floor := low[len(low)-1].Value
	_, ceiling := q.ends()
	if high != nil {
		ceiling = -high[len(high)-1].Value
	}
	if !resolved && p.Weight != nil && p.Count > len(low) {
		estimate, err = p.countByInertia(ctx, knot{floor, float64(len(low)) - 0.5}, ceiling)
		if err != nil {
			return nil, err
		}
		estimate.flattenAt(q.twins)
	}
	values := make([]Eigenvalue, p.Count)
	for k := range values {
		switch fromTop := p.N() - 1 - k; {
		case k < len(low):
			values[k] = low[k]
		case fromTop < len(high):
			values[k] = Eigenvalue{Value: -high[fromTop].Value, Exact: high[fromTop].Exact}
		default:
			values[k].Value = min(max(estimate.at(float64(k)+0.5), floor), ceiling)
		}
	}
	return values, nil
}
