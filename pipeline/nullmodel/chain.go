package nullmodel

import (
	"context"
	"math/bits"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
)

// chain is a graph that changes by swaps.
//
// Each round deals the nodes into numbered groups at random, and anchors every edge
// at its end in the lower group. The edges anchored in one group are a block, and
// exchange only their far ends. A new edge then belongs to the same block, as would
// any edge that it repeats. So blocks need not see each other: each fits in the
// processor's cache, and they run side by side with one result.
type chain struct {
	links, spare []link
	// piles is scratch that runs beside links.
	piles        []uint16
	groups, jobs int
	seed, rounds uint64
	// filters has one for each worker.
	filters []filter
}

const (
	// blockSize is the mean number of edges in a block, unless that takes over maxGroups.
	blockSize = 1 << 13
	maxGroups = 1 << 11
	// A block has a pile of edges for each graph.Way, and swaps stay within a pile.
	pilesPerBlock = int(graph.Both)
)

func newChain(g *graph.Graph, seed uint64, jobs int) *chain {
	groups := min(1+g.M()/blockSize, maxGroups)
	jobs = min(jobs, groups)
	return &chain{
		links: linksOf(g), spare: make([]link, g.M()), piles: make([]uint16, g.M()),
		groups: groups, jobs: jobs, seed: seed, filters: make([]filter, jobs),
	}
}

// round tries a swap for each edge, and returns the number made.
func (c *chain) round(ctx context.Context) (int, error) {
	c.rounds++
	seed := seeded.Mix(c.seed, c.rounds)
	starts, err := c.sortIntoPiles(ctx, deal{seed, c.groups})
	if err != nil {
		return 0, err
	}
	swaps := make([]int, c.groups)
	err = parallel.For(ctx, c.jobs, c.groups, func(worker, block int) {
		piles := starts[block*pilesPerBlock:]
		present := &c.filters[worker]
		present.fill(c.links[piles[0]:piles[pilesPerBlock]], seed)
		for p := range pilesPerBlock {
			swaps[block] += sweep(c.links[piles[p]:piles[p+1]], *present, seeded.Mix(seed, uint64(block*pilesPerBlock+p)))
		}
	})
	total := 0
	for _, made := range swaps {
		total += made
	}
	return total, err
}

// deal is one round's division of the nodes into groups.
type deal struct {
	seed   uint64
	groups int
}

func (d deal) groupOf(u int32) int { return scale(seeded.Mix(d.seed, uint64(u)), d.groups) }

// anchorAll anchors some links, of which the first has the given position, and notes
// their piles. A coin chooses between two ends in one group.
func (d deal) anchorAll(links []link, first int, piles []uint16) {
	for i, l := range links {
		near, far := d.groupOf(l.anchor()), d.groupOf(l.far())
		coin := int(seeded.Mix(^d.seed, uint64(first+i)) & 1)
		// The mask is all ones to turn the link round. A branch would be a guess.
		turn := link((far - near - coin) >> 63)
		l ^= (l ^ l.reversed()) & turn
		links[i] = l
		piles[i] = uint16(min(near, far)*pilesPerBlock + int(l.way()) - 1)
	}
}

// sortIntoPiles anchors the links and sorts them by pile, keeping their order within
// each. It returns where each pile starts, and where the last one ends.
func (c *chain) sortIntoPiles(ctx context.Context, d deal) ([]int, error) {
	partSize := len(c.links)/c.jobs + 1
	next := make([][]int, c.jobs) // by part and pile: a count, and then a position
	for part := range next {
		next[part] = make([]int, c.groups*pilesPerBlock)
	}
	err := parallel.Chunks(ctx, c.jobs, len(c.links), partSize, func(_, lo, hi int) {
		d.anchorAll(c.links[lo:hi], lo, c.piles[lo:hi])
		counts := next[lo/partSize]
		for _, pile := range c.piles[lo:hi] {
			counts[pile]++
		}
	})
	if err != nil {
		return nil, err
	}
	starts := make([]int, c.groups*pilesPerBlock+1)
	for pile := range len(starts) - 1 {
		at := starts[pile]
		for _, part := range next {
			count := part[pile]
			part[pile] = at
			at += count
		}
		starts[pile+1] = at
	}
	err = parallel.Chunks(ctx, c.jobs, len(c.links), partSize, func(_, lo, hi int) {
		positions, links, sorted := next[lo/partSize], c.links[lo:hi], c.spare
		for i, pile := range c.piles[lo:hi] {
			sorted[positions[pile]] = links[i]
			positions[pile]++
		}
	})
	c.links, c.spare = c.spare, c.links
	return starts, err
}

// sweep tries to exchange the far end of each link with that of a random one, and
// returns the number of swaps made.
func sweep(links []link, present filter, seed uint64) (swaps int) {
	for i := range links {
		j := scale(seeded.Mix(seed, uint64(i)), len(links))
		ab, cd := links[i], links[j]
		exchange := (ab ^ cd) & farBits
		ad, cb := ab^exchange, cd^exchange
		old1, old2, new1, new2 := present.cell(ab), present.cell(cd), present.cell(ad), present.cell(cb)
		if (*old1^alone)|(*old2^alone)|*new1|*new2 != 0 || new1 == new2 || ad.anchor() == ad.far() || cb.anchor() == cb.far() {
			continue
		}
		*old1, *old2 = empty, empty
		*new1, *new2 = alone, alone
		links[i], links[j] = ad, cb
		swaps++
	}
	return swaps
}

// filter says which pairs of nodes may be edges of a block, by hashing each to a cell.
// An empty cell proves a pair absent, without the probing of an exact set. A swap takes
// only edges that are alone in their cells, to empty ones, so its reverse is allowed
// whenever it is. Collisions thus refuse a few swaps but favour no graph, and each
// round hashes anew.
type filter struct {
	cells      []uint8
	multiplier uint64
}

// The states of a cell.
const (
	empty = iota
	alone
	crowded
)

// cellsPerEdge lets about seven swaps in eight through.
const cellsPerEdge = 32

// fill makes the filter that of the given links.
func (f *filter) fill(links []link, seed uint64) {
	size := cellsPerEdge * len(links)
	if cap(f.cells) < size {
		f.cells = make([]uint8, size, size+size/4)
	}
	f.cells, f.multiplier = f.cells[:size], seed|1
	clear(f.cells)
	for _, l := range links {
		cell := f.cell(l)
		*cell = min(*cell+1, crowded)
	}
}

// cell returns the cell of a link's two ends, in either order.
func (f filter) cell(l link) *uint8 {
	u, v := uint64(l.anchor()), uint64(l.far())
	high, low := bits.Mul64(min(u, v)<<32|max(u, v), f.multiplier)
	return &f.cells[scale(high^low, len(f.cells))]
}

// scale maps 64 random bits to a number below n.
func scale(random uint64, n int) int {
	high, _ := bits.Mul64(random, uint64(n))
	return int(high)
}
