// Package shares counts the communities of each kind in a network.
package shares

import (
	"math"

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
