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
	// Under uneven weights one point can hide values of many orders.
	mostIfWeighted = 0.02
	// Rules that differ by hopeless after someSteps will not be resolved by more.
	someSteps = 400
	hopeless  = 0.1
	// The rules are averaged by pooling up to mostSamples evenly spaced ranks of each.
	mostSamples = 6000
)

// quadrature estimates B's spectrum by stochastic Lanczos quadrature (Lin, Saad & Yang
// 2016). For a probe z of random signs, zᵀf(B)z estimates Σ f(λ), and Lanczos
// iteration from z gives the Gauss rule for it.
type quadrature struct {
	problem
	lanczos *lanczos
	// rule is the latest one. It stands for all the eigenvalues but those that twins
	// give, which are in rising order.
	rule, twins []point
	// Around 0, values are told apart down to grain.
	grain float64
}

// startQuadrature takes the first steps, which show the ends of the spectrum.
func (p problem) startQuadrature(ctx context.Context) (*quadrature, error) {
	rest, twins := p.setTwinsApart()
	slices.SortFunc(twins, byValue)
	if p.laplacian && p.Count < p.N()/2 {
		rest = rest.slowHubs()
	}
	probes := rest.randomProbes(probeEntries * rest.N() / p.N())
	q := &quadrature{problem: p, lanczos: newLanczos(rest.times, rest.N(), probes), twins: twins}
	if !p.laplacian {
		q.grain = 0.003 * p.lightest()
	}
	return q, q.extend(ctx, firstSteps)
}

func (q *quadrature) extend(ctx context.Context, steps int) error {
	if err := q.lanczos.extend(ctx, steps); err != nil {
		return err
	}
	q.rule = gaussRules(q.lanczos.tridiagonal)[0]
	return nil
}

// ends returns values that are close to the ends of the spectrum, and within them.
func (q *quadrature) ends() (least, most float64) {
	least, most = q.rule[0].value, q.rule[len(q.rule)-1].value
	// No diagonal entry lies outside the spectrum, and twins' values are such entries.
	return min(least, slices.Min(q.Diagonal)), max(most, slices.Max(q.Diagonal))
}

// refine adds steps, and reports whether the curve can then be trusted up to the
// rank that was asked for.
func (q *quadrature) refine(ctx context.Context) (resolved bool, err error) {
	probed := float64(q.lanczos.nodes)
	share := float64(q.Count) / probed
	allowed := min(max(share/2, leastDifference), mostDifference)
	if q.Weight != nil {
		allowed = min(allowed, mostIfWeighted)
	}
	for steps := firstSteps * 3 / 2; steps <= mostSteps && !q.lanczos.exhausted; steps += steps / 2 {
		before := q.rule
		if err := q.extend(ctx, steps); err != nil {
			return false, err
		}
		difference := max(lag(before, q.rule, share, q.grain), lag(q.rule, before, share, q.grain)) * probed / float64(q.N())
		if difference <= allowed {
			return true, nil
		}
		if q.Weight != nil && steps > someSteps && difference > hopeless {
			break
		}
	}
	// Under uneven weights, round-off can pass for the end of the Krylov space.
	return q.lanczos.exhausted && q.Weight == nil, nil
}

// curve averages rules of unlike lengths, which put their points between each other's.
func (q *quadrature) curve() curve {
	rules := append(gaussRules(q.lanczos.staggered()...), q.rule)
	samples := min(q.lanczos.nodes, mostSamples)
	weight := float64(q.lanczos.nodes) / float64(samples*len(rules))
	points := slices.Clone(q.twins)
	for _, rule := range rules {
		smooth := through(rule)
		for k := range samples {
			value := smooth.at((float64(k) + 0.5) / float64(samples))
			// W has a large null space wherever the network has no matching that covers it.
			if math.Abs(value) < q.grain/4 {
				value = 0
			}
			points = append(points, point{value, weight})
		}
	}
	slices.SortFunc(points, byValue)
	return stacked(points)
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
