package copra

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/parallel"
	"github.com/coterie/coterie/pipeline/seeded"
)

// chunk is the number of nodes that a worker takes at a time.
const chunk = 1024

// labelling is the state of every node after one iteration. Node u has the
// first size[u] of the v slots that start at u·v.
type labelling struct {
	v           int
	size        []int32
	label       []int32
	coefficient []float64
	// holders counts the nodes that hold each label.
	holders []int32
	// stale marks the nodes to recompute when this labelling is next written.
	stale []atomic.Bool
}

// ownLabels returns the labelling in which each node holds its own number.
func ownLabels(n, v int) *labelling {
	l := &labelling{
		v: v, size: make([]int32, n), label: make([]int32, n*v), coefficient: make([]float64, n*v),
		holders: make([]int32, n), stale: make([]atomic.Bool, n),
	}
	for u := range n {
		l.size[u], l.label[u*v], l.coefficient[u*v], l.holders[u] = 1, int32(u), 1, 1
	}
	return l
}

// of returns the labels of node u and their coefficients.
func (l *labelling) of(u int32) ([]int32, []float64) {
	lo := int(u) * l.v
	hi := lo + int(l.size[u])
	return l.label[lo:hi], l.coefficient[lo:hi]
}

// propagate updates all nodes at once, again and again, until the stopping
// rule of record holds. It returns the last labelling and the iterations made.
//
// Two labellings take turns, so the one being written holds the state of two
// iterations ago. A node keeps that state unless it came from a tie or a
// neighbour has since left its own cycle of two. This skips the parts of the
// graph that oscillate as well as those at rest, and changes no result.
func propagate(ctx context.Context, g *graph.Graph, v int, seed uint64, jobs int) (*labelling, int, error) {
	n := g.N()
	g = scaled(g)
	from, to := ownLabels(n, v), ownLabels(n, v)
	tallies := make([]*tally, min(jobs, n/chunk+1))
	for i := range tallies {
		tallies[i] = newTally(n)
	}
	var lows record
	for iteration := 1; ; iteration++ {
		draws := seeded.Mix(seed, uint64(iteration))
		all := iteration <= 2
		err := parallel.Chunks(ctx, jobs, n, chunk, func(worker, lo, hi int) {
			t := tallies[worker]
			for u := int32(lo); u < int32(hi); u++ {
				stale := to.stale[u].Load()
				if !stale && !all || g.Degree(u) == 0 {
					continue
				}
				tied := t.update(g, from, u, draws)
				if tied != stale {
					to.stale[u].Store(tied)
				}
				if t.store(to, u) && iteration > 1 {
					from.markStale(g.Neighbors(u))
				}
			}
		})
		if err != nil {
			return nil, 0, err
		}
		for _, t := range tallies {
			t.recount(to.holders)
		}
		if !lows.advance(to.holders) {
			return to, iteration, nil
		}
		from, to = to, from
	}
}

func (l *labelling) markStale(nodes []int32) {
	for _, u := range nodes {
		if !l.stale[u].Load() {
			l.stale[u].Store(true)
		}
	}
}

// scaled returns g with each row's weights divided by its largest, and kept
// above zero. A node's mean is the same, and its sums stay in range.
func scaled(g *graph.Graph) *graph.Graph {
	if g.Weight == nil {
		return g
	}
	weight := slices.Clone(g.Weight)
	for u := range g.N() {
		if row := weight[g.Start[u]:g.Start[u+1]]; len(row) > 0 {
			heaviest := slices.Max(row)
			for i := range row {
				row[i] = max(row[i]/heaviest, 1e-300)
			}
		}
	}
	return &graph.Graph{Start: g.Start, Adj: g.Adj, Weight: weight}
}

// record lists the labels in use, each with the fewest holders that it has had
// since any label last died out.
type record []low

type low struct{ label, holders int32 }

// advance takes in the holders after an iteration, and reports whether to go
// on: that is, whether a label died out or fell to a new low.
func (r *record) advance(holders []int32) bool {
	died, fell := *r == nil, false
	if died {
		*r = make(record, len(holders))
		for c := range *r {
			(*r)[c].label = int32(c)
		}
	}
	for i, l := range *r {
		if now := holders[l.label]; now < l.holders {
			(*r)[i].holders, fell, died = now, true, died || now == 0
		}
	}
	if died {
		alive := (*r)[:0]
		for _, l := range *r {
			if now := holders[l.label]; now > 0 {
				alive = append(alive, low{l.label, now})
			}
		}
		*r = alive
	}
	return died || fell
}
