package graph

import (
	"context"
	"fmt"
	"slices"

	"github.com/coterie/coterie/internal/parallel"
)

// Build returns the simple graph on n nodes that the batches describe, and
// empties the batches to free their memory. The result depends neither on the
// order of the links nor on jobs. An end out of range, a weight that is not positive
// and finite, and an unknown Merge are errors.
//
// It files each link under its lower end by a counting sort, merges the repeats
// within each row, and mirrors the rows by a second counting sort. That takes
// O(n + m) time, beside sorting each row.
func Build(ctx context.Context, jobs, n int, batches []Arcs, rules Rules) (*Graph, Tally, error) {
	links, weighted := 0, rules.Merge == Sum || rules.MinWeight > 0
	if n < 0 {
		return nil, Tally{}, fmt.Errorf("a graph cannot have %d nodes", n)
	}
	if err := rules.check(); err != nil {
		return nil, Tally{}, err
	}
	for _, b := range batches {
		if err := b.check(n, rules); err != nil {
			return nil, Tally{}, err
		}
		links += len(b.Ends) / 2
		weighted = weighted || b.Weight != nil
	}
	if links > maxEdges || n > 1<<(32-wayBits) {
		return nil, Tally{}, fmt.Errorf("%d nodes and %d links are more than a graph can index", n, links)
	}
	// Each worker keeps a counter for every node, and memory bandwidth soon
	// runs out, so more than a few workers gain nothing.
	t := &triangle{n: n, jobs: max(1, min(jobs, 4, links>>15))}
	if err := t.file(ctx, batches, weighted); err != nil {
		return nil, Tally{}, err
	}
	clear(batches)
	tally, err := t.merge(ctx, rules)
	if err != nil {
		return nil, Tally{}, err
	}
	tally.SelfLoops = links - len(t.entry)
	g, err := t.mirror(ctx, rules.Directed)
	return g, tally, err
}

// The low bits of a triangle's entry are the Way of the link, seen from its lower end.
const (
	upward   = uint32(Out)
	bothWays = uint32(Both)
	wayBits  = 2
)

// triangle is the upper half of an adjacency matrix, in rows.
type triangle struct {
	n, jobs int
	start   []uint32
	entry   []uint32  // the higher end, shifted by wayBits
	weight  []float64 // beside entry, or nil
	kept    []uint32  // how many of each row's entries are left after merging
}

// offsets takes, for each part, its count of entries in each row. It returns
// where the rows start, and turns the counts into where each part's entries do.
func offsets(n int, parts [][]uint32) []uint32 {
	start := make([]uint32, n+1)
	var at uint32
	for u := range n {
		for _, part := range parts {
			part[u], at = at, at+part[u]
		}
		start[u+1] = at
	}
	return start
}

// file puts every link but the self-loops in the row of its lower end.
func (t *triangle) file(ctx context.Context, batches []Arcs, weighted bool) error {
	next := make([][]uint32, t.jobs)
	each := func(body func(next []uint32, b Arcs)) error {
		return parallel.For(ctx, t.jobs, t.jobs, func(_, part int) {
			if next[part] == nil {
				next[part] = make([]uint32, t.n)
			}
			for i := part; i < len(batches) && ctx.Err() == nil; i += t.jobs {
				body(next[part], batches[i])
			}
		})
	}
	err := each(func(count []uint32, b Arcs) {
		for i := 1; i < len(b.Ends); i += 2 {
			if u, v := b.Ends[i-1], b.Ends[i]; u != v {
				count[min(u, v)]++
			}
		}
	})
	if err != nil {
		return err
	}
	t.start = offsets(t.n, next)
	t.entry = make([]uint32, t.start[t.n])
	if weighted {
		t.weight = make([]float64, len(t.entry))
	}
	return each(t.scatter)
}

func (t *triangle) scatter(next []uint32, b Arcs) {
	entry, always := t.entry, uint32(0)
	if b.Undirected {
		always = bothWays
	}
	for i := 1; i < len(b.Ends); i += 2 {
		u, v := b.Ends[i-1], b.Ends[i]
		if u == v {
			continue
		}
		way := upward + uint32(v-u)>>31 // In if v < u, without a branch
		low := min(u, v)
		at := next[low]
		next[low]++
		entry[at] = uint32(u^v^low)<<wayBits | way | always
		if b.Weight != nil {
			t.weight[at] = b.Weight[i/2]
		} else if t.weight != nil {
			t.weight[at] = 1
		}
	}
}

