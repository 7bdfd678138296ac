package shares

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
)

// The intervals are SciPy's binomtest(k, n).proportion_ci(method="wilson").
func TestIntervalIsWilsons(t *testing.T) {
	for count, want := range map[Count][2]float64{
		{65, 95}: {0.5851346840006257, 0.7689677383795683},
		{1, 1}:   {0.20654931437723745, 1},
		{0, 8}:   {0, 0.32440756488388023},
	} {
		low, high := count.Interval()
		if !scalar.EqualWithinAbs(low, want[0], 1e-12) || !scalar.EqualWithinAbs(high, want[1], 1e-12) {
			t.Errorf("%v: %v to %v, want %v", count, low, high, want)
		}
	}
	low, high := Count{}.Interval()
	if !math.IsNaN(low) || !math.IsNaN(high) {
		t.Errorf("no communities give %v to %v", low, high)
	}
}
