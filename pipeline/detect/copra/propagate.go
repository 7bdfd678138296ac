package copra

import (
	"context"
	"sync/atomic"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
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
	// slack is how many more of a node's neighbours must change, in the other
	// labelling, before its labels here can. At 0 or less it is recomputed.
	slack []int32
}

// ownLabels returns the labelling in which each node holds its own number.
func ownLabels(n, v int) *labelling {
	l := &labelling{
		v: v, size: make([]int32, n), label: make([]int32, n*v), coefficient: make([]float64, n*v),
		holders: make([]int32, n), slack: make([]int32, n),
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
// iterations ago. A node keeps that state unless it came from a tie or enough
// neighbours have since left their own cycles of two. This skips the parts of the
// graph that oscillate as well as those at rest, and changes no result.
func propagate(ctx context.Context, g *graph.Graph, v int, seed uint64, jobs int) (*labelling, int, error) {
	n := g.N()
	from, to := ownLabels(n, v), ownLabels(n, v)
	tallies := make([]*tally, min(jobs, n/chunk+1))
	for i := range tallies {
		tallies[i] = newTally(n)
	}
	update := (*tally).update
	if v == 1 {
		update = (*tally).updateSingle
	}
	order := linked(g)
	var lows record
	for iteration := 1; ; iteration++ {
		draws := seeded.Mix(seed, uint64(iteration))
		err := parallel.Chunks(ctx, len(tallies), len(order), chunk, func(worker, lo, hi int) {
			var due [chunk]int32
			changed := 0 // they gather at the start of due, which takes no branch
			for _, u := range to.due(&due, order[lo:hi]) {
				due[changed] = u
				changed += one(update(tallies[worker], g, from, to, u, draws))
			}
			for _, u := range due[:changed] {
				from.tighten(g.Neighbors(u))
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

// linked lists the nodes that have edges.
func linked(g *graph.Graph) []int32 {
	nodes := make([]int32, 0, g.N())
	for u := range int32(g.N()) {
		if g.Degree(u) > 0 {
			nodes = append(nodes, u)
		}
	}
	return nodes
}

// due lists, in buffer, those of the nodes that have no slack left.
func (l *labelling) due(buffer *[chunk]int32, nodes []int32) []int32 {
	count := 0
	for _, u := range nodes {
		buffer[count] = u
		count += one(l.slack[u] <= 0)
	}
	return buffer[:count]
}

// tighten takes one from the slack of each node. Several workers may do so at once.
func (l *labelling) tighten(nodes []int32) {
	for _, u := range nodes {
		if slack := &l.slack[u]; atomic.LoadInt32(slack) > 0 {
			atomic.AddInt32(slack, -1)
		}
	}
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
			(*r)[i].holders = now
			fell = true
			died = died || now == 0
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
