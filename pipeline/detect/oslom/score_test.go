package oslom

import (
	"math"
	"math/big"
	"testing"

	"gonum.org/v1/gonum/mathext"

	"github.com/coterie/coterie/internal/seeded"
)

func checkClose(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 2e-6*math.Abs(want)) {
		t.Errorf("%s = %.9g, want %.9g", what, got, want)
	}
}

// The expected values were worked out from the formulas, apart from this code.
func TestWorkedExample(t *testing.T) {
	const N = 30
	factorials := newLogFactorials(100)
	scores, b := newScorer(factorials), newBorder(factorials, 0.1, N)
	v := scores.of(4, 3, boundary{out: 10, rest: 100})
	checkClose(t, "h(3)", 2*v.radius, 2.754241e-3)
	checkClose(t, "τ", v.low(), 5.355469e-5)
	checkClose(t, "r", v.r, 1.430675e-3)
	checkClose(t, "f(30)", rate(N), 6.502993)
	checkClose(t, "z₁", b.threshold(N, 1), 5.44336e-4)
	for q, want := range map[int]float64{1: 0.0420417, 2: 8.66935e-4} {
		logOmega, _ := b.logOmega(N, q, v.r)
		checkClose(t, "Ω", math.Exp(logOmega), want)
		checkClose(t, "p-value", b.pValue(N, q, v.r), 1-math.Exp(-6.502993*want))
	}
	for count, want := range map[int32]int{1: 0, 2: 2} {
		if _, q := b.accepted(N, []class{{interval: v, count: count}}); q != want {
			t.Errorf("of %d such nodes %d are accepted, want %d", count, q, want)
		}
	}
}

// exactScore evaluates the definition of r in rational arithmetic.
func exactScore(k, x, O, M int) float64 {
	choose := func(a, b int) *big.Int { return new(big.Int).Binomial(int64(a), int64(b)) }
	h := func(y int) *big.Rat {
		return new(big.Rat).SetFrac(new(big.Int).Mul(choose(O, y), choose(M-O, k-y)), choose(M, k))
	}
	weight, least := h, 0
	if H := (M-O)/2 - k; k*k >= M && float64(x+1) >= math.Round(float64(k*O)/float64(M)) {
		least = max(0, -H)
		weight = func(y int) *big.Rat {
			product := new(big.Int).Lsh(big.NewInt(1), uint(y))
			for _, i := range []int{k - y, O - y, y, H + y} {
				product.Mul(product, new(big.Int).MulRange(1, int64(i)))
			}
			return new(big.Rat).SetFrac(big.NewInt(1), product)
		}
	}
	above, all := new(big.Rat), new(big.Rat)
	for y := least; y <= min(k, O); y++ {
		all.Add(all, weight(y))
		if y > x {
			above.Add(above, weight(y))
		}
	}
	tail, _ := above.Quo(above, all).Float64()
	hx, _ := h(x).Float64()
	return min(max(tail+hx/2, leastScore), 1)
}

func TestScoresMatchExactArithmetic(t *testing.T) {
	rng, scores := seeded.Stream(1), newScorer(newLogFactorials(2000))
	for range 400 {
		k := 1 + rng.IntN(40)
		x := rng.IntN(k + 1)
		O := x + rng.IntN(1<<rng.IntN(9))
		M := O + 2*(k-x+rng.IntN(1<<rng.IntN(10)))
		if got, want := scores.of(k, x, boundary{O, M}).r, exactScore(k, x, O, M); !(math.Abs(got-want) <= 1e-6*want) {
			t.Errorf("k = %d, x = %d, O = %d, M = %d: r = %g, want %g", k, x, O, M, got, want)
		}
	}
}

func TestScoresOfHubsStayInRange(t *testing.T) {
	const k, O, M = 20_000, 100_000, 400_000
	scores, before := newScorer(newLogFactorials(M)), 1.0
	for x := 0; x <= k; x += 100 {
		v := scores.of(k, x, boundary{O, M})
		if !(v.r >= leastScore && v.low() >= 0 && v.high() <= 1) || x > k/3 && v.r > before {
			t.Errorf("x = %d: interval %+v after a score of %g", x, v, before)
		}
		before = v.r
	}
	checkClose(t, "the score of a hub wholly inside", before, leastScore)
}

// Ω_q(z) is the incomplete beta function I_z(q, N−q+1), which gonum provides.
func TestThresholdsMatchTheBetaDistribution(t *testing.T) {
	const most = 300_000
	factorials := newLogFactorials(most)
	for _, level := range []float64{tolerance.Min, 0.1, tolerance.Max} {
		b := newBorder(factorials, level, most)
		for _, N := range []int{1, 2, 7, 8, 100, 101, 5000, most} {
			for _, q := range []int{1, min(N, 2), min(N, 90), min(N, 3000)} {
				want := min(-math.Log1p(-level)/rate(N), 0.999)
				checkClose(t, "Ω(z)", mathext.RegIncBeta(float64(q), float64(N-q+1), b.threshold(N, q)), want)
			}
		}
	}
}

// By hand. [0, 4] and [2, 6] have P = 1/8, so G must exceed 4/7.
func TestClearlyWorse(t *testing.T) {
	last := interval{2, 2}
	for _, c := range []struct {
		name string
		next interval
		z    float64
		want bool
	}{
		{"apart", interval{6, 1}, 2.1, true},
		{"the same", last, 9, false},
		{"overlapping, G = 0.55", interval{4, 2}, 2.2, false},
		{"overlapping, G = 0.6", interval{4, 2}, 2.4, true},
		{"a point with P = 1/4, G = 0.65", interval{3, 0}, 2.6, false},
		{"a point with P = 1/4, G = 0.7", interval{3, 0}, 2.8, true},
	} {
		if got := clearlyWorse(c.next, last, c.z); got != c.want {
			t.Errorf("%s: got %t", c.name, got)
		}
	}
}

// With two nodes and an interval [0, w], rank 2 passes if (z₂/w)² > ½. Rank 1,
// whose threshold is far lower, does not.
func TestRobust(t *testing.T) {
	b := newBorder(newLogFactorials(30), 0.1, 30)
	for width, want := range map[float64]bool{0.9: true, 1.41: true, 1.42: false} {
		half := width * b.threshold(30, 2) / 2
		if got := b.robust(30, 2, interval{half, half}); got != want {
			t.Errorf("w = %g·z₂: got %t", width, got)
		}
	}
}

// By hand: r_t = 0.01·10/5 and r_w = e⁻³·(1 + 3).
func TestWeightedScore(t *testing.T) {
	y := 0.02 * 4 * math.Exp(-3)
	checkClose(t, "score", newWeighting(2, 3, 9, 7).score(0.01), y)
}
