package plots

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

func TestTickLabels(t *testing.T) {
	for _, c := range []struct {
		axis Axis
		want string
	}{
		{Axis{Include: []float64{0, 0.98}, Percent: true}, "0% 20% 40% 60% 80% 100%"},
		{Axis{Include: []float64{1, 3}}, "1 2 3"},
		{Axis{Include: []float64{-0.3, 0.3}}, "−0.3 −0.2 −0.1 0 0.1 0.2 0.3"},
		{Axis{Include: []float64{0, 0.01, 100}, Scale: Log}, "0.01 0.1 1 10 100 0"},
		{Axis{Include: []float64{1e-5, 1e-2}, Scale: Log}, "10⁻⁵ 10⁻⁴ 10⁻³ 10⁻²"},
		{Axis{Categories: []string{"bgll", "mine"}}, "BGLL mine"},
	} {
		var got []string
		for _, tick := range newScale(c.axis).ruler(200, false).ticks {
			got = append(got, tick.Label)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%+v: got %q, want %s", c.axis, got, c.want)
		}
	}
}

// On any range and length, labels differ, stand apart and lie on the axis, as do the data.
func TestTicksNeverCollide(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		lo := math.Pow(10, 24*random.Float64()-16)
		hi := lo * (1 + math.Pow(10, 12*random.Float64()-2))
		axis := Axis{Include: []float64{lo, hi}, Scale: Scale(random.IntN(2))}
		if random.IntN(3) == 0 {
			axis.Include = append(axis.Include, -lo*float64(random.IntN(2)))
		}
		r := newScale(axis).ruler(vg.Length(52+300*random.Float64()), random.IntN(2) == 0)
		describe := fmt.Sprintf("%+v along %.0f, vertical %t: %v", axis, r.length, r.vertical, r.ticks)
		ticks := slices.SortedFunc(slices.Values(r.ticks), func(a, b plot.Tick) int { return int(100 * (r.at(a.Value) - r.at(b.Value))) })
		if len(ticks) == 0 {
			t.Fatal("no ticks:", describe)
		}
		for i, b := range ticks {
			axis.Include = append(axis.Include, b.Value)
			if i == 0 {
				continue
			}
			a, need := ticks[i-1], tickFont.Size
			if !r.vertical {
				need = (tickFont.Width(a.Label) + tickFont.Width(b.Label)) / 2
			}
			if a.Label == b.Label || r.at(b.Value)-r.at(a.Value) < need {
				t.Fatal("labels collide:", describe)
			}
		}
		for _, v := range axis.Include {
			if at := r.at(v); !(at >= 0 && at <= r.length) {
				t.Fatal(v, "is off the axis:", describe)
			}
		}
	}
}

func TestLooks(t *testing.T) {
	names := []string{"leiden resolution=2", "Infomap", "leader"}
	for len(names) < 20 {
		names = append(names, fmt.Sprint("network ", len(names)))
	}
	looks, seen := assignLooks(names), map[[3]uint8]string{}
	for _, name := range names {
		c := looks[name].colour
		if other, ok := seen[[3]uint8{c.R, c.G, c.B}]; ok {
			t.Errorf("%s has the colour of %s", name, other)
		}
		seen[[3]uint8{c.R, c.G, c.B}] = name
	}
	alone := assignLooks([]string{"infomap", "leiden"})
	if looks["Infomap"] != alone["infomap"] || looks["leiden resolution=2"] != alone["leiden"] {
		t.Error("a method's look depends on its company")
	}
}

// A path has no stress when it is straight.
func TestStressLayoutStraightensPath(t *testing.T) {
	const n = 12
	neighbours := make([][]int, n)
	for i := 1; i < n; i++ {
		neighbours[i-1], neighbours[i] = append(neighbours[i-1], i), append(neighbours[i], i-1)
	}
	z, along := stressLayout(neighbours), 0.0
	for i := 1; i < n; i++ {
		along += norm(z[i] - z[i-1])
	}
	if straight := norm(z[n-1] - z[0]); straight < 0.97*along {
		t.Errorf("the ends are %.2f apart, on a path of %.2f", straight, along)
	}
}
