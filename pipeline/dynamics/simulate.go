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
// without regard to direction. Each distance is right to 14%, and on fewer than 1,000
// edges to a relative 1e-4, or else counts as equal to its forest's Floor. If at a given
// time that is true of half the network, the error is an ErrTooLong.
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
	net.halves = true
	return net.simulate(ctx, facts, [2][]int{rounds, rounds})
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
	var rounds [2][]int
	for model, r := range like {
		rounds[model] = []int{(r.Runs + 1) / 2}
	}
	return net.simulate(ctx, facts, rounds)
}

// simulate runs one model after the other, to the time in facts or to as many halves of
// a default one as it takes. The rounds are, for each Model, the numbers of runs at which
// it may stop.
func (net *network) simulate(ctx context.Context, facts Facts, rounds [2][]int) (Results, error) {
	var results Results
	// A model that found the time too long goes first, since it may well do so again.
	for model := Model(len(net.flows) - 1); results[model] == nil; {
		facts.Model = model
		r, err := net.simulateModel(ctx, facts, rounds[model])
		switch {
		case err == nil:
			results[model] = r
			model = (model + 1) % Model(len(net.flows))
		case errors.Is(err, ErrTooLong) && net.defaultTime() && facts.Time*facts.Alpha >= shortestDefault:
			results = Results{}
			facts.Time /= 2
			facts.Halvings++
		default:
			return Results{}, err
		}
	}
	if len(net.flows) == 1 {
		second := *results[Conservative]
		second.Model = NonConservative
		results[NonConservative] = &second
	}
	return results, nil
}
