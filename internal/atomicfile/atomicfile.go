// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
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

// Sweep removes the drafts that killed processes left in dir. A Write under way
// in another process then fails with fs.ErrNotExist, and can be repeated.
func Sweep(dir string) {
	drafts, _ := fs.Glob(os.DirFS(dir), ".coterie-*.tmp") // the pattern is well formed
	for _, draft := range drafts {
		_ = os.Remove(filepath.Join(dir, draft)) // a draft that stays does no harm
	}
}
