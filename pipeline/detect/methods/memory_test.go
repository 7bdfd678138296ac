package methods

import (
	"errors"
	"slices"
	"testing"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/internal/detecttest"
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

func TestShortcutsAreValidSettings(t *testing.T) {
	g := graphtest.Planted(6, 12, 4, 1, 1)
	for _, m := range All {
		if m.Shortcut == nil {
			continue
		}
		found := detecttest.Run(t, m.Method, g)
		settings := m.Shortcut(found)
		if len(settings) == 0 || m.ShortcutTimePerEdge <= 0 || m.ShortcutTimePerEdge >= m.TimePerEdge {
			t.Errorf("%s's shortcut %v saves nothing", m.Name, settings)
		}
		again := detecttest.Run(t, m.Method, g, settings...)
		if settings[0].Key == "resolution" && !slices.EqualFunc(again.Cover, found.Cover, slices.Equal) {
			t.Errorf("%s finds another partition at the resolution that it chose", m.Name)
		}
	}
}
