package dynamics

import (
	"cmp"
	"context"
	"math"

	"github.com/coterie/coterie/internal/seeded"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// Round-off is measured, edge by edge. The first panel holds its runs twice, the
// second time multiplied by echoScale. The flow is linear, so the two copies
// should stay in proportion, but they are rounded differently at every step.
const (
	echoed    = sparse.Width / 2
	echoScale = 0.7
	// noiseMargin allows for the few runs measured, and for errors that the
	// copies share, such as those of the series' coefficients.
	noiseMargin = 8
	// Accuracy is the relative error within which a distance above the floor is right.
	Accuracy = 1e-4
)

func (o Options) runs() int { return cmp.Or(o.Runs, DefaultRuns) }

func (o Options) panels() int { return (o.runs() + echoed + sparse.Width - 1) / sparse.Width }

// opinion returns the opinion with which a node starts, given its run's seed.
func opinion(runSeed uint64, node int32) float64 {
	return math.Pi * sparse.Uniform(runSeed, int(node))
}

// drawOpinions fills x with θ(0) for the runs of one panel, and spare lanes with 0.
func (o Options) drawOpinions(x sparse.Panel, nodes []int32, panel int) {
	var seeds []uint64
	first, end := panel*sparse.Width-echoed, panel*sparse.Width+echoed
	for run := max(first, 0); run < min(end, max(o.runs(), echoed)); run++ {
		seeds = append(seeds, seeded.Mix(o.Seed, uint64(run)))
	}
	for i, u := range nodes {
		row := &x[i]
		*row = sparse.Lanes{}
		for l, seed := range seeds {
			row[l] = opinion(seed, u)
			if panel == 0 {
				row[echoed+l] = echoScale * row[l]
			}
		}
	}
}

// tally sums 1 − cos(θ_i − (θˢ_i/θˢ_j) θ_j) over the runs, for every edge.
type tally struct {
	// pairs has each edge turned so that its ratio is at most 1, and then, if both
	// ways count, each edge turned the other way.
	pairs []sparse.Pair
	total []float64
	// noise bounds the error in each pair's difference of opinions.
	noise []float64
}

func newTally(f *flow, bothWays bool) *tally {
	m := f.op.M()
	count := m
	if bothWays {
		count *= 2
	}
	t := &tally{make([]sparse.Pair, 0, count), make([]float64, count), make([]float64, count)}
	for e := range f.op.Edges() {
		p := sparse.Pair{I: e.U, J: e.V, Ratio: f.ratio(e.U, e.V)}
		if p.Ratio > 1 {
			p = sparse.Pair{I: e.V, J: e.U, Ratio: f.ratio(e.V, e.U)}
		}
		t.pairs = append(t.pairs, p)
	}
	for _, p := range t.pairs[:count-m] {
		// Long before this bound the noise swamps the pair; it only averts overflow.
		t.pairs = append(t.pairs, sparse.Pair{I: p.J, J: p.I, Ratio: min(1/p.Ratio, 1e150)})
	}
	return t
}

// measureNoise compares the two copies in the first panel, then clears all of it
// but the runs that count.
func (t *tally) measureNoise(x sparse.Panel, ratioError float64, runs int) {
	// A node's drift is the gap between its copies. Its size is its opinions' root mean square.
	size := make([]float64, len(x))
	for i := range x {
		row := &x[i]
		for l := range echoed {
			row[echoed+l] = row[echoed+l]/echoScale - row[l]
			size[i] += row[l] * row[l]
		}
		size[i] = math.Sqrt(size[i] / echoed)
	}
	for e, p := range t.pairs {
		a, b := &x[p.I], &x[p.J]
		var squares float64
		for l := echoed; l < sparse.Width; l++ {
			drift := a[l] - p.Ratio*b[l]
			squares += drift * drift
		}
		shared := (sparse.Epsilon/2 + ratioError/2) * (size[p.I] + p.Ratio*size[p.J])
		t.noise[e] = noiseMargin * (math.Sqrt(squares/echoed) + shared)
	}
	for i := range x {
		clear(x[i][min(runs, echoed):])
	}
}

func (t *tally) add(ctx context.Context, jobs int, x sparse.Panel) error {
	return sparse.AddVersines(ctx, jobs, t.total, t.pairs, x)
}

// distances returns each edge with its 1 − s, between the original nodes, and
// the floor: the most that any distance could be which is not known to Accuracy.
//
// With 1 − s ≈ x²/2 for a difference of opinions x, an error δ in x is a relative
// error 2δ/x in the distance.
func (t *tally) distances(w *sparse.Matrix, runs int) (edges []graph.Edge, floor float64) {
	edges = make([]graph.Edge, w.M())
	for e, p := range t.pairs {
		distance := t.total[e] / float64(runs)
		if x := math.Sqrt(2 * distance); 2*t.noise[e] > Accuracy*x || distance < leastDistance {
			x = min(x+t.noise[e], 2)
			floor = max(floor, x*x/2, leastDistance)
		}
		if e >= len(edges) {
			e -= len(edges)
		}
		u, v := w.Node[p.I], w.Node[p.J]
		edges[e] = graph.Edge{U: min(u, v), V: max(u, v), W: max(edges[e].W, distance)}
	}
	return edges, floor
}
