package multilevel

// sized returns s with length n, in new memory if need be. Its contents are
// unspecified, bar that new memory is zero.
func sized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

// zeroed returns n zeros, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T {
	s = sized(s, n)
	clear(s)
	return s
}

// identity returns 0, 1, …, n−1, in the memory of s if they fit.
func identity(s []int32, n int) []int32 {
	s = sized(s, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

func sum[W amount](s []W) (total W) {
	for _, w := range s {
		total += w
	}
	return total
}

// one returns 1 if b holds and 0 otherwise. It compiles to no branch, and the
// inner loops use it wherever a branch would be mispredicted often.
func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

// appendIf appends x if the condition holds, without a branch: it always writes x, and
// keeps it or not. So s must have room for it.
func appendIf(condition bool, s []int32, x int32) []int32 {
	room := s[:cap(s)]
	room[len(s)] = x
	return room[:len(s)+one(condition)]
}

// offsets replaces each count with the sum of those before it.
func offsets[T int32 | uint32](counts []T) {
	var before T
	for i, count := range counts {
		counts[i] = before
		before += count
	}
}

// within says whether 0 ≤ i < n, in one comparison.
func within(i int32, n int) bool { return uint32(i) < uint32(n) }
