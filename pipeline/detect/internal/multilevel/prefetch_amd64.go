//go:build !purego

package multilevel

import "unsafe"

// On a large level most of the time would go in waiting for memory, so the loops
// over nodes ask for what they will need a few nodes later. None of this affects
// a result. Without it Leiden takes a third longer on 2 million edges, and Louvain
// twice as long on 10 million.

// distantNodes is the size of level whose labels and cells outgrow the caches.
const distantNodes = 1 << 19

// A row is requested this many nodes ahead, then the labels that it points to,
// then their cells.
const rowLead, labelLead, cellLead = 8, 4, 2

func (r *rows[W]) prefetch(s span) {
	size, length := int(unsafe.Sizeof(W(0))), int(s.hi-s.lo)
	if length == 0 {
		return
	}
	prefetchSpan(unsafe.Pointer(at(r.to, int(s.lo))), 4*length-1)
	if r.weight != nil {
		prefetchSpan(unsafe.Pointer(at(r.weight, int(s.lo))), size*length-1)
	}
}

// anticipateBlock prefetches for the given number of visits to a block. It reports
// whether that will do, or they need anticipate as well.
func (g *level[W]) anticipateBlock(b block, visits int, label []int32, cells []cell[W]) (cached bool) {
	if g.arcs < distantArcs {
		return true
	}
	if !b.busy(visits) {
		return false
	}
	prefetchAll(g.begin[b.lo:b.hi])
	prefetchAll(g.end[b.lo:b.hi])
	prefetchAll(g.mass[b.lo:b.hi])
	prefetchAll(label[b.lo:b.hi])
	prefetchAll(cells[b.lo:b.hi])
	lo, hi := g.begin[b.lo], g.end[b.hi-1]
	if visits < len(b.order)/4 || hi-lo > distantArcs/4 || g.n() >= distantNodes {
		return false
	}
	prefetchAll(g.to[lo:hi])
	if g.weight != nil {
		prefetchAll(g.weight[lo:hi])
	}
	return true
}

// prefetchAll requests the whole of s.
func prefetchAll[T any](s []T) {
	var element T
	prefetchRange(unsafe.Pointer(unsafe.SliceData(s)), len(s)*int(unsafe.Sizeof(element)))
}

// anticipate prefetches for the nodes that follow the first of those given.
func (g *level[W]) anticipate(nodes, label []int32, cells []cell[W]) {
	if len(nodes) <= rowLead {
		return
	}
	g.prefetch(g.row(nodes[rowLead]))
	if g.n() >= distantNodes {
		g.prefetchThrough(g.row(nodes[labelLead]), g.row(nodes[cellLead]), label, cells)
	}
}

// anticipateRows is anticipate for a list of rows.
func (g *level[W]) anticipateRows(rows []span, label []int32, cells []cell[W]) {
	if len(rows) <= rowLead {
		return
	}
	g.prefetch(rows[rowLead])
	if g.n() >= distantNodes {
		g.prefetchThrough(rows[labelLead], rows[cellLead], label, cells)
	}
}

// prefetchAt requests the elements of an array that belong to some nodes.
func prefetchAt[T amount](array []T, nodes []int32) {
	prefetchEach(unsafe.Pointer(&array[0]), int(unsafe.Sizeof(array[0])), nodes)
}

// anticipateWaking requests the slack of u's neighbours, in case u moves.
func (g *level[W]) anticipateWaking(u int32, slack []W) {
	if row := g.row(u); g.n() >= distantNodes {
		prefetchAt(slack, g.to[row.lo:row.hi])
	}
}

// prefetchThrough requests the labels of one row and the cells of another.
func (r *rows[W]) prefetchThrough(far, near span, label []int32, cells []cell[W]) {
	prefetchAt(label, r.to[far.lo:far.hi])
	if len(cells) >= distantNodes {
		prefetchCells(unsafe.Pointer(&cells[0]), int(unsafe.Sizeof(cells[0])), &label[0], r.to[near.lo:near.hi])
	}
}

// prefetchSpan starts to load up to 192 bytes into the cache.
//
//go:noescape
func prefetchSpan(first unsafe.Pointer, bytes int)

// prefetchRange starts to load any number of bytes into the cache.
//
//go:noescape
func prefetchRange(first unsafe.Pointer, bytes int)

// prefetchEach starts to load array[v] for each v in to, where an element has the
// given size.
//
//go:noescape
func prefetchEach(array unsafe.Pointer, size int, to []int32)

// prefetchCells starts to load cells[label[v]] for each v in to, where a cell has
// the given size.
//
//go:noescape
func prefetchCells(cells unsafe.Pointer, size int, label *int32, to []int32)
