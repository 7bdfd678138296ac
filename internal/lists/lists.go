// Package lists has the few operations on slices that package slices lacks. All keep
// the order of a list, and none changes it.
package lists

import "slices"

// Where returns the elements that pass a test.
func Where[T any](list []T, test func(T) bool) (kept []T) {
	for _, x := range list {
		if test(x) {
			kept = append(kept, x)
		}
	}
	return kept
}

// GroupBy splits a list by a key. Groups come in the order of their first elements.
func GroupBy[T any, K comparable](list []T, key func(T) K) (groups [][]T) {
	places := map[K]int{}
	for _, x := range list {
		k := key(x)
		if _, seen := places[k]; !seen {
			places[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], x)
	}
	return groups
}

// Keys returns each key of the list once.
func Keys[T any, K comparable](list []T, key func(T) K) (keys []K) {
	for _, x := range Firsts(list, key) {
		keys = append(keys, key(x))
	}
	return keys
}

// Firsts returns the first element that has each key.
func Firsts[T any, K comparable](list []T, key func(T) K) []T {
	seen := map[K]bool{}
	return Where(list, func(x T) bool {
		k := key(x)
		repeat := seen[k]
		seen[k] = true
		return !repeat
	})
}

// Distinct returns a list without its repeats.
func Distinct[T comparable](list []T) []T { return Firsts(list, func(x T) T { return x }) }

// AppendNew appends x unless the list has it.
func AppendNew[T comparable](list []T, x T) []T {
	if slices.Contains(list, x) {
		return list
	}
	return append(list, x)
}

// Places returns the numbers from 0 to n − 1.
func Places[T int | int32](n T) []T {
	places := make([]T, n)
	for i := range places {
		places[i] = T(i)
	}
	return places
}
