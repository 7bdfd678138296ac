package nullmodel

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/coterie/coterie/internal/seeded"
)

// The formulas are held to sampling, both where the pairs are listed and where they are not.
func TestScattersHaveTheStatedMomentsAndBound(t *testing.T) {
	for size, edges := range map[int]int{4: 5, 9: 36, 20: 40, 60: 30} {
		random := seeded.Stream(uint64(size))
		s := scattering{size: size}
		for range edges {
			s.weights = append(s.weights, math.Exp(0.5*random.NormFloat64()))
		}
		var variances, tops []float64
		s.draw(20000, func(strengths []float64) {
			variances, tops = append(variances, stat.PopVariance(strengths, nil)), append(tops, floats.Max(strengths))
		})
		gotMean, gotDeviation := stat.MeanStdDev(variances, nil)
		if mean, deviation := s.variance(); math.Abs(gotMean/mean-1) > 0.02 || math.Abs(gotDeviation/deviation-1) > 0.03 {
			t.Errorf("%d members: sampled %v ± %v, but the formulas give %v ± %v", size, gotMean, gotDeviation, mean, deviation)
		}
		slices.Sort(tops)
		if bound := s.strengthBound()(tops[len(tops)*99/100]); bound < 0.01 {
			t.Errorf("%d members: the bound is %v where the chance is 0.01", size, bound)
		}
	}
}

// A censored sample of a known gamma distribution gives back its parameters, and the mean
// maximum of n exponential draws is the harmonic number.
func TestGammaFit(t *testing.T) {
	for _, want := range []gamma{{1e-3, 0.4}, {5, 3}, {1e6, 400}} {
		source := distuv.Gamma{Alpha: want.shape, Beta: want.shape / want.mean, Src: seeded.Stream(1)}
		draws := make([]float64, 20000)
		for i := range draws {
			draws[i] = source.Rand()
		}
		slices.Sort(draws)
		slices.Reverse(draws)
		if got := fitGamma(draws[4000:], 4000); math.Abs(got.mean/want.mean-1) > 0.04 || math.Abs(got.shape/want.shape-1) > 0.04 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if got, want := (gamma{1, 1}).expectedMaximum(4), 1+1.0/2+1.0/3+1.0/4; math.Abs(got/want-1) > 0.005 {
		t.Errorf("the mean maximum is %v, want %v", got, want)
	}
}

// The chances of degree 0 and of the mean differ by more than the range of a float.
func TestFitOfALargeDenseCommunity(t *testing.T) {
	const size = 20000
	source := distuv.Binomial{N: size - 1, P: 0.4, Src: seeded.Stream(1)}
	degrees := make([]int32, size)
	for i := range degrees {
		degrees[i] = int32(source.Rand())
	}
	if fit := censor(degrees, slices.Max(degrees)).fit(); math.Abs(fit.mean-0.4) > 1e-3 || fit.dispersion*size > 0.05 {
		t.Errorf("binomial degrees gave %+v", fit)
	}
}
