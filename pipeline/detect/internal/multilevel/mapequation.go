package multilevel

import (
	"math"
	"sync"
)

// mapEquation is the objective of Infomap, the two-level code length of an
// undirected graph (Rosvall & Bergstrom 2008, doi:10.1073/pnas.0706851105):
//
//	L = Λ(q) − 2·Σ_c Λ(q_c) − Σ_i Λ(p_i) + Σ_c Λ(q_c + p_c),   Λ(x) = x·log2 x
//
// where p_i is the flow through node i, p_c that through module c, q_c the flow
// that leaves c and q = Σ q_c. Flows are held as edge weights, not as shares of
// the total 2m. That multiplies L by 2m and changes nothing else.
type mapEquation[W amount] struct {
	*engine[W]
	lambda    *lambdaTable
	met       []int32
	modules   []module[W]
	exit      W // q
	outer     W
	tolerance float64
}

type module[W amount] struct {
	exit W       // q_c
	term float64 // see mapEquation.term
}

// term returns a module's own part of L, Λ(q_c + p_c) − 2Λ(q_c).
func (o *mapEquation[W]) term(exit, flow W) float64 {
	return o.lambda.of(int64(exit+flow)) - 2*o.lambda.of(int64(exit))
}

func (o *mapEquation[W]) prepare() float64 {
	g := o.g
	o.met, o.modules = sized(o.met, g.n()+1), zeroed(o.modules, g.n())
	o.exit = o.outer
	for u, c := range o.label {
		out := g.out[u]
		if len(o.vacant) > 0 {
			out -= g.linkTo(c, g.row(int32(u)), o.label)
		}
		o.modules[c].exit += out
		o.exit += out
	}
	for c, cell := range o.workers[0].cells {
		o.modules[c].term = o.term(o.modules[c].exit, cell.total)
	}
	return o.tolerance
}

func (o *mapEquation[W]) visit(nodes []int32) (total float64) {
	for i, u := range nodes {
		if o.g.arcs >= distantArcs {
			o.g.anticipate(nodes[i:], o.label, o.workers[0].cells)
			o.anticipateWaking(u)
		}
		total += o.settle(u)
	}
	return total
}

// settle moves u to the module that shortens L most, and returns by how much.
//
// It compares each choice with u as a module of its own. Joining a module to which
// u has edges of weight e takes 2e from q, and adds u's exit flow less 2e to q_c.
func (o *mapEquation[W]) settle(u int32) float64 {
	w, source := &o.workers[0], o.label[u]
	cells, flow, out := w.cells, o.g.mass[u], o.g.out[u]
	own := &cells[source]
	own.link = 1 // keeps it off the list
	met := o.g.tally(o.g.row(u), o.label, cells, o.met)
	inner := own.link - 1
	own.link = 0

	left := module[W]{exit: o.modules[source].exit - out + 2*inner}
	left.term = o.term(left.exit, own.total-flow)
	apart := o.exit + 2*inner
	stay := o.lambda.of(int64(o.exit)) + o.modules[source].term - left.term

	target, link := int32(alone), W(0)
	best := o.lambda.of(int64(apart)) + o.term(out, flow)
	var last W
	var index float64 // Λ(q) after a move along edges of weight last
	for _, c := range met {
		cell, m := at(cells, int(c)), at(o.modules, int(c))
		e := cell.link
		cell.link = 0
		if e != last {
			last, index = e, o.lambda.of(int64(apart-2*e))
		}
		if cost := index + o.term(m.exit+out-2*e, cell.total+flow) - m.term; cost < best {
			best, target, link = cost, c, e
		}
	}
	// The margin lies above the rounding error of the sums.
	if stay-best <= 1e-13*math.Abs(stay) || target == alone && own.total == flow {
		o.slack[u] = 0
		return 0
	}
	target = o.transfer(u, target)
	joined := &o.modules[target]
	joined.exit += out - 2*link
	joined.term = o.term(joined.exit, cells[target].total)
	o.modules[source], o.exit = left, apart-2*link
	return stay - best
}

// length returns L + Σ_i Λ(p_i) for the modules that are the current level's nodes.
func (o *mapEquation[W]) length() float64 {
	exit := o.outer
	var terms float64
	for c, flow := range o.g.mass {
		out := o.g.out[c]
		exit += out
		terms += o.term(out, flow)
	}
	return o.lambda.of(int64(exit)) + terms
}

// lambdaTable evaluates Λ(x) = x·log2 x for whole numbers.
type lambdaTable struct {
	small [1 << 13]float64
	// steps divide [1, 2) evenly, and hold 1/x and log2 x at the middle of each.
	steps [1 << stepBits]struct{ inverse, log float64 }
}

const stepBits = 10

var lambda = sync.OnceValue(func() *lambdaTable {
	t := new(lambdaTable)
	for i := range t.steps {
		middle := 1 + (float64(i)+0.5)/(1<<stepBits)
		t.steps[i].inverse, t.steps[i].log = 1/middle, math.Log(middle)*math.Log2E
	}
	for x := 1; x < len(t.small); x++ {
		t.small[x] = t.large(int64(x))
	}
	return t
})

func (t *lambdaTable) of(x int64) float64 {
	if uint64(x) < 1<<13 {
		return t.small[x]
	}
	return t.large(x)
}

// large writes x as 2^k·s·(1+r), where s is the nearest step. Then |r| < 2^−11,
// and four terms of the series for ln(1+r) reach full precision.
func (t *lambdaTable) large(x int64) float64 {
	const fraction = 52
	bits := math.Float64bits(float64(x))
	step := &t.steps[bits>>(fraction-stepBits)%(1<<stepBits)]
	r := float64(math.Float64frombits(bits&(1<<fraction-1)|1023<<fraction)*step.inverse) - 1
	series := math.Log2E + float64(r*(-math.Log2E/2+float64(r*(math.Log2E/3-float64(r*(math.Log2E/4))))))
	return float64(float64(x) * (float64(int64(bits>>fraction)-1023) + step.log + float64(r*series)))
}
