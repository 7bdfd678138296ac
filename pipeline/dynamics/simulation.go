package dynamics

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

const (
	// mostWork bounds the Work of all runs, beyond the first round. It takes a second or two.
	mostWork = 1.5e9
	// Drawing a panel and adding it to the tally take as long as otherProducts.
	otherProducts = 10
	// forestWorkers is the most forests that are built at once.
	forestWorkers = 3
	// workspaceBudget bounds the bytes of all workspaces, if there is more than one.
	workspaceBudget = 1 << 30
	// workspaceBytes is the most that a workspace takes for each node.
	workspaceBytes = 4 * 8 * sparse.Width
)

// workersFor returns the most workspaces to use on n nodes. Further jobs share out
// the rows of each product.
func workersFor(n, jobs int) int { return max(1, min(jobs, workspaceBudget/workspaceBytes/max(n, 1))) }

// simulateModel takes the quickest method that proves accurate enough. The rounds are
// the numbers of runs at which it may stop.
func (net *network) simulateModel(ctx context.Context, facts Facts, rounds []int) (r *Result, err error) {
	if err := net.checkTime(facts); err != nil {
		return nil, err
	}
	f := net.flows[facts.Model]
	for m := range f.methods(facts.Time*net.w.Unit, net.w) {
		net.tally.start(f, net.Direction == Both && facts.Model == NonConservative)
		if m.single {
			r, err = newSimulation[float32](net, facts, m).run(ctx, rounds)
		} else {
			r, err = newSimulation[float64](net, facts, m).run(ctx, rounds)
		}
		if !errors.Is(err, ErrTooLong) {
			break
		}
	}
	if errors.Is(err, ErrTooLong) && len(net.tally.pairs) > net.w.M() {
		err = fmt.Errorf("%w, or `direction: %s`", err, Either)
	}
	return r, err
}

// simulation is one model at one time, by one method.
type simulation[T sparse.Float] struct {
	*Result
	method
	net    *network
	spaces []*workspace[T]
}

func newSimulation[T sparse.Float](net *network, facts Facts, m method) *simulation[T] {
	return &simulation[T]{&Result{Facts: facts}, m, net, make([]*workspace[T], workersFor(net.w.N(), net.Jobs))}
}

// run adds a round of runs after another, until the scales are stable or the next
// round would take too long.
func (s *simulation[T]) run(ctx context.Context, rounds []int) (*Result, error) {
	if err := s.probe(ctx, rounds[0]); err != nil {
		return nil, err
	}
	for i, runs := range rounds {
		s.Runs = runs
		if err := cmp.Or(s.addRuns(ctx), s.span(ctx)); err != nil {
			return nil, err
		}
		if err := s.check(&s.Forest); err != nil {
			return nil, err
		}
		if i+1 == len(rounds) || float64(rounds[i+1])*s.Work > mostWork || !s.net.Scales.wantMoreRuns(s.Result) {
			break
		}
	}
	return s.Result, nil
}

// space returns the workspace of one of some workers, with its share of the cores.
func (s *simulation[T]) space(worker, workers int) *workspace[T] {
	if s.spaces[worker] == nil {
		s.spaces[worker] = newWorkspace[T](s.net.w.N(), s.route.op.N())
	}
	s.spaces[worker].jobs = s.net.Jobs / workers
	return s.spaces[worker]
}

