package consensus

import (
	"context"
	"slices"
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
	wide     wideClusters

	sums    []Link  // by head: the row being summed, otherwise zero
	touched []int32 // the heads that have a sum
	row     []Link  // the last row summed
}

type cluster struct {
	name, size int32
	tail       int32 // the last member in its list
	links      int32 // the length of its row
}

func newTree(rows [][]Link, wide ...[]int32) *tree {
	n := len(rows)
	t := &tree{
		space: rows, next: make([]int32, n), head: make([]int32, n), clusters: make([]cluster, n),
		sums: make([]Link, n), touched: make([]int32, 0, n+1), row: make([]Link, n),
		wide: newWideClusters(n, wide),
	}
	for u := range int32(n) {
		t.head[u] = u
		t.clusters[u] = cluster{name: u, size: 1, tail: u, links: int32(len(rows[u]))}
	}
	return t
}

// merges returns the steps in order, up to where no two clusters were ever together.
// If ctx is cancelled it returns only some.
//
// A merged cluster is never more similar to a third than the better of its parts
// was. So two clusters that are each other's nearest will be merged, whatever happens
// elsewhere first. Following a chain of nearest neighbours finds such pairs with about
// three readings of a row for each merge (Murtagh 1983, doi:10.1093/comjnl/26.4.354).
func (t *tree) merges(ctx context.Context) []merge {
	var steps []merge
	var chain []int32
	for start := range int32(len(t.space)) {
		if t.clusters[t.head[start]].name == start {
			chain = append(chain, t.head[start])
		}
		for len(chain) > 0 && ctx.Err() == nil {
			last := len(chain) - 1
			a := chain[last]
			t.add(a)
			b, together := t.nearest(a, t.store(a))
			switch {
			case together == 0: // a is complete, and alone in the chain
				chain = chain[:last]
			case last == 0 || b != chain[last-1]:
				chain = append(chain, b)
			default:
				step, head := t.merge(a, b, together)
				steps = append(steps, step)
				chain = chain[:last-1]
				if len(chain) == 0 {
					chain = append(chain, head)
				}
			}
		}
	}
	slices.SortFunc(steps, bySimilarity)
	return steps
}

// merge makes one cluster of a and b, and returns the step and the cluster's head.
func (t *tree) merge(a, b int32, together uint64) (merge, int32) {
	first, second := t.clusters[a], t.clusters[b]
	t.add(a)
	step := merge{
		first: min(first.name, second.name), second: max(first.name, second.name),
		pairs: int64(first.size) * int64(second.size), edges: int64(t.sums[b].Edges), together: together,
	}
	t.add(b)
	head := t.join(a, b)
	t.store(head)
	return step, head
}

// add adds a's row to the sums.
func (t *tree) add(a int32) {
	for u, left := a, int(t.clusters[a].links); left > 0; u = t.next[u] {
		part := t.space[u][:min(left, len(t.space[u]))]
		left -= len(part)
		t.addLinks(part)
	}
}

func (t *tree) addLinks(links []Link) {
	head, sums := t.head, t.sums
	touched, count := t.touched[:cap(t.touched)], len(t.touched)
	for _, link := range links {
		x := head[link.Node]
		sum := &sums[x]
		touched[count] = x
		count += int(1 - sum.Node) // Node marks a sum in use, which saves a branch
		sum.Node = 1
		sum.Edges += link.Edges
		sum.Together += link.Together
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
	t.wide.join(a, b)
	*large = cluster{name: min(large.name, small.name), size: large.size + small.size, tail: small.tail}
	return a
}

// takeSums clears the sums, and returns them as a row, bar those inside a.
func (t *tree) takeSums(a int32) []Link {
	row := t.row[:0]
	for _, x := range t.touched {
		link := t.sums[x]
		link.Node = x
		t.sums[x] = Link{}
		if t.head[x] != a {
			row = append(row, link)
		}
	}
	t.touched = t.touched[:0]
	return row
}

// store moves the sums to a's row, and returns a copy of it.
func (t *tree) store(a int32) []Link {
	row := t.takeSums(a)
	t.clusters[a].links = int32(len(row))
	for u, left := a, row; len(left) > 0; u = t.next[u] {
		left = left[copy(t.space[u], left):]
	}
	return row
}

// nearest returns the head of the cluster most similar to a, and their W, given a
// row that points at heads.
func (t *tree) nearest(a int32, row []Link) (head int32, together uint64) {
	best := cluster{size: 1}
	for _, link := range t.withWide(a, row) {
		other := &t.clusters[link.Node]
		order := compareFractions(link.Together, uint64(other.size), together, uint64(best.size))
		if order > 0 || order == 0 && other.name < best.name {
			head, together, best = link.Node, link.Together, *other
		}
	}
	return head, together
}
