package dynamics

import (
	"context"
	"errors"
	"slices"

	"github.com/coterie/coterie/pipeline/graph"
)

// shortestDefault is in units of 1/α. By then no opinion has moved far from its
// start, so that no difference is small, and a further halving cannot help.
const shortestDefault = 1e-3

// SimulateBoth runs both models on a connected graph of at least three nodes,
// without regard to direction. Each distance is right to a relative 1e-4, or else
// counts as equal to its forest's Floor. If at a given time that is true of half
// the network, the error is an ErrTooLong.
func SimulateBoth(ctx context.Context, g *graph.Graph, o Options) (Results, error) {
	net, err := newNetwork(ctx, g, o)
	if err != nil {
		return Results{}, err
	}
	facts, err := net.firstFacts(ctx)
	if err != nil {
		return Results{}, err
	}
	rounds := []int{o.Runs}
	if o.Runs == 0 {
		rounds = roundsFor(g.M())
	}
	return net.simulate(ctx, facts, plan{rounds: [2][]int{rounds, rounds}, halves: true})
}

// SimulateLike runs both models on g as one half of the given results' starts ran
// on another graph: to the same time, from as many starts. The options are those
// that gave the results. The new ones have no Halves.
func SimulateLike(ctx context.Context, g *graph.Graph, like Results, o Options) (Results, error) {
	if slices.Contains(like[:], nil) {
		return Results{}, errors.New("there are no results to be like")
	}
	net, err := newNetwork(ctx, g, o)
	if err != nil {
		return Results{}, err
	}
	facts := like[Conservative].Facts
	facts.Alpha = net.alpha * net.w.Unit
	var p plan
	for model, r := range like {
		p.rounds[model] = []int{(r.Runs + 1) / 2}
	}
	return net.simulate(ctx, facts, p)
}

// plan says how many runs to take.
type plan struct {
	// rounds has, for each Model, the numbers of runs at which it may stop.
	rounds [2][]int
	halves bool
}

// halve halves a default time, if that may cure the error.
func (net *network) halve(facts *Facts, err error) bool {
	if !errors.Is(err, ErrTooLong) || !net.defaultTime() || facts.Time*facts.Alpha < shortestDefault {
		return false
	}
	facts.Time /= 2
	facts.Halvings++
	return true
}

// simulate tries the time in facts. The probes nearly always tell if it is too long,
// but the later runs have the last word.
func (net *network) simulate(ctx context.Context, facts Facts, p plan) (Results, error) {
	for {
		all, err := net.probe(ctx, facts, p)
		if err != nil {
			return Results{}, err
		}
		results, err := net.finish(ctx, all, p)
		facts = all[0].Facts
		if !net.halve(&facts, err) {
			return results, err
		}
	}
}

// finish adds to the probes a round of runs after another.
func (net *network) finish(ctx context.Context, all []*simulation, p plan) (Results, error) {
	for open := slices.Clone(all); len(open) > 0; {
		if err := net.addRound(ctx, open); err != nil {
			return Results{}, err
		}
		if err := net.span(ctx, open, p.halves); err != nil {
			return Results{}, err
		}
		open = slices.DeleteFunc(open, func(s *simulation) bool {
			s.rounds = s.rounds[1:]
			return len(s.rounds) == 0 || !net.Scales.wantMoreRuns(s.Result)
		})
	}
	second := *all[len(all)-1].Result // on a regular graph, that of the first model
	second.Model = NonConservative
	results := Results{all[0].Result, &second}
	if len(all) == 1 && net.defaultTime() {
		return results, net.Scales.resolve(&second)
	}
	return results, nil
}
