package study

import (
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/pipeline/stages/classify/pairs"
)

// matches are the adjusted Rand indices of some pairs of runs in one network. Each
// counts towards the grouping at the same place of For.
type matches struct {
	For     []int
	Indices task.Input
}

// sides returns the communities that the i-th network has under a grouping, at each seed.
func (p *planner) sides(i, grouping int) (sides []pairs.Side) {
	at := slices.Index(p.design.Networks[i].Groupings, grouping)
	if at < 0 {
		return nil
	}
	n := p.networks[i]
	for _, tested := range p.covers[i][at] {
		sides = append(sides, pairs.Side{Edges: n.Edges(), Names: n.Names(), Communities: tested.Communities().IfPresent()})
	}
	return sides
}

// match plans, for each network, the comparison of each of its groupings that are not
// known, at the first seed, with the runs that partners gives.
func (p *planner) match(name string, partners func(network, grouping int) []pairs.Side) (all []matches) {
	for i, n := range p.networks {
		var m matches
		var work pairs.Match
		for _, g := range p.design.Networks[i].Groupings {
			if p.Groupings[g].Kind == known {
				continue
			}
			own := p.sides(i, g)[0]
			for _, partner := range partners(i, g) {
				m.For = append(m.For, g)
				work.Pairs = append(work.Pairs, [2]pairs.Side{own, partner})
			}
		}
		if m.For != nil {
			m.Indices = n.Task(task.Classify, "agreement-"+name, work).File(pairs.MatchesFile).IfPresent()
			all = append(all, m)
		}
	}
	return all
}

// meanMatches returns each grouping's mean index, which is NaN if it has none.
func meanMatches(job *task.Job, all []matches, groupings int) ([]float64, error) {
	each := make([][]float64, groupings)
	for _, m := range all {
		var indices []float64
		if !job.Has(m.Indices) {
			continue
		}
		if err := task.Load(job, m.Indices, &indices); err != nil {
			return nil, err
		}
		for i, g := range m.For {
			each[g] = append(each[g], indices[i])
		}
	}
	means := make([]float64, groupings)
	for g, indices := range each {
		means[g] = exhibit.SpreadOf(indices).Mean
	}
	return means, nil
}
