package parse

import (
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// fairlyShared is the Jaccard index from which two columns draw on the same values.
// The ends of a sparse random graph's edges have about 0.5, and those of a dense one nearly 1.
const fairlyShared = 0.3

// pair is two columns taken as the ends of edges. Nothing in it depends on the order of the rows.
type pair struct {
	a, b *column
	rows int
	// shared is the Jaccard index of their sets of values. span is that of their
	// ranges if they are numbers, since a sample of a large network repeats few ids.
	shared, span float64
	// loops counts the rows with equal ends, and repeats those with the ends of another row.
	loops, repeats int
	// Unrelated columns would have about this many of each.
	chanceLoops, chanceRepeats float64
	// rises counts the rows whose second end is the greater.
	rises int
}

func newPair(a, b *column) pair {
	p := pair{a: a, b: b, rows: len(a.cells)}
	common := 0
	for value, n := range a.uses {
		common += min(1, b.uses[value])
		p.chanceLoops += float64(n * b.uses[value])
	}
	p.chanceLoops /= float64(p.rows)
	p.chanceRepeats = 2 * a.equalRows() * b.equalRows() / float64(p.rows*p.rows)
	p.shared = float64(common) / float64(max(1, len(a.uses)+len(b.uses)-common))
	p.span = p.shared
	if a.kind == integers && b.kind == integers {
		p.span = max(0, min(a.high, b.high)-max(a.low, b.low)+1) / (max(a.high, b.high) - min(a.low, b.low) + 1)
	}
	seen := make(map[[2]string]bool, p.rows)
	for i, u := range a.cells {
		ends := [2]string{u, b.cells[i]}
		if graph.CompareNames(u, ends[1]) < 0 {
			p.rises++
		}
		switch {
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

// evidence says, roughly in log odds, how much two columns behave as the ends of
// edges do: they draw on the same values, yet have no loops or repeats, which
// unrelated columns lack with probability exp(−chance). Many programs also write the lower end first.
func (p pair) evidence() float64 {
	const most = 5 // from any one sign
	lack := func(n int, chance float64) float64 {
		if n > 0 {
			return -1
		}
		return min(chance, most)
	}
	least := 1 / float64(p.rows)
	sum := 2*math.Log(p.shared+least) + 2*math.Log(p.span+least)
	sum += lack(p.loops, p.chanceLoops) + lack(p.repeats, p.chanceRepeats)
	if p.a.kind == integers && p.span >= fairlyShared && p.rises+p.loops == p.rows {
		sum += min(float64(p.rows)/4, most)
	}
	return sum
}

// rivals reports whether p could be the ends in place of the first two columns,
// which custom favours unless the first may number the rows.
func (p pair) rivals(first pair, adjacent bool) bool {
	lead := p.evidence() - first.evidence()
	if p.b.low == 0 && p.b != first.b {
		lead += 2 // ids often start at 0, and weights seldom do
	}
	next := adjacent && p.a == first.b
	unrelated := max(first.shared, first.span) < fairlyShared
	switch {
	case p.loops > 2 && 12*p.loops > p.rows:
		return false
	case next && p.a.countsRows() && p.rises+p.loops == 0 && p.span >= fairlyShared && p.rows >= fewRows:
		return true // each node, and its parent among the earlier ones
	case first.a.countsRows() && first.b.countsRows() && p.a != first.a && !next && p.shared >= fairlyShared:
		return true // two columns of row numbers look like a path
	case first.a.countsRows() && next:
		return lead > -1 && p.rows >= fewRows || !first.isTreeOrRing()
	case p.a.kind != p.b.kind:
		return false
	case unrelated && 3*first.repeats > p.rows && 10*p.repeats < p.rows && p.rows >= fewRows && (next || len(first.b.uses) < 5):
		return true // a node and a layer repeat, and two nodes do not
	case p.a.kind == names:
		unlike := adjacent && first.a.kind != first.b.kind && (p.a.varied() || next) && p.b.varied()
		return unlike || p.shared > 0 && lead > 0 || p.shared >= fairlyShared && (p.a == first.a || p.a == first.b)
	case next && first.a.constant() && p.a.countsRows():
		return false // a star
	case !adjacent || p.rows < fewRows: // small weights are often among the ids
		return p.shared >= fairlyShared && p.loops == 0 && lead > 4
	}
	likeIDs := p.b.low > max(100, p.b.high/2) && len(p.b.uses) > 4
	return max(p.shared, p.span) >= fairlyShared && lead > 1 || next && unrelated && likeIDs
}

// isTreeOrRing reports whether a first column that counts the rows does so because
// each node has one edge: to its parent, or to the next round a ring.
func (p pair) isTreeOrRing() bool {
	rooted := slices.ContainsFunc(p.b.cells, func(parent string) bool { return p.a.uses[parent] == 0 })
	return p.loops == 0 && max(p.shared, p.span) >= fairlyShared && (rooted || p.shared > 0.9)
}

// replaces reports whether p is surely the ends, and the first two columns are not.
func (p pair) replaces(first pair) bool {
	relation := first.b.constant() && first.repeats > 0
	rowIDs := first.a.countsRows() && (first.shared == 0 || first.a.headed("") && first.loops > 0)
	timesOrLayer := first.shared < 0.05 && p.a == first.b && (p.chanceLoops >= 8 || first.a.constant() && p.a.kind == names)
	noAccident := p.a.kind == names || p.loops == 0
	return (relation || rowIDs || timesOrLayer) && noAccident && p.shared >= fairlyShared && p.rows >= fewRows && !p.a.countsRows()
}
