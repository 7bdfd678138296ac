package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/coterie/coterie/internal/atomicfile"
	"github.com/coterie/coterie/internal/checksum"
	"github.com/coterie/coterie/internal/engine/cachekey"
	"github.com/coterie/coterie/internal/engine/task"
)

// ledgerName is the file in which a folder records what Coterie wrote there.
// Anything else in it, or anything that has changed since, is a user's.
const ledgerName = ".written.json"

// mark identifies one version of a file.
type mark struct {
	Name   string `json:"name"`
	Size   int64  `json:"size"`
	CRC32C uint32 `json:"crc32c"`
}

// describes reports whether the file at path is this version.
func (m mark) describes(path string) bool {
	if info, err := os.Stat(path); err != nil || info.Size() != m.Size {
		return false
	}
	_, crc, err := checksum.Measure(path)
	return err == nil && crc == m.CRC32C
}

// wanted is a file that a folder should hold.
type wanted struct {
	mark
	content func(io.Writer) error
}

func fromCache(name, path string, f cachekey.File) wanted {
	return wanted{mark{name, f.Size, f.CRC32C}, atomicfile.CopyOf(path)}
}

func fromBytes(name string, text []byte) wanted {
	return wanted{mark{name, int64(len(text)), checksum.CRC32C(text)}, atomicfile.Bytes(text)}
}

func rendered(name string, render func(io.Writer) error) (wanted, error) {
	var text bytes.Buffer
	err := render(&text)
	return fromBytes(name, text.Bytes()), err
}

// folder is one folder that Coterie shares with its user.
type folder struct {
	Publisher
	// name is its place below the results folder.
	name string
}

func (d folder) path(name string) string { return filepath.Join(d.Dir, d.name, name) }

// holds reports whether that version of a file is there now.
func (d folder) holds(m mark) bool { return m.describes(d.path(m.Name)) }

func (d folder) ledger() []mark {
	marks, _ := task.ReadJSON[[]mark](d.path(ledgerName)) // without one, nothing here is ours
	return slices.DeleteFunc(marks, func(m mark) bool { return !filepath.IsLocal(m.Name) })
}

// change is how a folder differs from what it should be.
type change struct {
	// outdated files go and fresh ones come. Inputs are outdated too, but stay.
	outdated []mark
	inputs   []string
	fresh    []wanted
	// ledger is nil if the present one is right.
	ledger *wanted
}

// compare finds what must change for the folder to hold the given files in place
// of those written before. It fails if that would overwrite a config's input.
func (d folder) compare(files []wanted) (c change, err error) {
	before := d.ledger()
	ours := map[mark]bool{}
	for _, m := range before {
		ours[m] = true
	}
	marks := []mark{}
	taken := map[string]bool{} // by name in lower case
	settled := map[string]bool{}
	for _, f := range files {
		if taken[strings.ToLower(f.Name)] {
			return c, fmt.Errorf("two outputs are called %s; rename a network or a set of communities", f.Name)
		}
		taken[strings.ToLower(f.Name)] = true
		marks = append(marks, f.mark)
		// A file that the ledger lacks is written even if it seems to be there: on a
		// disk that ignores case, that may be an outdated file under another spelling.
		switch path := d.path(f.Name); {
		case ours[f.mark] && d.holds(f.mark):
			settled[f.Name] = true
		case !exists(path) || d.Reader(path) == "":
			c.fresh = append(c.fresh, f)
		case d.holds(f.mark):
			settled[f.Name] = true
		default:
			return c, fmt.Errorf("%s is an input of %s, and a new result would overwrite it; "+
				"copy it out of %s, and name the copy in that config", path, d.Reader(path), d.Dir)
		}
	}
	for _, m := range slices.Backward(before) { // pages come last, and so go first
		if settled[m.Name] || !d.holds(m) {
			continue
		}
		settled[m.Name] = true
		if d.Reader(d.path(m.Name)) == "" {
			c.outdated = append(c.outdated, m)
		} else {
			c.inputs = append(c.inputs, m.Name)
		}
	}
	if slices.Equal(before, marks) {
		return c, nil
	}
	ledger, err := rendered(ledgerName, func(w io.Writer) error { return json.NewEncoder(w).Encode(marks) })
	c.ledger = &ledger
	return c, err
}

// sync makes the folder hold the given files, or else leaves it as it was.
func (d folder) sync(files []wanted) error {
	c, err := d.compare(files)
	if err != nil {
		return err
	}
	return d.apply(c)
}

// apply writes every fresh file under a hidden name, then hides every outdated
// one, and then reveals the fresh. So no moment shows a mixture, and nothing is
// deleted until all its successors are in place.
func (d folder) apply(c change) error {
	if c.ledger != nil {
		c.fresh = append(c.fresh, *c.ledger)
		if text, err := os.ReadFile(d.path(ledgerName)); err == nil {
			c.outdated = append(c.outdated, fromBytes(ledgerName, text).mark)
		}
	}
	if len(c.fresh) == 0 {
		return nil
	}
	var renamed []string
	err := transact(d.path("."), func(t *transaction) (err error) {
		drafts := make([]string, len(c.fresh))
		for i, f := range c.fresh {
			drafts[i], err = t.draft(f.Name, f.content)
			if err != nil {
				return err
			}
		}
		for _, m := range c.outdated {
			if err := t.discard(m); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		for i, f := range c.fresh {
			aside, err := d.place(t, drafts[i], f.mark)
			if err != nil {
				return err
			}
			if aside != "" {
				renamed = append(renamed, aside)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, path := range renamed {
		d.Note("A file of yours was in the way of a result, and is now " + path)
	}
	for _, name := range c.inputs {
		d.Note(fmt.Sprintf("%s is from an earlier run. It stays, as an input of %s.", d.path(name), d.Reader(d.path(name))))
	}
	return nil
}

// place gives a draft its name. If a user's file was in the way, it returns that file's new path.
func (d folder) place(t *transaction, draft string, m mark) (aside string, err error) {
	if d.holds(m) {
		return "", nil
	}
	// A rename is tried rather than a look, which a driver may answer from memory.
	aside = atomicfile.FreeName(d.path(m.Name), "yours")
	err = t.move(m.Name, filepath.Join(filepath.Dir(m.Name), filepath.Base(aside)))
	if errors.Is(err, fs.ErrNotExist) {
		return "", t.show(draft, m)
	}
	if err != nil {
		return "", err
	}
	return aside, t.show(draft, m)
}
