package leaders

import (
	"cmp"
	"slices"

	"github.com/coterie/coterie/internal/engine/task"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify"
)

// series is one grouping of one network, classified under one null model.
type series struct {
	// Set labels the grouping within its Network, and Title among all networks.
	Network, Set, Title string
	Known               bool
	Null                string
	Table               task.Input
}

// outcome is a series with its communities.
type outcome struct {
	series
	rows []classify.Row
}

// load reads the series, and leaves out those whose data is missing.
func load(job *task.Job, list []series) (outcomes []outcome, err error) {
	for _, s := range list {
		if !job.Has(s.Table) {
			continue
		}
		rows, err := task.ReadRows[classify.Row](job, s.Table)
		if err != nil {
			return nil, err
		}
		outcomes = append(outcomes, outcome{s, rows})
	}
	return outcomes, nil
}

// rowsOf loads the series, and makes a row of each community.
func rowsOf[Row any](job *task.Job, list []series, rowOf func(series, classify.Row) Row) (rows []Row, err error) {
	outcomes, err := load(job, list)
	for _, o := range outcomes {
		for _, r := range o.rows {
			rows = append(rows, rowOf(o.series, r))
		}
	}
	return rows, err
}

// bySize returns the communities of at least minSize members, by rising size.
func bySize(rows []classify.Row, minSize int) []classify.Row {
	rows = lists.Where(rows, func(r classify.Row) bool { return r.Size >= minSize })
	slices.SortStableFunc(rows, func(a, b classify.Row) int { return cmp.Compare(a.Size, b.Size) })
	return rows
}

func isHighRho(r classify.Row) bool     { return r.Type == classify.Leader }
func isOlderLeader(r classify.Row) bool { return r.OlderType == classify.Leader }
func communityOf(r classify.Row) string { return r.Community }
func networkOf(s series) string         { return s.Network }
func setOf(s series) string             { return s.Set }
func titleOf(s series) string           { return s.Title }
func nullOf(s series) string            { return s.Null }
