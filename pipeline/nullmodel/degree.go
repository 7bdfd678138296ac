package nullmodel

// negligible is where a probability becomes 0, short of the slow subnormal floats.
const negligible = 1e-300

// degreeChances returns P(degree = k) for one node of G(N, m), for k from 0 to
// min(N − 1, m). The law is hypergeometric, as N − 1 of the T possible edges or
// arcs count towards that degree:
//
//	C(N − 1, k) · C(T − (N − 1), m − k) / C(T, m).
//
// It goes outwards from the mode by ratios, which keeps each entry's relative accuracy.
func (s Shape) degreeChances() []float64 {
	m, own := s.Edges, s.Size-1
	others := s.possible() - own
	rise := func(k int) float64 { // P(k + 1)/P(k)
		return float64(own-k) * float64(m-k) / (float64(k+1) * float64(others-m+k+1))
	}
	chances := make([]float64, min(own, m)+1)
	mode := (m + 1) * s.Size / (s.possible() + 2)
	chances[mode] = 1
	total := 1.0
	for k := mode; k+1 < len(chances) && chances[k] > negligible; k++ {
		chances[k+1] = chances[k] * rise(k)
		total += chances[k+1]
	}
	for k := mode; k > max(0, m-others) && chances[k] > negligible; k-- {
		chances[k-1] = chances[k] / rise(k-1)
		total += chances[k-1]
	}
	for k := range chances {
		chances[k] /= total
	}
	return chances
}

// DegreeTails returns, at each k up to the largest possible degree, the chance
// that a given member has degree k or more in G(N, m). Chances below 1e-300 may be 0.
func (s Shape) DegreeTails() []float64 {
	if s.Size == 0 || !s.edgesFit() {
		return nil
	}
	tails := s.degreeChances()
	for k := len(tails) - 2; k > 0; k-- {
		tails[k] = min(1, tails[k]+tails[k+1])
	}
	tails[0] = 1
	return tails
}
