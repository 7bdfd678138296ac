package nullmodel

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/graph"
)

// rejoin swaps some links of a rewired copy, until it has no more components than g.
//
// Free swaps break a sparse network up, and crowd its cycles into what is left. Beside
// such copies the branches of any tree would pass for communities. A link a–b that lies
// on a cycle and any link c–d of another component become a–d and c–b, which keeps the
// degrees and makes the two components one.
func rejoin(links []link, g *graph.Graph, rng *rand.Rand) {
	parts := spanningForest(links, g.N())
	if parts.count == 1 {
		return
	}
	excess := parts.count - len(g.Components())
	if excess <= 0 {
		return
	}
	body, others := parts.split(links, rng)
	for _, other := range others {
		if excess > 0 && body.absorb(other, links, rng) {
			excess--
		}
	}
}

// forest is a spanning forest of some links, as a union–find structure.
type forest struct {
	parent []int32
	// count is the number of trees, lone nodes among them.
	count int
	// closesCycle runs beside the links, and marks those that the forest does without.
	closesCycle []bool
}

func spanningForest(links []link, nodes int) forest {
	f := forest{parent: lists.Places(int32(nodes)), count: nodes, closesCycle: make([]bool, len(links))}

	for i, l := range links {
		a, b := f.root(l.anchor()), f.root(l.far())
		if a == b {
			f.closesCycle[i] = true
			continue
		}
		f.parent[max(a, b)] = min(a, b)
		f.count--
	}
	return f
}

func (f forest) root(u int32) int32 {
	for f.parent[u] != u {
		f.parent[u] = f.parent[f.parent[u]]
		u = f.parent[u]
	}
	return u
}

// component holds positions in a list of links.
type component struct {
	// tree spans the component, and spare has its other links, by kind.
	tree  []int32
	spare [linkKinds][]int32
}

// A swap keeps in-degrees and out-degrees only between two links of one kind.
const (
	oneWay = iota
	bothWays
	linkKinds
)

func (l link) kind() int {
	if l.way() == graph.Both {
		return bothWays
	}
	return oneWay
}

func (c *component) cycles() int { return len(c.spare[oneWay]) + len(c.spare[bothWays]) }

// split returns the component with the most cycles, and the others that have links. Those
// with cycles come first, since each join uses one up, and the order is otherwise random.
func (f forest) split(links []link, rng *rand.Rand) (body *component, others []*component) {
	byRoot := make([]*component, len(f.parent))
	var all []*component
	for i, l := range links {
		root := f.root(l.anchor())
		if byRoot[root] == nil {
			byRoot[root] = &component{}
			all = append(all, byRoot[root])
		}
		c := byRoot[root]
		if f.closesCycle[i] {
			c.spare[l.kind()] = append(c.spare[l.kind()], int32(i))
		} else {
			c.tree = append(c.tree, int32(i))
		}
	}
	rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	slices.SortStableFunc(all, func(a, b *component) int { return cmp.Compare(b.cycles(), a.cycles()) })
	return all[0], all[1:]
}

// absorb joins another component to c, unless c has no spare link of a kind that the other has.
func (c *component) absorb(other *component, links []link, rng *rand.Rand) bool {
	rng.Shuffle(len(other.tree), func(i, j int) { other.tree[i], other.tree[j] = other.tree[j], other.tree[i] })
	at := slices.IndexFunc(other.tree, func(i int32) bool { return len(c.spare[links[i].kind()]) > 0 })
	if at < 0 {
		return false
	}
	theirs := other.tree[at]
	ours := c.takeSpare(links[theirs].kind(), rng)
	ab, cd := links[ours], links[theirs]
	if ab.way() != cd.way() || ab.way() == graph.Both && rng.IntN(2) == 0 {
		cd = cd.reversed()
	}
	links[ours] = linkOf(ab.anchor(), cd.far(), ab.way())
	links[theirs] = linkOf(cd.anchor(), ab.far(), ab.way())
	for kind, spare := range other.spare {
		c.spare[kind] = append(c.spare[kind], spare...)
	}
	return true
}

// takeSpare removes a random one of the spare links of a kind, and returns it.
func (c *component) takeSpare(kind int, rng *rand.Rand) int32 {
	spare := c.spare[kind]
	at, last := rng.IntN(len(spare)), len(spare)-1
	taken := spare[at]
	spare[at] = spare[last]
	c.spare[kind] = spare[:last]
	return taken
}
