package nullmodel

import "gonum.org/v1/gonum/floats"

// negligible is where a probability becomes 0, short of the slow subnormal floats.
const negligible = 1e-300

// degreeChances returns P(degree = k) for one node of G(N, m), for k from 0 to
// min(N − 1, m). The law is hypergeometric, as N − 1 of the T possible edges or
// arcs count towards that degree:
//
//	C(N − 1, k) · C(T − (N − 1), m − k) / C(T, m).
func (s Shape) degreeChances() []float64 {
	m, own := s.Edges, s.Size-1
	others := s.possible() - own
	rise := func(k int) float64 { // P(k + 1)/P(k)
		return float64(own-k) * float64(m-k) / (float64(k+1) * float64(others-m+k+1))
	}
	return chancesAround((m+1)*s.Size/(s.possible()+2), max(0, m-others), min(own, m), rise)
}

// chancesAround returns P(k) for k from 0 to last, given P(k + 1)/P(k) from first on. It goes
// outwards from a k near the mean, which keeps each entry's relative accuracy.
func chancesAround(middle, first, last int, rise func(k int) float64) []float64 {
	chances := make([]float64, last+1)
	chances[middle] = 1
	total := 1.0
	for k := middle; k < last && chances[k] > negligible; k++ {
		chances[k+1] = chances[k] * rise(k)
		total += chances[k+1]
	}
	for k := middle; k > first && chances[k] > negligible; k-- {
		chances[k-1] = chances[k] / rise(k-1)
		total += chances[k-1]
	}
	floats.Scale(1/total, chances)
	return chances
}

// upperTails turns each P(k) into P(k or more), in place.
func upperTails(chances []float64) []float64 {
	for k := len(chances) - 2; k > 0; k-- {
		chances[k] = min(1, chances[k]+chances[k+1])
	}
	chances[0] = 1
	return chances
}

// DegreeTails returns, at each k up to the largest possible degree, the chance
// that a given member has degree k or more in G(N, m). Chances below 1e-300 may be 0.
func (s Shape) DegreeTails() []float64 {
	if s.Size == 0 || !s.edgesFit() {
		return nil
	}
	return upperTails(s.degreeChances())
}
