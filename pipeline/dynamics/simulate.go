package dynamics

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

const (
	// The default times, in units of 1 / median strength and of 1/α.
	defaultConservativeTime    = 6
	defaultNonConservativeTime = 15
	// maxHalvings is how often a default time may be halved.
	maxHalvings = 10
	// The longest times, in units of 1/λ_max and of 1/α. Each takes some 60,000
	// products with the matrix.
	longestConservativeTime    = 1e8
	longestNonConservativeTime = 25_000
)

// Results holds a result for each model.
type Results [2]*Result

// Simulate runs one model on a connected graph of at least three nodes. Its
// distances are right to Accuracy, or else counted as equal to the forest's
// Floor. If that is true of half the network, the error is an ErrTooLong.
func Simulate(ctx context.Context, g *graph.Graph, model Model, o Options) (*Result, error) {
	results, err := simulate(ctx, g, o, model)
	return results[model], err
}

// SimulateBoth returns what Simulate does for each model, sooner than two calls.
func SimulateBoth(ctx context.Context, g *graph.Graph, o Options) (Results, error) {
	return simulate(ctx, g, o, Conservative, NonConservative)
}

// Distances returns the edges of g, in the order of g.Edges, each with its 1 − s
// for W. A distance above floor is right to Accuracy; the others are only known
// not to exceed it. A default time is taken as it is, and never halved.
func Distances(ctx context.Context, g *graph.Graph, model Model, o Options) (edges []graph.Edge, floor float64, err error) {
	net, err := newNetwork(ctx, g, o)
	if err != nil {
		return nil, 0, err
	}
	s := net.newSimulation(ctx, model, 0)
	s.finish = func() { edges, floor = s.tally.distances(net.w, o.runs()) }
	if err := cmp.Or(net.run(ctx, s), s.err); err != nil {
		return nil, 0, err
	}
	slices.SortFunc(edges, func(a, b graph.Edge) int { return cmp.Or(cmp.Compare(a.U, b.U), cmp.Compare(a.V, b.V)) })
	return edges, floor, nil
}

func simulate(ctx context.Context, g *graph.Graph, o Options, models ...Model) (Results, error) {
	net, err := newNetwork(ctx, g, o)
	if err != nil {
		return Results{}, err
	}
	var results Results
	for halvings := 0; len(models) > 0; halvings++ {
		var batch []*simulation
		for _, model := range models {
			batch = append(batch, net.newSimulation(ctx, model, halvings))
		}
		if err := net.run(ctx, batch...); err != nil {
			return Results{}, err
		}
		models = nil
		for _, s := range batch {
			switch {
			case s.wantsHalving():
				models = append(models, s.Model)
			case s.err != nil:
				return Results{}, s.err
			default:
				results[s.Model] = s.Result
			}
		}
	}
	return results, nil
}

// network holds what the simulations of one graph share. Its functions compute
// their value when it is first asked for.
type network struct {
	Options
	w         *sparse.Matrix
	strength  []float64
	lambdaMax func() (float64, error)
	flows     [2]func() (*flow, error)
}

func newNetwork(ctx context.Context, g *graph.Graph, o Options) (*network, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	if g.N() < linkage.MinSize {
		return nil, fmt.Errorf("a core needs %d connected nodes, and the network has %d", linkage.MinSize, g.N())
	}
	w, err := sparse.NewMatrix(g)
	if err != nil {
		return nil, err
	}
	laplacian := w.Laplacian()
	net := &network{Options: o, w: w, strength: laplacian.Diagonal}
	net.lambdaMax = sync.OnceValues(func() (float64, error) { return laplacian.Largest(ctx) })
	net.flows[Conservative] = sync.OnceValues(func() (*flow, error) {
		lambdaMax, err := net.lambdaMax()
		return conservativeFlow(laplacian, lambdaMax), err
	})
	net.flows[NonConservative] = sync.OnceValues(func() (*flow, error) { return nonConservativeFlow(ctx, w) })
	return net, nil
}

// run does the simulations' work on one set of workers. A unit of work is a
// panel of runs, which needs no word from other workers until it is added up.
// Cores beyond the number of panels share out the rows of each product.
func (net *network) run(ctx context.Context, batch ...*simulation) error {
	panels, jobs := net.panels(), max(net.Jobs, 1)
	workers := min(jobs, len(batch)*panels)
	spaces := make([]*workspace, workers)
	return parallel.For(ctx, workers, len(batch)*(1+panels), func(worker, i int) {
		if i < len(batch) {
			batch[i].ready()
			return
		}
		if spaces[worker] == nil {
			spaces[worker] = newWorkspace(net.w.N())
		}
		i -= len(batch)
		batch[i/panels].runPanel(jobs/workers, spaces[worker], i%panels)
	})
}

