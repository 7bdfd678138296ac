// Package huge allocates the large arrays that inner loops read at random.
package huge

import "unsafe"

// page is the size of a huge page.
const page = 2 << 20

// Make is make([]T, n), backed by huge pages where the system gives them only
// on request. They spare most page faults and address translations.
func Make[T any](n int) []T {
	s := make([]T, n)
	if size := n * int(unsafe.Sizeof(*new(T))); size >= 2*page {
		bytes := unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), size)
		skip := int(-uintptr(unsafe.Pointer(&s[0])) % page)
		advise(bytes[skip : skip+(size-skip)/page*page])
	}
	return s
}
