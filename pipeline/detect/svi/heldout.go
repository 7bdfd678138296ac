package svi

import (
	"math"
	"slices"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
)

// testSet holds the pairs of nodes by which a fit is judged.
type testSet struct {
	linked, unlinked []graph.Edge
	// density is the share of all pairs that are linked.
	density float64
}

// holdOut sets aside one edge in 200, never a node's last, with as many unlinked
// pairs, and returns the graph that remains. If there is no edge to spare, it
// tests on the edges that it trains on.
func holdOut(g *graph.Graph, seed uint64) (train *graph.Graph, test testSet) {
	rng := seeded.Stream(seed, holdOutStream)
	n, edges := g.N(), slices.AppendSeq(make([]graph.Edge, 0, g.M()), g.Edges())
	lost := make([]int, n)
	for _, x := range rng.Perm(len(edges)) {
		if len(test.linked) == g.M()/200 {
			break
		}
		if e := &edges[x]; lost[e.U]+1 < g.Degree(e.U) && lost[e.V]+1 < g.Degree(e.V) {
			lost[e.U]++
			lost[e.V]++
			test.linked = append(test.linked, *e)
			e.W = 0 // marks it for deletion
		}
	}
	edges = slices.DeleteFunc(edges, func(e graph.Edge) bool { return e.W == 0 })
	if test.linked == nil {
		test.linked = slices.Clone(edges[:min(len(edges), 200)])
	}
	test.density = float64(g.M()) / (float64(n) * float64(n-1) / 2)
	// The tries are limited because a graph may have few unlinked pairs, or none.
	for tries := 100 * len(test.linked); tries > 0 && len(test.unlinked) < len(test.linked); tries-- {
		u, v := rng.Int32N(int32(n)), rng.Int32N(int32(n))
		if _, linked := slices.BinarySearch(g.Neighbors(u), v); u != v && !linked {
			test.unlinked = append(test.unlinked, graph.Edge{U: u, V: v})
		}
	}
	return graph.MustFromEdges(n, edges).Unweighted(), test
}

// predictor gives the probability that two nodes are linked.
type predictor interface {
	linkProbability(i, j int32) float64
}

// logLikelihood estimates the mean over all pairs of nodes, with density ρ:
//
//	L = ρ·mean_linked(ln p) + (1−ρ)·mean_unlinked(ln(1−p))
func (t testSet) logLikelihood(m predictor) (l float64) {
	const floor = 1e-30
	for _, e := range t.linked {
		l += t.density / float64(len(t.linked)) * math.Log(max(m.linkProbability(e.U, e.V), floor))
	}
	for _, e := range t.unlinked {
		l += (1 - t.density) / float64(len(t.unlinked)) * math.Log(max(1-m.linkProbability(e.U, e.V), floor))
	}
	return l
}

// schedule decides from the test set's likelihood when annealing ends, and then
// the fit.
type schedule struct {
	annealing         bool
	iterations, falls int
	likelihood        float64
}

// advance takes in the likelihood after an iteration, and reports whether to
// make another. Past the warm-up, a phase ends when the likelihood has all but
// stopped rising or has fallen three times running.
func (s *schedule) advance(likelihood float64) bool {
	const warmUp, tolerance, mostFalls, maxIterations = 10, 1e-5, 3, 1000
	gain := likelihood - s.likelihood
	s.iterations++
	s.likelihood = likelihood
	if s.iterations <= warmUp {
		return true
	}
	s.falls++
	if gain >= 0 {
		s.falls = 0
	}
	if s.falls == mostFalls || gain >= 0 && gain < tolerance*math.Abs(likelihood) {
		if !s.annealing {
			return false
		}
		s.annealing, s.falls = false, 0
	}
	return s.iterations < maxIterations
}
