package browse

import (
	"bytes"
	"slices"
	"sync"

	"github.com/coterie/coterie/pipeline/graph"
)

// maxDrawn is the most members in a drawing.
const maxDrawn = 120

// drawing is the part of a group that the page draws.
type drawing struct {
	// Places are those of the drawn members in the group's ranking, in rising order.
	// They are left out when all are drawn.
	Places []int32 `json:"places,omitempty"`
	// Arcs has bit i·k + j set, lowest bit first, if an arc runs from the i-th of the
	// k drawn members to the j-th. An undirected edge runs both ways.
	Arcs []byte `json:"arcs"`
}

// ranks gives each node of a group 1 + its place in the ranking, and others 0.
type ranks struct{ of []int32 }

// spareRanks holds ranks that are all 0, since a network has too many groups to
// allocate them for each.
var spareRanks = sync.Pool{New: func() any { return new(ranks) }}

// with sets the ranks of the given members for as long as use runs.
func (r *ranks) with(members []int32, use func()) {
	for place, u := range members {
		r.of[u] = int32(place) + 1
	}
	use()
	for _, u := range members {
		r.of[u] = 0
	}
}

func draw(g *graph.Graph, members []int32) drawing {
	r, _ := spareRanks.Get().(*ranks)
	defer spareRanks.Put(r)
	if len(r.of) < g.N() {
		r.of = make([]int32, g.N())
	}
	var d drawing
	drawn := members
	if len(members) > maxDrawn {
		r.with(members, func() { d.Places = r.connectedTop(g, members) })
		drawn = make([]int32, maxDrawn)
		for i, place := range d.Places {
			drawn[i] = members[place]
		}
	}
	r.with(drawn, func() { d.Arcs = r.arcs(g, drawn) })
	return d
}

// connectedTop returns the places of maxDrawn members. Each in turn is the best
// ranked neighbour of those before it, or, if they have none, the best ranked
// member left. In a sparse group the top of the ranking alone would have no edges.
func (r *ranks) connectedTop(g *graph.Graph, members []int32) []int32 {
	const (
		far byte = iota
		near
		taken
	)
	states := make([]byte, len(members))
	chosen := make([]int32, maxDrawn)
	for i := range chosen {
		next := bytes.IndexByte(states, near)
		if next < 0 {
			next = bytes.IndexByte(states, far)
		}
		chosen[i] = int32(next)
		states[next] = taken
		for _, v := range g.Neighbors(members[next]) {
			if place := r.of[v] - 1; place >= 0 {
				states[place] = max(states[place], near)
			}
		}
	}
	slices.Sort(chosen)
	return chosen
}

func (r *ranks) arcs(g *graph.Graph, drawn []int32) []byte {
	k := len(drawn)
	bits := make([]byte, (k*k+7)/8)
	for i, u := range drawn {
		for at := g.Start[u]; at < g.Start[u+1]; at++ {
			j := int(r.of[g.Adj[at]]) - 1
			if j >= 0 && g.WayAt(at)&graph.Out != 0 {
				bit := i*k + j
				bits[bit/8] |= 1 << (bit % 8)
			}
		}
	}
	return bits
}
