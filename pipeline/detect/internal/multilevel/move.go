package multilevel

import (
	"math/bits"

	"github.com/coterie/coterie/internal/seeded"
)

// objective is what the moves improve.
type objective interface {
	// prepare takes stock of the engine's current level and labels, and returns
	// the gain below which a sweep is the last.
	prepare() (tolerance float64)
	// visit moves each node to its best community, and returns the total gain.
	visit(nodes []int32) (gain float64)
}

// block is a range of consecutive nodes that are visited together.
type block struct {
	lo, hi int32
	order  []int32 // those that have edges, in the order of their visits
}

// busy says that so many visits touch most of what the block has in the arrays by node.
func (b block) busy(visits int) bool { return visits > len(b.order)/32 }

const (
	// blockSize is the most nodes in a block, few enough for their rows to stay in the cache.
	blockSize = 2048
	// maxSweeps ends the moves on a level whatever they still gain.
	maxSweeps = 64
	// longRow is the degree from which on the order of visits takes no account of it.
	longRow = 16
)

// due is the slack of a node that must be visited, as is any negative one. See wake.
const due = -1

// dueIf returns due if the condition holds, and otherwise the slack. It takes no
// branch: due has every bit set, so it absorbs whatever it is or-ed with.
func dueIf[W amount](condition bool, slack W) W { return slack | due*W(one(condition)) }

// move sweeps over the current level until its nodes have settled. After the
// first sweep it visits only those whose neighbours' moves may have changed
// their minds.
func (e *engine[W]) move(o objective) {
	e.shuffle()
	e.count()
	e.slack = sized(e.slack, e.g.n())
	for u := range e.slack {
		e.slack[u] = due
	}
	tolerance := o.prepare()
	for range maxSweeps {
		var gain float64
		for lo := 0; lo < len(e.order) && !e.cancelled(); lo += blockSize {
			gain += o.visit(dueAmong(e.order[lo:min(lo+blockSize, len(e.order))], e.slack, e.awake[:]))
		}
		if gain <= tolerance {
			break
		}
	}
}

// dueAmong returns those of the nodes that must be visited, in the memory of buffer.
func dueAmong[W amount](nodes []int32, slack []W, buffer []int32) []int32 {
	count := 0
	for _, u := range nodes {
		*at(buffer, count) = u
		count += one(*at(slack, int(u)) < 0)
	}
	return buffer[:count]
}

// shuffle draws the order of the visits. Blocks come in random order, and within
// one the nodes come by rising degree, equals in random order. Rows of equal
// length then follow each other, which lets the processor predict the loops.
func (e *engine[W]) shuffle() {
	g, n := e.g, e.g.n()
	e.order = sized(e.order, n)[:0]
	e.turns = sized(e.turns, (n+blockSize-1)/blockSize)
	e.permute(e.turns)
	e.within = sized(e.within, min(n, blockSize))
	e.permute(e.within)
	e.blocks = sized(e.blocks, len(e.turns))
	for turn, b := range e.turns {
		nodes := e.within
		lo := b * blockSize
		if left := n - int(lo); left < len(nodes) {
			e.rest = sized(e.rest, left)
			nodes = e.rest
			e.permute(nodes)
		}
		var place [longRow + 1]int32
		for _, i := range nodes {
			place[min(g.degree(lo+i), longRow)]++
		}
		// Nodes with no edges go last, and are cut off.
		isolated := place[0]
		place[0] = 0
		offsets(place[:])
		place[0] = int32(len(nodes)) - isolated
		order := e.order[len(e.order):][:len(nodes)]
		for _, i := range nodes {
			p := &place[min(g.degree(lo+i), longRow)]
			order[*p] = lo + i
			*p++
		}
		order = order[:len(nodes)-int(isolated)]
		e.blocks[turn] = block{lo, lo + int32(len(nodes)), order}
		e.order = e.order[:len(e.order)+len(order)]
	}
}

// permute fills s with a random permutation of its indices.
func (e *engine[W]) permute(s []int32) {
	e.random = seeded.Mix(e.random, 0)
	for i := range s {
		j, _ := bits.Mul64(seeded.Mix(e.random, uint64(i)), uint64(i+1))
		s[i] = s[j]
		s[j] = int32(i)
	}
}

// count sums the communities' masses and lists the vacant labels.
func (e *engine[W]) count() {
	n, w := e.g.n(), &e.workers[0]
	w.cells = zeroed(w.cells, n)
	cells := w.cells
	for u, c := range e.label {
		// A node with no edges has no strength, but its label is taken.
		cells[c].total += max(e.g.mass[u], 1)
	}
	vacant := sized(e.vacant, len(cells))[:0]
	for c := range cells {
		vacant = appendIf(cells[c].total == 0, vacant, int32(c))
	}
	e.vacant = vacant
}

// alone stands for an empty community as the target of a move.
const alone = -1

// transfer moves u to the target community, and returns that community's label.
func (e *engine[W]) transfer(u, target int32) int32 {
	if target == alone {
		last := len(e.vacant) - 1
		target = e.vacant[last]
		e.vacant = e.vacant[:last]
	}
	cells, mass := e.workers[0].cells, e.g.mass[u]
	source := e.label[u]
	left := at(cells, int(source))
	left.total -= mass
	at(cells, int(target)).total += mass
	e.vacant = appendIf(left.total == 0, e.vacant, source)
	e.label[u] = target
	e.slack[u] = 0
	e.wake(e.g.row(u), source, target)
	return target
}

// wake tells a node's neighbours that it has moved from source to target.
//
// A node's slack is the lead of its own community over the next best, in edge
// weight, and it is visited again once that turns negative. An edge of weight w
// that moves into its community adds w to the lead, one that moves out takes up
// to 2w, and one that moves between two others takes up to w.
func (e *engine[W]) wake(row span, source, target int32) {
	slack, label := e.slack, e.label
	to, weight := e.g.to, e.g.weight
	for i := int(row.lo); i < int(row.hi); i++ {
		v, w := int(*at(to, i)), W(1)
		if weight != nil {
			w = *at(weight, i)
		}
		c, change := *at(label, v), -w
		if c == source {
			change -= w
		}
		if c == target {
			change = w
		}
		s := at(slack, v)
		*s = dueIf(*s < 0, *s+change)
	}
}
