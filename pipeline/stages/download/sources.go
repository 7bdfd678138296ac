// Package download finds the files that experiments start from: a user's own, a
// bundled one, or a published data set, which is sought in the raw folder, then
// in a mirror, then at its URLs.
package download

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/checksum"
	"github.com/coterie/coterie/internal/engine/cachekey"
	"github.com/coterie/coterie/internal/engine/task"
)

// Store says where data may come from. It is safe for concurrent use.
type Store struct {
	// Bundle holds the files compiled into the program.
	Bundle fs.FS
	// Raw is the folder for files downloaded earlier or put there by hand.
	Raw string
	// Mirror, if set, is a folder to search by checksum.
	Mirror string
	// Checksums is a file in which to remember the checksums of what Raw and
	// Mirror hold, so that searching them in vain is quick the second time.
	Checksums string
	Offline   bool
	// Known, if set, lists the copies of each data set that any config here names.
	Known func() [][]Copy

	index checksumIndex
}

// hasNamesake reports whether another data set has a file of the copy's name, in
// any letter case, since a disk may ignore that.
func (s *Store) hasNamesake(c Copy) bool {
	if s.Known == nil {
		return false
	}
	isSame := func(other Copy) bool { return other.id() == c.id() }
	isNamesake := func(other Copy) bool { return strings.EqualFold(other.File, c.File) }
	// Two checksums tell files apart even within one list, as of the windows of a series.
	isOtherFile := func(other Copy) bool {
		return isNamesake(other) && c.SHA256 != "" && other.SHA256 != "" && !isSame(other)
	}
	return slices.ContainsFunc(s.Known(), func(copies []Copy) bool {
		if slices.ContainsFunc(copies, isSame) {
			return slices.ContainsFunc(copies, isOtherFile)
		}
		return slices.ContainsFunc(copies, isNamesake)
	})
}

// Local is a user's own file.
type Local struct {
	Path string
	// SHA256, if set, is what the file's checksum must be.
	SHA256 string
}

// Locate hashes the file. It does so on every run, since an edit need not
// change a file's size or time.
func (l Local) Locate(context.Context, task.Search) (task.Located, error) {
	info, err := os.Stat(l.Path)
	if err != nil {
		return task.Located{}, err
	}
	file, err := checksum.Describe(l.Path)
	if err == nil && l.SHA256 != "" && file.SHA256 != l.SHA256 {
		err = fmt.Errorf("%s has the sha256 %s, but the config expects %s", l.Path, file.SHA256, l.SHA256)
	}
	return task.Located{Path: l.Path, File: file, Modified: info.ModTime()}, err
}

// Bundled is a file compiled into the program.
type Bundled struct {
	Store *Store `key:"-"`
	Name  string
}

// Locate unpacks the file into the raw folder, where users can open it.
func (b Bundled) Locate(_ context.Context, search task.Search) (task.Located, error) {
	data, err := fs.ReadFile(b.Store.Bundle, b.Name)
	if err != nil {
		return task.Located{}, err
	}
	sum := sha256.Sum256(data)
	c := Copy{File: b.Name, SHA256: hex.EncodeToString(sum[:])}
	found, err := c.atHome(b.Store)
	if !errors.Is(err, fs.ErrNotExist) {
		return found, err
	}
	found.File = cachekey.File{Name: b.Name, Size: int64(len(data)), SHA256: c.SHA256, CRC32C: checksum.CRC32C(data)}
	if !search.Fetch {
		return found, nil
	}
	return found, atomicfile.Write(found.Path, atomicfile.Bytes(data))
}
