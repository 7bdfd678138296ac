package leaders

import (
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
	"github.com/coterie/coterie/internal/lists"
	"github.com/coterie/coterie/pipeline/classify"
)

// runs holds a table of communities for each seed, or for each rewired copy.
type runs [][]classify.Row

// atLeast leaves out the smaller communities.
func (r runs) atLeast(size int) (kept runs) {
	for _, rows := range r {
		kept = append(kept, lists.Where(rows, func(row classify.Row) bool { return row.Size >= size }))
	}
	return kept
}

// count returns how many communities of a run pass a test.
func (r runs) count(test func(classify.Row) bool) exhibit.Spread {
	return exhibit.Over(r, func(rows []classify.Row) float64 { return float64(len(lists.Where(rows, test))) })
}

// share returns the share of a run's communities that pass a test, over the runs that have any.
func (r runs) share(test func(classify.Row) bool) exhibit.Spread {
	return exhibit.Over(r, func(rows []classify.Row) float64 { return float64(len(lists.Where(rows, test))) / float64(len(rows)) })
}

// community returns one community's row in each run.
func (r runs) community(name string) []classify.Row {
	return lists.Where(slices.Concat(r...), func(row classify.Row) bool { return row.Community == name })
}

// names lists the communities that pass a test in any run.
func (r runs) names(test func(classify.Row) bool) []string {
	return lists.Keys(lists.Where(slices.Concat(r...), test), communityOf)
}

// alwaysCount reports whether there are runs, and n communities of each pass a test.
func (r runs) alwaysCount(test func(classify.Row) bool, n int) bool {
	count := r.count(test)
	return count.Low == float64(n) && count.High == float64(n)
}

// alwaysJust reports whether just the wanted communities, which are in
// alphabetical order, pass a test in each run.
func (r runs) alwaysJust(test func(classify.Row) bool, want []string) bool {
	return r.alwaysCount(test, len(want)) && slices.Equal(slices.Sorted(slices.Values(r.names(test))), want)
}

func anyRow(classify.Row) bool       { return true }
func isLowRho(r classify.Row) bool   { return r.Type == classify.SelfOrganizing }
func notHighRho(r classify.Row) bool { return !isHighRho(r) }
func rhoOf(r classify.Row) float64   { return r.Rho }
