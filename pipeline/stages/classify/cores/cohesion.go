package cores

import (
	"context"
	"fmt"
	"slices"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/stored"
	"github.com/coterie/coterie/pipeline/dynamics/baseline"
	"github.com/coterie/coterie/pipeline/dynamics/linkage"
)

// The outputs of Cohesion and of Trends, with the types of their rows.
const (
	CohesionTable = "cohesiveness.csv" // baseline.Contrast
	TrendsTable   = "trends.csv"       // baseline.TrendRow
)

// CoVotes names the measure of cohesiveness that counts votes.
const CoVotes = "co-votes"

// Cohesion measures how alike the members of whiskers are, beside shuffled labels.
type Cohesion struct {
	stored.Giant
	// Placed is a PlacedFile.
	Placed     task.Input
	Nodes      task.Input
	Attributes []string
	// Votes may be the zero Input.
	Votes task.Input
	Seed  uint64
}

// Run writes CohesionTable.
func (c Cohesion) Run(_ context.Context, job *task.Job) error {
	var placed Placed
	if err := task.Load(job, c.Placed, &placed); err != nil {
		return err
	}
	nodes, err := stored.Nodes(job, c.Nodes)
	if err != nil {
		return err
	}
	nodes = nodes.Subset(placed.Kept)
	names := slices.Clone(c.Attributes)
	var measures []linkage.Measure
	for _, name := range names {
		attribute, err := nodes.Attribute(name)
		if err != nil {
			return fmt.Errorf("cohesiveness: %w", err)
		}
		measures = append(measures, linkage.ByAttribute(attribute))
	}
	if job.Has(c.Votes) {
		measure, err := c.coVotes(job)
		if err != nil {
			return err
		}
		names = append(names, CoVotes)
		measures = append(measures, measure)
	}
	var rows []baseline.Contrast
	for i, measure := range measures {
		contrasts, err := baseline.Shuffle(placed.comparison(), names[i], measure, c.Seed)
		if err != nil {
			return err
		}
		rows = append(rows, contrasts...)
	}
	return task.WriteRows(job, CohesionTable, rows)
}

func (c Cohesion) coVotes(job *task.Job) (linkage.Measure, error) {
	giant, err := c.Load(job)
	if err != nil {
		return linkage.Measure{}, err
	}
	var all stored.Votes
	if err := task.Load(job, c.Votes, &all); err != nil {
		return linkage.Measure{}, err
	}
	votes := make([][]int32, giant.N())
	for u, whole := range giant.Kept {
		votes[u] = all[whole]
	}
	return linkage.ByCoVotes(giant.Graph, votes), nil
}

// Trends says how cohesiveness changes with the scale.
type Trends struct {
	// Seeds has a CohesionTable for each.
	Seeds []task.Input
}

// Run writes TrendsTable.
func (t Trends) Run(_ context.Context, job *task.Job) error {
	seeds, err := task.ReadTables[baseline.Contrast](job, t.Seeds)
	if err != nil {
		return err
	}
	return task.WriteRows(job, TrendsTable, baseline.Trends(seeds))
}
