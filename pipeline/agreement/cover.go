package agreement

import (
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// Scores holds the three measures of agreement, each 1 at best. They are NaN if
// there is no node to compare.
type Scores struct {
	// Nodes counts the nodes that were compared.
	Nodes          int     `csv:"nodes_compared"`
	NMI            float64 `csv:"nmi"`
	ARI            float64 `csv:"ari"`
	OverlappingNMI float64 `csv:"overlapping_nmi"`
}

// Compare scores two covers over all of g's nodes. NMI and ARI need partitions,
// and take those that Labels gives; the overlapping NMI takes the covers as they are.
func Compare(g *graph.Graph, a, b graph.Cover) Scores {
	return score(Labels(g, a), Labels(g, b), a, b)
}

// CompareKnown is Compare over only the nodes that have a known community, so
// that a method is not judged on nodes whose true community nobody recorded.
func CompareKnown(g *graph.Graph, known, found graph.Cover) Scores {
	knownLabels, foundLabels := Labels(g, known), Labels(g, found)
	var a, b []int32
	position := make([]int32, g.N())
	for u, label := range knownLabels {
		position[u] = -1
		if label >= 0 {
			position[u] = int32(len(a))
			a, b = append(a, label), append(b, foundLabels[u])
		}
	}
	return score(a, b, renumber(known, position), renumber(found, position))
}

func score(labelsA, labelsB []int32, a, b graph.Cover) Scores {
	n := len(labelsA)
	if n == 0 {
		return Scores{0, math.NaN(), math.NaN(), math.NaN()}
	}
	c := crossTabulate(labelsA, labelsB)
	return Scores{n, c.nmi(), c.ari(), OverlappingNMI(n, a, b)}
}

// renumber moves each node to its position, and drops it if that is negative.
func renumber(cover graph.Cover, position []int32) graph.Cover {
	moved := make(graph.Cover, len(cover))
	for c, members := range cover {
		for _, u := range members {
			if position[u] >= 0 {
				moved[c] = append(moved[c], position[u])
			}
		}
	}
	return moved
}

// Labels turns a cover into a partition. A node in several communities goes to
// the one that holds most of its neighbours, the first if they tie. A node in
// none gets −1.
func Labels(g *graph.Graph, cover graph.Cover) []int32 {
	ix := newIndex(g.N(), cover)
	labels := cover.Labels(g.N())
	for u := range int32(g.N()) {
		if own := ix.Of(u); len(own) > 1 {
			ix.meet(g.Neighbors(u))
			for _, c := range own {
				if ix.shared[c] > ix.shared[labels[u]] {
					labels[u] = c
				}
			}
		}
	}
	return labels
}

// Pair is a community of one cover and a community of another.
type Pair struct {
	// A and B are the communities' positions in their covers.
	A, B int
	// Shared counts the nodes in both.
	Shared int
}

// Similar returns the pairs of communities that share over 70% of the smaller
// one's nodes (Fu, Zhang & Wu 2017, doi:10.1038/s41598-017-00718-3), ordered by
// A and then B. Nodes are below n. A community may be in several pairs. The time
// is linear unless nodes are in many communities: each costs the product of its
// numbers of memberships in a and b.
func Similar(n int, a, b graph.Cover) []Pair {
	var pairs []Pair
	ix := newIndex(n, b)
	for i, members := range a {
		met := ix.meet(members)
		slices.Sort(met)
		for _, j := range met {
			if shared := ix.shared[j]; 10*shared > 7*min(len(members), len(b[j])) {
				pairs = append(pairs, Pair{i, int(j), shared})
			}
		}
	}
	return pairs
}

// index finds the communities of a cover that a set of nodes meets.
type index struct {
	graph.Memberships
	// shared counts each community's nodes in the set last given to meet.
	shared []int
	met    []int32
}

func newIndex(n int, cover graph.Cover) *index {
	return &index{Memberships: cover.Memberships(n), shared: make([]int, len(cover))}
}

// meet returns the communities that hold any of the nodes. The list and
// ix.shared are good until the next call.
func (ix *index) meet(nodes []int32) []int32 {
	for _, c := range ix.met {
		ix.shared[c] = 0
	}
	ix.met = ix.met[:0]
	for _, u := range nodes {
		for _, c := range ix.Of(u) {
			if ix.shared[c] == 0 {
				ix.met = append(ix.met, c)
			}
			ix.shared[c]++
		}
	}
	return ix.met
}
