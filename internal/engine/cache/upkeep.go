package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/coterie/coterie/internal/engine/cachekey"
)

// Listed is one entry's folder. If the manifest cannot be read, Damage says why
// and the entry has only its Dir and ID.
type Listed struct {
	*Entry
	Damage error
}

var hashPattern = strings.Repeat("[0-9a-f]", hashDigits)

// List returns every entry, without reading the outputs. It passes over files
// and folders that the cache did not make, and folders without a manifest.
func (c Cache) List() ([]Listed, error) {
	manifests, err := fs.Glob(os.DirFS(c.Root), "[^.]*/*/*/"+hashPattern+"/"+manifestName)
	listed := make([]Listed, len(manifests))
	for i, relative := range manifests {
		dir := filepath.Dir(filepath.Join(c.Root, relative))
		listed[i].Entry, listed[i].Damage = readEntry(dir)
		if listed[i].Damage != nil {
			part := strings.Split(relative, "/")
			listed[i].Entry = &Entry{Dir: dir, Key: cachekey.Key{ID: cachekey.ID{Network: part[0], Stage: part[1], Name: part[2]}}}
		}
	}
	return listed, err
}

// Remove deletes an entry and the folders that this leaves empty. Files that
// someone added to the entry stay. If the manifest is damaged there is no
// telling which those are, so then the whole folder goes.
func (c Cache) Remove(l Listed) error {
	if l.Damage != nil {
		if err := os.RemoveAll(l.Dir); err != nil {
			return err
		}
	}
	for _, f := range append([]cachekey.File{{Name: manifestName}}, l.Outputs...) {
		if err := os.Remove(l.Path(f.Name)); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
		removeEmpty(filepath.Dir(l.Path(f.Name)), l.Dir)
	}
	removeEmpty(l.Dir, filepath.Clean(c.Root))
	return nil
}

// removeEmpty deletes dir and the folders above it, short of root, while they are empty.
func removeEmpty(dir, root string) {
	for ; dir != root; dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err == nil && info.IsDir() {
			_ = os.Remove(dir) // fails, as it should, unless the folder is empty
		}
	}
}

// Abandoned returns the folders of unfinished entries that were last written to
// before the given time, as killed runs leave them.
func (c Cache) Abandoned(before time.Time) ([]string, error) {
	drafts, err := fs.Glob(os.DirFS(c.Root), draftsDir+"/"+hashPattern)
	var old []string
	for _, draft := range drafts {
		dir := filepath.Join(c.Root, draft)
		if info, err := os.Stat(dir); err == nil && info.ModTime().Before(before) {
			old = append(old, dir)
		}
	}
	return old, err
}
