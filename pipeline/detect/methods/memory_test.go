package methods

import (
	"errors"
	"slices"
	"testing"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
)

func TestWhatARefusalRecommendsRuns(t *testing.T) {
	g := graphtest.Star(2000)
	recommended := 0
	for _, m := range All {
		r := detect.Request{Jobs: 2, MemoryLimit: m.Memory(g, detect.Request{Jobs: 1}) - 1}
		_, err := m.Detect(t.Context(), g, r)
		var refusal *detect.TooLargeError
		if !errors.As(err, &refusal) || slices.Contains(refusal.Fitting, m.Name) {
			t.Fatalf("%s: got %v, want a refusal that does not recommend it", m.Name, err)
		}
		for _, name := range refusal.Fitting {
			recommended++
			if _, err := method(name).Detect(t.Context(), g, r); err != nil {
				t.Errorf("%s recommends %s, and then: %v", m.Name, name, err)
			}
		}
	}
	if recommended == 0 {
		t.Error("no refusal recommends anything")
	}
}
