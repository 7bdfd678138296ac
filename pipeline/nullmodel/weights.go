package nullmodel

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/coterie/coterie/pipeline/graph"
)

// weightSupport returns the support that a set of N of the n nodes has from its m inner edges,
// whose residuals have the mean rank ū. The score and the bound are
//
//	6m · max(0, ū − ½)² / ln C(n, N),   C(n, N) · exp(−6m · max(0, ū − ½)²),
//
// since the mean of m uniform ranks has a tail no heavier than the normal one of its variance.
func (c cut) weightSupport(meanRank float64) Support {
	if c.inner == 0 || c.size == c.nodes || meanRank <= 0.5 {
		return Support{Bound: 1}
	}
	logSets := combin.LogGeneralizedBinomial(float64(c.nodes), float64(c.size))
	surprise := 6 * float64(c.inner) * (meanRank - 0.5) * (meanRank - 0.5)
	return Support{Score: surprise / logSets, Bound: min(1, math.Exp(logSets-surprise))}
}

// residualRanks says of each edge how heavy it is for its two ends: the rank, in (0, 1), of its
// residual in the least-squares fit of
//
//	ln w_ij = a_i + a_j.
//
// The ranks run beside g.Adj, and are nil if all weights are equal. Residuals within a thousandth
// of the logarithms' standard deviation share a rank. That hides the solver's error where the fit
// is exact, as in a tree, and lets a count take the place of a sort.
func residualRanks(ctx context.Context, g *graph.Graph) ([]float32, error) {
	const stepsPerDeviation, mostSteps = 1 << 10, 1 << 14
	if len(g.Weight) == 0 || floats.Min(g.Weight) == floats.Max(g.Weight) {
		return nil, nil
	}
	values := make([]float32, len(g.Adj)) // first the logarithms, then the steps, and last the ranks
	var sum, squares float64
	origin := math.Log(g.Weight[0])
	for i, w := range g.Weight {
		x := math.Log(w) - origin
		values[i] = float32(x)
		sum += x
		squares += x * x
	}
	ends := float64(len(values))
	deviation := math.Sqrt(squares/ends - (sum/ends)*(sum/ends))
	if !(deviation > 0) {
		return nil, nil
	}
	effects, err := nodeEffects(ctx, g, values, sum/ends, deviation)
	if err != nil {
		return nil, err
	}
	step := deviation / stepsPerDeviation
	ranks := make([]float64, 2*mostSteps+1)
	for u, effect := range effects {
		for i := g.Start[u]; i < g.Start[u+1]; i++ {
			residual := float64(values[i]) - (effect + effects[g.Adj[i]])
			steps := int(min(max(residual/step+mostSteps+0.5, 0), 2*mostSteps))
			values[i] = float32(steps)
			ranks[steps]++
		}
	}
	below := 0.0
	for steps, count := range ranks {
		ranks[steps] = (below + count/2) / ends
		below += count
	}
	for i, steps := range values {
		values[i] = float32(ranks[int(steps)])
	}
	return values, nil
}

// nodeEffects solves the fit's normal equations, (D + A)a = the sums of the logarithms in each
// row, by conjugate gradients scaled by the degrees. The logarithms have the given mean and
// deviation. It stops when the mean residual at a node is typically a hundredth of the residuals'
// own size, or too small to change a rank.
func nodeEffects(ctx context.Context, g *graph.Graph, logs []float32, mean, deviation float64) ([]float64, error) {
	const mostIterations = 100
	n := g.N()
	effects, gap, direction, product := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	for u := range effects {
		effects[u] = mean / 2
		for _, x := range logs[g.Start[u]:g.Start[u+1]] {
			gap[u] += float64(x) - mean
		}
	}
	scaled := func(u int) float64 { return gap[u] / float64(max(g.Degree(int32(u)), 1)) }
	total := deviation * deviation * float64(len(logs))
	unexplained, last := total, math.Inf(1)
	for range mostIterations {
		size := 0.0
		for u := range gap {
			size += gap[u] * scaled(u)
		}
		if size <= max(1e-4*unexplained, 1e-8*total) || ctx.Err() != nil {
			break
		}
		for u := range direction {
			direction[u] = scaled(u) + size/last*direction[u]
		}
		for u := range product {
			sum := float64(g.Degree(int32(u))) * direction[u]
			for _, v := range g.Neighbors(int32(u)) {
				sum += direction[v]
			}
			product[u] = sum
		}
		length := size / floats.Dot(direction, product)
		floats.AddScaled(effects, length, direction)
		floats.AddScaled(gap, -length, product)
		unexplained -= 2 * length * size
		last = size
	}
	return effects, ctx.Err()
}