// merge sorts each row and leaves one entry for each edge at its front.
func (t *triangle) merge(ctx context.Context, rules Rules) (Tally, error) {
	t.kept = make([]uint32, t.n)
	mergers := make([]merger, t.jobs)
	err := parallel.Chunks(ctx, t.jobs, t.n, 2048, func(worker, lo, hi int) {
		m := mergers[worker] // a copy, so that workers share no cache line
		for u := lo; u < hi; u++ {
			var weight []float64
			if t.weight != nil {
				weight = t.weight[t.start[u]:t.start[u+1]]
			}
			t.kept[u] = m.row(t.entry[t.start[u]:t.start[u+1]], weight, rules)
		}
		mergers[worker] = m
	})
	var sum Tally
	for _, m := range mergers {
		sum.Repeats += m.Repeats
		sum.Differing += m.Differing
		sum.OneWay += m.OneWay
		sum.Light += m.Light
	}
	return sum, err
}

// merger is one worker's counts and scratch space.
type merger struct {
	Tally
	order   []uint64
	weights []float64
}

func (m *merger) row(entry []uint32, weight []float64, rules Rules) (kept uint32) {
	m.sort(entry, weight)
	var end int
	for i := 0; i < len(entry); i = end {
		merged := entry[i]
		for end = i + 1; end < len(entry) && entry[end]^merged <= bothWays; end++ {
			merged |= entry[end]
		}
		m.Repeats += end - i - 1
		w := 1.0
		if weight != nil {
			w = weight[i]
		}
		if weight != nil && end > i+1 {
			if rules.MinWeight > 0 && rules.Merge != Sum && rules.Merge != Mean {
				merged = heavyWays(entry[i:end], weight[i:end], rules.MinWeight)
			}
			w = rules.Merge.of(weight[i:end])
			if weight[i] != weight[end-1] {
				m.Differing++
			}
		}
		if w < rules.MinWeight {
			m.Light++
			continue
		}
		if merged&bothWays != bothWays {
			m.OneWay++
			if rules.Mutual {
				continue
			}
		}
		if weight != nil {
			weight[kept] = w
		}
		entry[kept] = merged
		kept++
	}
	return kept
}

// heavyWays merges the entries of one pair that weigh enough, so that a light arc
// does not survive on the weight of its reverse.
func heavyWays(entry []uint32, weight []float64, least float64) (merged uint32) {
	for i, e := range entry {
		if weight[i] >= least {
			merged |= e
		}
	}
	return merged
}

// sort orders a row's entries, and its weights with them.
func (m *merger) sort(entry []uint32, weight []float64) {
	if weight == nil {
		slices.Sort(entry)
		return
	}
	m.order, m.weights = m.order[:0], append(m.weights[:0], weight...)
	for i, e := range entry {
		m.order = append(m.order, uint64(e)<<32|uint64(i))
	}
	slices.Sort(m.order)
	for i, o := range m.order {
		entry[i], weight[i] = uint32(o>>32), m.weights[uint32(o)]
	}
}

// mirror returns the whole matrix. Rows are copied in rising order, so the
// lower half comes out sorted.
func (t *triangle) mirror(ctx context.Context, directed bool) (*Graph, error) {
	next := make([][]uint32, t.jobs, t.jobs+1)
	each := func(body func(next []uint32, u int)) error {
		return parallel.For(ctx, t.jobs, t.jobs, func(_, part int) {
			if next[part] == nil {
				next[part] = make([]uint32, t.n)
			}
			for u, end := t.firstRow(part), t.firstRow(part+1); u < end; u++ {
				if u%4096 == 0 && ctx.Err() != nil {
					return
				}
				body(next[part], u)
			}
		})
	}
	err := each(func(count []uint32, u int) {
		for _, e := range t.entry[t.start[u]:][:t.kept[u]] {
			count[e>>wayBits]++
		}
	})
	if err != nil {
		return nil, err
	}
	upper := slices.Clone(t.kept)
	g := &Graph{Start: offsets(t.n, append(next, upper))}
	g.Adj = make([]int32, g.Start[t.n])
	if t.weight != nil {
		g.Weight = make([]float64, len(g.Adj))
	}
	if directed {
		g.Direction = make([]Way, len(g.Adj))
	}
	err = each(func(next []uint32, u int) {
		adj, from, to := g.Adj, t.start[u], upper[u]
		for i, e := range t.entry[from:][:t.kept[u]] {
			v := e >> wayBits
			at := next[v]
			next[v]++
			adj[to+uint32(i)], adj[at] = int32(v), int32(u)
			if t.weight != nil {
				w := t.weight[from+uint32(i)]
				g.Weight[to+uint32(i)], g.Weight[at] = w, w
			}
			if directed {
				way := Way(e) & Both
				g.Direction[to+uint32(i)], g.Direction[at] = way, way.Reversed()
			}
		}
	})
	if !slices.ContainsFunc(g.Weight, func(w float64) bool { return w != 1 }) {
		g.Weight = nil
	}
	return g, err
}

// firstRow divides the rows into t.jobs parts with about as many entries each.
func (t *triangle) firstRow(part int) int {
	u, _ := slices.BinarySearch(t.start, uint32(len(t.entry)*part/t.jobs))
	return u
}