// probe takes the first two panels of runs, but counts no more than the given number.
// The first goes by the reference route, and the second overlaps it in all but leadRuns.
// Their difference on those runs measures each edge's error.
//
// The flow is linear, so the reference's opinions can be scaled by echoScale. They are
// then rounded differently at every step, even if the two routes are the same.
func (s *simulation[T]) probe(ctx context.Context, runs int) error {
	const echoScale = 0.7
	net, w, width := s.net, s.space(0, 1), sparse.WidthOf[T]()
	drawOpinions(w.opinions(), net.w.Node, net.Seed, 0, echoScale)
	echoUnit, err := w.evolve(ctx, s.reference)
	if err != nil {
		return err
	}
	echoUnit /= echoScale
	echo := slices.Clone(w.opinions())
	drawOpinions(w.opinions(), net.w.Node, net.Seed, leadRuns, 1)
	w.products = 0
	unit, err := w.evolve(ctx, s.route)
	if err != nil {
		return err
	}
	series := float64(w.products) * productWork(s.route.op.N(), len(s.route.op.Adj))
	s.Work = (series + otherProducts*productWork(net.w.N(), len(net.w.Adj))) / float64(width)
	if unit*unit < leastDistance {
		return s.tooLong("all opinions have reached the steady state")
	}
	if err := measureNoise(ctx, net.tally, net.Jobs, w.opinions(), unit, echo, echoUnit, s.margin, s.route.ratioError); err != nil {
		return err
	}
	err = addPanel(ctx, net.tally, net.Jobs, echo, echoUnit, min(leadRuns, runs))
	err = cmp.Or(err, addPanel(ctx, net.tally, net.Jobs, w.opinions(), unit, min(leadRuns+width, runs)))
	// Only the edges under the floor can show that a scale lies under it.
	floor := net.tally.floor(s.accuracy)
	if err != nil || floor == 0 {
		return err
	}
	return s.check(new(linkage.Spanner).Span(net.w.N(), net.tally.edges(allRuns, floor), floor))
}

// addRuns brings the tally up to s.Runs. Each panel waits for its turn to be added,
// which makes the sums independent of the number of workers.
func (s *simulation[T]) addRuns(ctx context.Context) error {
	net, width := s.net, sparse.WidthOf[T]()
	counted := net.tally.runs
	panels := (s.Runs - counted + width - 1) / width
	turns := make([]chan struct{}, panels+1)
	for i := range turns {
		turns[i] = make(chan struct{})
	}
	close(turns[0])
	workers := min(panels, len(s.spaces))
	// A panel fails only when ctx is cancelled, which For reports.
	return parallel.For(ctx, workers, panels, func(worker, i int) {
		defer close(turns[i+1])
		w, first := s.space(worker, workers), counted+i*width
		drawOpinions(w.opinions(), net.w.Node, net.Seed, first, 1)
		unit, _ := w.evolve(ctx, s.route)
		<-turns[i]
		_ = addPanel(ctx, net.tally, w.jobs, w.opinions(), unit, min(first+width, s.Runs))
	})
}

// span builds the forests of the runs so far.
func (s *simulation[T]) span(ctx context.Context) error {
	net := s.net
	clear(s.spaces) // the forests take their room
	var spanners [forestWorkers]linkage.Spanner
	floor := net.tally.floor(s.accuracy)
	forests := []*linkage.Forest{allRuns: &s.Forest, evenRuns: &s.Halves[0], oddRuns: &s.Halves[1]}
	if !net.halves || s.Runs == 1 {
		forests = forests[:1]
	}
	return parallel.For(ctx, net.Jobs, len(forests), func(worker, i int) {
		*forests[i] = *spanners[worker].Span(net.w.N(), net.tally.edges(share(i), math.Inf(1)), floor)
	})
}

// check returns an ErrTooLong if the floor is too high. For a quick method it must lie
// under every scale. Even the careful one must resolve half of the network, and at
// a default time all the scales.
func (s *simulation[T]) check(f *linkage.Forest) error {
	if _, resolved := f.Threshold(0.5); !resolved {
		return s.tooLong("most differences of opinion are smaller than round-off")
	}
	if s.accuracy == quickAccuracy && s.net.Scales.finest(s.Model, f) <= f.Floor {
		return ErrTooLong
	}
	if s.net.defaultTime() {
		return s.net.Scales.resolve(s.Facts, f)
	}
	return nil
}
