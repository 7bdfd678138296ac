package spectrum

import (
	"math"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// setTwinsApart returns the eigenvalues that twins give, and takes their
// eigenvectors out of the probes. Twins have the same edges to all other nodes, as
// the leaves of one hub do. The difference of two is an eigenvector of B, with
//
//	λ = Bᵢᵢ + Wᵢⱼ
//
// Such values can be a third of the spectrum, and quadrature would only blur them.
func (p problem) setTwinsApart(probes sparse.Panel) (points []point) {
	n := p.N()
	first := make([]int32, n) // of each node's twins, or the node itself
	twins := make([]int32, n) // under the first
	firstWith := make(map[uint64]int32, n)
	for i := range int32(n) {
		first[i] = i
		for link, row := range p.rowHashes(i) {
			if j, ok := firstWith[row]; ok {
				first[i] = j
				points = append(points, point{p.Diagonal[i] + float64(link), 1})
				break
			}
			firstWith[row] = i
		}
		twins[first[i]]++
	}
	for lo := 0; lo < len(probes) && points != nil; lo += n {
		panel := probes[lo : lo+n]
		for i, j := range first {
			if int(j) == i {
				rescale(panel[i:i+1], 1/math.Sqrt(float64(twins[i])))
			}
			panel[i] = panel[j]
		}
	}
	return points
}

// rowHashes returns a hash of row i of W, which twins with no edge between them
// share, and one of that row with a 1 on the diagonal, for twins joined by a 1.
func (p problem) rowHashes(i int32) [2]uint64 {
	entry := func(j int32, w float64) uint64 { return seeded.Mix(math.Float64bits(w), uint64(j)) }
	var row uint64
	for at := p.Start[i]; at < p.Start[i+1]; at++ {
		row += entry(p.Adj[at], p.WeightAt(at))
	}
	return [2]uint64{row, row + entry(i, 1)}
}
