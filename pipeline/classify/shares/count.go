// Package shares counts the communities of each kind in a network, and says
// whether a share of them is more than the network's degrees give.
package shares

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/coterie/coterie/pipeline/classify"
)

// Count is a Part of so many communities.
type Count struct{ Part, Whole int }

// Fraction returns Part / Whole, which is NaN if there are no communities.
func (c Count) Fraction() float64 { return float64(c.Part) / float64(c.Whole) }

// Interval returns the 95% score interval of Wilson (1927) for k of n,
//
//	(k + z²/2 ± z √(k(n − k)/n + z²/4)) / (n + z²),  z = 1.96,
//
// which keeps a width at 0 and at 100%. Both ends are NaN if n = 0.
func (c Count) Interval() (low, high float64) {
	k, n := float64(c.Part), float64(c.Whole)
	z := distuv.UnitNormal.Quantile(1 - classify.Level/2)
	centre := (k + z*z/2) / (n + z*z)
	reach := z * math.Sqrt(k*(n-k)/n+z*z/4) / (n + z*z)
	// Round-off must not put the share itself outside.
	low = max(0, min(centre-reach, k/n))
	high = min(1, max(centre+reach, k/n))
	return low, high
}

// Comparison says how a share stands to the same share in rewired copies.
type Comparison string

// The comparisons.
const (
	More        Comparison = "more"
	NoDifferent Comparison = "no different"
	Fewer       Comparison = "fewer"
	TooFew      Comparison = "too few to tell"
)

// enough is the least number of communities, on each side, at which finding no
// difference says anything.
const enough = 10

// Compare tests a network's share against that of its rewired copies. It returns
// More or Fewer if the p-value is at most classify.Level. Otherwise it returns
// NoDifferent, or TooFew if either side has under ten communities.
func Compare(found, rewired Count) (comparison Comparison, p float64) {
	p = fisher(found, rewired)
	switch {
	case p <= classify.Level && found.Fraction() > rewired.Fraction():
		return More, p
	case p <= classify.Level:
		return Fewer, p
	case min(found.Whole, rewired.Whole) < enough:
		return TooFew, p
	}
	return NoDifferent, p
}

// fisher returns the p-value of Fisher's exact test for k₁ of n₁ against k₂ of n₂:
// twice the smaller tail, at x = k₁, of
//
//	P(x) = C(n₁, x) C(n₂, k₁ + k₂ − x) / C(n₁ + n₂, k₁ + k₂).
//
// It is NaN if either side is empty.
func fisher(a, b Count) float64 {
	if a.Whole == 0 || b.Whole == 0 {
		return math.NaN()
	}
	parts := a.Part + b.Part
	all := logChoose(a.Whole+b.Whole, parts)
	var below, above float64
	for x := max(0, parts-b.Whole); x <= min(a.Whole, parts); x++ {
		chance := math.Exp(logChoose(a.Whole, x) + logChoose(b.Whole, parts-x) - all)
		if x <= a.Part {
			below += chance
		}
		if x >= a.Part {
			above += chance
		}
	}
	return min(1, 2*below, 2*above)
}

func logChoose(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
