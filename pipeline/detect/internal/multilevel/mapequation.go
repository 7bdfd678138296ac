package multilevel

import (
	"context"
	"math"
)

// mapEquation is the objective of Infomap, the two-level code length of an
// undirected graph (Rosvall & Bergstrom 2008, doi:10.1073/pnas.0706851105):
//
//	L = Λ(q) + Σ_c [ Λ(q_c + p_c) − 2Λ(q_c) ] − Σ_i Λ(p_i),   Λ(x) = x·log2 x
//
// where p_i is the flow through node i, p_c that through module c, q_c the flow
// that leaves c and q = Σ q_c. Flows are held as edge weights, not as shares of
// the total 2m. That multiplies L by 2m and changes nothing else.
type mapEquation[W amount] struct {
	*engine[W]
	lambda    *lambdaTable
	tolerance float64
	// outer is the flow that leaves the module being divided, if the graph is one. It counts towards q.
	outer W

	modules []module[W]
	exit    W       // q
	index   float64 // Λ(q)
	slope   float64 // 2Λ′(q), which is what Λ(q) loses when an edge comes inside a module
	met     []int32 // the modules next to the node in hand
}

func newMapEquation[W amount](ctx context.Context, jobs int) *mapEquation[W] {
	return &mapEquation[W]{engine: newEngine[W](ctx, jobs), lambda: lambda()}
}

type module[W amount] struct {
	exit W       // q_c
	term float64 // see mapEquation.term
}

// term returns a module's own part of L, Λ(q_c + p_c) − 2Λ(q_c).
func (o *mapEquation[W]) term(exit, flow W) float64 {
	return o.lambda.of(int64(exit+flow)) - 2*o.lambda.of(int64(exit))
}

// length returns L + Σ_i Λ(p_i) for the modules that are the current level's nodes.
func (o *mapEquation[W]) length() float64 {
	var terms float64
	for c, flow := range o.g.mass {
		terms += o.term(o.g.out[c], flow)
	}
	return o.lambda.of(int64(o.outer+sum(o.g.out))) + terms
}

func (o *mapEquation[W]) prepare() float64 {
	g, exit := o.g, o.outer
	o.met = sized(o.met, g.n()+1)
	o.modules = zeroed(o.modules, g.n())
	for u, c := range o.label {
		out := g.out[u]
		if len(o.vacant) > 0 {
			out -= g.linkTo(c, g.row(int32(u)), o.label)
		}
		o.modules[c].exit += out
		exit += out
	}
	for c, cell := range o.workers[0].cells {
		o.modules[c].term = o.term(o.modules[c].exit, cell.total)
	}
	o.setExit(exit, o.lambda.of(int64(exit)))
	return o.tolerance
}

func (o *mapEquation[W]) setExit(exit W, index float64) {
	o.exit, o.index = exit, index
	o.slope = 2 * (index/float64(max(exit, 1)) + math.Log2E)
}

func (o *mapEquation[W]) visit(nodes []int32) (total float64) {
	for i, u := range nodes {
		if o.g.arcs >= distantArcs {
			o.g.anticipate(nodes[i:], o.label, o.workers[0].cells)
			o.g.anticipateWaking(u, o.slack)
		}
		total += o.settle(u)
	}
	return total
}

// option is a module that a node could join, with the weight of its edges there and the cost.
type option[W amount] struct {
	module int32
	link   W
	cost   float64
}

// settle moves u to the module that shortens L most, and returns by how much.
//
// It takes u out of its module, and compares the costs of joining each. If u has the
// flow p_u, the exit flow q_u and edges of weight e into module c, that cost is
//
//	Λ(q − 2e) − Λ(q) + term(q_c + q_u − 2e, p_c + p_u) − term(q_c, p_c)
func (o *mapEquation[W]) settle(u int32) float64 {
	source, cells := o.label[u], o.workers[0].cells
	flow, out := o.g.mass[u], o.g.out[u]
	own := &cells[source]
	own.link = 1 // keeps it off the list
	met := o.g.tally(o.g.row(u), o.label, cells, o.met)
	inner := own.link - 1
	own.link = 0

	left := module[W]{exit: o.modules[source].exit - out + 2*inner}
	left.term = o.term(left.exit, own.total-flow)
	apart := o.exit + 2*inner // q, with u alone
	stay := o.modules[source].term - left.term
	var best option[W]
	if out < o.exit/64 {
		best = o.cheapestByTangent(met, out, flow)
		stay -= float64(o.slope * float64(inner))
	} else {
		best = o.cheapest(met, out, flow, apart)
		stay += o.index - o.lambda.of(int64(apart))
	}
	if single := o.term(out, flow); single < best.cost && own.total > flow {
		best = option[W]{module: alone, cost: single}
	}
	if best.cost >= stay {
		// An edge is worth about a third of the slope, once the modules' terms are counted.
		o.slack[u] = W(min(3*(best.cost-stay)/o.slope, float64(out)))
		return 0
	}
	return o.join(u, best, left, apart-2*best.link)
}

// cheapest returns the best of the modules met for a node that stands alone, when q
// is apart. It clears their links.
func (o *mapEquation[W]) cheapest(met []int32, out, flow, apart W) option[W] {
	best, index := option[W]{module: alone, cost: math.Inf(1)}, o.lambda.of(int64(apart))
	for _, c := range met {
		cell, m := &o.workers[0].cells[c], &o.modules[c]
		e := cell.link
		cell.link = 0
		cost := o.lambda.of(int64(apart-2*e)) - index + o.term(m.exit+out-2*e, cell.total+flow) - m.term
		if cost < best.cost {
			best = option[W]{c, e, cost}
		}
	}
	return best
}

// cheapestByTangent is cheapest for a node that is a small part of q, so that
// Λ(q − 2e) − Λ(q) is close to −e·slope.
func (o *mapEquation[W]) cheapestByTangent(met []int32, out, flow W) option[W] {
	best := option[W]{module: alone, cost: math.Inf(1)}
	cells, modules, lambda, slope := o.workers[0].cells, o.modules, o.lambda, o.slope
	for _, c := range met {
		cell, m := at(cells, int(c)), at(modules, int(c))
		e := cell.link
		cell.link = 0
		exit := int64(m.exit + out - 2*e)
		term := lambda.of(exit+int64(cell.total+flow)) - 2*lambda.of(exit)
		if cost := term - (m.term + float64(slope*float64(e))); cost < best.cost {
			best = option[W]{c, e, cost}
		}
	}
	return best
}

// join moves u to the target if that shortens L, now without any approximation, and
// returns by how much. Its old module then becomes left, and q becomes exit.
func (o *mapEquation[W]) join(u int32, target option[W], left module[W], exit W) float64 {
	var before module[W]
	flow := o.g.mass[u]
	if target.module != alone {
		before = o.modules[target.module]
		flow += o.workers[0].cells[target.module].total
	}
	joined := module[W]{exit: before.exit + o.g.out[u] - 2*target.link}
	joined.term = o.term(joined.exit, flow)
	source, index := o.label[u], o.lambda.of(int64(exit))
	old := o.index + o.modules[source].term + before.term
	gain := old - (index + left.term + joined.term)
	// The margin lies above the rounding error of the sums.
	if gain <= 1e-13*(o.index+math.Abs(before.term)+math.Abs(left.term)+math.Abs(joined.term)) {
		o.slack[u] = 0
		return 0
	}
	o.modules[o.transfer(u, target.module)] = joined
	o.modules[source] = left
	o.setExit(exit, index)
	return gain
}
