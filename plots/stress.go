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
// low, where d_ij is the length of a shortest path. It uses stochastic gradient
// descent (Zheng, Pawar and Goodman, doi:10.1109/TVCG.2018.2859997) from a fixed
// seed. Small graphs get the best of several starts. gonum's layouts do not
// serve: Isomap needs a connected graph, and Eades follows the order of a map.
func stressLayout(neighbours [][]int) []complex128 {
	random := rand.New(rand.NewPCG(1, 1))
	pairs, longest := targetDistances(neighbours)

	var best []complex128
	least := math.Inf(1)
	for range max(1, min(12, 8000/(len(pairs)+1))) {
		z := make([]complex128, len(neighbours))
		for i := range z {
			z[i] = complex(random.Float64(), random.Float64())
		}
		descend(z, pairs, longest, random)
		stress := 0.0
		for _, p := range pairs {
			miss := norm(z[p.i]-z[p.j])/p.distance - 1
			stress += miss * miss
		}
		if stress < least {
			best, least = z, stress
		}
	}
	separate(best, pairs)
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
func descend(z []complex128, pairs []pair, longest float64, random *rand.Rand) {
	epochs := max(15, min(120, 400_000/(len(pairs)+1)))
	first, last := longest*longest, 0.05
	for epoch := range epochs {
		rate := first * math.Pow(last/first, float64(epoch)/float64(epochs-1))
		if epoch%5 == 0 || len(pairs) < 1000 { // a shuffle takes as long as an epoch
			random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		}
		for _, p := range pairs {
			length := norm(z[p.i]-z[p.j]) + 1e-9
			pull(z, p, min(1, rate/(p.distance*p.distance))*(length-p.distance)/length)
		}
	}
}

// separate moves apart nodes that lie much closer than an even spread would put
// them, as do hubs that share their neighbours.
func separate(z []complex128, pairs []pair) {
	mean, shortest := 0.0, math.Inf(1)
	for _, p := range pairs {
		mean += norm(z[p.i]-z[p.j]) / float64(len(pairs))
		shortest = min(shortest, p.distance)
	}
	gap := min(1.3*mean/math.Sqrt(float64(len(z))), 0.9*shortest)
	for range 8 {
		for _, p := range pairs {
			if length := norm(z[p.i] - z[p.j]); length < gap {
				pull(z, p, (length-gap)/(length+1e-9))
			}
		}
	}
}

// pull moves both nodes of a pair, to close the given share of the way between them.
func pull(z []complex128, p pair, share float64) {
	apart := z[p.i] - z[p.j]
	move := complex(real(apart)*share/2, imag(apart)*share/2)
	z[p.i] -= move
	z[p.j] += move
}

func norm(z complex128) float64 { return math.Sqrt(real(z)*real(z) + imag(z)*imag(z)) }

// targetDistances returns every pair with the length of its shortest path, and
// the longest of them. An edge is as long as the root of its ends' higher degree,
// within bounds, which gives a hub's neighbours room and yet keeps it central.
// Nodes without a path between them are kept just apart.
func targetDistances(neighbours [][]int) (pairs []pair, longest float64) {
	n := len(neighbours)
	root, distance := make([]float64, n), make([]float64, n)
	for u, list := range neighbours {
		root[u] = math.Sqrt(float64(max(3, min(len(list), 13))))
	}
	pairs = make([]pair, 0, n*(n-1)/2)
	queued, queue := make([]bool, n), make([]int, 0, n)
	longest = 1
	for source := range n {
		for v := range distance {
			distance[v] = math.Inf(1)
		}
		distance[source], queue = 0, append(queue[:0], source)
		for next := 0; next < len(queue); next++ { // Bellman–Ford, which here seldom revisits a node
			u := queue[next]
			queued[u] = false
			for _, v := range neighbours[u] {
				if d := distance[u] + max(root[u], root[v]); d < distance[v] {
					distance[v] = d
					if !queued[v] {
						queued[v], queue = true, append(queue, v)
					}
				}
			}
		}
		for v, d := range distance[:source] {
			pairs = append(pairs, pair{int32(v), int32(source), d})
			if !math.IsInf(d, 1) {
				longest = max(longest, d)
			}
		}
	}
	for i := range pairs {
		if math.IsInf(pairs[i].distance, 1) {
			pairs[i].distance = 0.7 * longest
		}
	}
	return pairs, longest
}
