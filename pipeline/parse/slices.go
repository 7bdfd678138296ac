package parse

import "slices"

func count[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		if holds(item) {
			n++
		}
	}
	return n
}

func mapped[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func filter[T any](items []T, holds func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !holds(item) })
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// atMost returns the first n items, or all if there are fewer.
func atMost[Items ~[]T, T any](items Items, n int) Items { return items[:min(len(items), n)] }

func distinct(cells []string) int { return len(slices.Compact(slices.Sorted(slices.Values(cells)))) }

// countTrue returns 1 for true and 0 for false.
func countTrue(b bool) int {
	if b {
		return 1
	}
	return 0
}
