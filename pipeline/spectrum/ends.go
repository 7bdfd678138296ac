package spectrum

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

const (
	// endCount eigenvalues are sought at an end, with a block of more vectors
	// than that, which hastens convergence.
	endCount    = 10
	blockPanels = 2
	blockSize   = blockPanels * sparse.Width

	// filterGain is the most by which one filter favours one vector over another.
	filterGain = 1e10
	// The search settles for two eigenvalues after someProducts products with the
	// matrix, and for the one that it began with after mostProducts.
	someProducts = 4000
	mostProducts = 100_000
)

// end is one end of an operator's spectrum: the low end of B = sign·𝓛, whose
// eigenvalues run from least to most.
type end struct {
	op          sparse.Operator
	sign        float64
	least, most float64
}

// eigenvalues returns up to endCount eigenvalues of 𝓛, from the end inwards, by
// Chebyshev-filtered subspace iteration (Zhou, Saad, Tiago & Chelikowsky 2006).
// Lanczos iteration from one vector would find a repeated eigenvalue only once,
// and so misplace the ranks of the rest; networks have many such.
func (e end) eigenvalues(ctx context.Context, o Options) ([]float64, error) {
	n := e.op.N()
	b := &block{end: e, jobs: o.Jobs, v: mat.NewDense(blockSize, n, nil), image: mat.NewDense(blockSize, n, nil)}
	for p := range b.now {
		b.now[p], b.next[p] = make(sparse.Panel, n), make(sparse.Panel, n)
	}
	for k := range blockSize {
		seed, row := seeded.Mix(o.Seed, uint64(k)), b.v.RawRowView(k)
		for i := range row {
			row[i] = sparse.Uniform(seed, i)
		}
	}
	for products := 0; ; {
		if err := b.rayleighRitz(ctx); err != nil {
			return nil, err
		}
		found := b.converged()
		if found == endCount || found >= 2 && products >= someProducts || products >= mostProducts {
			values := append([]float64{e.least}, b.values[1:max(found, 1)]...)
			floats.Scale(e.sign, values)
			return values, nil
		}
		degree, err := b.filter(ctx)
		if err != nil {
			return nil, err
		}
		products += degree + blockSize // the latter stands for the dense work
	}
}

// block is the subspace, with a vector in each row of v.
type block struct {
	end
	jobs      int
	v, image  *mat.Dense
	now, next [blockPanels]sparse.Panel
	// The Ritz values, rising, and the norms of their residuals.
	values, residuals []float64
}

// apply sets to = T_degree(shift + scale·B)·v, for a Chebyshev polynomial T.
func (b *block) apply(ctx context.Context, to *mat.Dense, degree int, shift, scale float64) error {
	return parallel.For(ctx, b.jobs, blockPanels, func(_, p int) {
		now, next := b.now[p], b.next[p]
		for l := range sparse.Width {
			for i, x := range b.v.RawRowView(p*sparse.Width + l) {
				now[i][l] = x
			}
		}
		clear(next)
		step := sparse.Step{Self: shift, Scale: scale * b.sign}
		for range degree {
			if b.op.Advance(ctx, b.jobs/blockPanels, step, now, next, nil) != nil {
				return // cancelled, which For reports
			}
			now, next = next, now
			step = sparse.Step{Self: 2 * shift, Scale: 2 * scale * b.sign}
		}
		for l := range sparse.Width {
			row := to.RawRowView(p*sparse.Width + l)
			for i := range row {
				row[i] = now[i][l]
			}
		}
	})
}

// filter damps the spectrum beyond the block, and returns the number of products taken.
func (b *block) filter(ctx context.Context) (int, error) {
	// Cutting a little beyond the block keeps the filter working when the block
	// lies within one repeated eigenvalue.
	last, far := b.values[blockSize-1], b.most+1e-4*(b.most-b.least)
	cut := min(last+0.05*(last-b.least), (last+far)/2)
	centre, radius := (far+cut)/2, (far-cut)/2
	degree := math.Acosh(filterGain) / math.Acosh(max(1, (centre-b.least)/radius))
	products := int(min(math.Ceil(degree), someProducts))
	return products, b.apply(ctx, b.v, products, centre/radius, -1/radius)
}

// rayleighRitz replaces v with the best approximations to eigenvectors in its span.
func (b *block) rayleighRitz(ctx context.Context) error {
	for k := range blockSize {
		row := b.v.RawRowView(k)
		for range 2 { // once leaves round-off in proportion to the filter's gain
			for j := range k {
				floats.AddScaled(row, -floats.Dot(row, b.v.RawRowView(j)), b.v.RawRowView(j))
			}
			floats.Scale(1/math.Sqrt(floats.Dot(row, row)), row)
		}
	}
	if err := b.apply(ctx, b.image, 1, 0, 1); err != nil {
		return err
	}
	var projected, rotation, spare mat.Dense
	projected.Mul(b.v, b.image.T())
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(blockSize, projected.RawMatrix().Data), true) {
		return errNoConvergence
	}
	eigen.VectorsTo(&rotation)
	for _, m := range []*mat.Dense{b.v, b.image} {
		spare.Mul(rotation.T(), m)
		m.Copy(&spare)
	}
	b.values, b.residuals = eigen.Values(nil), b.residuals[:0]
	for k, value := range b.values {
		residual := b.image.RawRowView(k)
		floats.AddScaled(residual, -value, b.v.RawRowView(k))
		b.residuals = append(b.residuals, floats.Norm(residual, 2))
	}
	return nil
}

// converged counts the leading Ritz values that are eigenvalues. One with residual
// r is within r of an eigenvalue, and within r²/gap if the spectrum outside the
// block is that far off (Parlett, The Symmetric Eigenvalue Problem, ch. 11).
func (b *block) converged() int {
	outside := b.values[blockSize-1] - b.residuals[blockSize-1]
	for k, value := range b.values[:endCount] {
		bound := b.residuals[k]
		if gap := outside - value; gap > bound {
			bound *= bound / gap
		}
		if bound > max(1e-9*math.Abs(value), 100*sparse.Epsilon*(b.most-b.least)) {
			return k
		}
	}
	return endCount
}
