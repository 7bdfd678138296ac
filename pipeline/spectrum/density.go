package spectrum

import (
	"context"
	"math"
	"slices"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

const (
	// probeEntries sets the number of probes, as this over the number of nodes.
	// With R probes a rank has a standard deviation under √(n/2R): 0.16% of n.
	probeEntries = 200_000
	// Lanczos steps double, from firstSteps to at most mostSteps, until no point of
	// a quadrature rule stands for more than the share resolution of the spectrum.
	firstSteps = 256
	mostSteps  = 2048
	resolution = 0.01
)

// estimate returns the o.Count smallest eigenvalues as quantiles of the spectral
// density, by stochastic Lanczos quadrature (Lin, Saad & Yang 2016). For a probe z
// of random signs, zᵀf(𝓛)z estimates Σ f(λ), and Lanczos iteration from z gives
// the Gauss rule for it.
func estimate(ctx context.Context, op sparse.Operator, o Options) ([]float64, error) {
	n := op.N()
	panels := max(2, (probeEntries/n+sparse.Width-1)/sparse.Width)
	rules := make([][]point, panels)
	err := parallel.For(ctx, o.Jobs, panels, func(_, p int) {
		probes := newProbes(op, seeded.Mix(o.Seed, uint64(blockSize+p)))
		steps := probes.refine(ctx, o.Jobs/panels, float64(o.Count)/float64(n))
		if ctx.Err() != nil {
			return
		}
		for l, t := range probes.t {
			// Rules of unlike lengths put their points between each other's.
			stagger := float64(l*panels+p) / float64(sparse.Width*panels)
			k := steps - int(0.3*stagger*float64(steps))
			probes.t[l] = sparse.Tridiagonal{Diagonal: t.Diagonal[:k], Off: t.Off[:k]}
		}
		rules[p] = gaussRules(probes.t[:]...)
	})
	if err != nil {
		return nil, err
	}
	points := slices.Concat(rules...)
	slices.SortStableFunc(points, byValue)
	return quantiles(points, float64(n)/float64(sparse.Width*panels), o.Count), nil
}

// quantiles returns the values at ranks ½, 1½, … among sorted points that each
// stand for scale·weight eigenvalues.
func quantiles(points []point, scale float64, count int) []float64 {
	values := make([]float64, 0, count)
	var below float64
	for _, p := range points {
		below += scale * p.weight
		for len(values) < count && float64(len(values))+0.5 <= below {
			values = append(values, p.value)
		}
	}
	return values
}

// probes is Lanczos iteration on each lane of a panel.
type probes struct {
	op sparse.Operator
	// now holds the latest vectors, and before the previous ones times their β.
	now, before sparse.Panel
	t           [sparse.Width]sparse.Tridiagonal
}

func newProbes(op sparse.Operator, seed uint64) *probes {
	n := op.N()
	p := &probes{op: op, now: make(sparse.Panel, n), before: make(sparse.Panel, n)}
	entry := 1 / math.Sqrt(float64(n))
	for i := range p.now {
		for l := range sparse.Width {
			p.now[i][l] = math.Copysign(entry, sparse.Uniform(seed, i*sparse.Width+l))
		}
	}
	return p
}

// refine steps until the lowest share of the spectrum is resolved, or ctx is
// cancelled, and returns the number of steps.
func (p *probes) refine(ctx context.Context, jobs int, share float64) int {
	most := min(mostSteps, p.op.N()/2)
	for steps := min(firstSteps, most); ; steps = min(2*steps, most) {
		for len(p.t[0].Off) < steps {
			if p.step(ctx, jobs) != nil {
				return 0
			}
		}
		if steps == most || heaviest(gaussRules(p.t[0]), share) <= resolution {
			return steps
		}
	}
}

// heaviest returns the greatest weight in the lowest share of a rule.
func heaviest(rule []point, share float64) (weight float64) {
	slices.SortFunc(rule, byValue)
	for _, p := range rule {
		weight = max(weight, p.weight)
		share -= p.weight
		if share < 0 {
			break
		}
	}
	return weight
}

func (p *probes) step(ctx context.Context, jobs int) error {
	next := p.before
	if err := p.op.Advance(ctx, jobs, sparse.Step{Scale: 1}, p.now, next, nil); err != nil {
		return err
	}
	alpha := p.now.Dot(next)
	next.Subtract(alpha, p.now)
	var beta, inverse sparse.Lanes
	for l, square := range next.Dot(next) {
		beta[l] = math.Sqrt(square)
		if square > 0 {
			inverse[l] = 1 / beta[l]
		}
		p.t[l].Diagonal, p.t[l].Off = append(p.t[l].Diagonal, alpha[l]), append(p.t[l].Off, beta[l])
	}
	next.Scale(inverse)
	p.now.Scale(beta)
	p.now, p.before = next, p.now
	return nil
}
