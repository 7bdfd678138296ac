package oslom

import (
	"context"
	"math/bits"
	"slices"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
)

// search is one strand of the work: a graph, a random stream, and the workers
// among which it may divide itself. Once ctx is cancelled its methods return
// early with results that mean nothing.
type search struct {
	ctx      context.Context
	g        *graph.Graph
	coverage float64
	random   stream
	// hasty ends a vote at its first success.
	hasty   bool
	team    []*worker
	*worker // team[0]
}

// worker is the scratch space of one goroutine. Nothing in it affects a result.
type worker struct {
	scores   scorer
	border   border
	peeler   peeler
	frontier frontier
	// mark has an entry for each node, and is all zero between uses.
	mark []int32
}

func newSearch(ctx context.Context, g *graph.Graph, r detect.Request) *search {
	factorials := newLogFactorials(max(2*g.M(), g.N()))
	team := make([]*worker, max(r.Jobs, 1))
	for i := range team {
		team[i] = &worker{
			scores: newScorer(factorials),
			border: newBorder(factorials, tolerance.In(r), g.N()),
			mark:   make([]int32, g.N()),
		}
	}
	return &search{ctx: ctx, g: g, coverage: coverage.In(r), random: stream{seed: r.Seed}, team: team, worker: team[0]}
}

func (s *search) cancelled() bool { return s.ctx.Err() != nil }

// each calls body for every i below n in parallel, with a search that has its
// own random stream and its share of the team.
func (s *search) each(n int, body func(s *search, i int)) {
	s.eachFrom(0, n, s.random.next(), body)
}

// eachFrom is each for the n values of i that start at first. Their streams come from seed.
func (s *search) eachFrom(first, n int, seed uint64, body func(s *search, i int)) {
	strands := make([]struct {
		search
		_ [64]byte // keeps the streams in different cache lines
	}, min(n, len(s.team)))
	// The error is that of ctx, which run reports.
	_ = parallel.For(s.ctx, len(strands), n, func(w, i int) {
		team := s.team[w*len(s.team)/len(strands) : (w+1)*len(s.team)/len(strands)]
		strand := &strands[w].search
		*strand = *s
		strand.random = stream{seed: seeded.Mix(seed, uint64(first+i))}
		strand.team, strand.worker = team, team[0]
		body(strand, first+i)
	})
}

// inOrder is each for tasks that depend on one another: task i reads or writes
// the items touched[i], all below items, and runs after every earlier task that
// touches one of them.
func (s *search) inOrder(touched [][]int32, items int, body func(s *search, i int)) {
	var waves [][]int
	free := make([]int, items) // the first wave in which the item is free
	for i, list := range touched {
		wave := 0
		for _, item := range list {
			wave = max(wave, free[item])
		}
		for _, item := range list {
			free[item] = wave + 1
		}
		if wave == len(waves) {
			waves = append(waves, nil)
		}
		waves[wave] = append(waves[wave], i)
	}
	for _, wave := range waves {
		s.each(len(wave), func(s *search, i int) { body(s, wave[i]) })
	}
}

// inside returns a search of the subgraph on the given nodes, taken as a graph
// in its own right. Its node i is nodes[i]. Unlike Graph.Induced, it takes no
// time in step with the whole graph.
func (s *search) inside(nodes []int32) *search {
	ends := 0
	for i, u := range nodes {
		s.mark[u] = int32(i) + 1
		ends += s.g.Degree(u)
	}
	start, adj := make([]uint32, 1, len(nodes)+1), make([]int32, 0, ends)
	for _, u := range nodes {
		adj = appendMarked(adj, s.g.Neighbors(u), s.mark)
		start = append(start, uint32(len(adj)))
	}
	s.unmark(nodes)
	sub := *s
	sub.g = &graph.Graph{Start: start, Adj: adj}
	sub.random = stream{seed: s.random.next()}
	return &sub
}

// hastily returns a hasty copy of the search.
func (s *search) hastily() *search {
	hasty := *s
	hasty.hasty = true
	hasty.random = stream{seed: s.random.next()}
	return &hasty
}

// appendMarked appends mark[v]−1 for each of the nodes v whose mark is not 0.
func appendMarked(to, nodes, mark []int32) []int32 {
	n := len(to)
	to = slices.Grow(to, len(nodes))[:n+len(nodes)]
	for _, v := range nodes {
		to[n] = mark[v] - 1
		n += int(uint32(-mark[v]) >> 31) // a branch here could not be predicted
	}
	return to[:n]
}

func (w *worker) unmark(nodes []int32) {
	for _, u := range nodes {
		w.mark[u] = 0
	}
}

// stream is a random generator that costs nothing to start, as one for every
// group and every pair of modules must.
type stream struct{ seed, drawn uint64 }

func (r *stream) next() uint64 {
	r.drawn++
	return seeded.Mix(r.seed, r.drawn)
}

// uniform returns a number in [0, 1).
func (r *stream) uniform() float64 { return float64(int64(r.next()>>11)) * 0x1p-53 }

// below returns an integer in [0, n).
func (r *stream) below(n int) int {
	i, _ := bits.Mul64(r.next(), uint64(n))
	return int(i)
}
