package svi

import "math"

// lanes is the number of values in a vector register. Every slice given to a
// kernel has a length that is a multiple of it.
const lanes = 8

func padded(length int) int { return (length + lanes - 1) / lanes * lanes }

// kernels are the loops over all K communities.
type kernels struct {
	dot func(x, y []float32) float32
	// addScaled adds a·x to sum.
	addScaled func(sum, x []float32, a float32)
	// blend replaces sum by w·(sum + a·x).
	blend func(sum, w, x []float32, a float32)
	// above lists the places where x exceeds least, and returns their number.
	above func(places []int32, x []float32, least float32) int
	// uniform fills x with the numbers in (0, 2²⁴) that key stands for.
	uniform func(x []float32, key uint32)
	// expSum sets out to exp(x + y) over its largest value, at least exp(leastLog).
	expSum func(out, x, y []float32)
	// expDigamma replaces x by exp ψ(max(x, leastGamma)), to a relative 1e-5.
	expDigamma func(x []float32)
}

// These floors keep products of weights within the range of a float32.
const (
	leastLog   = -40
	leastGamma = 1.0 / 28 // exp ψ is 4e-13 here
)

var portable = kernels{dot, addScaled, blend, above, uniform, expSum, expDigamma}

// vec is the fastest set of kernels that the processor can run.
var vec = portable

func dot(x, y []float32) float32 {
	var a, b, c, d float32
	y = y[:len(x)]
	for k := 0; k+3 < len(x); k += 4 {
		a, b, c, d = a+x[k]*y[k], b+x[k+1]*y[k+1], c+x[k+2]*y[k+2], d+x[k+3]*y[k+3]
	}
	return a + b + c + d
}

func addScaled(sum, x []float32, a float32) {
	for k, v := range x[:len(sum)] {
		sum[k] += a * v
	}
}

func blend(sum, w, x []float32, a float32) {
	w = w[:len(sum)]
	for k, v := range x[:len(sum)] {
		sum[k] = w[k] * (sum[k] + a*v)
	}
}

func above(places []int32, x []float32, least float32) (count int) {
	for k, v := range x {
		if v > least {
			places[count] = int32(k)
			count++
		}
	}
	return count
}

// uniform scrambles a Weyl sequence with the finaliser of MurmurHash3.
func uniform(x []float32, key uint32) {
	for k := range x {
		h := key + uint32(k)*0x9e3779b9
		h = (h ^ h>>16) * 0x85ebca6b
		h = (h ^ h>>13) * 0xc2b2ae35
		x[k] = float32(int32(h>>8 | 1))
	}
}

func expSum(out, x, y []float32) {
	top := float32(math.Inf(-1))
	for k := range out {
		out[k] = x[k] + y[k]
		if out[k] > top {
			top = out[k]
		}
	}
	floor := float32(math.Exp(leastLog))
	for k, v := range out {
		out[k] = floor
		if v-top > leastLog {
			out[k] = float32(math.Exp(float64(v - top)))
		}
	}
}

// expDigamma takes four steps of the recurrence for ψ, and then the asymptotic
// series of exp ψ(y + ½):
//
//	ψ(x) = ψ(x+4) − 1/x − 1/(x+1) − 1/(x+2) − 1/(x+3)
//	exp ψ(y + ½) = y + 1/(24y) − 37/(5760y³) + 10313/(2903040y⁵) − …
func expDigamma(values []float32) {
	for k, v := range values {
		x := max(float64(v), leastGamma)
		p := x * (x + 3) // Then (x+1)(x+2) = p+2.
		steps := (4*x + 6) * (p + 1) / (p * (p + 2))
		y := x + 3.5
		r := 1 / y
		values[k] = float32(math.Exp(-steps) * (y + r*(1.0/24-r*r*(37.0/5760-r*r*(10313.0/2903040)))))
	}
}
