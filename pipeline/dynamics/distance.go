package dynamics

import (
	"context"
	"math"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

const (
	// accuracy is the relative error within which a distance above the floor is right.
	// With 1 − s ≈ x²/2 for a difference of opinions x, an error δ in x is a relative
	// error 2δ/x in the distance.
	accuracy = 1e-4
	// noiseMargin allows for the few runs of the probe, and for errors that its
	// copies share, such as those of the series' coefficients.
	noiseMargin = 8
	// probeMargin is how far the probe's few runs may overstate a difference.
	probeMargin = 3
)

// tally sums 1 − cos(θ_i − (θˢ_i/θˢ_j) θ_j) over the runs, for every edge.
type tally struct {
	w *sparse.Matrix
	// pairs has each edge turned so that its ratio is at most 1, and then, if both
	// ways count, each edge turned the other way.
	pairs []sparse.Pair
	// total has the sums of the even runs and of the odd ones.
	total [][2]float64
	runs  int
	// noise bounds the error in each pair's difference of opinions.
	noise []float64
}

func newTally(w *sparse.Matrix, f *flow, bothWays bool) *tally {
	count := w.M()
	if bothWays {
		count *= 2
	}
	t := &tally{w: w, pairs: make([]sparse.Pair, 0, count), total: make([][2]float64, count), noise: make([]float64, count)}
	for e := range w.Edges() {
		p := sparse.Pair{I: e.U, J: e.V, Ratio: f.ratio(e.U, e.V)}
		if p.Ratio > 1 {
			p = sparse.Pair{I: e.V, J: e.U, Ratio: f.ratio(e.V, e.U)}
		}
		t.pairs = append(t.pairs, p)
	}
	for _, p := range t.pairs[:count-w.M()] {
		// Long before this bound the noise swamps the pair; it only averts overflow.
		t.pairs = append(t.pairs, sparse.Pair{I: p.J, J: p.I, Ratio: min(1/p.Ratio, 1e150)})
	}
	return t
}

// measureNoise compares the probe's runs with their echoes, then clears all of it
// but the runs that count. It reports false if the opinions have underflowed.
func (t *tally) measureNoise(x sparse.Panel, ratioError float64, runs int) bool {
	// A node's drift is the gap between its copies. Its size is its opinions' root mean square.
	type measured struct {
		drift [probeRuns]float64
		size  float64
	}
	nodes := make([]measured, len(x))
	var all float64
	for i := range x {
		var squares float64
		for k := range probeRuns {
			own, echo := &x[i][lane(k)], &x[i][lane(k)+echoLane]
			nodes[i].drift[k] = *echo/echoScale - *own
			squares += *own * *own
			*echo = 0
			if k >= runs {
				*own = 0
			}
		}
		nodes[i].size = math.Sqrt(squares / probeRuns)
		all += squares
	}
	for e, p := range t.pairs {
		a, b := &nodes[p.I], &nodes[p.J]
		var squares float64
		for k := range probeRuns {
			drift := a.drift[k] - p.Ratio*b.drift[k]
			squares += drift * drift
		}
		shared := (sparse.Epsilon/2 + ratioError/2) * (a.size + p.Ratio*b.size)
		t.noise[e] = noiseMargin * (math.Sqrt(squares/probeRuns) + shared)
	}
	return all >= leastDistance
}

// add counts a panel that holds the given number of runs.
func (t *tally) add(ctx context.Context, jobs int, x sparse.Panel, runs int) error {
	t.runs += runs
	return sparse.AddVersines(ctx, jobs, t.total, t.pairs, x)
}

func (t *tally) distance(e int) float64 { return (t.total[e][0] + t.total[e][1]) / float64(t.runs) }

// allowedError returns the error in each node's opinion that keeps every distance of
// at least mu within its accuracy, to judge by the probe.
func (t *tally) allowedError(mu float64) float64 {
	least := math.Inf(1)
	for e, p := range t.pairs {
		distance := max(t.distance(e)/(probeMargin*probeMargin), mu)
		least = min(least, 2*distance/(1+p.Ratio*p.Ratio))
	}
	return accuracy / 2 * math.Sqrt(least)
}

// addNoise allows for the given error in each node's opinion.
func (t *tally) addNoise(each float64) {
	for e, p := range t.pairs {
		t.noise[e] += each * math.Sqrt(1+p.Ratio*p.Ratio)
	}
}

// floor returns the most that any distance could be which is not known to its accuracy.
func (t *tally) floor() (floor float64) {
	for e, noise := range t.noise {
		distance := t.distance(e)
		x := math.Sqrt(2 * distance)
		if 2*noise > accuracy*x || distance < leastDistance {
			x = min(x+noise, 2)
			floor = max(floor, x*x/2, leastDistance)
		}
	}
	return floor
}

// share is some of the runs.
type share int

const (
	evenRuns share = iota
	oddRuns
	allRuns
)

// distances fills edges with each one's 1 − s, between the original nodes.
func (t *tally) distances(edges []graph.Edge, of share) {
	weights := [...][2]float64{
		evenRuns: {1 / float64((t.runs+1)/2), 0},
		oddRuns:  {0, 1 / float64(t.runs/2)},
		allRuns:  {1 / float64(t.runs), 1 / float64(t.runs)},
	}[of]
	for e, p := range t.pairs {
		distance := weights[0]*t.total[e][0] + weights[1]*t.total[e][1]
		if e >= len(edges) {
			edges[e-len(edges)].W = max(edges[e-len(edges)].W, distance)
			continue
		}
		u, v := t.w.Node[p.I], t.w.Node[p.J]
		edges[e] = graph.Edge{U: min(u, v), V: max(u, v), W: distance}
	}
}
