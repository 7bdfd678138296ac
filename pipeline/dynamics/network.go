package dynamics

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/coterie/coterie/pipeline/dynamics/linkage"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

const (
	// defaultTime is in units of 1 / mean strength.
	defaultTime = 8
	// longestDefault is in units of 1/α. Under the replicator, the distance between
	// nodes that hear nothing falls as e^(−2αT), and must stay above leastDistance.
	longestDefault = 320
	// The longest times, in units of 1/λ_max and of 1/α. Each takes some 60,000
	// products with the matrix.
	longestConservative    = 1e8
	longestNonConservative = 25_000
	// foldBelow is the share of a product's work that folding twins must come
	// under, to repay the weights that it gives the matrix.
	foldBelow = 0.85
)

// network holds what all simulations of one graph share.
type network struct {
	Options
	w         *sparse.Matrix
	laplacian sparse.Operator
	alpha     float64
	// flows has one for each Model. On a regular graph the two are one operator,
	// and it has just the first.
	flows []*flow
	// halves is whether the halves of the runs get forests of their own.
	halves bool

	// The models take turns with the tally.
	tally *tally
}

func newNetwork(ctx context.Context, g *graph.Graph, o Options) (*network, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	if g.N() < linkage.MinSize {
		return nil, fmt.Errorf("a core needs %d connected nodes, and the network has %d", linkage.MinSize, g.N())
	}
	w, err := sparse.NewMatrix(g)
	if err != nil {
		return nil, err
	}
	o.Jobs = max(o.Jobs, 1)
	net := &network{Options: o, w: w, laplacian: w.Laplacian(), tally: &tally{w: w}}
	twins := w.Twins()
	if !repaysFolding(w, twins) {
		twins = nil
	}
	net.flows = []*flow{conservativeFlow(net.laplacian, twins)}

	net.alpha = slices.Max(net.laplacian.Diagonal)
	if net.alpha-slices.Min(net.laplacian.Diagonal) <= 64*sparse.Epsilon*net.alpha {
		return net, nil
	}
	v, err := w.Perron(ctx, o.Jobs)
	if err != nil {
		return nil, err
	}
	net.alpha = v.Alpha
	replicator, err := nonConservativeFlow(ctx, o.Jobs, w, v, twins)
	net.flows = append(net.flows, replicator)
	return net, err
}

// productWork counts the rows of panels that a product reads or writes.
func productWork(rows, entries int) float64 { return float64(entries + 5*rows) }

// repaysFolding compares a product's work with the twins folded and without.
func repaysFolding(w *sparse.Matrix, twins *sparse.Twins) bool {
	entries := 0
	for _, i := range twins.First {
		for _, j := range w.Neighbors(i) {
			if twins.First[twins.Class[j]] == j {
				entries++
			}
		}
	}
	return productWork(len(twins.First), entries) < foldBelow*productWork(w.N(), len(w.Adj))
}

// firstFacts settles the time T that the options ask for.
func (net *network) firstFacts(ctx context.Context) (Facts, error) {
	unit := net.w.Unit
	facts := Facts{Time: net.Time, Iterations: net.Iterations, Alpha: net.alpha * unit}
	switch {
	case net.Iterations > 0:
		lambdaMax, err := net.laplacian.Largest(ctx, net.Jobs)
		facts.Time = float64(net.Iterations) / lambdaMax / unit
		return facts, err
	case net.defaultTime():
		time := defaultTime / stat.Mean(net.laplacian.Diagonal, nil)
		facts.Halvings = int(max(0, math.Ceil(math.Log2(time*net.alpha/longestDefault))))
		facts.Time = math.Ldexp(time, -facts.Halvings) / unit
	}
	return facts, nil
}

// checkTime refuses a time that would take too many products.
func (net *network) checkTime(facts Facts) error {
	longest := longestConservative / net.flows[Conservative].high
	if facts.Model == NonConservative {
		longest = longestNonConservative / net.alpha
	}
	longest /= net.w.Unit
	if facts.Time > longest {
		return facts.tooLong(fmt.Sprintf("the network's fastest rate allows no more than T = %.3g", longest))
	}
	return nil
}
