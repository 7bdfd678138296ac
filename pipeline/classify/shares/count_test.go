package shares

import (
	"math"
	"math/rand/v2"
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

// The p-values are twice the smaller one-sided value of SciPy's fisher_exact.
func TestCompare(t *testing.T) {
	for _, c := range []struct {
		name           string
		found, rewired Count
		want           Comparison
		p              float64
	}{
		{"a majority, but all of the copies'", Count{65, 95}, Count{92, 92}, Fewer, 2.049106948502754e-10},
		{"well above the copies", Count{18, 20}, Count{10, 20}, More, 0.013814147851967653},
		{"two points among thousands", Count{5000, 10000}, Count{4800, 10000}, More, 0.004878795768906845},
		{"five points among dozens", Count{30, 40}, Count{140, 200}, NoDifferent, 0.6676564217901115},
		{"100% of one", Count{1, 1}, Count{20, 200}, TooFew, 0.208955223880597},
		{"few in the copies", Count{12, 20}, Count{2, 2}, TooFew, 0.787878787878788},
		{"few, but far off", Count{0, 8}, Count{45, 100}, Fewer, 0.022003481416509894},
		{"none in the copies", Count{50, 50}, Count{}, TooFew, math.NaN()},
	} {
		got, p := Compare(c.found, c.rewired)
		if got != c.want || !scalar.Same(p, c.p) && !scalar.EqualWithinRel(p, c.p, 1e-8) {
			t.Errorf("%s: %s at p = %v, want %s at %v", c.name, got, p, c.want, c.p)
		}
	}
}

func TestEqualChancesSeldomDiffer(t *testing.T) {
	const trials = 2000
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(chance float64, most int) Count {
		count := Count{Whole: 1 + random.IntN(most)}
		for range count.Whole {
			if random.Float64() < chance {
				count.Part++
			}
		}
		return count
	}
	differing := 0
	for range trials {
		chance := random.Float64()
		comparison, _ := Compare(draw(chance, 60), draw(chance, 250))
		if comparison == More || comparison == Fewer {
			differing++
		}
	}
	if differing > trials/20 {
		t.Errorf("%d of %d pairs differ, which is over 5%%", differing, trials)
	}
}
