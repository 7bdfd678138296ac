package spectrum

import (
	"context"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// square is a matrix with a row and a column for each lane.
type square = [sparse.Width]sparse.Lanes

// The kernels in use. Faster ones replace them where the processor allows.
var (
	addInner = addInnerGo
	addMixed = addMixedGo
)

// addInnerGo adds xᵀy to sum.
func addInnerGo(sum *square, x, y sparse.Panel) {
	for k, entry := range x {
		sparse.AddLanes(&sum[k%sparse.Width], entry, sparse.Row(y, k/sparse.Width))
	}
}

// addMixedGo adds y·mix to x.
func addMixedGo(x, y sparse.Panel, mix *square) {
	for k, entry := range y {
		sparse.AddLanes(sparse.Row(x, k/sparse.Width), entry, &mix[k%sparse.Width])
	}
}

func (p problem) newPanel() sparse.Panel { return make(sparse.Panel, sparse.Width*p.N()) }

// inPieces calls body on ranges of length piece that make up the entries from first to end.
func inPieces(first, end int, body func(lo, hi int)) {
	for lo := first; lo < end; lo += piece {
		body(lo, min(lo+piece, end))
	}
}

// residual sets r = image − x·diag(values), and returns its squared lengths.
func residual(r, image, x sparse.Panel, values *sparse.Lanes) sparse.Lanes {
	var mix square
	for l, value := range values {
		mix[l][l] = -value
	}
	var inner square
	inPieces(0, len(r), func(lo, hi int) {
		copy(r[lo:hi], image[lo:hi])
		addMixed(r[lo:hi], x[lo:hi], &mix)
		addInner(&inner, r[lo:hi], r[lo:hi])
	})
	return diagonalOf(&inner)
}

// laneSquares returns the squared length of each lane.
func laneSquares(x sparse.Panel) sparse.Lanes {
	var inner square
	inPieces(0, len(x), func(lo, hi int) { addInner(&inner, x[lo:hi], x[lo:hi]) })
	return diagonalOf(&inner)
}

func diagonalOf(m *square) (diagonal sparse.Lanes) {
	for l := range diagonal {
		diagonal[l] = m[l][l]
	}
	return diagonal
}

// weightedSquares returns Σᵢ weightᵢ·xᵢ² in each lane.
func weightedSquares(x sparse.Panel, weights []float64) sparse.Lanes {
	var a, b, c, d, e, f, g, h float64
	for i, w := range weights {
		r := sparse.Row(x, i)
		a, b, c, d = a+w*r[0]*r[0], b+w*r[1]*r[1], c+w*r[2]*r[2], d+w*r[3]*r[3]
		e, f, g, h = e+w*r[4]*r[4], f+w*r[5]*r[5], g+w*r[6]*r[6], h+w*r[7]*r[7]
	}
	return sparse.Lanes{a, b, c, d, e, f, g, h}
}

// multiply sets out = B·x.
func (p problem) multiply(ctx context.Context, x, out sparse.Panel) error {
	clear(out)
	return p.Product(p.Jobs)(ctx, 1, x, out)
}

// multiplyByDifferences is multiply for a Laplacian, as Σⱼ Wᵢⱼ(xᵢ − xⱼ). It is slower,
// but its error is in proportion to the flows, where the other's is to the weights.
func (p problem) multiplyByDifferences(ctx context.Context, x, out sparse.Panel) error {
	return parallel.Chunks(ctx, p.Jobs, p.N(), stretch/sparse.Width, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			var a, b, c, d, e, f, g, h float64
			own := sparse.Row(x, i)
			for at := p.Start[i]; at < p.Start[i+1]; at++ {
				w, other := p.WeightAt(at), sparse.Row(x, int(p.Adj[at]))
				a, b, c, d = a+w*(own[0]-other[0]), b+w*(own[1]-other[1]), c+w*(own[2]-other[2]), d+w*(own[3]-other[3])
				e, f, g, h = e+w*(own[4]-other[4]), f+w*(own[5]-other[5]), g+w*(own[6]-other[6]), h+w*(own[7]-other[7])
			}
			*sparse.Row(out, i) = sparse.Lanes{a, b, c, d, e, f, g, h}
		}
	})
}
