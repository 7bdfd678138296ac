package dynamics

import (
	"iter"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/internal/sparse"
)

const (
	// stageDecay limits a stage of the evolution to a fall by e^−16, or 7 digits.
	// Round-off is relative to the opinions at the start of a stage, so in double
	// precision that leaves 9 digits at its end, however many stages there are.
	stageDecay = 16
	// Networks of fewer than quickEdges take only the careful method.
	quickEdges = 1000

	// These are the relative errors within which a distance above the floor is right.
	// The quick one binds only the worst edge. It is what 100 starts leave to chance in
	// every edge, and the median edge is some fifty times better.
	quickAccuracy   = 0.14
	carefulAccuracy = 1e-4
)

// route is a way to evolve a flow to a time, which is in the matrix's units.
type route struct {
	flow
	time float64
	// tolerance is that of each stage's series.
	tolerance float64
	// rate sets the length of a stage: see stageDecay. If the flow is uniform, it is
	// lowered to the rate that the opinions show.
	rate float64
}

// method is a route, with a second one against which its error is measured.
type method struct {
	route, reference route
	// single is whether both go in single precision.
	single   bool
	accuracy float64
	// margin is how far an error may exceed the measured gap between the routes.
	margin float64
}

// methods yields the ways to simulate a flow, the quickest first. The settings of the
// quick ones are guesses that serve most networks, and the probe rejects a wrong guess.
//
// Without that check, and with 20 times the tolerance and a hub mass of 0.1, the cores of ten
// networks still kept a Jaccard index of 0.94. At 200 times and 0.2 they kept less than
// they do under another seed.
func (f *flow) methods(time float64, w *sparse.Matrix) iter.Seq[method] {
	quick := func(single bool, tolerance, hubMass, rate float64) method {
		return method{
			route:     route{f.slowHubs(hubMass, time), time, tolerance, rate},
			reference: route{f.slowHubs(hubMass/3, time), time, tolerance / 10, rate},
			single:    single, accuracy: quickAccuracy, margin: 1.5, // the reference has a third of the error
		}
	}
	// Differences between neighbours shrink with their degrees. Under the replicator they
	// also span many orders, and need all the digits that there are.
	loose := 1e-6
	if f.uniform {
		loose = 2.5e-4 * float64(w.N()) / float64(w.M())
	}
	return func(yield func(method) bool) {
		if w.M() >= quickEdges {
			if !yield(quick(true, loose, 0.03, max(f.fading, f.low*stageDecay/singleSteadyGrowth))) {
				return
			}
			// Few nodes fade at the fastest rate for long.
			if !yield(quick(false, 1e-9, 0.01, max(f.fading/3, f.steadyRate()))) {
				return
			}
		}
		// Its margin allows for the few runs of the probe, and for the errors that the two
		// routes share, such as those of the series' coefficients.
		careful := route{*f, time, sparse.Epsilon, max(f.fading, f.steadyRate())}
		yield(method{route: careful, reference: careful, accuracy: carefulAccuracy, margin: 8})
	}
}

// What projection leaves of the steady state does not fade, so during a stage it grows
// beside the rest. In single precision it may grow by e^singleSteadyGrowth.
const singleSteadyGrowth = 10

// steadyRate returns the rate whose stages keep that remainder, once it is projected out
// again, under 1e-8 of opinions that fade at the rate α.
func (f *flow) steadyRate() float64 {
	if f.uniform {
		return 0
	}
	remainder := math.Pow(max(f.ratioError, 16*sparse.Epsilon), 2)
	return f.op.Diagonal[0] * stageDecay / max(math.Log(1e-8/remainder), stageDecay)
}

// slowHubs returns a conservative flow whose largest rate, and so whose series, is far
// less. A hub follows the mean of its neighbours almost at once, and still does so if it
// has the mass sᵢ/limit in place of 1, where sᵢ is its strength.
//
// Two things bound the change by about the given share. The hub's lag, 1/limit, is at
// most that share of the time. And its added mass is at most that share of what moves
// with it, Σⱼ Wᵢⱼ/sⱼ, so that a group of heavy nodes is never slowed as a whole.
func (f flow) slowHubs(share, time float64) flow {
	if !f.uniform {
		return f
	}
	limit := 1 / (share * time)
	for i, strength := range f.op.Diagonal {
		if strength <= limit {
			continue
		}
		var following float64
		for at := f.op.Start[i]; at < f.op.Start[i+1]; at++ {
			j := f.op.Adj[at]
			following += f.op.WeightAt(at) / f.op.Diagonal[j] * f.steady[j] / f.steady[i] // the last factor unfolds twins
		}
		limit = max(limit, strength/(1+share*following))
	}
	if slices.Max(f.op.Diagonal) < 1.5*limit {
		return f
	}
	f.op.Speed = make([]float64, f.op.N())
	for i, strength := range f.op.Diagonal {
		f.op.Speed[i] = min(1, limit/strength)
	}
	f.high = f.op.Bound()
	return f
}
