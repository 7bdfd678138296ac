package dynamics

import (
	"cmp"
	"context"
	"fmt"

	"github.com/coterie/coterie/internal/parallel"
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
	"github.com/coterie/coterie/pipeline/graph"
	"github.com/coterie/coterie/pipeline/internal/sparse"
)

const (
	// belowFinest is how far under the finest scale's μ distances keep their accuracy.
	// On fewer than quickEdges, all do.
	belowFinest = 10
	quickEdges  = 10_000
	// forestWorkers is the most forests that are built at once.
	forestWorkers = 3
)

// simulation is one model at one time.
type simulation struct {
	*Result
	net   *network
	flow  *flow
	route route // in the matrix's units
	tally *tally
	// rounds has the numbers of runs at which it may yet stop.
	rounds []int
}

func (net *network) newSimulation(facts Facts, f *flow, rounds []int) *simulation {
	return &simulation{Result: &Result{Facts: facts}, net: net, flow: f, route: route{time: facts.Time * net.w.Unit, rate: f.rate}, rounds: rounds}
}

// probe starts a simulation of each flow, at the time in facts or at as many halves
// of a default one as it takes. While one model finds the time too long, the other waits.
func (net *network) probe(ctx context.Context, facts Facts, p plan) ([]*simulation, error) {
	all := make([]*simulation, len(net.flows))
	errs := make([]error, len(all))
	next := Models[:len(all)]
	for len(next) > 0 {
		workers, space := net.share(len(next))
		err := parallel.For(ctx, workers, len(next), func(worker, i int) {
			model, own := next[i], facts
			own.Model = model
			all[model] = net.newSimulation(own, net.flows[model], p.rounds[model])
			errs[model] = all[model].probe(ctx, space(worker))
		})
		err = cmp.Or(err, cmp.Or(errs...))
		if err != nil && !net.halve(&facts, err) {
			return nil, err
		}
		next = nil
		for model, s := range all {
			if errs[model] != nil || err == nil && s.Time != facts.Time {
				next = append(next, Model(model))
			}
		}
	}
	return all, nil
}

// probe takes the first few runs. They show how much round-off there is, whether a
// default time is too long, and by how quick a route the rest may go.
func (s *simulation) probe(ctx context.Context, w *workspace) error {
	if err := s.net.checkTime(s.Facts); err != nil {
		return err
	}
	careful, likely := s.route, s.route
	likely.rate = s.flow.likelyRate
	tryLikely := s.net.w.M() >= quickEdges && likely.stages() < careful.stages()
	if tryLikely {
		s.route = likely
	}
	err := s.takeProbe(ctx, w)
	if tryLikely && (err != nil || s.Forest.Floor > s.leastNeeded()) {
		s.route = careful
		err = s.takeProbe(ctx, w)
	}
	if err == nil && s.net.defaultTime() {
		err = s.check()
	}
	if err != nil {
		return err
	}
	allowed := s.tally.allowedError(s.leastNeeded())
	s.route.tolerance = s.flow.tolerance(s.route.time, allowed)
	if s.route.tolerance > 0 {
		s.tally.addNoise(allowed)
	}
	return nil
}

// takeProbe starts a new tally with the probe's runs, and spans their forest.
func (s *simulation) takeProbe(ctx context.Context, w *workspace) error {
	net := s.net
	drawProbe(w.opinions(0), net.w.Node, net.Seed)
	if err := s.flow.evolve(ctx, w, s.route, 0); err != nil {
		return err
	}
	runs := min(s.rounds[0], probeRuns)
	s.tally = newTally(net.w, s.flow, net.Direction == Both && s.Model == NonConservative)
	if !s.tally.measureNoise(w.opinions(0), s.flow.ratioError, runs) {
		return s.tooLong("all opinions have reached the steady state")
	}
	if err := s.tally.add(ctx, w.jobs, w.opinions(0), runs); err != nil {
		return err
	}
	s.Forest = *s.forest(w, allRuns, s.tally.floor())
	return nil
}

