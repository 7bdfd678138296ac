// Package multilevel finds partitions by moving nodes between communities,
// merging groups of nodes into one, and moving those in turn. BGLL, Leiden, RB,
// CPM and Infomap are all built from these steps.
//
// The mathematics is in two objectives, and the methods that use them:
//
//	potts.go        modularity, RB and CPM, and the gain ΔQ of a move
//	refine.go       Leiden's division of communities into connected parts
//	search.go       Louvain and Leiden
//	mapequation.go  the code length, and the change in it of a move
//	coder.go        one search for a short code, with its tunings
//	infomap.go      the trials, and how they are combined
//	hierarchy.go    the multilevel map equation
//
// The rest serves both: engine.go climbs the levels of level.go, move.go sweeps over
// one, aggregate.go builds the next, and tally.go has the loops over edges.
//
// A result depends on the graph and the seed alone. Most of what runs in parallel is
// work whose pieces cannot affect each other: finding the nodes that want to move,
// refining communities, and building the rows of the next level. Moves are made one at
// a time, so that each improves the objective.
package multilevel
