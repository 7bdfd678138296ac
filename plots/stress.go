package plots

import (
	"math"
	"math/rand/v2"
)

// pair is two nodes, and how far apart they should be drawn.
type pair struct {
	i, j     int32
	distance float64
}

// stressLayout returns places, centred on zero, that keep the stress
//
//	Σ (|z_i − z_j| − d_ij)² / d_ij²
//
// low, where d_ij counts the edges on a shortest path. It uses stochastic gradient
// descent (Zheng, Pawar and Goodman, doi:10.1109/TVCG.2018.2859997) from a fixed
// seed. Small graphs get the best of several starts. gonum's layouts do not
// serve: Isomap needs a connected graph, and Eades follows the order of a map.
func stressLayout(neighbours [][]int) []complex128 {
	random := rand.New(rand.NewPCG(1, 1))
	pairs, longest := targetDistances(neighbours)
	random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })

	var best []complex128
	least := math.Inf(1)
	for range max(1, min(12, 8000/(len(pairs)+1))) {
		z := make([]complex128, len(neighbours))
		for i := range z {
			z[i] = complex(random.Float64(), random.Float64())
		}
		descend(z, pairs, longest)
		stress := 0.0
		for _, p := range pairs {
			miss := norm(z[p.i]-z[p.j])/p.distance - 1
			stress += miss * miss
		}
		if stress < least {
			best, least = z, stress
		}
	}
	var mean complex128
	for _, z := range best {
		mean += z / complex(float64(len(best)), 0)
	}
	for i := range best {
		best[i] -= mean
	}
	return best
}

// descend moves each pair in turn towards its distance, by ever smaller steps.
func descend(z []complex128, pairs []pair, longest float64) {
	epochs := max(15, min(120, 3_000_000/(len(pairs)+1)))
	first, last := longest*longest, 0.01
	for epoch := range epochs {
		rate := first * math.Pow(last/first, float64(epoch)/float64(epochs-1))
		for _, p := range pairs {
			apart := z[p.i] - z[p.j]
			length := norm(apart) + 1e-9
			share := min(1, rate/(p.distance*p.distance)) * (length - p.distance) / (2 * length)
			move := complex(real(apart)*share, imag(apart)*share)
			z[p.i] -= move
			z[p.j] += move
		}
	}
}

func norm(z complex128) float64 { return math.Sqrt(real(z)*real(z) + imag(z)*imag(z)) }

// targetDistances returns every pair with the length of its shortest path, and
// the longest of them. Nodes without a path between them are kept just apart.
func targetDistances(neighbours [][]int) (pairs []pair, longest float64) {
	n := len(neighbours)
	pairs, longest = make([]pair, 0, n*(n-1)/2), 1
	hops, queue := make([]int, n), make([]int, 0, n)
	for source := range n {
		clear(hops)
		hops[source], queue = 1, append(queue[:0], source)
		for next := 0; next < len(queue) && len(queue) < n; next++ {
			for _, v := range neighbours[queue[next]] {
				if hops[v] == 0 {
					hops[v], queue = hops[queue[next]]+1, append(queue, v)
				}
			}
		}
		for v := range source {
			pairs = append(pairs, pair{int32(v), int32(source), float64(hops[v] - 1)})
			longest = max(longest, float64(hops[v]-1))
		}
	}
	for i := range pairs {
		if pairs[i].distance < 0 {
			pairs[i].distance = 0.6*longest + 1
		}
	}
	return pairs, longest + 1
}
