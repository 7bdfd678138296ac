package oslom

import "math"

// singly is the size of set from which down members are shed one by one. Batches
// taken from smaller sets make noise, and unions of communities, look significant.
const singly = 64

// batchSize returns how many members to shed before the next border test. Batches
// start small, since a good set needs to lose few members, and end small.
func (p *peeler) batchSize() int {
	return 1 + min((p.members-p.now.size)/2, max(p.now.size-singly, 0)/4)
}

// shed removes the given number of members, fewer than there are: those with the
// highest random scores. Then it removes those left with no link into the set,
// while more than one member remains.
func (p *peeler) shed(count int, scores *scorer, random *stream) {
	p.findWorst(count, scores, random)
	p.batch = p.batch[:0]
	for _, drawn := range p.worst.sorted() {
		i := p.pick(drawn, random)
		p.remove(i)
		p.batch = append(p.batch, i)
	}
	for _, i := range p.now.loose {
		if p.now.size > 1 && p.now.cell[i] >= p.cells {
			p.remove(i)
			p.batch = append(p.batch, i)
		}
	}
	p.now.loose = p.now.loose[:0]
	p.gone = len(p.batch)
}

// keepShed leaves just the first count members of the last batch out of the set.
func (p *peeler) keepShed(count int) {
	for ; p.gone > count; p.gone-- {
		p.putBack(p.batch[p.gone-1])
	}
	for ; p.gone < count; p.gone++ {
		p.remove(p.batch[p.gone])
	}
}

// findWorst fills p.worst with the highest random scores of the members, each
// being scored as if it had left the set.
func (p *peeler) findWorst(count int, scores *scorer, random *stream) {
	inside, bottom, worst := p.now.count[p.cells:], p.now.bottom, &p.worst
	worst.reset(count)
	limit := int32(none - 1) // a member with more links than this scores too well
	for c := len(bottom) - 1; c >= 0; c-- {
		x := bottom[c]
		if x > limit {
			continue
		}
		col := &p.columns[c]
		for x <= col.height && inside[col.base+x] == 0 {
			x++
		}
		if x > col.height {
			x = none
		}
		bottom[c] = x
		for k := int(col.degree); x <= min(limit, col.height); x++ {
			members := inside[col.base+x]
			if members == 0 {
				continue
			}
			v := scores.rough(k, int(x), p.now.without(k, int(x)))
			if v.high() <= worst.least() {
				limit = x - 1
				break
			}
			// The cell's random scores are drawn from the highest down.
			for u := 1.0; members > 0; members-- {
				u *= random.greatestOf(members)
				if v.at(u) <= worst.least() {
					break
				}
				replaceLeast(worst.heap, drawnScore{v.at(u), int32(c), x})
			}
			if v.low() <= worst.least() {
				limit = x
			}
		}
	}
}

// pick returns a random member of the cell that drew a score. Where its members
// have lost links since, it looks in the cells below.
func (p *peeler) pick(drawn drawnScore, random *stream) int32 {
	col := &p.columns[drawn.column]
	cell := p.cells + col.base + drawn.links
	for p.now.count[cell] == 0 {
		cell--
	}
	members := p.byColumn[col.from:col.to]
	for at := random.below(len(members)); ; at++ {
		if at == len(members) {
			at = 0
		}
		if p.now.cell[members[at]] == cell {
			return members[at]
		}
	}
}

// drawnScore is the random score of some member of a cell.
type drawnScore struct {
	score         float64
	column, links int32
}

// worstMembers keeps a fixed number of the highest scores, in a heap with the least on top.
type worstMembers struct{ heap []drawnScore }

func (w *worstMembers) reset(count int) {
	w.heap = w.heap[:0]
	for range count {
		w.heap = append(w.heap, drawnScore{score: -1})
	}
}

func (w *worstMembers) least() float64 { return w.heap[0].score }

// sorted returns the scores, highest first. They are a heap no more.
func (w *worstMembers) sorted() []drawnScore {
	for last := len(w.heap) - 1; last > 0; last-- {
		drawn := w.heap[last]
		w.heap[last] = w.heap[0]
		replaceLeast(w.heap[:last], drawn)
	}
	return w.heap
}

func replaceLeast(heap []drawnScore, drawn drawnScore) {
	at := 0
	for child := 1; child < len(heap); child = 2*at + 1 {
		if child+1 < len(heap) && heap[child+1].score < heap[child].score {
			child++
		}
		if heap[child].score >= drawn.score {
			break
		}
		heap[at] = heap[child]
		at = child
	}
	heap[at] = drawn
}

// greatestOf returns the greatest of n uniform numbers.
func (r *stream) greatestOf(n int32) float64 {
	if n > 12 {
		return exp(math.Log(r.uniform()) / float64(n))
	}
	var greatest uint64
	for range n {
		greatest = max(greatest, r.next())
	}
	return float64(int64(greatest>>11)) * 0x1p-53
}
