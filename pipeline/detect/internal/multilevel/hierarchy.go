package multilevel

import (
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// The multilevel map equation (Rosvall & Bergstrom 2011,
// doi:10.1371/journal.pone.0018209) gives a codebook to every module of a tree.
// A module that the flow x leaves, and whose children are entered or visited at
// the rates r_i, adds to the code length
//
//	Λ(x + Σ r_i) − Λ(x) − Σ Λ(r_i)
//
// The root is the module with x = 0.

// codebook returns that length.
func (t *trial[W]) codebook(exit W, rates []W) float64 {
	length := t.lambda.of(int64(exit+sum(rates))) - t.lambda.of(int64(exit))
	for _, rate := range rates {
		length -= t.lambda.of(int64(rate))
	}
	return length
}

// hierarchy returns the top level of the shortest tree that it finds, and the code
// length of the whole tree.
func (t *trial[W]) hierarchy(seed uint64) (Partition, error) {
	t.random = seed
	top, length := t.subtree(t.input, 0)
	if err := t.ctx.Err(); err != nil {
		return Partition{}, err
	}
	if top == nil {
		return t.components(), nil
	}
	return Partition{top, length / t.volume}, nil
}

// subtree builds the tree under a module, which has the nodes of g and the given
// exit flow. It returns the child in which each node lies, or nil if the nodes are
// best left as the children, and the length of all the codebooks.
//
// It finds modules, groups them into ever larger ones while that shortens the
// code, keeps the largest, and builds the tree under each of those afresh.
func (t *trial[W]) subtree(g *level[W], exit W) ([]int32, float64) {
	flat := t.codebook(exit, g.mass)
	if !t.subdivide(g, exit) {
		return nil, flat
	}
	child, children := slices.Clone(t.top), t.g.index()
	for t.subdivide(children, exit) {
		for u, c := range child {
			child[u] = t.top[c]
		}
		children = t.g.index()
	}
	length := t.codebook(exit, children.out)
	position := make([]int32, g.n())
	groups := make(graph.Cover, children.n())
	for u, c := range child {
		groups[c] = append(groups[c], int32(u))
	}
	for u, v := range slices.Concat(groups...) {
		position[v] = int32(u)
	}
	var module level[W]
	for c, nodes := range groups {
		module.extract(g, nodes, position)
		for i, u := range nodes {
			module.mass[i], module.out[i] = g.mass[u], g.out[u]
		}
		_, below := t.subtree(&module, children.out[c])
		length += below
	}
	if length >= flat {
		return nil, flat
	}
	return child, length
}

// subdivide searches for modules of g's nodes, within a module of the given exit
// flow. It reports whether they give a shorter code than the nodes do.
func (t *trial[W]) subdivide(g *level[W], exit W) bool {
	if g.n() <= 2 || g.arcs == 0 || t.cancelled() {
		return false
	}
	flat := t.term(exit, sum(g.mass)) + t.lambda.of(int64(exit)) // less the same constants as search's
	length := t.search(g, exit)
	return !t.cancelled() && t.g.n() > 1 && t.g.n() < g.n() && length-t.lambda.of(int64(exit)) < flat-t.tolerance
}

// index returns a copy of a level of modules as the codebook above them sees it,
// where a module's flow is the rate at which it is entered.
func (g *level[W]) index() *level[W] {
	index := new(level[W])
	all := identity(nil, g.n())
	index.extract(g, all, all)
	copy(index.out, g.out)
	copy(index.mass, g.out)
	return index
}
