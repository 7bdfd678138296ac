package history

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"
)

// stratum is a 2 × 2 table, named as in Contrast.
type stratum struct{ leaders, again, members, risen int }

func tally(steps []step) (s stratum) {
	for _, step := range steps {
		next := 0
		if step.leadsNext {
			next = 1
		}
		if step.leads {
			s.leaders++
			s.again += next
		} else {
			s.members++
			s.risen += next
		}
	}
	return s
}

// contrast adds up the strata, and makes the exact one-sided test of Cochran, Mantel
// and Haenszel. If leading made no difference, then in a stratum of l leaders and m
// members, of whom k lead next, the number of leaders among those k would have
//
//	P(x) = C(l, x) C(m, k − x) / C(l + m, k).
//
// The p-value is the upper tail of the sum of x over the strata.
func contrast(strata []stratum) Contrast {
	var c Contrast
	sum := distribution{chances: []float64{1}}
	for _, s := range strata {
		if s.leaders == 0 {
			continue
		}
		c.Leaders += s.leaders
		c.Again += s.again
		c.Members += s.members
		c.Risen += s.risen
		c.Expected += float64(s.leaders) * float64(s.risen) / float64(s.members)
		sum = sum.plus(s.byChance())
	}
	tail := sum.chances[min(max(c.Again-sum.least, 0), len(sum.chances)):]
	c.P = min(max(floats.Sum(tail), leastP), 1)
	return c
}

// Chances below negligible are dropped, which keeps a distribution to some twenty
// standard deviations. A p-value is exact down to leastP, and is never reported lower.
const (
	negligible = 1e-30
	leastP     = 1e-20
)

// distribution has the chances of the whole numbers from least on.
type distribution struct {
	least   int
	chances []float64
}

func (s stratum) byChance() distribution {
	logChoose := func(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	k := s.again + s.risen
	d := distribution{least: max(0, k-s.members)}
	all := logChoose(s.leaders+s.members, k)
	for x := d.least; x <= min(s.leaders, k); x++ {
		d.chances = append(d.chances, math.Exp(logChoose(s.leaders, x)+logChoose(s.members, k-x)-all))
	}
	return d.trimmed()
}

// plus returns the distribution of the sum of two independent numbers.
func (d distribution) plus(other distribution) distribution {
	sum := distribution{d.least + other.least, make([]float64, len(d.chances)+len(other.chances)-1)}
	for x, chance := range other.chances {
		floats.AddScaled(sum.chances[x:x+len(d.chances)], chance, d.chances)
	}
	return sum.trimmed()
}

func (d distribution) trimmed() distribution {
	for d.chances[0] < negligible {
		d.least++
		d.chances = d.chances[1:]
	}
	for d.chances[len(d.chances)-1] < negligible {
		d.chances = d.chances[:len(d.chances)-1]
	}
	return d
}
