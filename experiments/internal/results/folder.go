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
	"github.com/coterie/coterie/internal/engine/cache"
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

// wanted is a file that a folder should hold.
type wanted struct {
	mark
	content func(io.Writer) error
}

func fromCache(name, path string, f cachekey.File) wanted {
	return wanted{mark{name, f.Size, f.CRC32C}, atomicfile.CopyOf(path)}
}

func rendered(name string, render func(io.Writer) error) (wanted, error) {
	var text bytes.Buffer
	err := render(&text)
	return wanted{mark{name, int64(text.Len()), cache.CRC32C(text.Bytes())}, atomicfile.Bytes(text.Bytes())}, err
}

// folder is one folder that Coterie shares with its user.
type folder string

func (d folder) path(name string) string { return filepath.Join(string(d), name) }

// inspect returns the mark of the file that is there now.
func (d folder) inspect(name string) (m mark, exists bool, err error) {
	size, crc, err := cache.Measure(d.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return m, false, nil
	}
	return mark{name, size, crc}, err == nil, err
}

// sync makes the folder hold the given files in place of those that were written
// before. Every outdated file goes before a new one comes, so even a killed run
// leaves no mixture. A user's file that is in the way is renamed, and its new
// path returned.
func (d folder) sync(files []wanted) (kept []string, err error) {
	old := d.ledger()
	ours, wants := map[mark]bool{}, map[string]mark{}
	var marks []mark
	for _, f := range files {
		if _, twice := wants[f.Name]; twice {
			return nil, fmt.Errorf("two outputs are called %s; rename a network or a set of communities", f.Name)
		}
		wants[f.Name], marks = f.mark, append(marks, f.mark)
	}
	both := slices.Concat(old, marks)
	for _, m := range old {
		ours[m] = true
	}
	current, seen := map[string]bool{}, map[string]bool{}
	var outdated, inTheWay []string
	for _, m := range slices.Backward(both) { // pages come last, and so go first
		if seen[m.Name] || !filepath.IsLocal(m.Name) {
			continue
		}
		seen[m.Name] = true
		switch now, exists, err := d.inspect(m.Name); {
		case err != nil:
			return nil, err
		case !exists:
		case now == wants[m.Name]:
			current[m.Name] = true
		case ours[now] || slices.Contains(d.ledger(), now): // another run may have just written it
			outdated = append(outdated, m.Name)
		case wants[m.Name].Name != "":
			inTheWay = append(inTheWay, m.Name)
		}
	}
	if len(current) == len(files) && slices.Equal(old, marks) {
		return nil, nil
	}
	if err := d.record(both); err != nil {
		return nil, err
	}
	for _, name := range outdated {
		if err := d.remove(name); err != nil {
			return nil, err
		}
	}
	for _, name := range inTheWay {
		path, err := d.setAside(name)
		if err != nil {
			return kept, err
		}
		kept = append(kept, path)
	}
	for dir := range dirsOf(both) {
		atomicfile.Sweep(d.path(dir))
	}
	for _, f := range files {
		if !current[f.Name] {
			if err := d.write(f.Name, f.content); err != nil {
				return kept, err
			}
		}
	}
	return kept, d.record(marks)
}

func dirsOf(marks []mark) map[string]bool {
	dirs := map[string]bool{".": true}
	for _, m := range marks {
		if filepath.IsLocal(m.Name) {
			dirs[filepath.Dir(m.Name)] = true
		}
	}
	return dirs
}

func (d folder) ledger() []mark {
	marks, _ := task.ReadJSON[[]mark](d.path(ledgerName)) // without one, nothing here is ours
	return marks
}

func (d folder) record(marks []mark) error {
	return d.write(ledgerName, func(w io.Writer) error { return json.NewEncoder(w).Encode(marks) })
}

// write tries again if another run, tidying the same folder, removes its draft.
func (d folder) write(name string, content func(io.Writer) error) (err error) {
	for range 5 {
		err = atomicfile.Write(d.path(name), content)
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return err
}

// remove deletes a file, and the folders below d that this leaves empty.
func (d folder) remove(name string) error {
	if err := os.Remove(d.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for dir := filepath.Dir(name); dir != "."; dir = filepath.Dir(dir) {
		if info, err := os.Lstat(d.path(dir)); err == nil && info.IsDir() {
			_ = os.Remove(d.path(dir)) // fails, as it should, unless the folder is empty
		}
	}
	return nil
}

// setAside renames fig.svg to fig.yours-1.svg, or the next such name that is free.
func (d folder) setAside(name string) (string, error) {
	ending := filepath.Ext(name)
	for i := 1; ; i++ {
		path := d.path(fmt.Sprintf("%s.yours-%d%s", strings.TrimSuffix(name, ending), i, ending))
		if _, err := os.Lstat(path); err != nil {
			return path, os.Rename(d.path(name), path)
		}
	}
}
