package nullmodel

import "math"

// betaBinomial is the spread of degrees in a community whose members each have their own
// chance of a link. Those chances have the mean μ, and the dispersion θ = 1/(α + β) is 0
// where all are equal, which gives the binomial (Griffiths 1973, doi:10.2307/2529131).
type betaBinomial struct {
	trials           int // n = N − 1
	mean, dispersion float64
}

// The limits of the parameters keep every chance positive.
var (
	leastBetaBinomial = point{1e-18, 0}
	mostBetaBinomial  = point{1 - 1e-12, 150}
)

// odds returns the two terms of
//
//	P(k + 1)/P(k) = (n − k)/(k + 1) · (μ + kθ) / (1 − μ + (n − k − 1)θ).
func (b betaBinomial) odds(k int) (linked, unlinked float64) {
	return b.mean + float64(k)*b.dispersion, 1 - b.mean + float64(b.trials-k-1)*b.dispersion
}

// rise returns P(k + 1)/P(k).
func (b betaBinomial) rise(k int) float64 {
	linked, unlinked := b.odds(k)
	return float64(b.trials-k) * linked / (float64(k+1) * unlinked)
}

// tails returns P(K ≥ k) for k from 0 to n.
func (b betaBinomial) tails() []float64 {
	return upperTails(chancesAround(int(math.Round(b.mean*float64(b.trials))), 0, b.trials, b.rise))
}

// expected returns the median degree at each place among N draws in falling order.
func (b betaBinomial) expected() []float64 {
	tails := b.tails()
	degrees := make([]float64, len(tails))
	k := b.trials
	for place := range degrees {
		for tails[k] < shareAbove(place, len(degrees)) {
			k--
		}
		degrees[place] = float64(k)
	}
	return degrees
}

// expectedMaximum returns the mean of the highest of N draws, given P(K ≥ k):
//
//	Σ over k ≥ 1 of 1 − (1 − P(K ≥ k))ᴺ.
func expectedMaximum(tails []float64, draws int) float64 {
	sum := 0.0
	for _, tail := range tails[1:] {
		if tail*float64(draws) < 1e-7 {
			break
		}
		sum -= math.Expm1(float64(draws) * math.Log1p(-tail))
	}
	return sum
}

// censoredDegrees is a community's degrees, with the highest set aside.
type censoredDegrees struct {
	size int
	// counts has the number of members of each degree, up to the highest that is left, c.
	counts []int32
	// aside is R. Of those members the fit knows only that their degree is c or more.
	aside int
}

// censor sets aside the highest degrees, of which top is the first.
func censor(degrees []int32, top int32) censoredDegrees {
	s := censoredDegrees{size: len(degrees), counts: make([]int32, top+1), aside: setAside(len(degrees))}
	for _, k := range degrees {
		s.counts[k]++
	}
	left := int32(s.aside)
	for s.counts[top] <= left {
		left -= s.counts[top]
		top--
	}
	s.counts[top] -= left
	s.counts = s.counts[:top+1]
	return s
}

// fit returns the beta-binomial of maximum likelihood. It starts from the one that has
// the sample's mean and variance.
func (s censoredDegrees) fit() betaBinomial {
	trials, highest := float64(s.size-1), float64(len(s.counts)-1)
	if highest == 0 {
		return betaBinomial{s.size - 1, leastBetaBinomial[0], 0}
	}
	sum, squares := float64(s.aside)*highest, float64(s.aside)*highest*highest
	for k, count := range s.counts {
		sum += float64(count) * float64(k)
		squares += float64(count) * float64(k) * float64(k)
	}
	mean := sum / float64(s.size)
	start := point{mean / trials, 0}
	if excess := (squares/float64(s.size) - mean*mean) / (mean * (1 - start[0])); excess > 1 {
		start[1] = (excess - 1) / max(trials-excess, 1)
	}
	best := maximize(s.likelihood, start, leastBetaBinomial, mostBetaBinomial)
	return betaBinomial{s.size - 1, best[0], best[1]}
}

// likelihood returns, at (μ, θ), the logarithm
//
//	Σ over k ≤ c of counts[k] · ln P(k)  +  R · ln P(K ≥ c).
//
// One pass goes up the degrees by the ratios P(k + 1)/P(k), and carries the gradient of
// ln P(k) along. Both lack the term that makes the chances sum to 1, which is taken off at the end.
func (s censoredDegrees) likelihood(at point) slope {
	const tooHeavy, negligibleTerm = 1e150, 1e-10
	b := betaBinomial{s.size - 1, at[0], at[1]}
	highest := len(s.counts) - 1
	var result slope
	var all, beyond, aside moments // beyond is K > c, and aside is K ≥ c
	var score point
	weight, logScale := 1.0, 0.0
	for k := 0; ; k++ {
		if k <= highest {
			all.add(weight, score)
			if count := float64(s.counts[k]); count > 0 {
				result.add(count, math.Log(weight)+logScale, score)
			}
		} else {
			beyond.add(weight, score)
		}
		if k >= highest {
			aside.add(weight, score)
		}
		if k == b.trials || k > highest && weight <= negligibleTerm*aside.mass {
			break
		}
		linked, unlinked := b.odds(k)
		score[0] += 1/linked + 1/unlinked
		score[1] += float64(k)/linked - float64(b.trials-k-1)/unlinked
		weight *= b.rise(k)
		if weight > tooHeavy {
			weight, logScale = weight/tooHeavy, logScale+math.Log(tooHeavy)
			all, beyond, aside = all.over(tooHeavy), beyond.over(tooHeavy), aside.over(tooHeavy)
		}
	}
	// The degrees beyond c count as one outcome, since the sample does not tell them apart.
	if beyond.mass > 0 {
		all.add(beyond.mass, beyond.mean())
	}
	result.add(float64(s.aside), math.Log(aside.mass)+logScale, aside.mean())
	result.add(-float64(s.size), math.Log(all.mass)+logScale, all.mean())
	result.information = all.covariance(float64(s.size))
	return result
}

// moments are weighted sums of some points and of their products.
type moments struct {
	mass     float64
	sum      point
	products symmetric
}

func (m *moments) add(weight float64, p point) {
	m.mass += weight
	m.sum[0] += weight * p[0]
	m.sum[1] += weight * p[1]
	m.products.first += weight * p[0] * p[0]
	m.products.mixed += weight * p[0] * p[1]
	m.products.second += weight * p[1] * p[1]
}

// over returns the moments with every weight divided by x.
func (m moments) over(x float64) moments {
	p := m.products
	return moments{m.mass / x, point{m.sum[0] / x, m.sum[1] / x}, symmetric{p.first / x, p.mixed / x, p.second / x}}
}

func (m moments) mean() point { return point{m.sum[0] / m.mass, m.sum[1] / m.mass} }

// covariance returns that of the sum of so many draws.
func (m moments) covariance(draws float64) symmetric {
	m = m.over(m.mass)
	return symmetric{
		first:  draws * (m.products.first - m.sum[0]*m.sum[0]),
		mixed:  draws * (m.products.mixed - m.sum[0]*m.sum[1]),
		second: draws * (m.products.second - m.sum[1]*m.sum[1]),
	}
}
