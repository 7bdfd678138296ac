package nullmodel

import (
	"context"
	"errors"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

// checkFrequencies applies a χ² test at the level 1e-4, pooling rare outcomes.
func checkFrequencies[Outcome comparable](t *testing.T, seen map[Outcome]int, chances map[Outcome]float64) {
	t.Helper()
	var draws, statistic, freedom, rareSeen, rareExpected float64
	for outcome, count := range seen {
		draws += float64(count)
		if chances[outcome] == 0 {
			t.Fatalf("drew the impossible outcome %v", outcome)
		}
	}
	for outcome, chance := range chances {
		count, expected := float64(seen[outcome]), chance*draws
		if expected < 10 {
			rareSeen, rareExpected = rareSeen+count, rareExpected+expected
			continue
		}
		statistic += (count - expected) * (count - expected) / expected
		freedom++
	}
	statistic += (rareSeen - rareExpected) * (rareSeen - rareExpected) / max(rareExpected, 1)
	if p := (distuv.ChiSquared{K: freedom}).Survival(statistic); p < 1e-4 {
		t.Errorf("χ² = %.0f on %.0f degrees of freedom", statistic, freedom)
	}
}

func TestStepsAreGeometric(t *testing.T) {
	for _, p := range []float64{0.5, 0.1, 4e-3, 4e-4, 5e-5} {
		seen, chances := map[int]int{}, map[int]float64{}
		width := 1 + int(0.02/p)
		for bin := range 2000 {
			chances[bin] = math.Pow(1-p, float64(bin*width)) * (1 - math.Pow(1-p, float64(width)))
		}
		gaps, random := newGeometric(p), newLanes(1)
		var steps [block]int
		for range 1000 {
			gaps.steps(&steps, &random)
			for _, step := range steps {
				seen[(step-1)/width]++
			}
		}
		checkFrequencies(t, seen, chances)
	}
}

func TestLookUpMatchesThePortableVersion(t *testing.T) {
	for _, p := range []float64{0.5, 0.01, 1e-3, 1e-6} {
		gaps, fast, portable := newGeometric(p), newLanes(7), newLanes(7)
		for range 50 {
			var got, want [block]int
			if lookUp(gaps, &got, &fast) != lookUpPortable(gaps, &want, &portable) || got != want || fast != portable {
				t.Fatalf("p = %g: got %v, want %v", p, got, want)
			}
		}
	}
}

// Every node's degree is compared at once, so a pair left out or used twice would show.
func TestSampledDegreesFollowEveryGraph(t *testing.T) {
	const p = 0.3
	for n := 2; n <= 6; n++ {
		seen, chances := map[[6]uint32]int{}, map[[6]uint32]float64{}
		for m, graphs := range everyGraph(n) {
			for _, degrees := range graphs {
				var key [6]uint32
				for u, k := range degrees {
					key[u] = uint32(k)
				}
				chances[key] += math.Pow(p, float64(m)) * math.Pow(1-p, float64(pairs(n)-m))
			}
		}
		s, degrees := newSampler(newGeometric(p), 1), make([]uint32, n+n/2)
		for range 100_000 {
			draw(s, n, degrees)
			var key [6]uint32
			copy(key[:], degrees[:n])
			seen[key]++
		}
		checkFrequencies(t, seen, chances)
	}
}

func TestSimulateTendsToTheClosedForm(t *testing.T) {
	for _, c := range []struct {
		n, samples int
		degree     float64
	}{{3, 50_000, 1}, {10, 50_000, 0.5}, {10, 50_000, 8}, {101, 5000, 20}, {1000, 1000, 30}, {10_000, 200, 4}, {70_000, 20, 2}} {
		p := c.degree / float64(c.n-1)
		got, err := Simulate(t.Context(), c.n, p, c.samples, 1, 1)
		if want := ExactVariance(c.n, p); err != nil || math.Abs(got.Mean-want) > 4*got.StdErr || got.StdErr > want/100 {
			t.Errorf("%v: got %v, %v; want %v", c, got, err, want)
		}
		if again, _ := Simulate(t.Context(), c.n, p, c.samples, 1, 3); again != got {
			t.Errorf("%v: %v on one core but %v on three", c, got, again)
		}
	}
}

func TestSimulateAtItsLimits(t *testing.T) {
	for _, p := range []float64{0, 1e-300, 1} {
		if got, err := Simulate(t.Context(), 20, p, 10, 1, 1); got != (Estimate{}) || err != nil {
			t.Errorf("p = %g: got %v, %v; want no variance", p, got, err)
		}
	}
	for _, bad := range []struct {
		n, samples int
		p          float64
	}{{0, 1, 0.5}, {5, 0, 0.5}, {5, MaxSamples + 1, 0.5}, {5, 1, 1.5}, {5, 1, math.NaN()}} {
		if _, err := Simulate(t.Context(), bad.n, bad.p, bad.samples, 1, 1); err == nil {
			t.Errorf("%v was accepted", bad)
		}
	}
}

func TestSimulatedBaselinesDependOnTheirShapeAlone(t *testing.T) {
	shapes := []Shape{counted(16, 33, 424), counted(0, 0, 0), counted(2, 1, 2), counted(5, 10, 80), counted(16, 33, 300), counted(40, 100, 1200)}
	all, err := Baselines(t.Context(), shapes, Simulation, 4000, 1, 2)
	if err != nil {
		t.Fatal(err)
	}
	for i, got := range all {
		checkClose(t, got.VarRand, Exact.Variance(shapes[i]), 0.03, shapes[i])
		if alone, _ := Baselines(t.Context(), shapes[i:i+1], Simulation, 4000, 1, 1); alone[0] != got {
			t.Errorf("%v alone, but %v among others", alone[0], got)
		}
	}
	if other, _ := Baselines(t.Context(), shapes, Simulation, 4000, 2, 2); other[0] == all[0] {
		t.Error("the seed has no effect")
	}
}

func TestTableStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, model := range Models() {
		if _, err := Table(ctx, []Shape{counted(1e5, 1e6, 43e6)}, model, MaxSamples, 1, 2); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", model, err)
		}
	}
}

func BenchmarkSimulate(b *testing.B) {
	for b.Loop() {
		if _, err := Simulate(b.Context(), 10_000, 24.0/9999, 100, 1, 1); err != nil {
			b.Fatal(err)
		}
	}
}
