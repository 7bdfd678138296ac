package multilevel

import "sync/atomic"

// grouping is the scratch space in which nodes are sorted.
type grouping struct {
	number  []int32 // by part: its size, then its number on the next level
	used    []int32 // the parts that have members
	sorted  []int32 // the same by community
	place   []int32 // by community, then by new number: where the next entry goes
	members []span  // the rows of the nodes, part after part
	cuts    []int   // the parts at which the pieces of parallel work start

	turns, within, rest []int32
	awake               [blockSize]int32
}

// aggregate goes up to the level whose nodes are the parts. Each starts alone or,
// if the parts refine the communities, in its community; a part is then named
// after one of its nodes. aggregate reports false, and stays on this level, if no
// part has two nodes or the search was cancelled.
func (e *engine[W]) aggregate(refined bool) bool {
	g := e.g
	if e.cancelled() {
		return false
	}
	parts := e.listParts()
	if len(parts) == g.n() {
		return false
	}
	if refined {
		parts = e.sortByCommunity(parts)
	} else {
		e.label = identity(e.label, len(parts))
	}
	next := &e.spare[one(g == &e.spare[0])]
	e.collect(parts, next)
	e.layOut(next)
	e.link(next)
	for u, v := range e.top {
		e.top[u] = *at(e.part, int(v))
	}
	e.g = next
	return !e.cancelled()
}

// listParts returns the parts in use, and leaves their sizes in e.number.
func (e *engine[W]) listParts() []int32 {
	e.number = zeroed(e.number, len(e.part))
	size := e.number
	for _, p := range e.part {
		size[p]++
	}
	e.used = sized(e.used, len(size))
	used := e.used[:0]
	for p, members := range size {
		used = appendIf(members > 0, used, int32(p))
	}
	return used
}

// sortByCommunity orders the parts so that those of a community are neighbours
// in memory on the next level, and gives them their labels there.
func (e *engine[W]) sortByCommunity(parts []int32) []int32 {
	e.place, e.sorted = zeroed(e.place, len(e.label)), sized(e.sorted, len(parts))
	place, sorted, label := e.place, e.sorted, e.label
	for _, p := range parts {
		place[label[p]]++
	}
	offsets(place)
	for _, p := range parts {
		c := label[p]
		sorted[place[c]] = p
		place[c]++
	}
	// The unsorted list has served its purpose, and holds the labels for a moment.
	fresh := parts
	fresh[0] = 0
	for i := 1; i < len(sorted); i++ {
		fresh[i] = fresh[i-1] + int32(one(label[sorted[i]] != label[sorted[i-1]]))
	}
	e.label = append(e.label[:0], fresh...)
	return sorted
}

// collect numbers the parts in the order given and lists their members, which end
// at e.place. It sums their masses into next, and leaves in next.begin the length
// that each row would have if no edges were merged.
func (e *engine[W]) collect(parts []int32, next *level[W]) {
	g, n := e.g, len(parts)
	e.place = sized(e.place, n)
	e.members = sized(e.members, g.n())
	next.mass, next.out = zeroed(next.mass, n), zeroed(next.out, n)
	next.begin, next.end = zeroed(next.begin, n), sized(next.end, n)
	for i, p := range parts {
		e.place[i] = e.number[p] // its size, until now
		e.number[p] = int32(i)
	}
	offsets(e.place)
	for u, name := range e.part {
		p, row := e.number[name], g.row(int32(u))
		e.part[u] = p
		e.members[e.place[p]] = row
		e.place[p]++
		next.mass[p] += g.mass[u]
		next.out[p] += g.out[u] // linkParts takes away the inner edges
		next.begin[p] += row.hi - row.lo
	}
}

// layOut cuts the rows of next into pieces of work, and gives each row room enough.
func (e *engine[W]) layOut(next *level[W]) {
	piece := uint32(1 << 20) // arcs
	if cores := len(e.team()); cores > 1 {
		piece = min(piece, uint32(e.g.arcs/(16*cores)))
	}
	e.cuts = append(e.cuts[:0], 0)
	var work uint32
	room := 0
	for p, length := range next.begin {
		if work > piece {
			e.cuts = append(e.cuts, p)
			work = 0
		}
		work += length
		next.begin[p] = uint32(room)
		room += min(int(length), next.n()) + 1 // tally writes one place beyond each row
	}
	e.cuts = append(e.cuts, next.n())
	if cap(next.to) < room {
		room += room / 16 // so that the next iteration's level fits too
	}
	next.to, next.weight = sized(next.to, room), sized(next.weight, room)
}

// link builds the rows of next. Each piece of work packs its rows into the room
// that layOut left for them.
func (e *engine[W]) link(next *level[W]) {
	team := e.team()
	var ready [maxWorkers]bool
	var arcs atomic.Int64
	e.share(len(e.cuts)-1, func(worker, i int) {
		w := &team[worker]
		if !ready[worker] {
			w.cells = zeroed(w.cells, next.n())
			ready[worker] = true
		}
		arcs.Add(int64(e.linkParts(w.cells, next, e.cuts[i], e.cuts[i+1])))
	})
	next.arcs = int(arcs.Load())
}

// linkParts builds the rows of the parts in [lo, hi), and returns their length.
func (e *engine[W]) linkParts(cells []cell[W], next *level[W], lo, hi int) (arcs int) {
	g, member := e.g, 0
	if lo > 0 {
		member = int(e.place[lo-1])
	}
	k := int(next.begin[lo])
	for p := lo; p < hi; p++ {
		first := k
		own := &cells[p]
		own.link = 1 // keeps it out of its own row
		for ; member < int(e.place[p]); member++ {
			if g.arcs >= distantArcs {
				g.anticipateRows(e.members[member:], e.part, cells)
			}
			k += len(g.tally(e.members[member], e.part, cells, next.to[k:]))
		}
		for i, q := range next.to[first:k] {
			link := &at(cells, int(q)).link
			*at(next.weight, first+i) = *link
			*link = 0
		}
		next.begin[p], next.end[p] = uint32(first), uint32(k)
		next.out[p] -= own.link - 1
		own.link = 0
		arcs += k - first
	}
	return arcs
}
