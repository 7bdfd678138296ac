package linkage

import (
	"iter"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// MinSize is the fewest nodes in a core or a whisker.
const MinSize = 3

// Cut is the communities at one threshold.
type Cut struct {
	Mu float64
	// Core is the largest community, in rising order; of equal ones, that with the
	// first node. It is empty if no community has MinSize nodes.
	Core []int32
	// Whiskers are the other communities of MinSize nodes or more, largest first.
	Whiskers graph.Cover
}

// runs yields the communities at mu that have at least MinSize nodes.
func (f *Forest) runs(mu float64) iter.Seq[[]int32] {
	mu = min(mu, math.MaxFloat64)
	return func(yield func([]int32) bool) {
		from := 0
		for p, join := range f.Joins {
			if join <= mu {
				continue
			}
			if run := f.Order[from : p+1]; len(run) >= MinSize && !yield(run) {
				return
			}
			from = p + 1
		}
	}
}

// Cut returns the core and the whiskers at threshold mu.
func (f *Forest) Cut(mu float64) Cut {
	var all graph.Cover
	community := make([]int32, f.N()) // one more than a node's place in all
	room := make([]int32, f.Grouped(mu))
	for run := range f.runs(mu) {
		all = append(all, room[:0:len(run)])
		room = room[len(run):]
		for _, u := range run {
			community[u] = int32(len(all))
		}
	}
	if len(all) == 0 {
		return Cut{Mu: mu}
	}
	for u, c := range community {
		if c > 0 {
			all[c-1] = append(all[c-1], int32(u))
		}
	}
	all = all.Canonical()
	return Cut{Mu: mu, Core: all[0], Whiskers: all[1:]}
}

// Grouped counts the nodes that are in the core or a whisker at threshold mu.
func (f *Forest) Grouped(mu float64) (nodes int) {
	for run := range f.runs(mu) {
		nodes += len(run)
	}
	return nodes
}

// Core returns the nodes of Cut(mu).Core, in no particular order. It is quicker,
// and its result must not be changed.
func (f *Forest) Core(mu float64) []int32 {
	var core []int32
	for run := range f.runs(mu) {
		if len(run) > len(core) || len(run) == len(core) && slices.Min(run) < slices.Min(core) {
			core = run
		}
	}
	return core
}

// Threshold returns the least μ at which the core holds the given share of the
// nodes, and at least MinSize; +Inf if it never does. If that μ is lost under
// the forest's Floor, resolved is false.
func (f *Forest) Threshold(share float64) (mu float64, resolved bool) {
	const slack = 1 - 1e-12 // 10% of 30 nodes is 3, although 0.1·30 > 3 in floats
	size := max(MinSize, math.Ceil(min(share, 2)*float64(f.N())*slack))
	k, _ := slices.BinarySearch(f.CoreSize, int32(size))
	if k == len(f.CoreSize) {
		return math.Inf(1), true
	}
	return f.CoreMu[k], f.Floor == 0 || f.CoreMu[k] > f.Floor
}

// Depths returns how deep each node lies in the core, between 0 and 1: the share
// of nodes that join the core after it, with those that join together counted
// half. The mean is ½ in any forest, so depths compare between forests.
//
// At fine scales the title of largest community can change hands. Depth follows
// the community that keeps it: the larger side of each merge, from the last back.
func (f *Forest) Depths() []float64 {
	n := f.N()
	depth := make([]float64, n)
	from := 0
	mu := math.Inf(-1)
	for p, join := range f.Joins {
		if p == n-1 || p > 0 && join > mu {
			for _, u := range f.Order[from : p+1] {
				depth[u] = 1 - float64(from+p+1)/float64(2*n)
			}
			from = p + 1
		}
		mu = max(mu, join)
	}
	return depth
}

// Overlap compares two sets of nodes among n. It returns
//
//	|A ∩ B| / min(|A|, |B|)   and   max(|A|, |B|) / n
//
// of which the second is the first's expected value for random sets of those
// sizes. Both are NaN if a set is empty.
func Overlap(n int, a, b []int32) (overlap, chance float64) {
	if len(a) == 0 || len(b) == 0 {
		return math.NaN(), math.NaN()
	}
	return float64(Shared(n, a, b)) / float64(min(len(a), len(b))), float64(max(len(a), len(b))) / float64(n)
}

// Shared returns |A ∩ B| for two sets of nodes among n.
func Shared(n int, a, b []int32) (shared int) {
	inA := make([]bool, n)
	for _, u := range a {
		inA[u] = true
	}
	for _, u := range b {
		if inA[u] {
			shared++
		}
	}
	return shared
}

// WhiskerNodes counts the distinct nodes, among n, that are in a whisker of any of the cuts.
func WhiskerNodes(n int, cuts ...Cut) (nodes int) {
	seen := make([]bool, n)
	for _, c := range cuts {
		for _, whisker := range c.Whiskers {
			for _, u := range whisker {
				if !seen[u] {
					seen[u] = true
					nodes++
				}
			}
		}
	}
	return nodes
}
