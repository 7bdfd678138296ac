package dynamics

import (
	"context"
	"iter"
	"math"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

// leastDistance is the least 1 − s that underflow cannot have touched.
const leastDistance = 1e-290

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

// start empties the tally for a flow.
func (t *tally) start(f *flow, bothWays bool) {
	count := t.w.M()
	if bothWays {
		count *= 2
	}
	t.runs = 0
	t.total = slices.Grow(t.total[:0], count)[:count]
	t.noise = slices.Grow(t.noise[:0], count)[:count]
	t.pairs = slices.Grow(t.pairs[:0], count)
	clear(t.total)
	for e := range t.w.Edges() {
		p := sparse.Pair{I: e.U, J: e.V, Ratio: f.ratio(e.U, e.V)}
		if p.Ratio > 1 {
			p = sparse.Pair{I: e.V, J: e.U, Ratio: f.ratio(e.V, e.U)}
		}
		t.pairs = append(t.pairs, p)
	}
	for _, p := range t.pairs[:count-t.w.M()] {
		// Long before this bound the noise swamps the pair; it only averts overflow.
		t.pairs = append(t.pairs, sparse.Pair{I: p.J, J: p.I, Ratio: min(1/p.Ratio, 1e150)})
	}
}

// measureNoise compares two panels, in their units, on the lanes from leadRuns on. To the
// gap between them it adds the errors that they share: those of the ratios, and the
// last rounding.
func measureNoise[T sparse.Float](ctx context.Context, t *tally, jobs int, x []T, unit float64, echo []T, echoUnit, margin, ratioError float64) error {
	width := sparse.WidthOf[T]()
	lanes := float64(width - leadRuns)
	gaps := make([]T, len(echo))
	sizes := make([]float64, t.w.N()) // the root mean square of each node's opinions
	for i := range sizes {
		var squares float64
		for k := i*width + leadRuns; k < (i+1)*width; k++ {
			gaps[k] = T(float64(echo[k])*(echoUnit/unit)) - x[k]
			squares += float64(x[k]) * float64(x[k])
		}
		sizes[i] = unit * math.Sqrt(squares/lanes)
	}
	err := sparse.AddVersines(ctx, jobs, t.total, t.pairs, gaps, unit)
	for e, p := range t.pairs {
		gap := math.Sqrt(2 * (t.total[e][0] + t.total[e][1]) / lanes)
		shared := (sparse.EpsilonOf[T]() + ratioError) / 2 * (sizes[p.I] + p.Ratio*sizes[p.J])
		t.noise[e] = margin * (gap + shared)
	}
	clear(t.total)
	return err
}

// addPanel counts the runs from t.runs up to end, and clears the other lanes of x.
func addPanel[T sparse.Float](ctx context.Context, t *tally, jobs int, x []T, unit float64, end int) error {
	width := sparse.WidthOf[T]()
	for run := end; run < t.runs+width; run++ {
		for k := run % width; k < len(x); k += width {
			x[k] = 0
		}
	}
	t.runs = end
	return sparse.AddVersines(ctx, jobs, t.total, t.pairs, x, unit)
}

func (t *tally) distance(e int) float64 { return (t.total[e][0] + t.total[e][1]) / float64(t.runs) }

// floor returns the most that any distance could be which is not known to the relative
// accuracy. With 1 − s ≈ x²/2 for a difference of opinions x, an error δ in x is a
// relative error 2δ/x in the distance.
func (t *tally) floor(accuracy float64) (floor float64) {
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
	allRuns share = iota
	evenRuns
	oddRuns
)

// edges yields those whose 1 − s is at most the limit, with that for their weight,
// between the original nodes.
func (t *tally) edges(of share, limit float64) iter.Seq[graph.Edge] {
	weights := [...][2]float64{
		allRuns:  {1 / float64(t.runs), 1 / float64(t.runs)},
		evenRuns: {1 / float64((t.runs+1)/2), 0},
		oddRuns:  {0, 1 / float64(t.runs/2)},
	}[of]
	mean := func(e int) float64 { return weights[0]*t.total[e][0] + weights[1]*t.total[e][1] }
	return func(yield func(graph.Edge) bool) {
		m := t.w.M()
		for e, p := range t.pairs[:m] {
			distance := mean(e)
			if len(t.pairs) > m {
				distance = max(distance, mean(m+e))
			}
			u, v := t.w.Node[p.I], t.w.Node[p.J]
			if distance <= limit && !yield(graph.Edge{U: min(u, v), V: max(u, v), W: distance}) {
				return
			}
		}
	}
}
