package nullmodel

import (
	"context"
	"errors"
	"fmt"

	"github.com/coterie/coterie/internal/parallel"
)

// DefaultSamples is the paper's larger M, the number of graphs in a Simulation.
const DefaultSamples = 1000

// Baseline is a community's shape with the variance that a null model expects of it.
type Baseline struct {
	Shape
	Model   Model   `csv:"null_model"`
	VarRand float64 `csv:"var_rand"`
}

// Baselines returns VAR_rand for each shape. Only Simulation reads samples and
// seed. It draws one set of graphs for all communities of equal N and m, so a
// community's result does not depend on which others are in the list.
func Baselines(ctx context.Context, shapes []Shape, model Model, samples int, seed uint64, jobs int) ([]Baseline, error) {
	if _, err := Parse(string(model)); err != nil {
		return nil, err
	}
	baselines := make([]Baseline, len(shapes))
	for i, s := range shapes {
		baselines[i] = Baseline{s, model, model.Variance(s)}
	}
	if model != Simulation {
		return baselines, nil
	}
	if err := checkSamples(samples); err != nil {
		return nil, err
	}
	groups := groupByCounts(shapes)
	errs := make([]error, len(groups))
	err := parallel.For(ctx, jobs, len(groups), func(_, g int) {
		s := shapes[groups[g][0]]
		if !s.Defined() {
			return
		}
		// One giant community can be most of the work, so Simulate gets every core too.
		var estimate Estimate
		estimate, errs[g] = Simulate(ctx, s.Size, float64(s.Edges)/float64(pairs(s.Size)), samples, seed, jobs)
		for _, i := range groups[g] {
			baselines[i].VarRand = estimate.Mean
		}
	})
	if err != nil {
		return nil, err
	}
	return baselines, errors.Join(errs...)
}

// groupByCounts returns the positions of the shapes, grouped by N and m.
func groupByCounts(shapes []Shape) [][]int {
	var groups [][]int
	place := map[[2]int]int{}
	for i, s := range shapes {
		counts := [2]int{s.Size, s.Edges}
		g, known := place[counts]
		if !known {
			g, groups = len(groups), append(groups, nil)
			place[counts] = g
		}
		groups[g] = append(groups[g], i)
	}
	return groups
}

// Row is all that chance has to say of one community.
type Row struct {
	Baseline
	Significance
}

// Join puts the results of Baselines and Test, for one list of shapes, side by side.
func Join(baselines []Baseline, tests []Significance) ([]Row, error) {
	if len(baselines) != len(tests) {
		return nil, fmt.Errorf("there are %d baselines but %d tests", len(baselines), len(tests))
	}
	rows := make([]Row, len(baselines))
	for i := range rows {
		rows[i] = Row{baselines[i], tests[i]}
	}
	return rows, nil
}

// Table is Baselines, Test and Join in one call.
func Table(ctx context.Context, shapes []Shape, model Model, samples int, seed uint64, jobs int) ([]Row, error) {
	baselines, err := Baselines(ctx, shapes, model, samples, seed, jobs)
	if err != nil {
		return nil, err
	}
	tests, err := Test(ctx, shapes, jobs)
	if err != nil {
		return nil, err
	}
	return Join(baselines, tests)
}
