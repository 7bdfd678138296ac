// Package pack stores values whose large arrays would be slow to read back from
// CSV. Equal values give equal bytes, which encoding/gob does not promise. The
// format is private to the cache: it has the machine's byte order, and trusts the
// cache to have checked the file.
//
// A value is numbers, booleans and strings, in any nesting of structs, arrays,
// slices and pointers. Every field must be exported. An empty slice loads as nil.
package pack

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
)

// Save writes value to a new file.
func Save[T any](path string, value *T) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	s := stream{w: bufio.NewWriterSize(f, 1<<16)}
	s.value(reflect.ValueOf(value).Elem())
	return errors.Join(s.err, s.w.Flush(), f.Close())
}

// Load fills a zero value from a file that Save wrote.
func Load[T any](path string, value *T) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	s := stream{r: bufio.NewReaderSize(f, 1<<16)}
	s.value(reflect.ValueOf(value).Elem())
	return errors.Join(s.err, f.Close())
}

// stream is a file being saved or loaded. One walk serves both directions, so
// they cannot drift apart. It keeps its first error.
type stream struct {
	r   *bufio.Reader // nil when saving
	w   *bufio.Writer
	err error

	count [1]int64 // room for a length
}

func (s *stream) loading() bool { return s.r != nil && s.err == nil }

func (s *stream) bytes(raw []byte) {
	switch {
	case s.err != nil:
	case s.r != nil:
		_, s.err = io.ReadFull(s.r, raw)
	default:
		_, s.err = s.w.Write(raw)
	}
}

// length saves n and returns it, or loads one.
func (s *stream) length(n int) int {
	s.count[0] = int64(n)
	s.scalar(reflect.ValueOf(&s.count[0]).Elem())
	if s.err != nil {
		return 0
	}
	return int(s.count[0])
}

func isScalar(kind reflect.Kind) bool { return kind >= reflect.Bool && kind <= reflect.Float64 }

func (s *stream) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case isScalar(kind):
		s.scalar(v)
	case kind == reflect.String:
		s.text(v)
	case kind == reflect.Slice:
		s.slice(v)
	case kind == reflect.Array:
		s.elements(v)
	case kind == reflect.Pointer:
		s.pointer(v)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if !v.Field(i).CanSet() {
				s.err = fmt.Errorf("pack: field %s of %s is not exported", v.Type().Field(i).Name, v.Type())
				return
			}
			s.value(v.Field(i))
		}
	default:
		s.err = fmt.Errorf("pack: cannot store a %s", v.Type())
	}
}

func (s *stream) elements(list reflect.Value) {
	for i := range list.Len() {
		s.value(list.Index(i))
	}
}

func (s *stream) pointer(v reflect.Value) {
	targets := 1
	if v.IsNil() {
		targets = 0
	}
	if s.length(targets) == 0 {
		return
	}
	if s.loading() {
		v.Set(reflect.New(v.Type().Elem()))
	}
	s.value(v.Elem())
}

func (s *stream) slice(v reflect.Value) {
	n := s.length(v.Len())
	if n == 0 {
		return
	}
	if s.loading() {
		v.Set(reflect.MakeSlice(v.Type(), n, n))
	}
	if texts, ok := reflect.TypeAssert[[]string](v); ok {
		s.texts(texts)
	} else if isScalar(v.Type().Elem().Kind()) {
		s.scalars(v)
	} else {
		s.elements(v)
	}
}

func (s *stream) text(v reflect.Value) {
	raw := make([]byte, s.length(v.Len()))
	copy(raw, v.String())
	s.bytes(raw)
	if s.loading() {
		v.SetString(string(raw))
	}
}

// texts transfers strings as one, so that loaded ones share one allocation.
func (s *stream) texts(texts []string) {
	lengths := make([]uint32, len(texts))
	for i, text := range texts {
		lengths[i] = uint32(len(text))
	}
	all := strings.Join(texts, "")
	s.scalars(reflect.ValueOf(lengths))
	s.text(reflect.ValueOf(&all).Elem())
	if !s.loading() {
		return
	}
	for i, n := range lengths {
		texts[i] = all[:n]
		all = all[n:]
	}
}
