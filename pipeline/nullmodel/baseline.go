package nullmodel

import (
	"context"
	"errors"
	"fmt"

	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/internal/parallel"
)

// DefaultSamples is the paper's larger M, the number of graphs in a Simulation.
const DefaultSamples = 1000

// Baseline is a community's shape with the variance that a null model expects of it.
type Baseline struct {
	Shape
	Model   Model
	VarRand float64 `csv:"var_rand"`
}

// Baselines returns VAR_rand for each shape. Only Simulation reads samples and
// seed. It draws one set of graphs for all communities of equal N and m, so a
// community's result does not depend on which others are in the list.
func Baselines(ctx context.Context, shapes []Shape, model Model, samples int, seed uint64, jobs int) ([]Baseline, error) {
	if !model.Valid() {
		return nil, fmt.Errorf("there is no null model number %s", model)
	}
	if err := checkShapes(shapes); err != nil {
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
		if !s.Defined() || s.ByStrength() {
			return
		}
		// One giant community can be most of the work, so Simulate gets every core too.
		var estimate Estimate
		estimate, errs[g] = simulate(ctx, s.Size, s.density(), s.Directed, samples, seed, jobs)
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
	return lists.GroupBy(lists.Places(len(shapes)), func(i int) Shape {
		return Shape{Size: shapes[i].Size, Edges: shapes[i].Edges, Directed: shapes[i].Directed}
	})
}

// Row is all that chance has to say of one community.
type Row struct {
	Baseline
	Significance
}

// Table returns the results of Baselines and Test side by side.
func Table(ctx context.Context, shapes []Shape, model Model, samples int, seed uint64, jobs int) ([]Row, error) {
	baselines, err := Baselines(ctx, shapes, model, samples, seed, jobs)
	if err != nil {
		return nil, err
	}
	tests, err := Test(ctx, shapes, jobs)
	if err != nil {
		return nil, err
	}
	rows := make([]Row, len(shapes))
	for i := range rows {
		rows[i] = Row{baselines[i], tests[i]}
	}
	return rows, nil
}
