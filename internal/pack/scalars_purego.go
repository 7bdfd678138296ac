//go:build purego

package pack

import (
	"encoding/binary"
	"reflect"
)

// scalar transfers one number or boolean, in the bytes that it has in memory.
func (s *stream) scalar(v reflect.Value) {
	if s.err != nil {
		return
	}
	// encoding/binary knows only types of a stated width.
	stated := v.Type()
	switch v.Kind() {
	case reflect.Int:
		stated = reflect.TypeFor[int64]()
	case reflect.Uint:
		stated = reflect.TypeFor[uint64]()
	}
	if s.r == nil {
		s.err = binary.Write(s.w, binary.NativeEndian, v.Convert(stated).Interface())
		return
	}
	read := reflect.New(stated)
	s.err = binary.Read(s.r, binary.NativeEndian, read.Interface())
	v.Set(read.Elem().Convert(v.Type()))
}

// scalars transfers a slice of them.
func (s *stream) scalars(list reflect.Value) { s.elements(list) }
