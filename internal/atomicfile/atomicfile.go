// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// Write creates or replaces the file at path, and any folder above it, with
// what content writes. If content fails, nothing is changed or left behind.
func Write(path string, content func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	// os.CreateTemp would make the file private, whatever the user's umask.
	draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(".coterie-%016x.tmp", rand.Uint64()))
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	if err := errors.Join(content(f), f.Close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// Bytes returns content for Write that is the given bytes.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// CopyOf returns content for Write that is a copy of the file at path.
func CopyOf(path string) func(io.Writer) error {
	return func(w io.Writer) error {
		f, err := os.Open(path)
		if err != nil {
			return err
		}
		defer f.Close()
		_, err = io.Copy(w, f)
		return err
	}
}

// FreeName returns fig.LABEL-1.svg for fig.svg, or the next such path that is free.
func FreeName(path, label string) string {
	ending := filepath.Ext(path)
	for i := 1; ; i++ {
		free := fmt.Sprintf("%s.%s-%d%s", strings.TrimSuffix(path, ending), label, i, ending)
		if _, err := os.Lstat(free); err != nil {
			return free
		}
	}
}
