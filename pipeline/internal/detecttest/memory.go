package detecttest

import (
	"runtime"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/coterie/coterie/pipeline/detect"
	"github.com/coterie/coterie/pipeline/graph"
)

// Allocated returns the bytes that a run allocates in all, which its peak cannot
// exceed. It skips the test under the race detector, where code allocates more.
func Allocated(t testing.TB, m *detect.Method, g *graph.Graph, r detect.Request) int64 {
	t.Helper()
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector changes what is allocated")
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if _, err := m.Detect(t.Context(), g, r); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}
