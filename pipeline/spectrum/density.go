package spectrum

import (
	"context"
	"math"
	"slices"
)

const (
	// probeEntries keeps the noise in a rank under 0.3% of the nodes.
	probeEntries = 50_000
	// Lanczos steps grow by half, from firstSteps to at most mostSteps, until two
	// rules in a row differ little. That difference is about the weight of a point, and
	// several times the error of the curve through the points. It may be half of
	// the share of the spectrum that is wanted, within these limits.
	firstSteps                      = 64
	mostSteps                       = 2500
	leastDifference, mostDifference = 0.015, 0.035
	// Rules that differ by hopeless after someSteps will not be resolved by more.
	someSteps = 400
	hopeless  = 0.1
	// The rules are averaged by pooling up to mostSamples evenly spaced ranks of each.
	mostSamples = 6000
)

// density is an estimate of B's spectrum.
type density struct {
	curve
	// resolved says whether the curve can be trusted up to the rank that was asked for.
	resolved bool
	// twins are the eigenvalues that twins give, in rising order.
	twins []point
	// least and most are close to the ends of the spectrum, and within them.
	least, most float64
}

// measureDensity estimates the spectrum by stochastic Lanczos quadrature (Lin, Saad
// & Yang 2016). For a probe z of random signs, zᵀf(B)z estimates Σ f(λ), and Lanczos
// iteration from z gives the Gauss rule for it.
func (p problem) measureDensity(ctx context.Context) (density, error) {
	n := float64(p.N())
	rest, points := p.setTwinsApart()
	if p.laplacian && p.Count < p.N()/2 {
		rest = rest.slowHubs()
	}
	probed := float64(rest.N())
	l := newLanczos(rest.times, rest.N(), rest.randomProbes(probeEntries*rest.N()/p.N()))

	// Around 0, the values of −W are told apart down to a part of the lightest weight.
	var grain float64
	if !p.laplacian {
		grain = 0.003 * p.lightest()
	}
	slices.SortFunc(points, byValue)
	d := density{twins: slices.Clone(points)}
	var before, rule []point
	for steps := firstSteps; ; steps += steps / 2 {
		if err := l.extend(ctx, steps); err != nil {
			return d, err
		}
		before, rule = rule, gaussRules(l.tridiagonal)[0]
		share := float64(p.Count) / probed
		difference := max(lag(before, rule, share, grain), lag(rule, before, share, grain)) * probed / n
		allowed := min(max(share/2, leastDifference), mostDifference)
		d.resolved = l.exhausted && p.Weight == nil || before != nil && difference <= allowed
		giveUp := p.Weight != nil && steps > someSteps && difference > hopeless
		if d.resolved || l.exhausted || giveUp || steps+steps/2 > mostSteps {
			break
		}
	}
	d.least, d.most = rule[0].value, rule[len(rule)-1].value
	if p.laplacian {
		d.most = max(d.most, slices.Max(p.Diagonal))
	}
	for _, twin := range points {
		d.least, d.most = min(d.least, twin.value), max(d.most, twin.value)
	}

	// Rules of unlike lengths put their points between each other's.
	rules := append(gaussRules(l.staggered()...), rule)
	samples := min(rest.N(), mostSamples)
	for _, rule := range rules {
		smooth := through(rule)
		for k := range samples {
			value := smooth.at((float64(k) + 0.5) / float64(samples))
			// W has a large null space wherever the network has no matching that covers it.
			if math.Abs(value) < grain/4 {
				value = 0
			}
			points = append(points, point{value, probed / float64(samples*len(rules))})
		}
	}
	slices.SortFunc(points, byValue)
	d.curve = stacked(points)
	return d, nil
}

// setTwinsApart returns the eigenvalues that twins give, such as the leaves of one
// hub, and the problem that has all the others. Such values can be a third of the
// spectrum, and quadrature would only blur them.
func (p problem) setTwinsApart() (rest problem, points []point) {
	twins := p.Twins()
	for class, size := range twins.Size {
		for range size - 1 {
			points = append(points, point{p.Diagonal[twins.First[class]], 1})
		}
	}
	rest = p
	rest.Operator = twins.Operator(p.Operator)
	return rest, points
}

// lightest returns the least weight of an edge.
func (p problem) lightest() float64 {
	if p.Weight == nil {
		return 1
	}
	return slices.Min(p.Weight)
}
