package nullmodel

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/coterie/coterie/internal/seeded"
)

// scattering is chance in a weighted community: its m weights fall at random on m of its
// T = N(N − 1)/2 pairs.
type scattering struct {
	size    int
	weights []float64
}

// centralSums returns the sums of the second and fourth powers of the weights' deviations
// from their mean, over all T pairs.
func (s scattering) centralSums() (mean, second, fourth float64) {
	for _, w := range s.weights {
		mean += w
	}
	mean /= float64(pairs(s.size))
	empty := float64(pairs(s.size) - len(s.weights))
	second, fourth = empty*mean*mean, empty*mean*mean*mean*mean
	for _, w := range s.weights {
		square := (w - mean) * (w - mean)
		second += square
		fourth += square * square
	}
	return mean, second, fourth
}

// variance returns the mean and the standard deviation of VAR(s), the population variance
// of the strengths. With σ² the variance of the weights over all pairs, the mean is
//
//	(N − 1)²σ² / (N + 1).
//
// VAR(s) varies only by the products of weights that meet at a member, and each pair meets
// d = 2(N − 2) others. So its variance is that of Mantel's statistic (1967, Cancer Res. 27:209),
// with S₂ and S₄ from centralSums:
//
//	2d(1 − d/(T − 1)) / (N²(T − 3)) · (S₂²(1 + 1/((T − 1)(T − 2))) − S₄·T/(T − 2)).
func (s scattering) variance() (mean, deviation float64) {
	_, second, fourth := s.centralSums()
	n, t := float64(s.size), float64(pairs(s.size))
	mean = (n - 1) * (n - 1) * second / (t * (n + 1))
	if s.size <= 3 {
		return mean, 0
	}
	d := 2 * (n - 2)
	weights := second*second*(1+1/((t-1)*(t-2))) - fourth*t/(t-2)
	return mean, math.Sqrt(2*d*(1-d/(t-1))*max(weights, 0)/(t-3)) / n
}

// strengthBound returns a function that bounds the chance of any member being so strong.
// It is N times Bernstein's inequality, which holds without replacement too (Hoeffding 1963,
// doi:10.1080/01621459.1963.10500830). With t the excess over the mean strength,
//
//	N · exp(−t² / (2(N − 1)σ² + 2t·w_max/3)).
func (s scattering) strengthBound() func(strength float64) float64 {
	mean, second, _ := s.centralSums()
	own, heaviest := float64(s.size-1), slices.Max(s.weights)
	return func(strength float64) float64 {
		t := strength - own*mean
		if t <= 0 {
			return 1
		}
		return float64(s.size) * math.Exp(-t*t/(2*own*second/float64(pairs(s.size))+2*t*heaviest/3))
	}
}

// draw calls see with the members' strengths in each of some scatters. They depend on the
// weights alone, so no p-value depends on a seed.
func (s scattering) draw(count int, see func(strengths []float64)) {
	place := s.placer(seeded.Stream(uint64(s.size), len(s.weights)))
	strengths := make([]float64, s.size)
	for range count {
		clear(strengths)
		for i, w := range s.weights {
			pair := place(i)
			strengths[pair[0]] += w
			strengths[pair[1]] += w
		}
		see(strengths)
	}
}

// placer returns a function that gives the i-th weight of a scatter a pair that no earlier
// one has. It shuffles a list of all the pairs, unless so few are needed that the list would
// be the greater cost.
func (s scattering) placer(random *rand.Rand) func(i int) [2]int32 {
	const pairsPerWeight = 32
	size := int32(s.size)
	if pairs(s.size) > pairsPerWeight*len(s.weights) {
		taken := make(map[[2]int32]bool, len(s.weights))
		return func(i int) [2]int32 {
			if i == 0 {
				clear(taken)
			}
			for {
				u, v := random.Int32N(size), random.Int32N(size)
				if pair := [2]int32{min(u, v), max(u, v)}; u != v && !taken[pair] {
					taken[pair] = true
					return pair
				}
			}
		}
	}
	all := make([][2]int32, 0, pairs(s.size))
	for u := range size {
		for v := range u {
			all = append(all, [2]int32{u, v})
		}
	}
	return func(i int) [2]int32 {
		j := i + random.IntN(len(all)-i)
		all[i], all[j] = all[j], all[i]
		return all[i]
	}
}
