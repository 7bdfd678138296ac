package consensus

import (
	"context"
	"iter"
)

// tree is average linkage (UPGMA) on sparse rows. It merges, again and again,
// the clusters A and B of greatest similarity
//
//	W(A, B) / (|A|·|B|),   W(A, B) = Σ_{u ∈ A, v ∈ B} c(u, v)
//
// where c counts the partitions that put u and v together. A cluster's name is
// its least node, and of equally similar pairs the one with the least names
// goes first.
//
// A merge rewrites only the merged cluster's row. Other rows go on pointing at
// its parts, and are summed afresh when next read. A row is spread over the
// space of its members' first rows, so merging allocates nothing.
type tree struct {
	space    [][]Link  // by node
	next     []int32   // by node: the next member of its cluster
	head     []int32   // by node: the member at the head of its cluster's list
	clusters []cluster // by head

	sums    []Link  // by head: the row being summed, otherwise zero
	touched []int32 // the heads that have a sum
	row     []Link  // the last row summed
}

type cluster struct {
	name, size int32
	tail       int32 // the last member in its list
	links      int32 // the length of its row
}

// merge is a step up the tree.
type merge struct {
	first, second int32 // the two clusters' names, in rising order
	pairs, edges  int64 // the node pairs and the edges between them
}

func newTree(rows [][]Link) *tree {
	n := len(rows)
	t := &tree{
		space: rows, next: make([]int32, n), head: make([]int32, n), clusters: make([]cluster, n),
		sums: make([]Link, n), touched: make([]int32, 0, n+1), row: make([]Link, n),
	}
	for u := range int32(n) {
		t.head[u] = u
		t.clusters[u] = cluster{name: u, size: 1, tail: u, links: int32(len(rows[u]))}
	}
	return t
}

// merges yields the steps in order, until no two clusters were ever together or
// ctx is cancelled.
//
// A merged cluster is never more similar to a third than the better of its
// parts was. An old offer is therefore an upper bound, and needs renewing only
// when it reaches the top of the queue.
func (t *tree) merges(ctx context.Context) iter.Seq[merge] {
	return func(yield func(merge) bool) {
		offers := make([]offer, 0, len(t.space))
		for u := 0; u < len(t.space) && ctx.Err() == nil; u++ {
			if o := t.bestOffer(int32(u), t.space[u]); o.together > 0 {
				offers = append(offers, o)
			}
		}
		for q := newQueue(offers); len(q) > 0 && ctx.Err() == nil; {
			top := q[0]
			a, b := t.head[top.name], t.head[top.partner]
			if t.clusters[a].name != top.name { // absorbed since
				q.replaceTop(offer{})
				continue
			}
			t.add(a)
			// The offer stands unless the partner has grown.
			if pairs := t.pairs(a, b); pairs == top.pairs {
				if !yield(merge{top.name, top.partner, int64(pairs), int64(t.sums[b].Edges)}) {
					return
				}
				t.add(b)
				a = t.join(a, b)
			}
			q.replaceTop(t.bestOffer(a, t.store(a)))
		}
	}
}

func (t *tree) pairs(a, b int32) uint64 {
	return uint64(t.clusters[a].size) * uint64(t.clusters[b].size)
}

// add adds a's row to the sums.
func (t *tree) add(a int32) {
	head, sums := t.head, t.sums
	touched, count := t.touched[:cap(t.touched)], len(t.touched)
	for u, left := a, int(t.clusters[a].links); left > 0; u = t.next[u] {
		part := t.space[u][:min(left, len(t.space[u]))]
		left -= len(part)
		for _, link := range part {
			x := head[link.Node]
			sum := &sums[x]
			touched[count] = x
			count += int(1 - sum.Node) // Node marks a sum in use, which saves a branch
			sum.Node = 1
			sum.Edges += link.Edges
			sum.Together += link.Together
		}
	}
	t.touched = touched[:count]
}

// join makes one cluster of a and b, and returns its head.
func (t *tree) join(a, b int32) int32 {
	if t.clusters[a].size < t.clusters[b].size {
		a, b = b, a
	}
	large, small := &t.clusters[a], t.clusters[b]
	for u, left := b, small.size; left > 0; u, left = t.next[u], left-1 {
		t.head[u] = a
	}
	t.next[large.tail] = b
	*large = cluster{name: min(large.name, small.name), size: large.size + small.size, tail: small.tail}
	return a
}

// store moves the sums, bar those inside a, to a's row, and returns a copy of it.
func (t *tree) store(a int32) []Link {
	row := t.row[:0]
	for _, x := range t.touched {
		link := t.sums[x]
		link.Node, t.sums[x] = x, Link{}
		if t.head[x] != a {
			row = append(row, link)
		}
	}
	t.touched = t.touched[:0]
	t.clusters[a].links = int32(len(row))
	for u, left := a, row; len(left) > 0; u = t.next[u] {
		left = left[copy(t.space[u], left):]
	}
	return row
}

// bestOffer returns the merge that a prefers, given a row that points at heads.
func (t *tree) bestOffer(a int32, row []Link) offer {
	var together uint64
	partner := cluster{size: 1}
	for _, link := range row {
		other := &t.clusters[link.Node]
		order := compareFractions(link.Together, uint64(other.size), together, uint64(partner.size))
		if order > 0 || order == 0 && other.name < partner.name {
			together, partner = link.Together, *other
		}
	}
	self := t.clusters[a]
	return offer{together, uint64(self.size) * uint64(partner.size), self.name, partner.name}
}
