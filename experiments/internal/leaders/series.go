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
	NetworkName, Network, Set, Title string
	Known                            bool
	Null                             string
	// Tables has one for each seed.
	Tables []task.Input
}

// outcome is a series with the tables that exist.
type outcome struct {
	series
	runs [][]classify.Row
}

// first returns the communities of the first seed.
func (o outcome) first() []classify.Row { return o.runs[0] }

// load reads the series, and leaves out those whose data is missing.
func load(job *task.Job, list []series) (outcomes []outcome, err error) {
	for _, s := range list {
		o := outcome{series: s}
		if o.runs, err = task.ReadTables[classify.Row](job, s.Tables); err != nil {
			return nil, err
		}
		if o.runs != nil {
			outcomes = append(outcomes, o)
		}
	}
	return outcomes, nil
}

// rowsOf loads the series, and makes a row of each community at the first seed.
func rowsOf[Row any](job *task.Job, list []series, rowOf func(series, classify.Row) Row) (rows []Row, err error) {
	outcomes, err := load(job, list)
	for _, o := range outcomes {
		for _, r := range o.first() {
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

// onlyNetworkOf returns the label of the one network that some series are of, or else "".
func onlyNetworkOf(list []series) string { return onlyLabel(lists.Keys(list, networkOf)) }
