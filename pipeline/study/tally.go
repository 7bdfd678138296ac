package study

import (
	"math"
	"slices"
	"strconv"

	"github.com/coterie/coterie/pipeline/graph"
)

// Stratum is some chosen nodes, such as a community's leaders, and the others with
// whom they are compared. No node may be chosen in two strata.
type Stratum struct{ Chosen, Others []int32 }

// Tally counts the chosen nodes that have one value of an attribute. Its fields are
// sums over strata, so tallies add. Below, a stratum has L chosen nodes and M others
// whose attribute is known, and K of all N = L + M have the value.
type Tally struct {
	// Chosen sums L, and Observed counts those that have the value.
	Chosen, Observed float64
	// Expected sums L times the share of the others that have the value.
	Expected float64
	// Noise sums L²/M, which says how well the others fix Expected.
	Noise float64
	// If the values were shuffled within each stratum, Observed would lie from Least
	// to Most, and have the mean Shuffled, which sums L·K/N.
	Least, Shuffled, Most float64
}

// Add adds another tally to t.
func (t *Tally) Add(other Tally) {
	t.Chosen += other.Chosen
	t.Observed += other.Observed
	t.Expected += other.Expected
	t.Noise += other.Noise
	t.Least += other.Least
	t.Shuffled += other.Shuffled
	t.Most += other.Most
}

// Values is an attribute as TallyValues needs it.
type Values struct {
	Names []string
	// held has each node's values, as places in Names: none if the value is unknown.
	held graph.Memberships
}

// ValuesOf lists an attribute's values.
func ValuesOf(a graph.Attribute) Values {
	classes := a.Communities()
	return Values{classes.Names, classes.Cover.Memberships(len(a.Values))}
}

// count returns how many of some nodes have each value, and how many have any.
func (v Values) count(nodes []int32) (counts map[int32]float64, known float64) {
	counts = map[int32]float64{}
	for _, u := range nodes {
		for _, value := range v.held.Of(u) {
			counts[value]++
		}
		if len(v.held.Of(u)) > 0 {
			known++
		}
	}
	return counts, known
}

// TallyValues returns a tally for each of the values' Names. Nodes of unknown value are
// left out, and so is a stratum that then lacks chosen nodes or others.
func TallyValues(strata []Stratum, values Values) []Tally {
	tallies := make([]Tally, len(values.Names))
	var common Tally
	for _, s := range strata {
		chosen, l := values.count(s.Chosen)
		all, n := values.count(slices.Concat(s.Chosen, s.Others))
		m := n - l
		if l == 0 || m == 0 {
			continue
		}
		common.Add(Tally{Chosen: l, Noise: l * l / m})
		for value, k := range all {
			tallies[value].Add(Tally{
				Observed: chosen[value], Expected: l * (k - chosen[value]) / m,
				Least: max(0, k-m), Shuffled: l * k / n, Most: min(l, k),
			})
		}
	}
	for i := range tallies {
		tallies[i].Add(common)
	}
	return tallies
}

// manyValues is the most values of a numeric attribute that are taken one by one.
const manyValues = 20

// NumbersOf returns an attribute's values as numbers, with NaN for unknown, and whether
// there are too many to take one by one. It returns nil if some value is no number.
func NumbersOf(a graph.Attribute) (numbers []float64, many bool) {
	seen := map[float64]bool{}
	for _, text := range a.Values {
		x, err := strconv.ParseFloat(text, 64)
		switch {
		case text == "":
			x = math.NaN()
		case err != nil:
			return nil, false
		case len(seen) <= manyValues:
			seen[x] = true
		}
		numbers = append(numbers, x)
	}
	return numbers, len(seen) > manyValues
}

// TallyRanks is TallyValues for the one trait of having a higher number. A chosen node
// counts as the share of the others that it exceeds, with half for each tie, so Observed
// sums U/M, for the U of Mann and Whitney. Expected is half of Chosen, and Noise sums L(L + 1)/M.
func TallyRanks(strata []Stratum, numbers []float64) (t Tally) {
	known := func(nodes []int32) (values []float64) {
		for _, u := range nodes {
			if numbers != nil && !math.IsNaN(numbers[u]) {
				values = append(values, numbers[u])
			}
		}
		slices.Sort(values)
		return values
	}
	for _, s := range strata {
		chosen, others := known(s.Chosen), known(s.Others)
		l, m := float64(len(chosen)), float64(len(others))
		if m == 0 {
			continue
		}
		t.Add(Tally{Chosen: l, Expected: l / 2, Noise: l * (l + 1) / m, Shuffled: l / 2, Most: l})
		for _, x := range chosen {
			below, _ := slices.BinarySearch(others, x)
			notAbove, _ := slices.BinarySearch(others, math.Nextafter(x, math.Inf(1)))
			t.Observed += float64(below+notAbove) / (2 * m)
		}
	}
	return t
}
