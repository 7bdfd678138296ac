package oslom

import (
	"cmp"
	"math"
	"slices"
)

// class is all the neighbours of a set that share a degree and a number of
// links into it, and hence an interval.
type class struct {
	interval
	cell, count int32
}

// border tests whether a set's best neighbours have lower scores than the best
// of N uniform numbers would, N being the number of nodes outside the set.
type border struct {
	factorials logFactorials
	tolerance  float64
	// thresholds[N][q] is z_q, or 0 until it is first needed.
	thresholds [][]float64
}

func newBorder(f logFactorials, tolerance float64, nodes int) border {
	return border{f, tolerance, make([][]float64, nodes+1)}
}

// rate returns f(N), the fitted rate of the exponential law that the least Ω
// over all ranks follows.
func rate(N int) float64 {
	ln := math.Log(float64(N))
	switch {
	case N > 100:
		return 4.2*ln - 8.5
	case N > 30:
		return 3.5*ln - 5.5
	case N > 7:
		return 2.5*ln - 2
	case N > 1:
		return 1.3*ln + 0.1
	}
	return 1
}

// logOmega returns the logarithm of the chance that the q-th lowest of N uniform
// numbers is at most r, and its derivative by ln r:
//
//	Ω_q(r) = Pr[ Binomial(N, r) ≥ q ]
//
// r lies strictly between 0 and 1, and not far above q/N.
func (b *border) logOmega(N, q int, r float64) (value, slope float64) {
	sum, term, odds := 1.0, 1.0, r/(1-r)
	for j := q; j < N && term > 1e-12*sum; j++ {
		term *= odds * float64(N-j) / float64(j+1)
		sum += term
	}
	return b.factorials.choose(N, q) + float64(q)*math.Log(r) + float64(N-q)*math.Log1p(-r) + math.Log(sum), float64(q) / sum
}

// pValue returns 1 − exp(−f(N)·Ω_q(r)) for a border whose q-th score is r.
func (b *border) pValue(N, q int, r float64) float64 {
	logOmega, _ := b.logOmega(N, q, r)
	return -math.Expm1(-rate(N) * math.Exp(logOmega))
}

// threshold returns z_q, the score below which rank q is significant.
func (b *border) threshold(N, q int) float64 {
	if row := b.thresholds[N]; q < len(row) && row[q] != 0 {
		return row[q]
	}
	return b.solve(N, q)
}

// solve finds the z at which Ω_q(z) = −ln(1−t)/f(N), by Newton's method. ln Ω is
// concave in ln z, so the steps rise to the root from the bound Ω ≤ C(N, q)·z^q.
func (b *border) solve(N, q int) float64 {
	goal := math.Log(min(-math.Log1p(-b.tolerance)/rate(N), 0.999))
	z := math.Exp((goal - b.factorials.choose(N, q)) / float64(q))
	for step := 1.0; step > 1e-7; z *= math.Exp(step) {
		value, slope := b.logOmega(N, q, z)
		step = (goal - value) / slope
	}
	// Higher ranks are rare, and keeping them would take memory in step with n².
	if row := b.thresholds[N]; q <= keptRanks {
		row = append(row, make([]float64, max(0, q+1-len(row)))...)
		row[q] = z
		b.thresholds[N] = row
	}
	return z
}

const keptRanks = 256

// ceiling returns the score that a candidate must not exceed when there are at
// most count of them: min(0.1, 100/N), or z_count if that is lower, since no
// higher score could be significant.
func (b *border) ceiling(N, count int) float64 {
	if count <= keptRanks {
		if z := b.threshold(N, count); z < 0.1 && z*float64(N) < 100 {
			return z
		}
	}
	return highestCeiling(N)
}

func highestCeiling(N int) float64 { return 100 / float64(max(N, 1000)) }

// accepted returns the best of the candidates, which it reorders, up to the
// first rank q that is significant, a stopping place and robust. It returns none
// and q = 0 if there is no such rank. Nodes of equal score are never parted, so
// only the last rank of a class can be q.
func (b *border) accepted(N int, candidates []class) (best []class, q int) {
	// Dropping hopeless candidates lowers the ceiling, which mostly leaves none to sort.
	count := 0
	for _, c := range candidates {
		count += int(c.count)
	}
	for before := 0; count != before; {
		if count == 0 {
			return nil, 0
		}
		ceiling, kept := b.ceiling(N, count), candidates[:0]
		before, count = count, 0
		for _, c := range candidates {
			if c.r <= ceiling {
				kept = append(kept, c)
				count += int(c.count)
			}
		}
		candidates = kept
	}
	slices.SortFunc(candidates, func(a, b class) int { return cmp.Compare(a.r, b.r) })
	var sum interval
	for i, c := range candidates {
		q += int(c.count)
		sum.r += float64(c.count) * c.r
		sum.radius += float64(c.count) * c.radius
		z := b.threshold(N, q)
		if c.r >= z {
			continue
		}
		stops := i+1 == len(candidates) || candidates[i+1].r >= b.threshold(N, q+1) ||
			clearlyWorse(candidates[i+1].interval, c.interval, z)
		if stops && b.robust(N, q, interval{sum.r / float64(q), sum.radius / float64(q)}) {
			return candidates[:i+1], q
		}
	}
	return nil, 0
}

// clearlyWorse says whether next ranks below last beyond doubt. With P the chance
// that next's random score is the lower one, and G the share of last below its
// threshold z, that is so if P = 0, or if P < ½ and (1−P)·G > ½.
func clearlyWorse(next, last interval, z float64) bool {
	if next.r == last.r {
		return false
	}
	if next.low() >= last.high() {
		return true
	}
	// area integrates the distribution function of next's random score up to t.
	area := func(t float64) float64 {
		if t >= next.high() {
			return t - next.r
		}
		return (t - next.low()) * next.shareBelow(t) / 2
	}
	P := (area(last.high()) - area(last.low())) / (2 * last.radius)
	return P <= 0.4999 && (1-P)*last.shareBelow(z) > 0.5001
}

// shareBelow returns the chance that a random score is below t.
func (v interval) shareBelow(t float64) float64 {
	switch {
	case t <= v.low():
		return 0
	case t >= v.high():
		return 1
	}
	return (t - v.low()) / (2 * v.radius)
}

// robust says whether q random scores drawn from their mean interval would more
// likely than not be significant at some rank j: with u_j the share of the
// interval below z_j, whether Pr[ Binomial(q, u_j) ≥ j ] > ½.
func (b *border) robust(N, q int, mean interval) bool {
	if q == 1 {
		return true
	}
	for j := q; j > 0; {
		// The median of a binomial is within ln 2 of its mean, which settles
		// most ranks; and since u falls with j, it rules out many at once.
		u := mean.shareBelow(b.threshold(N, j))
		expected := float64(q) * u
		if expected >= float64(j-1)+math.Ln2 {
			return true
		}
		if expected > float64(j)-math.Ln2 {
			if logChance, _ := b.logOmega(q, j, u); logChance > -math.Ln2 {
				return true
			}
		}
		j = min(j-1, int(expected+math.Ln2))
	}
	return false
}
