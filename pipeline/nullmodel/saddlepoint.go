package nullmodel

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// evenTail approximates P(Σ degree² < x) in G(n, m), for x below the mean.
//
// The degrees of G(n, m) are nearly n independent Binomial(n − 1, p) variables
// that happen to sum to 2m. A sequence's chance differs from that by the factor
//
//	exp((1 − r²)/4),   r = Σ (degree − ⟨k⟩)² / ((n − 1)² p(1 − p)),
//
// (Liebenau & Wormald, arXiv:1702.08373). In- or out-degrees follow the binomial
// model exactly. Its tail is Skovgaard's conditional saddlepoint approximation, in
// the form Φ(w + ln(u/w)/w).
func evenTail(s Shape, x float64) float64 {
	size, mean, p := float64(s.Size), s.MeanDegree(), s.density()
	variance, fraction := x/size-mean*mean, mean-math.Floor(mean)
	if variance <= fraction*(1-fraction) {
		return 0 // whole numbers cannot lie closer together
	}
	t := tiltBinomial(s.Size-1, p, variance)
	w := -math.Sqrt(2 * size * t.divergence)
	u := math.Sinh(t.square) * math.Sqrt(size*t.determinant/(mean*(1-p)))
	if !s.Directed {
		r := size * variance / ((size - 1) * mean * (1 - p))
		u /= math.Exp((1 - r*r) / 4)
	}
	return distuv.UnitNormal.CDF(w + math.Log(u/w)/w)
}

// tilt describes a law of degrees reweighted by exp(linear·y + square·y²), where
// y is the degree less its mean.
type tilt struct {
	linear, square float64
	// divergence is the Kullback–Leibler divergence from the untilted law, and
	// determinant is that of the covariance matrix of y and y².
	divergence, determinant float64
}

// tiltBinomial finds, by Newton's method, the tilt of Binomial(trials, p) that
// keeps its mean and lowers its variance to the given one.
func tiltBinomial(trials int, p, variance float64) tilt {
	law := distuv.Binomial{N: float64(trials), P: p}
	mean, reach := law.Mean(), 8*law.StdDev()+12
	first := max(0, math.Ceil(mean-reach))
	var logChances []float64
	for k, logChance := first, 0.0; k <= min(law.N, mean+reach); k++ {
		logChances = append(logChances, logChance)
		logChance += math.Log((law.N - k) / (k + 1) * p / (1 - p))
	}
	floats.AddConst(-floats.LogSumExp(logChances), logChances)
	// Start from the tilt that a normal law would need, which is too much for whole numbers.
	t := tilt{square: min(0, (1/law.Variance()-1/max(variance, 0.25))/2)}
	for range 200 {
		var sums [5]float64 // of the weights times 1, y, y², y³ and y⁴
		for i, logChance := range logChances {
			y := first + float64(i) - mean
			weight := math.Exp(logChance + y*(t.linear+y*t.square))
			for power := range sums {
				sums[power] += weight
				weight *= y
			}
		}
		m1, m2, m3, m4 := sums[1]/sums[0], sums[2]/sums[0], sums[3]/sums[0], sums[4]/sums[0]
		c11, c12, c22 := m2-m1*m1, m3-m1*m2, m4-m2*m2
		t.divergence, t.determinant = t.square*variance-math.Log(sums[0]), c11*c22-c12*c12
		linear := (-c22*m1 - c12*(variance-m2)) / t.determinant
		square := (c11*(variance-m2) + c12*m1) / t.determinant
		// The step's length in the law's own metric says when to stop, and damps long steps.
		length := math.Sqrt(max(0, square*(variance-m2)-linear*m1))
		if length < 1e-9 {
			break
		}
		damping := 1 / max(1, length, math.Abs(linear), math.Abs(square))
		t.linear, t.square = t.linear+damping*linear, t.square+damping*square
	}
	return t
}
