// Package cache stores the outputs of tasks under keys made from their inputs,
// parameters and code, in folders that a person can browse:
//
//	ROOT/NETWORK/STAGE/TASK/HASH/{manifest.json, outputs...}
//
// Reuse is right as long as a task reads nothing outside its key and always
// writes the same bytes for the same key.
//
// An entry is built in a folder of its own and appears by one rename. So a
// killed process leaves nothing to repair, and processes on any number of hosts
// can share a cache without locks: when two compute the same entry, the second
// adopts the first's. Nothing is synced to disk, because every use of an entry
// checks its files. Removing entries is the one thing that needs agreement;
// see Use and Collect.
package cache

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/coterie/coterie/internal/checksum"
	"github.com/coterie/coterie/internal/engine/cachekey"
)

const (
	hashDigits = 16
	draftsDir  = ".drafts"
)

// Cache is a folder of entries. The folder is made when first written to.
type Cache struct {
	Root string
	// Precious, if set, says whether an entry's folder holds a file that must not be replaced.
	Precious func(dir string) bool
}

// ErrAbsent says that no entry has the key.
var ErrAbsent = errors.New("not cached")

func (c Cache) taskDir(id cachekey.ID) string {
	return filepath.Join(c.Root, id.Network, id.Stage, id.Name)
}

func (c Cache) entryDir(k cachekey.Key) string {
	return filepath.Join(c.taskDir(k.ID), k.Hash()[:hashDigits])
}

// Lookup returns the intact entry for a key. Its error is ErrAbsent, or else
// describes the damage.
func (c Cache) Lookup(k cachekey.Key) (*Entry, error) {
	e, err := readEntry(c.entryDir(k))
	if errors.Is(err, os.ErrNotExist) {
		return nil, ErrAbsent
	}
	if err == nil {
		err = e.Check()
	}
	if err != nil {
		return nil, fmt.Errorf("its cached output is damaged: %w", err)
	}
	return e, nil
}

// Explain says why a key is absent, by comparing it with the closest entry that
// the same task has left.
func (c Cache) Explain(k cachekey.Key) string {
	var closest []string
	var created time.Time
	dirs, _ := os.ReadDir(c.taskDir(k.ID)) // no folder, no earlier entry
	for _, dir := range dirs {
		old, err := readEntry(filepath.Join(c.taskDir(k.ID), dir.Name()))
		if err != nil {
			continue
		}
		changes := k.ChangesSince(old.Key)
		if closest == nil || len(changes) < len(closest) || len(changes) == len(closest) && old.Created.After(created) {
			closest = changes
			created = old.Created
		}
	}
	const mostListed = 3
	switch {
	case closest == nil:
		return "not run before"
	case len(closest) > mostListed:
		closest = append(closest[:mostListed], fmt.Sprintf("%d more", len(closest)-mostListed))
	}
	return strings.Join(closest, "; ")
}

// Store makes the entry for a key. It calls write to fill an empty folder with
// files. If an intact entry is there by then, Store returns that one, unless
// replace is set and the outputs differ.
func (c Cache) Store(k cachekey.Key, replace bool, write func(dir string) error) (*Entry, error) {
	draft := c.newDraftPath()
	if err := os.MkdirAll(draft, 0o777); err != nil {
		return nil, err
	}
	defer os.RemoveAll(draft)
	start := time.Now()
	if err := write(draft); err != nil {
		return nil, err
	}
	e := &Entry{Dir: c.entryDir(k), Key: k, Created: start.UTC(), Seconds: time.Since(start).Seconds()}
	if err := e.writeManifest(draft); err != nil {
		return nil, err
	}
	if install(draft, e.Dir) == nil {
		return e, nil
	}
	if other, err := c.Lookup(k); err == nil && (!replace || slices.Equal(other.Outputs, e.Outputs)) {
		return other, nil
	}
	if c.Precious != nil && c.Precious(e.Dir) {
		return nil, fmt.Errorf("%s must be made anew, but a config reads a file in it; move that file out of the cache, and name it there", e.Dir)
	}
	discarded := c.newDraftPath()
	defer os.RemoveAll(discarded)
	if err := os.Rename(e.Dir, discarded); err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	if err := install(draft, e.Dir); err != nil {
		if other, missing := c.Lookup(k); missing == nil { // another process mended it first
			return other, nil
		}
		return nil, err
	}
	return e, nil
}

// install moves a draft to its place. It tries again if a collector takes away a
// folder above that, which is empty until the draft arrives.
func install(draft, dir string) (err error) {
	for range 5 {
		err = os.MkdirAll(filepath.Dir(dir), 0o777)
		if err == nil {
			err = os.Rename(draft, dir)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return err
}

func (c Cache) newDraftPath() string {
	return filepath.Join(c.Root, draftsDir, fmt.Sprintf("%0*x", hashDigits, rand.Uint64()))
}

// writeManifest records the files below dir as e's outputs, sorted by name.
func (e *Entry) writeManifest(dir string) error {
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		output, err := checksum.Describe(filepath.Join(dir, name))
		output.Name = name
		e.Outputs = append(e.Outputs, output)
		return err
	})
	if err != nil {
		return err
	}
	slices.SortFunc(e.Outputs, func(a, b cachekey.File) int { return strings.Compare(a.Name, b.Name) })
	e.Seal = seal(e.Hash(), e.Outputs)
	text, err := json.MarshalIndent(e, "", " ")
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, manifestName), append(text, '\n'), 0o666)
}
