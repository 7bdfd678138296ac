package nullmodel

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/mathext"
)

// gamma is the spread of the positive strengths in a community.
type gamma struct{ mean, shape float64 }

// tail returns P(S ≥ s).
func (g gamma) tail(s float64) float64 { return mathext.GammaIncRegComp(g.shape, g.shape*s/g.mean) }

// above returns the strength that has the given share of the distribution above it.
func (g gamma) above(share float64) float64 {
	return mathext.GammaIncRegCompInv(g.shape, share) * g.mean / g.shape
}

// expectedMaximum returns the mean of the highest of n draws. With F the distribution function,
//
//	∫ from 0 to 1 of F⁻¹(u^(1/n)) du.
func (g gamma) expectedMaximum(draws int) float64 {
	const points = 12
	return quad.Fixed(func(u float64) float64 { return g.above(-math.Expm1(math.Log(u) / float64(draws))) }, 0, 1, points, nil, 0)
}

// expected returns the median strength at each place in falling order. As many places
// are 0 as there are members of no strength.
func (g gamma) expected(strengths []float64) []float64 {
	positive := 0
	for _, s := range strengths {
		if s > 0 {
			positive++
		}
	}
	usual := make([]float64, len(strengths))
	for place := range positive {
		usual[place] = g.above(shareAbove(place, positive))
	}
	return usual
}

// fitGamma returns the gamma distribution of maximum likelihood for some positive strengths
// in falling order, and R more of which it is known only that they are at least the first, c:
//
//	Σ ln f(s)  +  R · ln P(S ≥ c).
func fitGamma(strengths []float64, aside int) gamma {
	// The parameters are the logarithms of the mean, in units of c, and of the shape.
	least, most := point{-50, -7}, point{50, 14}
	n, unit := float64(len(strengths)), strengths[0]
	var sum, logSum float64
	for _, s := range strengths {
		sum += s / unit
		logSum += math.Log(s) - math.Log(unit)
	}
	value := func(logMean, logShape float64) float64 {
		g := gamma{math.Exp(logMean), math.Exp(logShape)}
		logGamma, _ := math.Lgamma(g.shape)
		seen := n*(g.shape*(logShape-logMean)-logGamma) + g.shape*(logSum-sum/g.mean)
		return seen + float64(aside)*math.Log(g.tail(1))
	}
	likelihood := func(at point) slope {
		const h = 1e-4
		x, y, shape := at[0], at[1], math.Exp(at[1])
		return slope{
			value:       value(x, y),
			gradient:    point{(value(x+h, y) - value(x-h, y)) / (2 * h), (value(x, y+h) - value(x, y-h)) / (2 * h)},
			information: symmetric{first: n * shape, second: n * shape * (shape*mathext.Zeta(2, shape) - 1)},
		}
	}
	// The start takes the strengths that are set aside as c, and the shape as 1/(2(ln mean − mean ln)).
	all := n + float64(aside)
	logMean := math.Log((sum + float64(aside)) / all)
	best := maximize(likelihood, point{logMean, -math.Log(2 * max(logMean-logSum/all, 0))}, least, most)
	return gamma{unit * math.Exp(best[0]), math.Exp(best[1])}
}
