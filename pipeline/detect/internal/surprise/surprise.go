// Package surprise measures how unlikely a partition's share of inner edges
// would be in a random graph with the same numbers of nodes and edges
// (Aldecoa & Marín 2011, doi:10.1371/journal.pone.0024195).
package surprise

import (
	"math"

	"github.com/coterie/coterie/pipeline/graph"
)

// Of returns the Surprise of a partition that holds M of a graph's F node pairs
// and p of its m edges inside communities. Higher is better:
//
//	S = −log10 Σ_{j ≥ p} h(j),   h(j) = C(M, j)·C(F−M, m−j) / C(F, m)
//
// It is 0 where no fewer inner edges are possible, as for singletons, for one
// community and for a complete graph. The counts must be those of a partition.
func Of(F, M, m, p int64) float64 {
	if p <= max(0, m-(F-M)) {
		return 0
	}
	// Each branch adds up the tail whose terms shrink away from p. The lower
	// tail of the inner edges is the upper tail of the outer ones.
	if float64(p)*float64(F) > float64(m)*float64(M) {
		return -logTail(F, M, m, p) / math.Ln10
	}
	return -math.Log1p(-math.Exp(logTail(F, F-M, m, m-p+1))) / math.Ln10
}

// OfPartition returns the Surprise of the partition in which nodes of equal
// label share a community. Labels are below g.N(); a node with a negative one is
// alone. Edge weights play no part.
func OfPartition(g *graph.Graph, label []int32) float64 {
	var M, p int64
	size := make([]int32, g.N())
	for u, c := range label {
		if c < 0 {
			continue
		}
		M += int64(size[c])
		size[c]++
		for _, v := range g.Neighbors(int32(u)) {
			if label[v] == c {
				p++
			}
		}
	}
	return Of(Pairs(g.N()), M, int64(g.M()), p/2)
}

// Pairs returns n(n−1)/2, the number of pairs among n nodes.
func Pairs(n int) int64 { return int64(n) * int64(n-1) / 2 }

// logTail returns ln Σ_{j ≥ p} h(j) for a p above the mean of h. It sums
// h(j)/h(p), so nothing underflows however small the tail is.
func logTail(F, M, m, p int64) float64 {
	sum, term := 1.0, 1.0
	for j := p; j < min(M, m) && term > 1e-16*sum; j++ {
		term *= float64(M-j) * float64(m-j) / (float64(j+1) * float64(F-M-m+j+1))
		sum += term
	}
	return logChoose(M, p) + logChoose(F-M, m-p) - logChoose(F, m) + math.Log(sum)
}

// logChoose returns ln C(a, b) by Stirling's series. A difference of log-gammas
// would lose digits in step with a, which is about n²; this form loses them in
// step with min(b, a−b), which is at most m.
func logChoose(a, b int64) float64 {
	if b == 0 || b == a {
		return 0
	}
	all, few, rest := float64(a), float64(min(b, a-b)), float64(max(b, a-b))
	return few*math.Log(all/few) - (rest+0.5)*math.Log1p(-few/all) - math.Log(2*math.Pi*few)/2 +
		stirlingError(all) - stirlingError(few) - stirlingError(rest)
}

// stirlingError returns ln x! − ln(√(2πx)·(x/e)^x), for x ≥ 1.
func stirlingError(x float64) float64 {
	if x < 20 {
		logFactorial, _ := math.Lgamma(x + 1)
		return logFactorial - x*math.Log(x) + x - math.Log(2*math.Pi*x)/2
	}
	y := 1 / (x * x)
	return (1.0/12 - y*(1.0/360-y*(1.0/1260-y/1680))) / x
}
