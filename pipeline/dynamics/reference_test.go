package dynamics

import (
	"math"
	"testing"

	"github.com/coterie/coterie/pipeline/graph/graphtest"
	"github.com/coterie/coterie/pipeline/parse"
	"github.com/coterie/coterie/pipeline/table"
)

// The reference is SciPy's result for another seed. It allows 0.03 in overlap, 30%
// in μ, 10% in core size, and 8 or 20% in whiskers.
func TestAmericanUniversityMatchesSciPy(t *testing.T) {
	read, err := parse.ReadFile(t.Context(), graphtest.Dataset(t, "facebook100/American75.mat"), parse.Options{Giant: true})
	if err != nil {
		t.Fatal(err)
	}
	reference, err := table.Load(graphtest.InRepository(t, "testdata/reference/american75-flows.csv"))
	if err != nil {
		t.Fatal(err)
	}
	results, err := SimulateBoth(t.Context(), read.Graph, Options{Iterations: 100, Runs: 100, Seed: 1, Jobs: 2})
	if err != nil {
		t.Fatal(err)
	}
	if r := results[NonConservative]; math.Abs(r.Alpha-133.838182) > 1e-6 || math.Abs(100/r.Time-931.101360) > 1e-5 {
		t.Errorf("α = %v and λ_max = %v", r.Alpha, 100/r.Time)
	}
	compared, err := Compare(read.Graph, results, Scales{})
	if err != nil {
		t.Fatal(err)
	}
	for column, tolerance := range map[string]struct{ absolute, relative float64 }{
		"overlap": {0.03, 0}, "mu_conservative": {0, 0.3}, "mu_nonconservative": {0, 0.3}, "core_conservative": {0, 0.1}, "core_nonconservative": {0, 0.1},
		"whiskers_conservative": {8, 0.2}, "whiskers_nonconservative": {8, 0.2},
	} {
		got, _ := table.From(compared.Rows).Floats(column)
		want, err := reference.Floats(column)
		if err != nil || len(got) != len(want) {
			t.Fatalf("%s: %d rows, and %v", column, len(got), err)
		}
		for i := range want {
			if math.Abs(got[i]-want[i]) > max(tolerance.absolute, tolerance.relative*want[i]) {
				t.Errorf("%s at scale %d is %v, and SciPy's %v", column, i+1, got[i], want[i])
			}
		}
	}
}
