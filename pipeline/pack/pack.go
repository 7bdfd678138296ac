// Package pack stores large arrays as they lie in memory, for cached outputs
// that would be slow to read back from CSV. Equal values give equal bytes,
// which encoding/gob does not promise. The format is private to the cache: it
// has the machine's byte order, and trusts the cache to have checked the file.
package pack

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strings"
	"unsafe"
)

// A Packer lists its fields to a Stream. One method serves both directions, so
// saving and loading cannot drift apart.
type Packer interface{ Pack(s *Stream) }

// Stream is a file being saved or loaded. It keeps its first error.
type Stream struct {
	r   *bufio.Reader // nil when saving
	w   *bufio.Writer
	err error
}

// Save writes value to a new file.
func Save(path string, value Packer) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	s := Stream{w: bufio.NewWriterSize(f, 1<<16)}
	value.Pack(&s)
	return errors.Join(s.w.Flush(), f.Close())
}

// Load fills value from a file that Save wrote.
func Load(path string, value Packer) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	s := Stream{r: bufio.NewReaderSize(f, 1<<16)}
	value.Pack(&s)
	return errors.Join(s.err, f.Close())
}

type number interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint32 | ~uint64 | ~float64
}

func transfer[T number](s *Stream, values []T) {
	if s.err != nil || len(values) == 0 {
		return
	}
	raw := unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
	if s.r != nil {
		_, s.err = io.ReadFull(s.r, raw)
	} else {
		_, s.err = s.w.Write(raw)
	}
}

// resize transfers a slice's length and, when loading, allocates the slice.
// An empty slice loads as nil.
func resize[T any](s *Stream, values *[]T) {
	n := len(*values)
	Number(s, &n)
	if s.r != nil && s.err == nil && n > 0 {
		*values = make([]T, n)
	}
}

// Number saves or loads one number.
func Number[T number](s *Stream, value *T) { transfer(s, unsafe.Slice(value, 1)) }

// Numbers saves or loads a slice of numbers.
func Numbers[T number](s *Stream, values *[]T) {
	resize(s, values)
	transfer(s, *values)
}

// Each saves or loads a slice by calling element on each of its places.
func Each[T any](s *Stream, values *[]T, element func(*T)) {
	resize(s, values)
	for i := range *values {
		element(&(*values)[i])
	}
}

// String saves or loads one string.
func String(s *Stream, text *string) {
	raw := []byte(*text)
	Numbers(s, &raw)
	if s.r != nil {
		*text = string(raw)
	}
}

// Strings saves or loads a slice of strings. Loaded ones share one allocation.
func Strings(s *Stream, texts *[]string) {
	lengths := make([]uint32, len(*texts))
	for i, text := range *texts {
		lengths[i] = uint32(len(text))
	}
	all := strings.Join(*texts, "")
	Numbers(s, &lengths)
	String(s, &all)
	if s.r == nil || s.err != nil {
		return
	}
	for _, n := range lengths {
		*texts, all = append(*texts, all[:n]), all[n:]
	}
}
