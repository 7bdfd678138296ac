package nullmodel

import (
	"math"

	"github.com/coterie/coterie/pipeline/seeded"
)

// geometric draws the number of pairs passed over before the next edge,
//
//	P(gap = i) = p(1 − p)ⁱ,
//
// from 32 random bits and one look-up, by Walker's alias method (1977,
// doi:10.1145/355744.355749). The table's last outcome stands for every longer
// gap, whose remainder is geometric again and is drawn by inversion.
type geometric struct {
	// A cell holds its other outcome in the bits of last, and in the bits above
	// them the chance of keeping its own.
	cells [maxCells]uint32
	last  uint32
	// scale is 1/ln(1 − p).
	scale float64
}

// maxCells keeps the table within half of a first-level cache.
const maxCells = 4096

func newGeometric(p float64) *geometric {
	size := 2
	for size < maxCells && float64(size)*p < 8 {
		size *= 2
	}
	g := &geometric{last: uint32(size - 1), scale: 1 / math.Log1p(-p)}
	mass, longer := make([]float64, size), float64(size)
	for i := range size - 1 {
		mass[i] = longer * p
		longer -= mass[i]
	}
	mass[size-1] = longer
	var light, heavy []uint32
	place := func(i uint32) {
		g.cells[i] = i
		if mass[i] < 1 {
			light = append(light, i)
		} else {
			heavy = append(heavy, i)
		}
	}
	for i := range uint32(size) {
		place(i)
	}
	for len(light) > 0 && len(heavy) > 0 {
		own, other := light[len(light)-1], heavy[len(heavy)-1]
		light, heavy = light[:len(light)-1], heavy[:len(heavy)-1]
		g.cells[own] = uint32(mass[own]*(1<<32))&^g.last | other
		mass[other] -= 1 - mass[own]
		place(other)
	}
	return g
}

// walk fills edges with the places of the edges that follow the given place.
func (g *geometric) walk(edges *[block]int, place int, seed uint64) {
	for i := 0; i < block; i += 2 {
		r := seeded.Mix(seed, uint64(i))
		edges[i], edges[i+1] = g.lookUp(uint32(r)), g.lookUp(uint32(r>>32))
	}
	last := int(g.last)
	for i, gap := range edges {
		if gap == last {
			gap += g.invert(seeded.Mix(seed, uint64(block+i)))
		}
		place += gap + 1
		edges[i] = place
	}
}

func (g *geometric) lookUp(r uint32) int {
	own := r & g.last
	cell := g.cells[own%maxCells]
	if r < cell {
		cell = r
	}
	return int(cell & g.last)
}

// invert turns 64 random bits into a gap. It caps gaps at 2⁶², past the end of
// any graph, which is where p = 0 puts them.
func (g *geometric) invert(r uint64) int {
	uniform := (float64(r>>12) + 0.5) / (1 << 52)
	return int(min(math.Log(uniform)*g.scale, 1<<62))
}
