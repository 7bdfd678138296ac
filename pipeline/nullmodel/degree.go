package nullmodel

// negligible is where a probability becomes 0, short of the slow subnormal floats.
const negligible = 1e-300

// degreeChances returns P(degree = k) for one node of G(n, m), for k from 0 to
// min(n − 1, m). The law is hypergeometric, as the node is in n − 1 of the pairs:
//
//	C(n − 1, k) · C(pairs − (n − 1), m − k) / C(pairs, m).
//
// It goes outwards from the mode by ratios, which keeps each entry's relative accuracy.
func degreeChances(n, m int) []float64 {
	own, others := n-1, pairs(n-1)
	rise := func(k int) float64 { // P(k + 1)/P(k)
		return float64(own-k) * float64(m-k) / (float64(k+1) * float64(others-m+k+1))
	}
	chances := make([]float64, min(own, m)+1)
	mode := (m + 1) * n / (pairs(n) + 2)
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
	if s.Size == 0 {
		return nil
	}
	tails := degreeChances(s.Size, s.Edges)
	for k := len(tails) - 2; k > 0; k-- {
		tails[k] = min(1, tails[k]+tails[k+1])
	}
	tails[0] = 1
	return tails
}