// leastNeeded returns the distance below which accuracy is not worth a longer series.
func (s *simulation) leastNeeded() float64 {
	if s.net.w.M() < quickEdges {
		return 0
	}
	finest, _ := s.Forest.Threshold(s.net.Scales.finestShare())
	for _, pair := range s.net.Scales.Mu {
		finest = min(finest, pair[0], pair[1])
	}
	return finest / belowFinest
}

// batch is the runs from first up to end, which one workspace evolves.
type batch struct {
	*simulation
	first, end int
	// A batch waits for its turn to be added, and then closes done. That order
	// makes the sums independent of the number of workers.
	turn, done chan struct{}
}

// addRound brings each simulation up to the runs of its next round.
func (net *network) addRound(ctx context.Context, open []*simulation) error {
	var batches []batch
	for _, s := range open {
		turn := make(chan struct{})
		close(turn)
		for first := s.tally.runs; first < s.rounds[0]; first += batchRuns {
			done := make(chan struct{})
			batches = append(batches, batch{s, first, min(first+batchRuns, s.rounds[0]), turn, done})
			turn = done
		}
		s.Runs = s.rounds[0]
	}
	workers, space := net.share(len(batches))
	// A batch fails only when ctx is cancelled, which For reports.
	return parallel.For(ctx, workers, len(batches), func(worker, i int) { _ = batches[i].run(ctx, space(worker)) })
}

func (b batch) run(ctx context.Context, w *workspace) error {
	defer close(b.done)
	var sides, runs []int
	for first := b.first; first < b.end; first += sparse.Width {
		end := min(first+sparse.Width, b.end)
		drawOpinions(w.opinions(len(sides)), b.net.w.Node, b.net.Seed, first, end)
		sides = append(sides, len(sides))
		runs = append(runs, end-first)
	}
	err := b.flow.evolve(ctx, w, b.route, sides...)
	<-b.turn
	for _, side := range sides {
		err = cmp.Or(err, b.tally.add(ctx, w.jobs, w.opinions(side), runs[side]))
	}
	return err
}

// span builds each simulation's forests, and refuses those that are round-off.
func (net *network) span(ctx context.Context, open []*simulation, halves bool) error {
	var builds []func(w *workspace)
	for _, s := range open {
		floor := s.tally.floor()
		builds = append(builds, func(w *workspace) { s.Forest = *s.forest(w, allRuns, floor) })
		if halves && s.Runs > 1 {
			for _, half := range []share{evenRuns, oddRuns} {
				builds = append(builds, func(w *workspace) { s.Halves[half] = *s.forest(w, half, floor) })
			}
		}
	}
	workers, space := net.share(min(len(builds), forestWorkers))
	err := parallel.For(ctx, workers, len(builds), func(worker, i int) { builds[i](space(worker)) })
	for _, s := range open {
		err = cmp.Or(err, s.check())
	}
	return err
}

// forest spans the distances of some runs.
func (s *simulation) forest(w *workspace, of share, floor float64) *linkage.Forest {
	if w.edges == nil {
		w.edges = make([]graph.Edge, s.net.w.M())
	}
	s.tally.distances(w.edges, of)
	return w.spanner.Span(s.net.w.N(), w.edges, floor)
}

// check returns an ErrTooLong if the forest is mostly round-off, or if at a default
// time any of its scales is.
func (s *simulation) check() (err error) {
	if _, resolved := s.Forest.Threshold(0.5); !resolved {
		err = s.tooLong("most differences of opinion are smaller than round-off")
	} else if s.net.defaultTime() {
		err = s.net.Scales.resolve(s.Result)
	}
	if err != nil && len(s.tally.pairs) > s.net.w.M() {
		return fmt.Errorf("%w, or `direction: %s`", err, Either)
	}
	return err
}
