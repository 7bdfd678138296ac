package multilevel

import (
	"math"
	"sync"
)

// lambdaTable evaluates Λ(x) = x·log2 x for whole numbers, several times as fast as
// math.Log2 and with the same rounding on every processor.
type lambdaTable struct {
	small [tabulated]float64
	// steps divide [1, 2) evenly, and hold 1/x and log2 x at the middle of each.
	steps [1 << stepBits]struct{ inverse, log float64 }
}

const (
	tabulated = 1 << 17
	stepBits  = 10
)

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
	if uint64(x) < tabulated {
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
