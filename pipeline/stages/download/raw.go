package download

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/checksum"
	"github.com/coterie/coterie/internal/engine/task"
)

// The raw folder holds:
//
//	ID/FILE         a copy, in a folder named for its checksum or else its URL
//	FILE            a file that a user saved
//	.claims/FILE    the ID of the copy that such a file stands for
//	.drafts/N/FILE  a download under way
const (
	claimsDir = ".claims"
	draftsDir = ".drafts"
	// draftLife is how long a download may go unwritten before it counts as killed.
	draftLife = 24 * time.Hour
)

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

// id tells the copy from others of its name.
func (c Copy) id() string {
	if c.SHA256 != "" {
		return c.SHA256[:12]
	}
	sum := sha256.Sum256([]byte(c.URL))
	return hex.EncodeToString(sum[:6])
}

// atHome returns the copy as it is kept, or else the path at which to keep it. It
// passes over a file that is not the copy, which a user may have edited and be working with.
func (c Copy) atHome(s *Store) (task.Located, error) {
	found, err := c.at(filepath.Join(s.Raw, c.id(), c.File))
	for i := 2; errors.Is(err, errChecksum); i++ {
		found, err = c.at(filepath.Join(s.Raw, fmt.Sprint(c.id(), "-", i), c.File))
	}
	return found, err
}

// at returns the file at path if it is this copy.
func (c Copy) at(path string) (task.Located, error) {
	file, err := checksum.Describe(path)
	if err == nil && c.SHA256 != "" && file.SHA256 != c.SHA256 {
		err = errChecksum
	}
	return task.Located{Path: path, File: file}, err
}

// keep moves a download to its home. An earlier file that differs is renamed,
// since it may be the only one left of what a result was made from.
func (c Copy) keep(s *Store, draft string) (task.Located, error) {
	fresh, err := c.at(draft)
	if err != nil {
		return fresh, err
	}
	earlier, absent := c.atHome(s)
	fresh.Path = earlier.Path
	if absent == nil && earlier.File != fresh.File {
		if err := os.Rename(fresh.Path, atomicfile.FreeName(fresh.Path, "old")); err != nil {
			return fresh, err
		}
	}
	if err := os.MkdirAll(filepath.Dir(fresh.Path), 0o777); err != nil {
		return fresh, err
	}
	return fresh, os.Rename(draft, fresh.Path)
}

// newDraftFolder also removes what killed runs left.
func (s *Store) newDraftFolder() (string, error) {
	drafts := filepath.Join(s.Raw, draftsDir)
	left, _ := fs.Glob(os.DirFS(drafts), "*/*") // the pattern is well formed
	for _, name := range left {
		if info, err := os.Stat(filepath.Join(drafts, name)); err == nil && time.Since(info.ModTime()) > draftLife {
			_ = os.RemoveAll(filepath.Join(drafts, path.Dir(name))) // it does no harm if it stays
		}
	}
	dir := filepath.Join(drafts, fmt.Sprintf("%016x", rand.Uint64()))
	return dir, os.MkdirAll(dir, 0o777)
}

// savedByHand returns the file of the copy's name at the top of the raw folder.
// With no checksum to go by, it stands for one data set only: the first to use
// it, provided that no other could be meant.
func (h *hunt) savedByHand(ctx context.Context, c Copy) (task.Located, error) {
	found, err := c.at(filepath.Join(h.Store.Raw, c.File))
	if err != nil || c.SHA256 != "" || c.URL == "" {
		return found, err
	}
	claim := filepath.Join(h.Store.Raw, claimsDir, c.File)
	owner, unclaimed := os.ReadFile(claim)
	switch {
	case string(owner) == c.id():
		return found, nil
	case unclaimed == nil:
		return found, errors.New("it stands for a data set with another URL")
	case h.Store.hasNamesake(c):
		return found, errors.New("several data sets have a file of that name")
	}
	if err := h.vet(ctx, c, found.Path); err != nil || !h.Fetch {
		return found, err
	}
	_ = atomicfile.Write(claim, atomicfile.Bytes([]byte(c.id()))) // a folder that cannot be written still serves
	return found, nil
}

// placeFor returns where below the raw folder a user should save a missing copy:
// at the top if a checksum tells it from others and the name is free, and
// otherwise in its own folder, which is made ready.
func (h *hunt) placeFor(c Copy) string {
	_, err := os.Lstat(filepath.Join(h.Store.Raw, c.File))
	nameIsFree := err != nil && !h.Store.hasNamesake(c)
	if c.SHA256 != "" && nameIsFree || c.SHA256 == "" && c.URL == "" {
		return c.File
	}
	home, _ := c.atHome(h.Store)
	dir := filepath.Dir(home.Path)
	if h.Fetch {
		_ = os.MkdirAll(dir, 0o777) // else the user makes it
	}
	return path.Join(filepath.Base(dir), c.File)
}
