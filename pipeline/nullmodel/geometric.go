package nullmodel

import (
	"math"
	"math/bits"

	"github.com/coterie/coterie/internal/seeded"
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

// block is the number of steps that are drawn at a time.
const block = 256

// lanes holds four generators of the kind SFC64 (Chris Doty-Humphrey's small
// fast chaotic generator), laid out for vector registers.
type lanes struct{ a, b, c, counter [4]uint64 }

func newLanes(seed uint64) (l lanes) {
	for i := range uint64(4) {
		l.a[i], l.b[i], l.c[i] = seeded.Mix(seed, 3*i), seeded.Mix(seed, 3*i+1), seeded.Mix(seed, 3*i+2)
	}
	return l
}

// steps fills a block with distances from one edge to the next, which are gaps plus 1.
func (g *geometric) steps(steps *[block]int, random *lanes) {
	if lookUp(g, steps, random) <= g.last {
		return
	}
	seed := random.a[0] ^ random.c[1]
	for i, step := range steps {
		if step > int(g.last) {
			steps[i] += g.invert(seeded.Mix(seed, uint64(i)))
		}
	}
}

// lookUpPortable fills steps from the table alone. It returns their bitwise or,
// which exceeds g.last only if one of them does.
func lookUpPortable(g *geometric, steps *[block]int, l *lanes) (union uint32) {
	step := func(r uint32) uint32 { return min(r, g.cells[r&g.last%maxCells])&g.last + 1 }
	for lane := range 4 {
		a, b, c, counter := l.a[lane], l.b[lane], l.c[lane], l.counter[lane]
		for i := lane; i < block-4; i += 8 {
			r := a + b + counter
			a, b, c, counter = b^b>>11, c+c<<3, bits.RotateLeft64(c, 24)+r, counter+1
			low, high := step(uint32(r)), step(uint32(r>>32))
			steps[i], steps[i+4] = int(low), int(high)
			union |= low | high
		}
		l.a[lane], l.b[lane], l.c[lane], l.counter[lane] = a, b, c, counter
	}
	return union
}

// invert turns 64 random bits into a gap. It caps gaps at 2⁶², past the end of
// any graph.
func (g *geometric) invert(r uint64) int {
	uniform := (float64(r>>12) + 0.5) / (1 << 52)
	return int(min(math.Log(uniform)*g.scale, 1<<62))
}
