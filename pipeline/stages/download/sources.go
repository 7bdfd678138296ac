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
	"path/filepath"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/engine/cache"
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
	Client    Client

	index checksumIndex
}

// Local is a user's own file.
type Local struct {
	Path string
	// SHA256, if set, is what the file's checksum must be.
	SHA256 string
}

// Locate hashes the file. It does so on every run, since an edit need not
// change a file's size or time.
func (l Local) Locate(context.Context, bool, func(done, total int64)) (task.Located, error) {
	info, err := os.Stat(l.Path)
	if err != nil {
		return task.Located{}, err
	}
	file, err := cache.Describe(l.Path)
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
func (b Bundled) Locate(_ context.Context, fetch bool, _ func(done, total int64)) (task.Located, error) {
	data, err := fs.ReadFile(b.Store.Bundle, b.Name)
	if err != nil {
		return task.Located{}, err
	}
	sum := sha256.Sum256(data)
	c := Copy{File: b.Name, SHA256: hex.EncodeToString(sum[:])}
	if found, err := c.at(c.home(b.Store)); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errChecksum) {
		return found, err
	}
	if fetch {
		err = atomicfile.Write(c.home(b.Store), atomicfile.Bytes(data))
	}
	return task.Located{Path: c.home(b.Store), File: cachekey.File{Name: b.Name, Size: int64(len(data)), SHA256: c.SHA256, CRC32C: cache.CRC32C(data)}}, err
}

// Copy is one form in which a data set is published.
type Copy struct {
	// URL may be empty for a form that users can only supply by hand.
	URL string
	// File is the copy's name, without a folder.
	File string
	// SHA256 is empty if it is not known.
	SHA256 string
}

var errChecksum = errors.New("wrong checksum")

// home returns where the copy is kept. The folder is named after the content,
// or failing that the URL, so that data sets with one file name do not collide.
func (c Copy) home(s *Store) string {
	id := c.SHA256
	if id == "" {
		sum := sha256.Sum256([]byte(c.URL))
		id = hex.EncodeToString(sum[:])
	}
	return filepath.Join(s.Raw, id[:12], c.File)
}

// at returns the file at path if it is this copy.
func (c Copy) at(path string) (task.Located, error) {
	file, err := cache.Describe(path)
	if err == nil && c.SHA256 != "" && file.SHA256 != c.SHA256 {
		err = errChecksum
	}
	return task.Located{Path: path, File: file}, err
}
