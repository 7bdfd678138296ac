package multilevel

import "unsafe"

// prefetchSpan starts to load up to 192 bytes into the cache.
//
//go:noescape
func prefetchSpan(first unsafe.Pointer, bytes int)

// prefetchEach starts to load array[v] for each v in to, where an element has the
// given size.
//
//go:noescape
func prefetchEach(array unsafe.Pointer, size int, to []int32)

// prefetchCells starts to load cells[label[v]] for each v in to, where a cell has
// the given size.
//
//go:noescape
func prefetchCells(cells unsafe.Pointer, size int, label *int32, to []int32)
