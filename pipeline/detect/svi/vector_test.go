package svi

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"

	"github.com/coterie/coterie/internal/seeded"
)

func withEachKernelSet(t *testing.T, test func(t *testing.T)) {
	fastest := vec
	t.Run("fastest", test)
	vec = portable
	defer func() { vec = fastest }()
	t.Run("portable", test)
}

// near reports whether got is within a relative tolerance of want. NaN is not.
func near(got float32, want, tolerance float64) bool {
	return math.Abs(float64(got)-want) <= tolerance*math.Abs(want)
}

// The expected values are the kernels' definitions in 64 bits.
func TestKernels(t *testing.T) {
	withEachKernelSet(t, func(t *testing.T) {
		rng := seeded.Stream(1)
		for size := 0; size <= 9*lanes; size += lanes {
			x, y, z := make([]float32, size), make([]float32, size), make([]float32, size)
			var product float64
			var large []int32
			top := math.Inf(-1)
			for k := range x {
				x[k], y[k], z[k] = rng.Float32(), rng.Float32(), -90*rng.Float32()
				product, top = product+float64(x[k])*float64(y[k]), max(top, float64(x[k]+z[k]))
				if x[k] > 0.7 {
					large = append(large, int32(k))
				}
			}
			if got := vec.dot(x, y); !near(got, product, 1e-6) {
				t.Errorf("dot of %d values is %g, want %g", size, got, product)
			}
			places := make([]int32, size)
			if got := places[:vec.above(places, x, 0.7)]; !slices.Equal(got, large) {
				t.Errorf("above lists %v, want %v", got, large)
			}
			added, blended, exps := slices.Clone(x), slices.Clone(x), make([]float32, size)
			vec.addScaled(added, y, 3)
			vec.blend(blended, z, y, 3)
			vec.expSum(exps, x, z)
			for k := range x {
				sum, exp := float64(x[k])+3*float64(y[k]), math.Exp(max(float64(x[k]+z[k])-top, leastLog))
				if !near(added[k], sum, 1e-6) || !near(blended[k], float64(z[k])*sum, 1e-6) || !near(exps[k], exp, 1e-5) {
					t.Errorf("addScaled, blend and expSum give %g, %g and %g, want %g, %g and %g",
						added[k], blended[k], exps[k], sum, float64(z[k])*sum, exp)
				}
			}
		}
	})
}

func TestDigammaMatchesGonum(t *testing.T) {
	x := make([]float32, 100*lanes)
	for k := range x {
		x[k] = float32(math.Pow(10, -8+float64(k)/30))
	}
	withEachKernelSet(t, func(t *testing.T) {
		psi, exp := slices.Clone(x), slices.Clone(x)
		digamma(psi)
		vec.expDigamma(exp)
		for k, v := range x {
			wantPsi, wantExp := mathext.Digamma(float64(v)), math.Exp(mathext.Digamma(max(float64(v), leastGamma)))
			if !near(psi[k], wantPsi, 1e-6) || !near(exp[k], wantExp, 1e-5) {
				t.Errorf("at %g, ψ is %g and exp ψ is %g; want %g and %g", v, psi[k], exp[k], wantPsi, wantExp)
			}
		}
	})
}

func TestUniform(t *testing.T) {
	const size = 1 << 14
	got, plain, values := make([]float32, size), make([]float32, size), make([]float64, size)
	vec.uniform(got, 7)
	uniform(plain, 7)
	if !slices.Equal(got, plain) {
		t.Error("the fastest kernel draws other numbers than the portable one")
	}
	for k, x := range got {
		values[k] = float64(x) / (1 << 24)
	}
	// Each bound is about four standard errors.
	mean, variance := stat.MeanVariance(values, nil)
	serial := stat.Correlation(values[1:], values[:size-1], nil)
	if math.Abs(mean-0.5) > 0.01 || math.Abs(variance-1.0/12) > 0.0025 || math.Abs(serial) > 0.03 {
		t.Errorf("mean %g, variance %g and serial correlation %g; want 1/2, 1/12 and 0", mean, variance, serial)
	}
}