// simulation is one model at one time.
type simulation struct {
	*Result
	net *network
	ctx context.Context
	// fail cancels ctx, so that the other panels stop.
	fail context.CancelCauseFunc

	// ready sets the fields below it, once.
	ready func()
	flow  *flow
	time  float64 // in the matrix's units
	tally *tally

	// added[p] is closed once the panels before p are in the tally. Adding them in
	// order makes the sums independent of the number of workers.
	added []chan struct{}
	// finish runs after the last panel, if all went well. Either may set err.
	finish func()
	err    error
}

func (net *network) newSimulation(ctx context.Context, model Model, halvings int) *simulation {
	s := &simulation{net: net, Result: &Result{Facts: Facts{Model: model, Iterations: net.Iterations, Halvings: halvings}}}
	s.ctx, s.fail = context.WithCancelCause(ctx)
	s.finish = s.span
	s.ready = sync.OnceFunc(func() {
		var err error
		if s.flow, err = net.flows[model](); err == nil {
			err = s.setTime()
		}
		if err != nil {
			s.fail(err)
			return
		}
		s.tally = newTally(s.flow, net.Direction == Both && model == NonConservative)
	})
	for range net.panels() + 1 {
		s.added = append(s.added, make(chan struct{}))
	}
	close(s.added[0])
	return s
}

// setTime settles T, and the facts that go with it.
func (s *simulation) setTime() error {
	net, unit := s.net, s.net.w.Unit
	lambdaMax, err := net.lambdaMax()
	if err != nil {
		return err
	}
	switch {
	case net.Iterations > 0:
		s.time = float64(net.Iterations) / lambdaMax
	case net.Time > 0:
		s.time = net.Time * unit
	case s.Model == Conservative:
		s.time = defaultConservativeTime / median(slices.Clone(net.strength))
	default:
		s.time = defaultNonConservativeTime / s.flow.alpha
	}
	s.time /= float64(int(1) << s.Halvings)
	s.Time, s.LambdaMax, s.Alpha = cmp.Or(net.Time, s.time/unit), lambdaMax*unit, s.flow.alpha*unit

	frozen := 0
	for _, strength := range net.strength {
		if strength*s.time < 1 {
			frozen++
		}
	}
	s.Frozen = float64(frozen) / float64(len(net.strength))

	longest := longestConservativeTime / lambdaMax
	if s.Model == NonConservative {
		longest = longestNonConservativeTime / s.flow.alpha
	}
	if s.time > longest {
		return s.tooLong(fmt.Sprintf("the network's fastest rate allows no more than T = %.3g", longest/unit))
	}
	return nil
}

// median sorts values. It is NaN if there are none.
func median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func (s *simulation) runPanel(jobs int, w *workspace, panel int) {
	defer close(s.added[panel+1])
	s.ready()
	if s.ctx.Err() == nil {
		if err := s.addPanel(jobs, w, panel); err != nil {
			s.fail(err)
		}
	}
	<-s.added[panel]
	if panel == s.net.panels()-1 {
		s.err = context.Cause(s.ctx)
		if s.err == nil {
			s.finish()
		}
		s.fail(nil)
		s.tally = nil
	}
}

func (s *simulation) addPanel(jobs int, w *workspace, panel int) error {
	s.net.drawOpinions(w.x, s.net.w.Node, panel)
	left, err := s.flow.evolve(s.ctx, jobs, w, s.time)
	if err != nil {
		return err
	}
	if !left {
		return s.tooLong("all opinions have reached the steady state")
	}
	if panel == 0 {
		s.tally.measureNoise(w.x, s.flow.ratioError, s.net.runs())
	}
	<-s.added[panel]
	return s.tally.add(s.ctx, jobs, w.x)
}

// span builds the forest, and refuses one that is mostly round-off.
func (s *simulation) span() {
	edges, floor := s.tally.distances(s.net.w, s.net.runs())
	s.Forest = *linkage.Span(s.net.w.N(), edges, floor)
	if _, resolved := s.Forest.Threshold(0.5); resolved {
		return
	}
	s.err = s.tooLong("most differences of opinion are smaller than round-off")
	if len(s.tally.pairs) > len(edges) {
		s.err = fmt.Errorf("%w, or `direction: %s`", s.err, Either)
	}
}

// wantsHalving reports whether a default time has left the finest default scale
// in round-off, as happens where a dense group lies in a sparse network.
func (s *simulation) wantsHalving() bool {
	if s.net.Iterations > 0 || s.net.Time > 0 || s.Halvings == maxHalvings || s.Forest.N() == 0 {
		return false
	}
	_, resolved := s.Forest.Threshold(DefaultShares[0])
	return !resolved
}
