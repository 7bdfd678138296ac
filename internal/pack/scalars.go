//go:build !purego

package pack

import (
	"reflect"
	"unsafe"
)

// scalar transfers one number or boolean as it lies in memory.
func (s *stream) scalar(v reflect.Value) {
	s.bytes(unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size()))
}

// scalars transfers a slice of them in one piece.
func (s *stream) scalars(list reflect.Value) {
	s.bytes(unsafe.Slice((*byte)(list.UnsafePointer()), list.Len()*int(list.Type().Elem().Size())))
}
