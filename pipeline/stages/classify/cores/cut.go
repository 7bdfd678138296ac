// Package cores is the classify stage of a flows experiment: it cuts each model's
// forest into a core and whiskers, and measures them.
package cores

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/dynamics"
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
	"github.com/coterie/coterie/pipeline/table"
)

// The outputs of the classify stage, with the types of their rows.
const (
	ScalesTable   = "scales.csv"       // dynamics.ScaleRow
	OverlapTable  = "overlap.csv"      // dynamics.OverlapRow
	ModelsTable   = "models.csv"       // ModelRow
	CohesionTable = "cohesiveness.csv" // dynamics.CohesionRow
)

// CoVotes names the measure of cohesiveness that counts votes.
const CoVotes = "co-votes"

// curvePoints is the number of core sizes in OverlapTable.
const curvePoints = 100

// Forests is both models' simulations of one network.
type Forests struct {
	stored.Giant
	// Simulated has a ForestFile for each dynamics.Model.
	Simulated [2]task.Input
}

func (f Forests) load(job *task.Job) (c stored.Component, results dynamics.Results, err error) {
	for model, in := range f.Simulated {
		results[model] = new(dynamics.Result)
		if err := task.Load(job, in, results[model]); err != nil {
			return c, results, err
		}
	}
	c, err = f.Load(job)
	return c, results, err
}

// ModelRow describes one model's simulation, and sums up its scales.
type ModelRow struct {
	Model string  `csv:"model"`
	Nodes int     `csv:"nodes"`
	Time  float64 `csv:"time"`
	// Frozen is the share of nodes with strength·T < 1.
	Frozen       float64 `csv:"barely_moved"`
	WhiskerNodes int     `csv:"distinct_whisker_nodes"`
}

// Cut compares the two models at each scale.
type Cut struct {
	Forests
	dynamics.Scales
}

func (c Cut) compare(job *task.Job) (giant stored.Component, results dynamics.Results, compared *dynamics.Comparison, err error) {
	if giant, results, err = c.load(job); err == nil {
		compared, err = dynamics.Compare(giant.Graph, results, c.Scales)
	}
	return giant, results, compared, err
}

// Run writes ScalesTable, OverlapTable, ModelsTable, PlacedFile, and the members of
// each core and whisker as stored.CommunitiesTable.
func (c Cut) Run(_ context.Context, job *task.Job) error {
	giant, results, compared, err := c.compare(job)
	if err != nil {
		return err
	}
	var models []ModelRow
	for _, r := range results {
		models = append(models, ModelRow{r.Model.String(), giant.N(), r.Time, r.Frozen, compared.DistinctWhiskerNodes(r.Model)})
	}
	return errors.Join(
		task.WriteRows(job, ScalesTable, compared.Rows),
		task.WriteRows(job, OverlapTable, dynamics.OverlapCurve(results, curvePoints)),
		task.WriteRows(job, ModelsTable, models),
		task.Save(job, PlacedFile, place(giant.Kept, results, compared)),
		job.Write(stored.CommunitiesTable, func(w io.Writer) error { return table.Write(w, compared.Members(giant.Names)) }),
	)
}

// Cohesion measures how alike the members of whiskers are.
type Cohesion struct {
	Cut
	Nodes      task.Input
	Attributes []string
	// Votes may be the zero Input.
	Votes task.Input
}

// Run writes CohesionTable.
func (c Cohesion) Run(_ context.Context, job *task.Job) error {
	giant, _, compared, err := c.compare(job)
	if err != nil {
		return err
	}
	nodes, err := stored.Nodes(job, c.Nodes)
	if err != nil {
		return err
	}
	nodes = nodes.Subset(giant.Kept)
	var rows []dynamics.CohesionRow
	for _, name := range c.Attributes {
		attribute, err := nodes.Attribute(name)
		if err != nil {
			return fmt.Errorf("cohesiveness: %w", err)
		}
		rows = append(rows, compared.Cohesiveness(name, linkage.ByAttribute(attribute))...)
	}
	if job.Has(c.Votes) {
		var all stored.Votes
		if err := task.Load(job, c.Votes, &all); err != nil {
			return err
		}
		votes := make([][]int32, giant.N())
		for u, whole := range giant.Kept {
			votes[u] = all[whole]
		}
		rows = append(rows, compared.Cohesiveness(CoVotes, linkage.ByCoVotes(giant.Graph, votes))...)
	}
	return task.WriteRows(job, CohesionTable, rows)
}
