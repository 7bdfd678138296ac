package examples

import (
	"fmt"
	"slices"
	"testing"
)

// The degrees, means and variances are those in the caption of the paper's Fig. 1,
// which divides by N − 1.
func TestExamplesFitTheCaption(t *testing.T) {
	for want, e := range map[string]example{"4.0 13.7": twoHubs, "4.0 0.0": regular, "11.3 8.8": dense, "3.7 7.1": wheel} {
		_, c, err := e.measure(t.Context())
		if got := fmt.Sprintf("%.1f %.1f", c.MeanDegree(), c.Variance()*14/13); err != nil || got != want || c.Size != Size {
			t.Errorf("%s: %s and %v, want %s", e.name, got, err, want)
		}
	}
	_, c, _ := twoHubs.measure(t.Context())
	if got := fmt.Sprint(slices.Sorted(slices.Values(c.Degrees))); got != "[2 2 2 2 2 2 2 2 3 4 4 4 12 13]" {
		t.Errorf("the degrees are %s", got)
	}
}
