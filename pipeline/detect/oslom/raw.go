package oslom

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/coterie/coterie/pipeline/graph"
)

// grouping is a partition whose nodes move to the group that scores them best.
type grouping struct {
	g *graph.Graph // its weights are numbers of parallel edges
	// relative, if not nil, runs beside g.Adj and selects the weighting.
	relative []float64
	label    []int32
	groups   []rawGroup
	adjacent []int32
}

type rawGroup struct {
	boundary
	size int32
	// links and weight are those of the node being moved; 0 between moves.
	links  int32
	weight float64
}

// rawGroups starts from singletons and, in random order, moves each node to the
// adjacent group that gives it the lowest random score, until the number of moves
// stalls. It returns the connected parts of the groups.
func (s *search) rawGroups(g *graph.Graph, relative []float64) graph.Cover {
	n, ends := g.N(), 2*int(g.TotalWeight())
	p := grouping{g: g, relative: relative, label: make([]int32, n), groups: make([]rawGroup, n)}
	due, next, waiting := make([]int32, n), make([]int32, 0, n), make([]bool, n)
	for u := range int32(n) {
		p.label[u], due[u] = u, u
		p.groups[u] = rawGroup{boundary: boundary{0, ends}.with(int(g.Strength(u)), 0), size: 1}
	}
	if ends+ends/16+1 >= len(s.scores.factorials) { // rounding can give a module graph more edges than the graph
		s.scores.factorials = newLogFactorials(ends)
	}
	for history := make([]int, 0, 32); len(due) > 0 && !stalled(history); {
		moves := 0
		for i := range due {
			if i%1024 == 1023 && s.cancelled() {
				return nil
			}
			j := i + s.random.below(len(due)-i)
			due[i], due[j] = due[j], due[i]
			if !p.move(due[i], &s.scores, &s.random) {
				continue
			}
			moves++
			for _, v := range g.Neighbors(due[i]) {
				if !waiting[v] {
					waiting[v] = true
					next = append(next, v)
				}
			}
		}
		history = append(history, moves)
		due, next = next, due[:0]
		for _, u := range due {
			waiting[u] = false
		}
	}
	return p.connectedParts()
}

// stalled says, from the number of moves in each sweep so far, that the groups have
// formed, and that nodes now only go to and fro among those that score them alike.
func stalled(moves []int) bool {
	last := len(moves) - 1
	return last >= 4 && 100*moves[last] > 70*moves[last-3]
}

// move puts u in its best adjacent group, and says whether that is a new one.
func (p *grouping) move(u int32, scores *scorer, random *stream) bool {
	g, own := p.g, p.label[u]
	adjacent := p.adjacent[:0]
	k := 0
	for i := g.Start[u]; i < g.Start[u+1]; i++ {
		c, count := p.label[g.Adj[i]], int32(g.WeightAt(i))
		group := &p.groups[c]
		if group.links == 0 {
			adjacent = append(adjacent, c)
		}
		group.links += count
		k += int(count)
		if p.relative != nil {
			group.weight += p.relative[i]
		}
	}
	from := &p.groups[own]
	from.boundary = from.without(k, int(from.links))
	from.size--
	best := p.bestGroup(own, adjacent, k, scores, random)
	to := &p.groups[best]
	to.boundary = to.with(k, int(to.links))
	to.size++
	for _, c := range adjacent {
		p.groups[c].links, p.groups[c].weight = 0, 0
	}
	p.label[u] = best
	p.adjacent = adjacent
	return best != own
}

// bestGroup returns the adjacent group that gives a node of degree k the lowest
// random score. The node's own group, which it has left, gets a slight advantage.
func (p *grouping) bestGroup(own int32, adjacent []int32, k int, scores *scorer, random *stream) int32 {
	if len(adjacent) == 1 {
		return adjacent[0]
	}
	// Its own group is the likeliest to win, and scoring it first spares many others.
	if at := slices.Index(adjacent, own); at > 0 {
		adjacent[0], adjacent[at] = own, adjacent[0]
	}
	best, lowest := own, math.Inf(1)
	for _, c := range adjacent {
		group, u, w := &p.groups[c], random.uniform(), weighting{1, 1}
		if p.relative != nil {
			w = newWeighting(int(group.links), group.weight, p.g.N()-int(group.size), group.out)
		}
		if group.links == 1 && lowest <= w.rw && group.cannotBeat(lowest, k, u*w.rise*w.rw) {
			continue
		}
		r := w.score(scores.rough(k, int(group.links), group.boundary).at(u))
		if c == own {
			r *= 0.999
		}
		if r < lowest {
			best, lowest = c, r
		}
	}
	return best
}

func (p *grouping) connectedParts() graph.Cover {
	inner := graph.Graph{Start: make([]uint32, 1, len(p.g.Start)), Adj: make([]int32, 0, len(p.g.Adj))}
	for u, c := range p.label {
		for _, v := range p.g.Neighbors(int32(u)) {
			if p.label[v] == c {
				inner.Adj = append(inner.Adj, v)
			}
		}
		inner.Start = append(inner.Start, uint32(len(inner.Adj)))
	}
	return inner.Components()
}

// relativeWeights returns each entry of g.Adj's weight over the harmonic mean of
// its two ends' mean weights.
func relativeWeights(g *graph.Graph) []float64 {
	inverseMean := make([]float64, g.N())
	for u := range int32(g.N()) {
		inverseMean[u] = float64(g.Degree(u)) / max(g.Strength(u), 1)
	}
	relative := make([]float64, len(g.Adj))
	for u := range g.N() {
		for i := g.Start[u]; i < g.Start[u+1]; i++ {
			relative[i] = g.WeightAt(i) * (inverseMean[u] + inverseMean[g.Adj[i]]) / 2
		}
	}
	return relative
}

// weighting joins the random score r of a node's x links into a group with their
// total relative weight W. N nodes lie outside the group, and O links leave it.
// The score is y·(1 − ln y), which rises with
//
//	y = r_t·r_w
//	r_t = min(1, r·(N+1) / (min(N, ⌊O/x⌋+1) + 1)),   r_w = e^−W·Σ_{i<x} W^i/i!
//
// Scores are only compared, so y stands for them.
type weighting struct{ rise, rw float64 }

func newWeighting(x int, W float64, N, O int) weighting {
	rise := float64(N+1) / float64(min(N, O+1)+1)
	if x == 1 {
		return weighting{rise, exp(-W)}
	}
	return weighting{float64(N+1) / float64(min(N, O/x+1)+1), poissonBelow(x, W)}
}

func (w weighting) score(r float64) float64 { return max(min(1, r*w.rise)*w.rw, leastScore*leastScore) }

// poissonBelow returns e^−W·Σ_{i<x} W^i/i!.
func poissonBelow(x int, W float64) float64 {
	if x > 16 {
		return mathext.GammaIncRegComp(float64(x), W)
	}
	sum, term := 0.0, exp(-W)
	for i := 1; i <= x; i++ {
		sum += term
		term *= W / float64(i)
	}
	return sum
}
