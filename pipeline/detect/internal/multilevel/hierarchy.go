package multilevel

import "slices"

// The multilevel map equation (Rosvall & Bergstrom 2011,
// doi:10.1371/journal.pone.0018209) gives a codebook to every module of a tree.
// A module that the flow x leaves, and whose children are entered or visited at
// the rates r_i, adds to the code length
//
//	Λ(x + Σ r_i) − Λ(x) − Σ Λ(r_i)
//
// The root is the module with x = 0.

// codebook returns that length.
func codebook[W amount](exit W, rates []W) float64 {
	lambda := lambda()
	length := lambda.of(int64(exit+sum(rates))) - lambda.of(int64(exit))
	for _, rate := range rates {
		length -= lambda.of(int64(rate))
	}
	return length
}

// tree builds the tree under a module, which has the nodes of g and the given exit
// flow. It returns the child in which each node lies, or no labels if the nodes are
// best left as the children, and the length of all the codebooks.
//
// It finds modules, groups them into ever larger ones while that shortens the
// code, keeps the largest, and builds the tree under each of those afresh.
func (c *coder[W]) tree(g *level[W], exit W) Partition {
	flat := Partition{Objective: codebook(exit, g.mass)}
	if !c.subdivide(g, exit) {
		return flat
	}
	child, children := slices.Clone(c.top), c.g.index()
	for c.subdivide(children, exit) {
		for u, module := range child {
			child[u] = c.top[module]
		}
		children = c.g.index()
	}
	length := codebook(exit, children.out)
	var modules groups
	modules.sort(child)
	var module level[W]
	for i := range modules.count() {
		nodes := modules.members(i)
		module.extract(g, nodes, modules.position)
		// The nodes keep their flows, including those that leave the module.
		for j, u := range nodes {
			module.mass[j], module.out[j] = g.mass[u], g.out[u]
		}
		length += c.tree(&module, children.out[i]).Objective
	}
	if length >= flat.Objective {
		return flat
	}
	return Partition{child, length}
}

// treeTunings limits the tunings of each search within a tree, most of whose results are replaced.
const treeTunings = 3

// subdivide searches for modules of g's nodes, within a module of the given exit
// flow. It reports whether they give a shorter code than the nodes do.
func (c *coder[W]) subdivide(g *level[W], exit W) bool {
	if g.n() <= 2 || g.arcs == 0 || c.cancelled() {
		return false
	}
	c.begin(g, exit, leastShortening)
	c.climb(c.mapEquation, nil)
	c.tune(g, treeTunings)
	if c.cancelled() || c.g.n() == 1 || c.g.n() == g.n() {
		return false
	}
	return c.length()-c.leaves < codebook(exit, g.mass)-c.tolerance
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
