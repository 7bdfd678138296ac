package parse

import "slices"

// How far two columns draw on the same values, as Jaccard indices. The ends of a
// sparse random graph's edges have about 0.5, and those of a dense one nearly 1.
const (
	hardlyShared = 0.05
	littleShared = 0.2
	fairlyShared = 0.3
	muchShared   = 0.5
)

// pair is two columns taken as the ends of edges.
type pair struct {
	a, b *column
	// shared is the Jaccard index of their sets of values. alike is the same, or
	// that of their ranges if it is more: a sample of a large network repeats few ids.
	shared, alike float64
	// loops counts the rows with equal ends, of which unrelated columns would have chance.
	loops  int
	chance float64
	// repeats counts the rows whose ends are those of an earlier row.
	repeats, rows int
}

func newPair(a, b *column) pair {
	p := pair{a: a, b: b, rows: len(a.cells)}
	common, coincidences := 0, 0
	for value, n := range a.uses {
		common += min(1, b.uses[value])
		coincidences += n * b.uses[value]
	}
	p.chance = float64(coincidences) / float64(p.rows)
	p.shared = float64(common) / float64(max(1, len(a.uses)+len(b.uses)-common))
	p.alike = p.shared
	if a.kind == integers && b.kind == integers {
		p.alike = max(p.shared, (min(a.high, b.high)-max(a.low, b.low)+1)/(max(a.high, b.high)-min(a.low, b.low)+1))
	}
	seen := make(map[[2]string]bool, p.rows)
	for i, u := range a.cells {
		switch ends := [2]string{u, b.cells[i]}; {
		case u == "" || ends[1] == "":
		case u == ends[1]:
			p.loops++
		case seen[ends]:
			p.repeats++
		default:
			seen[ends] = true
		}
	}
	return p
}

// rivals reports whether p could be the ends in place of the first two columns.
// The ends of real edges draw on the same values, yet are seldom equal in one row.
func (p pair) rivals(first pair, adjacent bool) bool {
	next := adjacent && p.a == first.b
	// Such as two columns of row numbers or times, side by side.
	bookkeeping := first.b.kind == integers && first.a.rising && first.b.rising || first.b.countsRows() && !first.a.constant() && p.a != first.a
	switch {
	case p.oftenEqual():
		return false
	case p.shared >= fairlyShared && p.loops <= first.loops && (first.oftenEqual() || bookkeeping && !next):
		return true
	case first.a.countsRows() && next:
		fitsToo := p.rows >= fewRows && p.alike >= 0.6 && (p.loops == 0 || p.shared > first.shared)
		return fitsToo || !first.isTreeOrRing()
	case p.a.kind != p.b.kind:
		return false
	case p.a.kind == names && first.shared < hardlyShared:
		return p.shared > 0 || adjacent && first.a.kind != first.b.kind && p.a.varied() && p.b.varied()
	case p.a.kind == names:
		return p.shared >= fairlyShared && (p.a == first.a || p.a == first.b)
	}
	return p.rivalsInNumbers(first, adjacent)
}

// rivalsInNumbers asks more of numbers, since small weights are often among the ids.
func (p pair) rivalsInNumbers(first pair, adjacent bool) bool {
	onlyFit := first.shared == 0 && !first.a.constant() && p.loops == 0
	switch {
	case p.rows < fewRows:
		return onlyFit && p.shared >= fairlyShared
	case !adjacent:
		return p.shared >= muchShared && p.shared > 2*first.shared && p.loops == 0
	case first.shared < littleShared && 3*first.repeats > p.rows && 10*p.repeats < p.rows:
		return true // as a layer and a node repeat, and two nodes do not
	case onlyFit:
		return p.alike >= fairlyShared
	}
	simpler := p.loops+p.repeats < first.loops+first.repeats
	return p.alike >= muchShared && (p.alike > 2*first.shared || p.alike >= first.shared && simpler)
}

// isTreeOrRing reports whether a first column that counts the rows does so because
// each node has one edge: to its parent, or to the next round a ring.
func (p pair) isTreeOrRing() bool {
	rooted := slices.ContainsFunc(p.b.cells, func(parent string) bool { return p.a.uses[parent] == 0 })
	return p.loops == 0 && p.shared >= fairlyShared && (rooted || p.shared > 0.9)
}

// oftenEqual reports whether the columns agree in more rows than the ends of edges would.
func (p pair) oftenEqual() bool { return p.loops > 2 && 12*p.loops > p.rows }

// replaces reports whether p is surely the ends, and the first two columns are not.
func (p pair) replaces(first pair) bool {
	relation := first.b.constant() && first.repeats > 0
	rowIDs := first.a.countsRows() && (first.shared == 0 || first.a.headed("") && first.loops > 0)
	timesOrLayer := first.shared < hardlyShared && (first.a.constant() || first.a.kind == integers && first.a.rising)
	// Unrelated numbers have no loop with probability exp(−chance).
	noAccident := p.a.kind == names || p.chance >= 4 && p.loops == 0
	if p.shared < fairlyShared || p.rows < fewRows || p.a.countsRows() {
		return false
	}
	return (relation || rowIDs) && (p.loops == 0 || noAccident) || timesOrLayer && noAccident
}
