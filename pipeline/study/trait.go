package study

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/coterie/coterie/pipeline/nullmodel"
)

// Trait says how much more often the chosen nodes have a value than the others do.
type Trait struct {
	// Tally sums the networks' tallies, and Networks counts those that have chosen nodes.
	Tally
	Networks int
	// Estimate is of Observed / Expected, and tests it against 1.
	Estimate
	// leastP is the smallest p-value that any Observed would have given.
	leastP float64
}

// PoolValue returns the trait that one value's tallies show, given one for each network.
// A network that lacks the value has no excess of it, and so counts against the trait.
func PoolValue(networks []Tally) Trait {
	t, between := poolTallies(networks)
	t.Estimate = Estimate{Value: t.Observed / t.Expected, P: t.tail(t.Observed)}
	t.Low, t.High = t.ratioInterval()
	t.leastP = min(t.tail(t.Least), t.tail(t.Most))
	return t.across(between)
}

// PoolRanks is PoolValue for the results of TallyRanks. Within networks it is van
// Elteren's test: under shuffling, each stratum's U/M has the variance
//
//	L (N + 1) / 12M,
//
// or less if there are ties. Leaving that out keeps the test safe where nearly all values tie.
func PoolRanks(networks []Tally) Trait {
	t, between := poolTallies(networks)
	within := func(observed float64) Estimate {
		return tested((observed-t.Expected)/t.Chosen, (t.Chosen+t.Noise)/12/(t.Chosen*t.Chosen), distuv.UnitNormal)
	}
	t.Estimate = t.asRatio(within(t.Observed))
	t.leastP = within(t.Most).P
	t = t.across(between)
	t.High = min(t.High, 2)
	return t
}

// poolTallies sums the tallies, and pools the excess for each chosen node, (Observed − Expected) / Chosen.
func poolTallies(networks []Tally) (t Trait, excess Estimate) {
	var sums, weights []float64
	for _, tally := range networks {
		t.Add(tally)
		if tally.Chosen > 0 {
			sums = append(sums, tally.Observed-tally.Expected)
			weights = append(weights, tally.Chosen)
		}
	}
	t.Networks = len(sums)
	return t, Pool(sums, weights)
}

// asRatio turns an excess for each chosen node into Observed / Expected.
func (t Tally) asRatio(excess Estimate) Estimate {
	ratio := func(x float64) float64 { return max(0, 1+x*t.Chosen/t.Expected) }
	return Estimate{t.Observed / t.Expected, ratio(excess.Low), ratio(excess.High), excess.P}
}

// across adds the test between networks, if there are several. A value that varies in no stratum has no interval.
func (t Trait) across(excess Estimate) Trait {
	switch {
	case t.Least == t.Most:
		t.Low, t.High = math.NaN(), math.NaN()
	case t.Networks > 1:
		t.Estimate = t.and(t.asRatio(excess))
	}
	return t
}

// tail returns the two-sided p-value of a count under shuffling. The count is a sum of
// hypergeometric ones, and so is Least plus that of n = Most − Least independent trials.
// By Hoeffding (1956, doi:10.1214/aoms/1177728178) its tails are at most those of
//
//	Least + Binomial(n, (Shuffled − Least) / n).
func (t Tally) tail(count float64) float64 {
	n, x := t.Most-t.Least, count-t.Least
	if n == 0 {
		return 1
	}
	p := (t.Shuffled - t.Least) / n
	return min(1, 2*atLeast(x, n, p), 2*atLeast(n-x, n, 1-p))
}

// atLeast returns P(Binomial(n, p) ≥ x).
func atLeast(x, n, p float64) float64 {
	if x <= 0 {
		return 1
	}
	return mathext.RegIncBeta(x, n-x+1, p)
}

// ratioInterval returns the interval of the share among the chosen over that among
// the others. The second is a weighted mean, as precise as one of Chosen²/Noise nodes.
func (t Tally) ratioInterval() (low, high float64) {
	chosen := shareOf(t.Observed/t.Chosen, t.Chosen)
	nodes := t.Chosen * t.Chosen / t.Noise
	if t.Expected > 0 { // at least one of them has the value
		nodes = max(nodes, t.Chosen/t.Expected)
	}
	others := shareOf(t.Expected/t.Chosen, nodes)
	return lowerRatio(chosen, others), 1 / lowerRatio(others, chosen)
}

// shareOf returns the interval of Clopper and Pearson for a share of n.
func shareOf(share, n float64) Estimate {
	lower := func(p float64) float64 {
		if p <= 0 {
			return 0
		}
		return mathext.InvRegIncBeta(p*n, max(0, 1-p)*n+1, 1-confidence)
	}
	return Estimate{Value: share, Low: lower(share), High: 1 - lower(1-share)}
}

// lowerRatio returns the lower limit of a/b from the limits of each, as in Zou and
// Donner (2008, doi:10.1002/sim.3095):
//
//	ln low = ln(a/b) − √(ln²(a/a_low) + ln²(b_high/b)).
//
// Where a or b is 0 it is a_low/b_high.
func lowerRatio(a, b Estimate) float64 {
	if a.Low == 0 || b.Value == 0 {
		return a.Low / b.High
	}
	return a.Value / b.Value * math.Exp(-math.Hypot(math.Log(a.Value/a.Low), math.Log(b.High/b.Value)))
}

// QValues returns the traits' Benjamini–Hochberg values. One that is too rare ever to
// be significant gets 1, and does not count against the others.
func QValues(traits []Trait) []float64 {
	p := make([]float64, len(traits))
	for i, t := range traits {
		p[i] = t.P
		if !nullmodel.Significant(t.leastP) {
			p[i] = math.NaN()
		}
	}
	q := nullmodel.QValues(p)
	for i := range q {
		if math.IsNaN(q[i]) {
			q[i] = 1
		}
	}
	return q
}
