package nullmodel

import (
	"math"
	"testing"
)

// In G(10, p), VAR/⟨k⟩ = 0.8 (1 − ⟨k⟩/9), so the shortfall is 0.2 + 0.8 ⟨k⟩/9.
func TestShortfallOfTheExactCurve(t *testing.T) {
	degrees := []float64{0, 1, 3, 5}
	var variances []float64
	for _, k := range degrees {
		variances = append(variances, ExactVariance(10, k/9))
	}
	mean, slope := Shortfall(degrees, variances)
	if !(math.Abs(mean-(0.2+0.8*3/9)) < 1e-12 && math.Abs(slope-0.8/9) < 1e-12) {
		t.Errorf("the mean is %v and the slope %v", mean, slope)
	}
	_, slope = Shortfall(degrees[:2], variances[:2])
	if !math.IsNaN(slope) {
		t.Errorf("one point has the slope %v", slope)
	}
}
