package leaders

import (
	"slices"

	"github.com/coterie/coterie/experiments/internal/exhibit"
)

// where returns the elements that pass a test.
func where[T any](list []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(x T) bool { return !test(x) })
}

// groupBy splits a list by a key. Groups come in the order of their first elements.
func groupBy[T any](list []T, key func(T) string) (groups [][]T) {
	places := map[string]int{}
	for _, x := range list {
		place, seen := places[key(x)]
		if !seen {
			place = len(groups)
			places[key(x)] = place
			groups = append(groups, nil)
		}
		groups[place] = append(groups[place], x)
	}
	return groups
}

// labels returns the distinct values of a field, in their first order.
func labels[T any](list []T, field func(T) string) (values []string) {
	for _, group := range groupBy(list, field) {
		values = append(values, field(group[0]))
	}
	return values
}

func quoted(name string) string { return "“" + name + "”" }

// quotedList spells names as “a”, “b” and “c”, or as none.
func quotedList(names []string) string { return exhibit.List(labels(names, quoted)) }
