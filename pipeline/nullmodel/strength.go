package nullmodel

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/coterie/coterie/internal/parallel"
)

const (
	// firstScatters is the number of scatters that a community gets at first.
	firstScatters = 199
	// mostScatterWork limits further scatters, counted in weights placed for one community.
	mostScatterWork = 1 << 28
	// sameStrength is the relative difference that the order of a sum can make.
	sameStrength = 1e-9
)

// strengthTest tests one Defined community by strength. Weights are in units of the heaviest.
type strengthTest struct {
	community *Community
	scattering
	unit float64
	// variance is VAR(s), and varianceBound bounds the chance of one so high.
	variance, varianceBound float64
	contenders              []contender
	scatters                int
}

// contender is a member that stands clear of the fitted spread.
type contender struct {
	at int32
	// spread is N · P(S ≥ strength) under the fit, and bound is from strengthBound.
	strength, spread, bound float64
}

// newStrengthTest completes the Shape and the fit of a community with the given inner weights.
func newStrengthTest(c *Community, weights []float64) *strengthTest {
	t := &strengthTest{community: c, scattering: scattering{c.Size, weights}, unit: slices.Max(weights)}
	floats.Scale(1/t.unit, weights)
	order := c.Ranked()
	strengths := make([]float64, c.Size)
	for place, at := range order {
		strengths[place] = c.Strengths[at] / t.unit
	}
	mean, variance := stat.PopMeanVariance(strengths, nil)
	usual, deviation := t.scattering.variance()
	if strengths[c.Size-1] >= strengths[0]*(1-sameStrength) {
		variance = 0
	}
	c.MeanStrength, c.StrengthVariance, c.ScatteredVariance = mean*t.unit, variance*t.unit*t.unit, usual*t.unit*t.unit
	t.variance, t.varianceBound = variance, 1
	if excess := variance - usual; excess > sameStrength*variance {
		t.varianceBound = deviation * deviation / (deviation*deviation + excess*excess) // Cantelli's inequality
	}

	if zero := slices.Index(strengths, 0); zero >= 0 {
		strengths = strengths[:zero]
	}
	aside := min(setAside(len(strengths)), len(strengths)-1)
	fit := fitGamma(strengths[aside:], aside)
	usualTop := fit.expectedMaximum(len(strengths))
	c.Leaders = LeaderTest{Q: 1, UsualTop: usualTop * t.unit, Prominence: strengths[0] / usualTop, Fit: [2]float64{fit.mean * t.unit, fit.shape}}
	bound := t.strengthBound()
	for place, s := range strengths[:aside] {
		if spread := float64(c.Size) * fit.tail(s); spread < 1 && s > strengths[aside]*(1+sameStrength) {
			t.contenders = append(t.contenders, contender{order[place], s, spread, bound(s)})
		}
	}
	// At best the heaviest weights all meet at one member, as the edges of a star do.
	if star := (Shape{Size: c.Size, Edges: min(c.Edges, c.Size-1)}); !couldPass(c.Size, star.DegreeTails()) {
		c.Leaders.Q = math.NaN()
	}
	return t
}

// run sets the community's p-values from so many scatters. Each is the smaller of its bound and
//
//	(1 + scatters at least as extreme) / (1 + scatters),
//
// and a member's is no less than that of the fitted spread. The scatters are not drawn if the
// bounds leave them nothing to change.
func (t *strengthTest) run(scatters int) {
	t.scatters = scatters
	floor := 1 / float64(1+scatters)
	higher, lower, stronger := 0, scatters, make([]int, len(t.contenders))
	if t.varianceBound > floor || slices.ContainsFunc(t.contenders, func(c contender) bool { return c.bound > max(floor, c.spread) }) {
		lower = 0
		tie := sameStrength * t.community.ScatteredVariance / (t.unit * t.unit)
		t.draw(scatters, func(strengths []float64) {
			variance, top := stat.PopVariance(strengths, nil), floats.Max(strengths)
			if variance >= t.variance-tie || tie == 0 {
				higher++
			}
			if variance <= t.variance+tie || tie == 0 {
				lower++
			}
			for i, c := range t.contenders {
				if top >= c.strength*(1-sameStrength) {
					stronger[i]++
				}
			}
		})
	}
	c := t.community
	c.Scattered = Significance{PValue: min(t.varianceBound, float64(1+higher)*floor), PLower: float64(1+lower) * floor, Method: Sampled}
	if math.IsNaN(c.Leaders.Q) {
		c.Scattered.PLeast = 1
	}
	c.Leaders.P, c.Leaders.Candidates = 1, nil
	for i, member := range t.contenders {
		p := min(1, max(member.spread, min(member.bound, float64(1+stronger[i])*floor)))
		c.Leaders.Candidates = append(c.Leaders.Candidates, Candidate{member.at, p})
		c.Leaders.P = min(c.Leaders.P, p)
	}
}

// runStrengthTests runs the tests, which are nil for communities that are not Defined. A community
// that beats every scatter, and still fails the adjustment, gets ten times as many.
func runStrengthTests(ctx context.Context, communities []Community, tests []*strengthTest, jobs int) error {
	open := slices.DeleteFunc(slices.Clone(tests), func(t *strengthTest) bool { return t == nil })
	for scatters := firstScatters; len(open) > 0; scatters = 10*scatters + 9 {
		if err := parallel.For(ctx, jobs, len(open), func(_, i int) { open[i].run(scatters) }); err != nil {
			return err
		}
		adjustLeaders(communities)
		upper, lower := make([]float64, len(tests)), make([]float64, len(tests))
		for i, c := range communities {
			upper[i], lower[i] = c.Scattered.PValue, c.Scattered.PLower
		}
		upperQ, lowerQ := QValues(upper), QValues(lower)
		open = open[:0]
		for i, t := range tests {
			if t == nil || t.scatters < scatters || 10*scatters*(len(t.weights)+t.size) > mostScatterWork {
				continue
			}
			tooCoarse := func(p, q float64) bool { return p <= 1/float64(1+scatters) && q > Level }
			if leaders := t.community.Leaders; tooCoarse(leaders.P, leaders.Q) || tooCoarse(upper[i], upperQ[i]) || tooCoarse(lower[i], lowerQ[i]) {
				open = append(open, t)
			}
		}
	}
	return nil
}
