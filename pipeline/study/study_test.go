package study_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/study"
)

var near = cmp.Options{cmpopts.EquateApprox(1e-5, 0), cmpopts.EquateNaNs()}

// With equal weights the jackknife is the one-sample t-test. The values are those of R's t.test(c(1, 2, 3, 6)).
func TestPoolIsStudentsTestAtEqualWeights(t *testing.T) {
	got := study.Pool([]float64{1, 2, 3, 6}, []float64{1, 1, 1, 1})
	if diff := cmp.Diff(study.Estimate{Value: 3, Low: -0.4374349, High: 6.4374349, P: 0.06913687}, got, near); diff != "" {
		t.Error(diff)
	}
}

func TestOneLargeNetworkIsNoFinding(t *testing.T) {
	if got := study.Pool([]float64{500, 0, 0, 0}, []float64{1000, 5, 5, 5}); got.P < 0.05 {
		t.Errorf("an effect in one network of four has p = %g", got.P)
	}
}

// By hand: the first network's class of 10 to 12 has w = 2·1/3 and a difference of
// 1/2, the second's class of 40 has w = 1/2 and a difference of 1, and the sizes 5 and
// 900 lie outside the other grouping's range.
func TestCompareUsesOnlyLikeSizes(t *testing.T) {
	a := [][]study.Community{{{10, 1}, {12, 0}, {900, 1}}, {{40, 1}}, {{20, 1}}}
	b := [][]study.Community{{{11, 0}, {5, 0}}, {{40, 0}}, {{30, 0}}}
	got := study.Compare(a, b)
	if want := (2./3/2 + 1./2) / (2./3 + 1./2); !cmp.Equal(got.Value, want, near) || got.Networks != 2 || got.A != 3 || got.B != 2 {
		t.Errorf("got %+v, want a difference of %g from 3 and 2 communities in 2 networks", got, want)
	}
	if one := study.Compare(a[:1], b[:1]); !math.IsNaN(one.P) {
		t.Errorf("one network gives p = %g", one.P)
	}
}

// communities draws sizes from least to most, and makes larger communities far more often hub-led.
func communities(random *rand.Rand, least, most int, extra float64) (list []study.Community) {
	for range 30 {
		c := study.Community{Size: least + random.IntN(most-least+1)}
		if random.Float64() < 0.3*math.Log(float64(c.Size)/10)+extra {
			c.Value = 1
		}
		list = append(list, c)
	}
	return list
}

func TestGroupingsPassTheirPlacebos(t *testing.T) {
	const studies = 400
	const level = 0.072 // 5%, and two standard errors of a share of 400
	for _, c := range []struct {
		name            string
		networks        int
		a, b            [2]int
		extra, spread   float64
		atLeast, atMost float64
	}{
		{"only the sizes differ", 20, [2]int{10, 60}, [2]int{30, 150}, 0, 0, 0, level},
		{"only the sizes differ, in many networks", 100, [2]int{10, 60}, [2]int{30, 150}, 0, 0, 0, level},
		{"each has one size, a little apart", 20, [2]int{20, 20}, [2]int{24, 24}, 0, 0, 0, 0},
		{"each network favours one at random", 8, [2]int{20, 60}, [2]int{20, 60}, 0, 0.25, 0, level},
		{"a planted difference", 8, [2]int{10, 60}, [2]int{20, 100}, 0.3, 0, 0.9, 1},
	} {
		random := seeded.Stream(1)
		found := 0.0
		for range studies {
			var a, b [][]study.Community
			for range c.networks {
				own := c.spread * (2*random.Float64() - 1)
				a = append(a, communities(random, c.a[0], c.a[1], c.extra+own))
				b = append(b, communities(random, c.b[0], c.b[1], -own))
			}
			if study.Compare(a, b).P <= 0.05 {
				found++
			}
		}
		if share := found / studies; share < c.atLeast || share > c.atMost {
			t.Errorf("%s: a difference is found in %.1f%% of studies", c.name, 100*share)
		}
	}
}

// By hand. The first stratum has L = 2 and M = 4 of known value, and the second has no other of known value.
func TestTallies(t *testing.T) {
	strata := []study.Stratum{{Chosen: []int32{0, 1, 2}, Others: []int32{3, 4, 5, 6, 7}}, {Chosen: []int32{8}, Others: []int32{9}}}
	attribute := graph.Attribute{Values: []string{"2", "2", "", "2", "1", "1", "1", "", "2", ""}}
	want := []study.Tally{
		{Chosen: 2, Observed: 0, Expected: 1.5, Noise: 1, Shuffled: 1, Most: 2},
		{Chosen: 2, Observed: 2, Expected: 0.5, Noise: 1, Shuffled: 1, Most: 2},
	}
	if diff := cmp.Diff(want, study.TallyValues(strata, study.ValuesOf(attribute))); diff != "" {
		t.Error(diff)
	}
	numbers, many := study.NumbersOf(attribute)
	if got := study.TallyRanks(strata, numbers); many || got.Observed != 2*3.5/4 || got.Expected != 1 {
		t.Errorf("by rank: %+v, many = %v", got, many)
	}
}

