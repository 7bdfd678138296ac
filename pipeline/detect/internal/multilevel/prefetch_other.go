//go:build !amd64

package multilevel

import "unsafe"

func prefetchSpan(unsafe.Pointer, int) {}

func prefetchEach(unsafe.Pointer, int, []int32) {}

func prefetchCells(unsafe.Pointer, int, *int32, []int32) {}
