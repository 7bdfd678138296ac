package oslom

import (
	"math"
	"math/bits"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// peeler holds a set while its members are removed one by one.
//
// A node's score depends only on its degree k and its number of links x into the
// set, so nodes are counted in a table with a column for each k and a cell for
// each x. Losing a link moves a node one cell down. A score worsens as k rises
// and as x falls, so the best neighbours and the worst member are found by
// walking a staircase through the table, which scores few of its cells.
type peeler struct {
	// nodes lists the first set's members, then the neighbours that may join it.
	// Every other field refers to a node by its position here.
	nodes   []int32
	members int
	// adj[start[i]:start[i+1]] are the neighbours of member i.
	start, adj []int32
	// columns rise in degree. The table has two halves of cells entries each:
	// the first counts the nodes outside the set, the second those inside.
	columns  []column
	cells    int32
	byColumn []int32 // the members, grouped by column
	column   []int32 // of each node
	unlinked []int32 // each node's cell if it were inside with no links

	first, now peelState

	degrees    []uint64 // a bit for each degree; all zero between uses
	columnOf   []int32  // by degree
	passed     []int32
	candidates []class
	worst      worstMembers
	// batch lists the members that were last shed, of which the first gone are out of the set.
	batch []int32
	gone  int
}

type column struct {
	degree int32
	// Its cell for x links is base+x, and x is at most height.
	base, height int32
	// Its members are byColumn[from:to].
	from, to int32
}

// peelState is what a pass changes.
type peelState struct {
	boundary
	size  int
	cell  []int32 // of each node
	count []int32 // of each cell
	// top is, for each column, at least the most links of any outside node.
	top []int32
	// bottom is, for each column, at most the fewest links of any member.
	bottom []int32
	// loose lists the members that have no link into the set.
	loose []int32
}

// none is the bottom of a column without members.
const none = math.MaxInt32

// zeros returns n zeros, in buffer's space if they fit.
func zeros(buffer []int32, n int) []int32 {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}

// load starts on a new set. Its neighbours may join it only if open.
func (p *peeler) load(g *graph.Graph, set []int32, open bool, mark []int32) {
	nodes, start, adj := append(p.nodes[:0], set...), append(p.start[:0], 0), p.adj[:0]
	ends := 0
	for i, u := range set {
		mark[u] = int32(i) + 1
		ends += g.Degree(u)
	}
	if open {
		nodes = p.appendHopefuls(nodes, g, mark)
	}
	for _, u := range set {
		adj = appendMarked(adj, g.Neighbors(u), mark)
		start = append(start, int32(len(adj)))
	}
	for _, u := range nodes {
		mark[u] = 0
	}
	p.nodes, p.members, p.start, p.adj = nodes, len(set), start, adj

	links := zeros(p.first.cell, len(nodes))
	for _, v := range adj {
		links[v]++
	}
	p.first.boundary, p.first.size = boundary{ends, len(g.Adj) - ends}, len(set)
	for _, x := range links[:len(set)] {
		p.first.out -= int(x)
	}
	p.makeColumns(g)
	p.fillTable(links)
}

// appendHopefuls appends to a marked set the neighbours that may join some part of
// it, and marks them likewise. It leaves out most of those that have one link, to
// a hub: while the hub stays, so many edges leave the set that one link means nothing.
func (p *peeler) appendHopefuls(set []int32, g *graph.Graph, mark []int32) []int32 {
	const metOnce = -1
	nodes, passed := set, p.passed[:0]
	ceiling := highestCeiling(g.N() - len(set))
	for _, u := range set {
		least := boundary{max(g.Degree(u)-len(set), 0), len(g.Adj)}
		for _, v := range g.Neighbors(u) {
			switch {
			case mark[v] > 0:
			case mark[v] == 0 && least.cannotBeat(ceiling, g.Degree(v), 0.5):
				mark[v] = metOnce
				passed = append(passed, v)
			default:
				nodes = append(nodes, v)
				mark[v] = int32(len(nodes))
			}
		}
	}
	for _, v := range passed {
		mark[v] = max(mark[v], 0)
	}
	p.passed = passed
	return nodes
}

// makeColumns gives each distinct degree among the nodes a column.
func (p *peeler) makeColumns(g *graph.Graph) {
	p.column = zeros(p.column, len(p.nodes))
	words := 0
	for i, u := range p.nodes {
		k := g.Degree(u)
		if k >= len(p.columnOf) {
			p.columnOf = make([]int32, 2*k+1)
			p.degrees = append(p.degrees, make([]uint64, 2*k/64+1-len(p.degrees))...)
		}
		p.degrees[k/64] |= 1 << (k % 64)
		words = max(words, k/64+1)
		p.column[i] = int32(k)
	}
	p.columns = p.columns[:0]
	for w, word := range p.degrees[:words] {
		for ; word != 0; word &= word - 1 {
			k := 64*w + bits.TrailingZeros64(word)
			p.columnOf[k] = int32(len(p.columns))
			p.columns = append(p.columns, column{degree: int32(k)})
		}
	}
	clear(p.degrees[:words])
	for i, k := range p.column {
		p.column[i] = p.columnOf[k]
	}
	p.byColumn = zeros(p.byColumn, p.members)
}

// fillTable lays out the columns and counts the nodes into their cells. It turns
// links into the first state's cells.
func (p *peeler) fillTable(links []int32) {
	first := &p.first
	first.top, first.bottom = zeros(first.top, len(p.columns)), zeros(first.bottom, len(p.columns))
	for c := range first.bottom {
		first.bottom[c] = none
	}
	for i, c := range p.column {
		col := &p.columns[c]
		col.height = max(col.height, links[i])
		if i < p.members {
			first.bottom[c] = min(first.bottom[c], links[i])
			col.to++
		} else {
			first.top[c] = max(first.top[c], links[i])
		}
	}
	p.cells, first.loose = 0, first.loose[:0]
	var placed int32
	for c := range p.columns {
		col := &p.columns[c]
		placed += col.to
		col.from, col.to = placed, placed // from counts down to the start below
		col.base = p.cells
		p.cells += col.height + 1
	}
	first.cell, first.count = links, zeros(first.count, 2*int(p.cells))
	p.unlinked = zeros(p.unlinked, len(links))
	for i, c := range p.column {
		col := &p.columns[c]
		p.unlinked[i] = p.cells + col.base
		if i < p.members {
			if links[i] == 0 {
				first.loose = append(first.loose, int32(i))
			}
			col.from--
			p.byColumn[col.from] = int32(i)
			first.cell[i] += p.cells
		}
		first.cell[i] += col.base
		first.count[first.cell[i]]++
	}
}

// restart puts every member back.
func (p *peeler) restart() {
	now, first := &p.now, &p.first
	now.boundary, now.size = first.boundary, first.size
	now.cell = append(now.cell[:0], first.cell...)
	now.count = append(now.count[:0], first.count...)
	now.top = append(now.top[:0], first.top...)
	now.bottom = append(now.bottom[:0], first.bottom...)
	now.loose = append(now.loose[:0], first.loose...)
}

// remove takes member i out of the set.
func (p *peeler) remove(i int32) {
	now := &p.now
	cell, count, unlinked := now.cell, now.count, p.unlinked
	c, x := p.column[i], cell[i]-unlinked[i]
	now.boundary = now.without(int(p.columns[c].degree), int(x))
	now.size--
	now.top[c] = max(now.top[c], x)
	count[cell[i]]--
	cell[i] -= p.cells
	count[cell[i]]++
	for _, v := range p.adj[p.start[i]:p.start[i+1]] {
		at := cell[v] - 1
		cell[v] = at
		count[at+1]--
		count[at]++
		// Read without a sign, x is huge for a node that is not a member.
		x, bottom := at-unlinked[v], &now.bottom[p.column[v]]
		*bottom = int32(min(uint32(*bottom), uint32(x)))
		if x == 0 {
			now.loose = append(now.loose, v)
		}
	}
}

// putBack undoes remove.
func (p *peeler) putBack(i int32) {
	now := &p.now
	cell, count := now.cell, now.count
	count[cell[i]]--
	cell[i] += p.cells
	count[cell[i]]++
	c, x := p.column[i], cell[i]-p.unlinked[i]
	now.boundary = now.with(int(p.columns[c].degree), int(x))
	now.size++
	now.bottom[c] = min(now.bottom[c], x)
	for _, v := range p.adj[p.start[i]:p.start[i+1]] {
		count[cell[v]]--
		cell[v]++
		count[cell[v]]++
		if cell[v] < p.cells {
			top := &now.top[p.column[v]]
			*top = max(*top, cell[v]+p.cells-p.unlinked[v])
		}
	}
}

// bestNeighbors returns the classes of outside nodes that score at most ceiling.
func (p *peeler) bestNeighbors(scores *scorer, ceiling float64) []class {
	now, found := &p.now, p.candidates[:0]
	var floor int32 // so few links are too few at this degree, and at all higher ones
	for c, top := range now.top {
		if top <= floor {
			continue
		}
		col := &p.columns[c]
		for top > floor && now.count[col.base+top] == 0 {
			top--
		}
		now.top[c] = top
		for x := top; x > floor; x-- {
			count := now.count[col.base+x]
			if count == 0 {
				continue
			}
			k := int(col.degree)
			if v, ok := scores.atMost(ceiling, k, int(x), now.boundary); ok {
				found = append(found, class{v, col.base + x, count})
			} else {
				floor = x
			}
		}
	}
	p.candidates = found
	return found
}

// joinedBy returns the present members and the q nodes of the given classes, in
// rising order. It spoils the state, which needs a restart.
func (p *peeler) joinedBy(classes []class, q int) []int32 {
	const chosen = -1
	for _, c := range classes {
		p.now.count[c.cell] = chosen
	}
	set := make([]int32, 0, p.now.size+q)
	for i, cell := range p.now.cell {
		if cell >= p.cells || p.now.count[cell] == chosen {
			set = append(set, p.nodes[i])
		}
	}
	slices.Sort(set)
	return set
}