// Ten communities of 1,000 each have one leader, and a value that a tenth of the members have. Four
// leaders have it. R's 2*pbinom(3, 10, 0.1, lower.tail = FALSE) is 0.0255904, and binom.test(4, 10)
// gives 0.1216 to 0.7376, which the others' share, known almost exactly, hardly widens.
func TestOneNetworkIsABinomialTest(t *testing.T) {
	got := study.PoolValue([]study.Tally{{Chosen: 10, Observed: 4, Expected: 1, Noise: 10. / 999, Shuffled: 1, Most: 10}})
	want := study.Estimate{Value: 4, Low: 1.216, High: 7.376, P: 0.0255904}
	if diff := cmp.Diff(want, got.Estimate, cmpopts.EquateApprox(0.005, 0)); diff != "" {
		t.Error(diff)
	}
}

// traitStudy returns the traits of networks in which each community has its own mix of a
// common, a rare and a numeric attribute. Each network's chosen nodes are drawn towards
// the first value and to high numbers with the strength that pull gives it.
func traitStudy(random *rand.Rand, networks, strata, chosen, others int, pull func() float64) []study.Trait {
	tallies := map[string][]study.Tally{}
	var ranks []study.Tally
	for range networks {
		var all []study.Stratum
		var common, rare graph.Attribute
		var numbers []float64
		strength := pull()
		for range strata {
			var s study.Stratum
			mix := 0.3 + 0.4*random.Float64()
			for i := range chosen + others {
				lift := 0.0
				if u := int32(len(numbers)); i < chosen {
					s.Chosen, lift = append(s.Chosen, u), strength
				} else {
					s.Others = append(s.Others, u)
				}
				common.Values = append(common.Values, strconv.FormatBool(random.Float64() < mix+lift))
				rare.Values = append(rare.Values, "school "+strconv.Itoa(int(random.ExpFloat64()*10)))
				numbers = append(numbers, max(0.8, mix+lift+0.3*random.NormFloat64()))
			}
			all = append(all, s)
		}
		for _, values := range []study.Values{study.ValuesOf(common), study.ValuesOf(rare)} {
			for i, tally := range study.TallyValues(all, values) {
				tallies[values.Names[i]] = append(tallies[values.Names[i]], tally)
			}
		}
		ranks = append(ranks, study.TallyRanks(all, numbers))
	}
	traits := []study.Trait{study.PoolValue(tallies["true"]), study.PoolRanks(ranks)}
	delete(tallies, "true")
	for _, each := range tallies {
		traits = append(traits, study.PoolValue(each))
	}
	return traits
}

func TestTraitsPassTheirPlacebos(t *testing.T) {
	const studies = 200
	random := seeded.Stream(1)
	none := func() float64 { return 0 }
	either := func() float64 { return 0.6 * (random.Float64() - 0.5) }
	for _, c := range []struct {
		name                             string
		networks, strata, chosen, others int
		pull                             func() float64
	}{
		{"a few leaders in one network", 1, 4, 1, 40, none},
		{"many leaders in one network", 1, 40, 2, 20, none},
		{"two networks", 2, 10, 1, 20, none},
		{"twelve networks", 12, 3, 1, 20, none},
		{"a core of half the nodes", 1, 1, 200, 200, none},
		{"each network leans its own way", 6, 1, 100, 100, either},
	} {
		found := 0
		for range studies {
			if slices.Min(study.QValues(traitStudy(random, c.networks, c.strata, c.chosen, c.others, c.pull))) <= 0.05 {
				found++
			}
		}
		if found > studies/20 {
			t.Errorf("%s: %d of %d studies find a trait", c.name, found, studies)
		}
	}
}

func TestPlantedTraitsAreFound(t *testing.T) {
	const studies = 50
	random := seeded.Stream(1)
	for _, networks := range []int{1, 10} {
		var found [2]int
		for range studies {
			traits := traitStudy(random, networks, 60/networks, 1, 20, func() float64 { return 0.45 })
			for i, q := range study.QValues(traits)[:2] {
				if q <= 0.05 && traits[i].Low > 1 {
					found[i]++
				}
			}
		}
		if min(found[0], found[1]) < studies*9/10 {
			t.Errorf("in %d networks, the value and the rank are found in %v of %d studies", networks, found, studies)
		}
	}
}
