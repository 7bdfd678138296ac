package sparse

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
)

// Factor is an approximate Cholesky factor C, with CCᵀ ≈ D − W + diag(excess)
// (Kyng & Sachdeva 2016, arXiv:1605.02353). Eliminating a node joins all its
// neighbours in a clique; a random tree with the same mean stands in for it, so the
// graph never grows. Paths and trees come out exact. Nothing is ever subtracted, so
// weights of any range keep their digits.
type Factor struct {
	columns []column // in the order of elimination
	// links holds each column's neighbours, with their weights over its pivot.
	links []link
}

type column struct {
	node       int32
	start, end int // of its links
	// scale is 1/√pivot, or 0 for the last pivot of a singular matrix.
	scale float64
}

type link struct {
	node   int32
	weight float64
}

// elimination is the graph that is left.
type elimination struct {
	rows   [][]link // with links to eliminated nodes, and repeats
	excess []float64
	// degree counts each node's live links, or is −1 once it is gone. queues[d] has
	// the nodes of degree d, among others whose degree has since changed.
	degree []int32
	queues [][]int32
	lowest int
	random *rand.Rand

	place []int32   // one more than a node's place in the row being merged
	tails []float64 // the sums of that row's weights, from each place on
}

// NewFactor eliminates the nodes of least degree first. It takes over excess.
func NewFactor(ctx context.Context, g *graph.Graph, excess []float64, seed uint64) (*Factor, error) {
	n := g.N()
	e := &elimination{rows: make([][]link, n), excess: excess, degree: make([]int32, n), place: make([]int32, n), random: seeded.Stream(seed)}
	links := make([]link, len(g.Adj))
	for i := int32(n) - 1; i >= 0; i-- {
		for at := g.Start[i]; at < g.Start[i+1]; at++ {
			links[at] = link{g.Adj[at], g.WeightAt(at)}
		}
		e.rows[i] = slices.Clip(links[g.Start[i]:g.Start[i+1]])
		e.degree[i] = int32(g.Degree(i))
		e.enqueue(i)
	}
	f := &Factor{columns: make([]column, 0, n), links: make([]link, 0, len(g.Adj))}
	for done := range n {
		if done%1024 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		e.eliminate(e.next(), f)
	}
	return f, nil
}

func (e *elimination) enqueue(i int32) {
	d := int(e.degree[i])
	for len(e.queues) <= d {
		e.queues = append(e.queues, nil)
	}
	e.queues[d] = append(e.queues[d], i)
	e.lowest = min(e.lowest, d)
}

func (e *elimination) next() int32 {
	for {
		queue := e.queues[e.lowest]
		if len(queue) == 0 {
			e.lowest++
			continue
		}
		i := queue[len(queue)-1]
		e.queues[e.lowest] = queue[:len(queue)-1]
		if int(e.degree[i]) == e.lowest {
			return i
		}
	}
}

// detach removes node i, and returns its live neighbours once each, lightest first.
func (e *elimination) detach(i int32) []link {
	row := e.rows[i][:0]
	for _, l := range e.rows[i] {
		if e.degree[l.node] < 0 {
			continue
		}
		e.degree[l.node]--
		if at := e.place[l.node]; at > 0 {
			row[at-1].weight += l.weight
		} else {
			row = append(row, l)
			e.place[l.node] = int32(len(row))
		}
	}
	for _, l := range row {
		e.place[l.node] = 0
	}
	e.rows[i] = nil
	e.degree[i] = -1
	slices.SortFunc(row, func(a, b link) int { return cmp.Compare(a.weight, b.weight) })
	return row
}

// eliminate adds node i's column to f. Each neighbour a but the last is joined to
// one later neighbour, drawn by weight, with the weight of all that it stands for:
//
//	w_a · Σ_{b > a} w_b / pivot
func (e *elimination) eliminate(i int32, f *Factor) {
	row := e.detach(i)
	e.tails = slices.Grow(e.tails[:0], len(row)+1)[:len(row)+1]
	e.tails[len(row)] = 0
	for a := len(row) - 1; a >= 0; a-- {
		e.tails[a] = e.tails[a+1] + row[a].weight
	}
	pivot := e.tails[0] + e.excess[i]
	for a, l := range row {
		share := l.weight / pivot
		f.links = append(f.links, link{l.node, share})
		e.excess[l.node] += share * e.excess[i]
		if later := row[a+1:]; len(later) > 0 {
			draw := e.random.Float64() * e.tails[a+1]
			b := sort.Search(len(later)-1, func(b int) bool { return e.tails[a+2+b] <= draw })
			e.join(l.node, later[b].node, share*e.tails[a+1])
		}
		e.enqueue(l.node)
	}
	c := column{node: i, start: len(f.links) - len(row), end: len(f.links)}
	if pivot > 0 {
		c.scale = 1 / math.Sqrt(pivot)
	}
	f.columns = append(f.columns, c)
}

func (e *elimination) join(u, v int32, weight float64) {
	e.add(u, link{v, weight})
	e.add(v, link{u, weight})
}

// add appends a link to a row, in the room of dead links if it is full.
func (e *elimination) add(u int32, l link) {
	row := e.rows[u]
	if len(row) == cap(row) && 4*int(e.degree[u]) <= 3*len(row) {
		row = slices.DeleteFunc(row, func(l link) bool { return e.degree[l.node] < 0 })
	}
	e.rows[u] = append(row, l)
	e.degree[u]++
}

// Forward sets x ← C⁻¹x.
func (f *Factor) Forward(x Panel) {
	for _, c := range f.columns {
		own := Row(x, int(c.node))
		for _, l := range f.links[c.start:c.end] {
			AddLanes(Row(x, int(l.node)), l.weight, own)
		}
		ScaleLanes(own, c.scale)
	}
}

// Backward sets x ← C⁻ᵀx.
func (f *Factor) Backward(x Panel) {
	for _, c := range slices.Backward(f.columns) {
		own := Row(x, int(c.node))
		ScaleLanes(own, c.scale)
		for _, l := range f.links[c.start:c.end] {
			AddLanes(own, l.weight, Row(x, int(l.node)))
		}
	}
}

func (f *Factor) forwardVector(x []float64) {
	for _, c := range f.columns {
		own := x[c.node]
		for _, l := range f.links[c.start:c.end] {
			x[l.node] += l.weight * own
		}
		x[c.node] = own * c.scale
	}
}

func (f *Factor) backwardVector(x []float64) {
	for _, c := range slices.Backward(f.columns) {
		own := x[c.node] * c.scale
		for _, l := range f.links[c.start:c.end] {
			own += l.weight * x[l.node]
		}
		x[c.node] = own
	}
}
