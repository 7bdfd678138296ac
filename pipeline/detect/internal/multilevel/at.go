//go:build !race && !purego

package multilevel

import "unsafe"

// at returns &s[i] without checking i. The inner loops use it for indices that
// are node or community numbers. Checking would make Leiden 10 to 15% slower from
// a million edges up. Builds with the race detector or the tag purego do check.
func at[T any](s []T, i int) *T {
	var element T
	return (*T)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(s)), i*int(unsafe.Sizeof(element))))
}
