package spectrum

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/internal/sparse"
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
	// On a large network without weights, rules may differ by leeway times as much if
	// their curves differ by that many times less. The curves are compared at fewSamples ranks.
	leeway     = 4
	fewSamples = 500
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
	lanczos *sparse.Lanczos
	// probed is the number of eigenvalues that the rule stands for.
	probed int
	// rule is the latest one. It stands for all the eigenvalues but those that twins
	// give, which are in rising order.
	rule  []sparse.Point
	twins []float64
	// Around 0, values are told apart down to grain.
	grain float64
}

// startQuadrature takes the first steps, which show the ends of the spectrum.
func (p problem) startQuadrature(ctx context.Context, rest problem, twins []float64) (*quadrature, error) {
	if p.laplacian && p.Count < p.N()/2 {
		rest = rest.slowHubs(p.hubLimit(rest.Diagonal))
	}
	entries, block := 1+probeEntries*rest.N()/p.N(), sparse.Width*rest.N()
	if entries <= rest.N() {
		block = rest.N()
	}
	q := &quadrature{problem: p, lanczos: p.probe(rest.Product(p.Jobs), block, entries), probed: rest.N(), twins: twins}
	if err := q.extend(ctx, firstSteps); err != nil {
		return nil, err
	}
	if !p.laplacian {
		// W's 0 is the replicator's α, so this is at most 0.3% of the value.
		q.grain = 0.003 * min(max(-q.rule[0].Value, p.lightest()), 10*p.lightest())
	}
	return q, nil
}

func (q *quadrature) extend(ctx context.Context, steps int) error {
	if err := q.lanczos.Extend(ctx, steps); err != nil {
		return err
	}
	q.rule = q.lanczos.GaussRule()
	return nil
}

// ends returns values that are close to the ends of the spectrum, and within them.
func (q *quadrature) ends() (least, most float64) {
	least, most = q.rule[0].Value, q.rule[len(q.rule)-1].Value
	// No diagonal entry lies outside the spectrum, and twins' values are such entries.
	return min(least, slices.Min(q.Diagonal)), max(most, slices.Max(q.Diagonal))
}

// refine adds steps, and reports whether the curve can then be trusted up to the
// rank that was asked for.
func (q *quadrature) refine(ctx context.Context) (resolved bool, err error) {
	probed := float64(q.probed)
	share := float64(q.Count) / probed
	allowed := min(max(share/2, leastDifference), mostDifference)
	if q.Weight != nil {
		allowed = min(allowed, mostIfWeighted)
	}
	differ := func(a, b []sparse.Point) float64 {
		return max(lag(a, b, share, q.grain), lag(b, a, share, q.grain)) * probed / float64(q.N())
	}
	for steps := firstSteps * 3 / 2; steps <= mostSteps && !q.lanczos.Exhausted; steps += steps / 2 {
		before, earlier := q.rule, q.lanczos.Steps()
		if err := q.extend(ctx, steps); err != nil {
			return false, err
		}
		difference := differ(before, q.rule)
		if difference <= allowed {
			return true, nil
		}
		// The first curve is too rough to vouch for the second.
		lenient := q.Weight == nil && q.N() > largeNetwork && earlier > firstSteps
		if lenient && difference <= leeway*allowed && differ(q.sample(earlier, fewSamples), q.sample(q.lanczos.Steps(), fewSamples)) <= allowed/leeway {
			return true, nil
		}
		if q.Weight != nil && steps > someSteps && difference > hopeless {
			break
		}
	}
	// Under uneven weights, round-off can pass for the end of the Krylov space.
	return q.lanczos.Exhausted && q.Weight == nil, nil
}

// curve averages rules of unlike lengths, and adds the values that twins give.
func (q *quadrature) curve() curve {
	points := q.sample(q.lanczos.Steps(), min(q.probed, mostSamples))
	for i := range points {
		points[i].Weight *= float64(q.probed)
	}
	for _, value := range q.twins {
		points = append(points, sparse.Point{Value: value, Weight: 1})
	}
	slices.SortFunc(points, byValue)
	return stacked(points)
}

// sample pools evenly spaced ranks of the rules of up to some steps into one rule.
func (q *quadrature) sample(steps, samples int) []sparse.Point {
	rules := staggeredRules(q.lanczos, steps)
	points := make([]sparse.Point, 0, samples*len(rules))
	for _, rule := range rules {
		smooth := through(rule)
		for k := range samples {
			value := smooth.at((float64(k) + 0.5) / float64(samples))
			// W has a large null space wherever the network has no matching that covers it.
			if math.Abs(value) < q.grain/4 {
				value = 0
			}
			points = append(points, sparse.Point{Value: value, Weight: 1 / float64(samples*len(rules))})
		}
	}
	slices.SortFunc(points, byValue)
	return points
}

func byValue(a, b sparse.Point) int { return cmp.Compare(a.Value, b.Value) }

// lightest returns the least weight of an edge.
func (p problem) lightest() float64 {
	if p.Weight == nil {
		return 1
	}
	return slices.Min(p.Weight)
}
